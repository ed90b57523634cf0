"""Painting one line of the journal: its sentence, the players' words, and the dice."""

from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from pipkeeper.play.spread import DieStyle
from pipkeeper.rules.action import Kind
from pipkeeper.store.lines import Line
from pipkeeper.ui import theme
from pipkeeper.ui.journal.model import JournalModel
from pipkeeper.ui.tray.cube import paint_flat_die
from pipkeeper.ui.widgets.basics import Index
from pipkeeper.ui.widgets.paragraph import Paragraph

PLAIN_DIE = DieStyle("Dice", "#f6efdd", "#2a241d")
_PADDING, _BESIDE = 5, 17


class _Plan(NamedTuple):
    texts: list[Paragraph]
    dice: list[tuple[QRectF, DieStyle, int]]
    height: int


class LinePainter(QStyledItemDelegate):
    def __init__(
        self, view: QListView, model: JournalModel, styles: Mapping[str, DieStyle]
    ) -> None:
        super().__init__(view)
        self._view = view
        self._model = model
        self._styles = styles
        self._plans: dict[tuple[object, ...], _Plan] = {}

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, self._plan(self._model.lines[index.row()]).height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line = self._model.lines[index.row()]
        plan = self._plan(line)
        area = QRectF(0, 0, option.rect.width(), option.rect.height())
        painter.save()
        painter.translate(option.rect.topLeft())
        if index.row():
            painter.fillRect(QRectF(0, 0, area.width(), 1), theme.colour("line"))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self._view.hasFocus() and index.row() == self._view.currentIndex().row():
            painter.setPen(QPen(theme.colour("accent"), 1.5))
            painter.drawRoundedRect(area.adjusted(1, 1, -1, -1), 5, 5)
        painter.setFont(theme.font(12))
        painter.setPen(theme.colour("muted"))
        painter.drawText(
            area.adjusted(4, _PADDING + 2, 0, 0), f"S{line.session} · {line.at.astimezone():%H:%M}"
        )
        quiet = line.struck or line.kind == Kind.EDIT
        tone = {Kind.CORRECTION: "danger", Kind.SESSION: "accent"}.get(line.kind, "ink")
        painter.setPen(theme.colour("muted" if quiet else tone))
        for paragraph in plan.texts:
            paragraph.paint(painter)
        painter.setOpacity(0.4 if line.struck else 1)
        # A long line may reach far past the list's edges.
        seen = QRectF(self._view.rect().translated(-option.rect.topLeft()))
        for square, style, face in plan.dice:
            if seen.intersects(square):
                paint_flat_die(painter, style, face, square)
        painter.restore()

    def _plan(self, line: Line) -> _Plan:
        # The scroll bar's room is always left, so that no line is laid out again when it appears.
        right = self._view.contentsRect().width() - _BESIDE
        key = (line.id, line.text, line.struck, right, theme.scaled(100))
        if key not in self._plans:
            if len(self._plans) > 2 * len(self._model.lines):
                self._plans.clear()
            self._plans[key] = self._lay_out(line, right)
        return self._plans[key]

    def _lay_out(self, line: Line, right: int) -> _Plan:
        left, y = theme.scaled(72), _PADDING
        texts = []
        for index, text in enumerate((line.text, *line.quotes, *filter(None, [line.damage]))):
            font = theme.font(14, serif=True, italic=index > 0)
            font.setStrikeOut(line.struck)
            start = left + 12 * (index > 0)
            texts.append(Paragraph(text, font, start, y, right - start))
            y = texts[-1].bottom

        dice, side, x = [], theme.scaled(18), float(left)
        for handful in line.dice:
            for face in handful.faces:
                if x + side > right:
                    x, y = left, y + side + 3
                square = QRectF(x + 0.5, y + 3.5, side, side)
                dice.append((square, self._styles.get(handful.kind, PLAIN_DIE), face))
                x += side + 3
            x += 7
        if dice and line.typed:
            if x + side * 4 > right:
                x, y = left, y + side + 3
            texts.append(Paragraph("typed in", theme.font(12), x, y + 4, side * 5))
        return _Plan(texts, dice, y + _PADDING + (side + 6 if dice else 0))
