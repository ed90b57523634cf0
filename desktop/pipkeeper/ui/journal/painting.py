"""Painting one row of the journal: the table's words, the mechanics, and the dice."""

from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPen
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from pipkeeper.play.spread import PLAIN_DIE, DieStyle
from pipkeeper.rules.action import Kind
from pipkeeper.store.lines import EDITS
from pipkeeper.store.passages import Passage, Role
from pipkeeper.ui import theme
from pipkeeper.ui.journal.model import JournalModel, Row
from pipkeeper.ui.tray.cube import paint_flat_die
from pipkeeper.ui.widgets.basics import Index
from pipkeeper.ui.widgets.paragraph import Paragraph

# At the right there is room for a scroll bar, and for the dots that open the menu.
_PADDING, _BESIDE, _DOTS = 5, 13, 22
# In a wide window, a longer line would be hard to read.
_LONGEST_LINE = 860
_MARKS: dict[Role, str] = {"turn": "◆ ", "fact": "Fact: "}


class _Plan(NamedTuple):
    texts: list[tuple[Paragraph, str]]
    dice: list[tuple[QRectF, DieStyle, int]]
    # Where the row offers to add what happened, or to open a session's recap.
    link: QRectF
    height: int


def link_of(row: Row) -> str:
    passage = row.passage
    if passage is None or passage.struck:
        return ""
    if passage.kind == Kind.SESSION:
        return "Recap"
    return "+ What happened?" * (passage.is_throw and not passage.outcome)


def _font(role: Role) -> QFont:
    if role == "mechanics":
        return theme.font(13)
    bold = role in ("stakes", "turn")
    return theme.font(14, serif=True, bold=bold, italic=role in ("quote", "fact"))


def _tone(passage: Passage, role: Role) -> str:
    if passage.struck or passage.kind in EDITS or role == "mechanics":
        return "muted"
    if role == "turn":
        return "accent"
    return "danger" if passage.kind in (Kind.CORRECTION, Kind.TAKE_BACK) else "ink"


class RowPainter(QStyledItemDelegate):
    def __init__(
        self, view: QListView, model: JournalModel, styles: Mapping[str, DieStyle]
    ) -> None:
        super().__init__(view)
        self._view = view
        self._model = model
        self._styles = styles
        self._plans: dict[tuple[object, ...], _Plan] = {}

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, self._plan(self._model.rows[index.row()]).height)

    def link_place(self, index: Index) -> QRectF:
        """Within the row."""
        return self._plan(self._model.rows[index.row()]).link

    def dots_place(self) -> QRectF:
        return QRectF(self._right(), 2, _DOTS, theme.scaled(24))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row = self._model.rows[index.row()]
        plan, passage = self._plan(row), row.passage
        area = QRectF(0, 0, option.rect.width(), option.rect.height())
        is_current = self._view.hasFocus() and index.row() == self._view.currentIndex().row()
        is_active = is_current or bool(option.state & QStyle.StateFlag.State_MouseOver)
        painter.save()
        painter.translate(option.rect.topLeft())
        if index.row() and not row.heading and not self._model.rows[index.row() - 1].heading:
            painter.fillRect(QRectF(0, 0, area.width(), 1), theme.colour("line"))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if row.heading:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("desk"))
            painter.drawRoundedRect(area.adjusted(0, 1, 0, -1), 5, 5)
        if is_current:
            painter.setPen(QPen(theme.colour("accent"), 1.5))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(area.adjusted(1, 1, -1, -1), 5, 5)
        for paragraph, tone in plan.texts:
            painter.setPen(theme.colour(tone))
            paragraph.paint(painter)
        if passage and (is_active or row.heading or passage is self._newest_throw()):
            painter.setFont(theme.font(13, bold=True))
            painter.setPen(theme.colour("accent"))
            painter.drawText(plan.link, Qt.AlignmentFlag.AlignCenter, link_of(row))
        if passage:
            self._paint_dots(painter, "ink" if is_active else "faint")
            painter.setOpacity(0.4 if passage.struck else 1)
        # A long entry may reach far past the list's edges.
        seen = QRectF(self._view.rect().translated(-option.rect.topLeft()))
        for square, style, face in plan.dice:
            if seen.intersects(square):
                paint_flat_die(painter, style, face, square)
        painter.restore()

    def _paint_dots(self, painter: QPainter, tone: str) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour(tone))
        for step in (-1, 0, 1):
            painter.drawEllipse(self.dots_place().center() + QPointF(step * 5, 0), 1.4, 1.4)

    def _newest_throw(self) -> Passage | None:
        throws = (row.passage for row in self._model.rows if row.passage and row.passage.is_throw)
        return next((throw for throw in throws if not throw.struck), None)

    def _right(self) -> int:
        # The scroll bar's room is always left, so that no row is laid out again when it appears.
        return self._view.contentsRect().width() - _BESIDE - _DOTS

    def _plan(self, row: Row) -> _Plan:
        own = row.passage and (row.passage.id, len(row.passage.lines), link_of(row))
        key = (own, *row[1:], self._right(), theme.scaled(100))
        if key not in self._plans:
            if len(self._plans) > 2 * len(self._model.rows):
                self._plans.clear()
            self._plans[key] = self._lay_out(row, self._right())
        return self._plans[key]

    def _lay_out(self, row: Row, right: int) -> _Plan:
        left, y, passage = 8 if row.heading else theme.scaled(44), _PADDING, row.passage
        small, texts, link = theme.font(12), [], QRectF()
        link_size = QFontMetrics(theme.font(13, bold=True)).size(0, link_of(row)) + QSize(12, 4)
        if row.heading:
            aside = link_size.width() + QFontMetrics(small).horizontalAdvance(row.remark)
            font = theme.font(15, serif=True, bold=True)
            texts.append((Paragraph(row.heading, font, left, y - 2, right - left - aside), "ink"))
            texts.append((Paragraph(row.remark, small, right - aside + 4, y + 1, aside), "muted"))
            link = QRectF(QPointF(right - link_size.width(), y - 2), link_size.toSizeF())
            y = texts[0][0].bottom - 2 * (not row.parts)
        elif passage:
            when = f"{passage.first.at.astimezone():%H:%M}"
            texts.append((Paragraph(when, small, 4, y + 2, left), "muted"))
            if row.remark:
                font = theme.font(11, bold=True)
                texts.append((Paragraph(row.remark.upper(), font, left, y + 2, right), "danger"))
                y = texts[-1][0].bottom
        if passage is None:
            return _Plan(texts, [], QRectF(), y + _PADDING)
        right = min(right, left + theme.scaled(_LONGEST_LINE))
        for role, words in row.parts:
            font, start = _font(role), left + 12 * (role in ("quote", "fact"))
            font.setStrikeOut(passage.struck)
            marked, written = _MARKS.get(role, "") + words, role in ("quote", "words")
            paragraph = Paragraph(marked, font, start, y, right - start, written)
            texts.append((paragraph, _tone(passage, role)))
            y = paragraph.bottom

        dice, side, x = [], theme.scaled(18), float(left)

        def room_for(width: float) -> QPointF:
            nonlocal x, y
            if x + width > right:
                x, y = left, y + side + 3
            x += width
            return QPointF(x - width, y + 3)

        for handful in passage.dice:
            for face in handful.faces:
                at = room_for(side + 3) + QPointF(0.5, 0.5)
                style = self._styles.get(handful.kind, PLAIN_DIE)
                dice.append((QRectF(at.x(), at.y(), side, side), style, face))
            x += 7
        if dice and passage.typed:
            at = room_for(side * 2.8)
            texts.append((Paragraph("typed in", small, at.x(), at.y() + 1, side * 5), "muted"))
        if link_of(row) and not row.heading:
            link = QRectF(room_for(link_size.width()) - QPointF(0, 1), link_size.toSizeF())
        link = link if link_of(row) else QRectF()
        return _Plan(texts, dice, link, y + _PADDING + (side + 6 if x > left else 0))
