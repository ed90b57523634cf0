"""Lays out and paints one row of the journal: the players' words, the mechanics and the dice."""

from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPen
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from pipkeeper.play.tray_contents import PLAIN_DIE, DieStyle
from pipkeeper.rules.action import LineKind
from pipkeeper.store.journal_line import EDITS
from pipkeeper.story.entries import Entry, Role
from pipkeeper.ui import theme
from pipkeeper.ui.journal.model import JournalModel, JournalRow
from pipkeeper.ui.tray.cube import paint_flat_die
from pipkeeper.ui.widgets.paragraph import Paragraph
from pipkeeper.ui.widgets.properties import ModelIndex

_PADDING = 5
# At the right there is room for a scroll bar, and for the three dots that open the menu.
_SCROLL_BAR_WIDTH = 13
_DOTS_WIDTH = 22
# In a wide window, a longer line would be hard to read.
_LONGEST_LINE = 860
_PREFIXES: dict[Role, str] = {"turn": "◆ ", "fact": "Fact: "}


class _RowLayout(NamedTuple):
    """Holds where a journal row's text, dice and link go, and the row's height."""

    texts: list[tuple[Paragraph, str]]
    dice: list[tuple[QRectF, DieStyle, int]]
    # Where the row offers to add what happened, or to open a session's recap.
    link: QRectF
    height: int


def link_label(row: JournalRow) -> str:
    """Return the label of the link in a journal row, or "" if it has none."""
    entry = row.entry
    if entry is None or entry.is_struck:
        return ""
    if entry.kind == LineKind.SESSION:
        return "Recap"
    return "+ What happened?" if entry.is_throw and not entry.outcome else ""


def _font_for(role: Role) -> QFont:
    """Return the font for one part of an entry, such as a quote or the mechanics."""
    if role == "mechanics":
        return theme.font(13)
    bold = role in ("stakes", "turn")
    return theme.font(14, serif=True, bold=bold, italic=role in ("quote", "fact"))


def _colour_name_for(entry: Entry, role: Role) -> str:
    """Return the theme's name for the colour of one part of an entry."""
    if entry.is_struck or entry.kind in EDITS or role == "mechanics":
        return "muted"
    if role == "turn":
        return "accent"
    return "danger" if entry.kind in (LineKind.CORRECTION, LineKind.TAKE_BACK) else "ink"


class RowPainter(QStyledItemDelegate):
    """Measures and paints the rows of the journal's list."""

    def __init__(
        self, view: QListView, model: JournalModel, styles: Mapping[str, DieStyle]
    ) -> None:
        super().__init__(view)
        self._view = view
        self._model = model
        self._styles = styles
        self._layouts: dict[tuple[object, ...], _RowLayout] = {}

    def sizeHint(self, option: QStyleOptionViewItem, index: ModelIndex) -> QSize:
        return QSize(100, self._cached_layout(self._model.rows[index.row()]).height)

    def link_rectangle(self, index: ModelIndex) -> QRectF:
        """Return the rectangle of a row's link, relative to the row."""
        return self._cached_layout(self._model.rows[index.row()]).link

    def menu_dots_rectangle(self) -> QRectF:
        """Return the rectangle of the three dots that open a row's menu, relative to the row."""
        return QRectF(self._text_right_edge(), 2, _DOTS_WIDTH, theme.scaled(24))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        row = self._model.rows[index.row()]
        layout = self._cached_layout(row)
        entry = row.entry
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
        for paragraph, tone in layout.texts:
            painter.setPen(theme.colour(tone))
            paragraph.paint(painter)
        if entry and (is_active or row.heading or entry is self._newest_throw()):
            painter.setFont(theme.font(13, bold=True))
            painter.setPen(theme.colour("accent"))
            painter.drawText(layout.link, Qt.AlignmentFlag.AlignCenter, link_label(row))
        if entry:
            self._paint_dots(painter, "ink" if is_active else "faint")
            painter.setOpacity(0.4 if entry.is_struck else 1)
        # A long entry may reach far past the list's edges.
        visible_area = QRectF(self._view.rect().translated(-option.rect.topLeft()))
        for square, style, face in layout.dice:
            if visible_area.intersects(square):
                paint_flat_die(painter, style, face, square)
        painter.restore()

    def _paint_dots(self, painter: QPainter, tone: str) -> None:
        """Paint the three dots that open a row's menu."""
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour(tone))
        for step in (-1, 0, 1):
            painter.drawEllipse(
                self.menu_dots_rectangle().center() + QPointF(step * 5, 0), 1.4, 1.4
            )

    def _newest_throw(self) -> Entry | None:
        """Return the newest listed roll that is not struck out."""
        throws = (row.entry for row in self._model.rows if row.entry and row.entry.is_throw)
        return next((throw for throw in throws if not throw.is_struck), None)

    def _text_right_edge(self) -> int:
        """Return the x at which a row's text must end."""
        # The scroll bar's room is always left, so that no row is laid out again when it appears.
        return self._view.contentsRect().width() - _SCROLL_BAR_WIDTH - _DOTS_WIDTH

    def _cached_layout(self, row: JournalRow) -> _RowLayout:
        """Return a row's layout, working it out only if the row or the list's size has changed."""
        entry = row.entry
        entry_key = (entry.id, len(entry.lines), link_label(row)) if entry else None
        key = (
            entry_key,
            row.heading,
            row.parts,
            row.remark,
            self._text_right_edge(),
            theme.scaled(100),
        )
        if key not in self._layouts:
            if len(self._layouts) > 2 * len(self._model.rows):
                self._layouts.clear()
            self._layouts[key] = self._lay_out(row, self._text_right_edge())
        return self._layouts[key]

    def _lay_out(self, row: JournalRow, right: int) -> _RowLayout:
        """Work out where a row's heading, time, text, dice and link go."""
        entry = row.entry
        left = 8 if row.heading else theme.scaled(44)
        y = _PADDING
        small_font = theme.font(12)
        texts = []
        link = QRectF()
        link_size = QFontMetrics(theme.font(13, bold=True)).size(0, link_label(row)) + QSize(12, 4)
        if row.heading:
            aside_width = link_size.width() + QFontMetrics(small_font).horizontalAdvance(row.remark)
            font = theme.font(15, serif=True, bold=True)
            texts.append(
                (Paragraph(row.heading, font, left, y - 2, right - left - aside_width), "ink")
            )
            texts.append(
                (
                    Paragraph(row.remark, small_font, right - aside_width + 4, y + 1, aside_width),
                    "muted",
                )
            )
            link = QRectF(QPointF(right - link_size.width(), y - 2), link_size.toSizeF())
            y = texts[0][0].bottom
            if not row.parts:
                y -= 2
        elif entry:
            when = f"{entry.first.at.astimezone():%H:%M}"
            texts.append((Paragraph(when, small_font, 4, y + 2, left), "muted"))
            if row.remark:
                font = theme.font(11, bold=True)
                texts.append((Paragraph(row.remark.upper(), font, left, y + 2, right), "danger"))
                y = texts[-1][0].bottom
        if entry is None:
            return _RowLayout(texts, [], QRectF(), y + _PADDING)
        right = min(right, left + theme.scaled(_LONGEST_LINE))
        for role, words in row.parts:
            font = _font_for(role)
            font.setStrikeOut(entry.is_struck)
            start = left + 12 if role in ("quote", "fact") else left
            text = _PREFIXES.get(role, "") + words
            is_users_text = role in ("quote", "words")
            paragraph = Paragraph(text, font, start, y, right - start, is_users_text)
            texts.append((paragraph, _colour_name_for(entry, role)))
            y = paragraph.bottom

        dice = []
        die_size = theme.scaled(18)
        x = float(left)

        def reserve_room(width: float) -> QPointF:
            """Return where the next die or label goes, starting a new line if it does not fit."""
            nonlocal x, y
            if x + width > right:
                x = left
                y += die_size + 3
            x += width
            return QPointF(x - width, y + 3)

        for handful in entry.dice:
            for face in handful.faces:
                corner = reserve_room(die_size + 3) + QPointF(0.5, 0.5)
                style = self._styles.get(handful.kind, PLAIN_DIE)
                dice.append((QRectF(corner.x(), corner.y(), die_size, die_size), style, face))
            x += 7
        if dice and entry.typed:
            corner = reserve_room(die_size * 2.8)
            texts.append(
                (
                    Paragraph("typed in", small_font, corner.x(), corner.y() + 1, die_size * 5),
                    "muted",
                )
            )
        if not link_label(row):
            link = QRectF()
        elif not row.heading:
            link = QRectF(reserve_room(link_size.width()) - QPointF(0, 1), link_size.toSizeF())
        return _RowLayout(texts, dice, link, y + _PADDING + (die_size + 6 if x > left else 0))
