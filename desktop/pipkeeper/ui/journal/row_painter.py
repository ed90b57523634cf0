"""Paints the rows of the journal's list, and remembers their layouts."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from pipkeeper.play.tray_contents import PLAIN_DIE, DieStyle
from pipkeeper.story.entries import Entry
from pipkeeper.ui import theme
from pipkeeper.ui.journal.model import JournalModel, JournalRow
from pipkeeper.ui.journal.row_layout import RowLayout, link_font, link_label
from pipkeeper.ui.tray.cube import paint_flat_die
from pipkeeper.ui.widgets.properties import ModelIndex

# At the right there is room for a scroll bar, and for the three dots that open the menu.
_SCROLL_BAR_WIDTH = 13
_DOTS_WIDTH = 22


class RowPainter(QStyledItemDelegate):
    """Measures and paints the rows of the journal's list."""

    def __init__(
        self, view: QListView, model: JournalModel, styles: Mapping[str, DieStyle]
    ) -> None:
        super().__init__(view)
        self._view = view
        self._model = model
        self._styles = styles
        self._layouts: dict[tuple[object, ...], RowLayout] = {}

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
        if row.heading or (is_active and row.leads_somewhere):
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
        if row.roll and not row.place:
            self._paint_arrow(painter, layout, self._model.is_open(row), is_active)
        if not layout.link.isNull() and (is_active or row.heading or self._offers_link(row)):
            painter.setFont(link_font())
            painter.setPen(theme.colour("accent"))
            painter.drawText(layout.link, Qt.AlignmentFlag.AlignCenter, link_label(row))
        if entry:
            self._paint_dots(painter, "ink" if is_active else "faint")
            painter.setOpacity(0.4 if entry.is_struck else 1)
        # A long entry may reach far past the list's edges.
        visible_area = QRectF(self._view.rect().translated(-option.rect.topLeft()))
        for square, kind, face in layout.dice:
            if visible_area.intersects(square):
                paint_flat_die(painter, self._styles.get(kind, PLAIN_DIE), face, square)
        painter.restore()

    def _paint_arrow(
        self, painter: QPainter, layout: RowLayout, is_open: bool, is_active: bool
    ) -> None:
        """Paint the arrow that shows whether a roll is open."""
        size = theme.scaled(4)
        corners = [QPointF(-size / 2, -size), QPointF(size / 2, 0), QPointF(-size / 2, size)]
        painter.setPen(QPen(theme.colour("ink" if is_active else "faint"), 1.5))
        painter.drawPolyline(
            [layout.arrow + (QPointF(at.y(), at.x()) if is_open else at) for at in corners]
        )

    def _offers_link(self, row: JournalRow) -> bool:
        """Return whether a row shows its link even while the pointer is elsewhere."""
        return self._model.is_open(row) or bool(row.entry and row.entry is self._newest_throw())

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

    def _cached_layout(self, row: JournalRow) -> RowLayout:
        """Return a row's layout, working it out only if the row or the list's size has changed."""
        entry = row.entry
        right, is_open = self._text_right_edge(), self._model.is_open(row)
        offers_link = bool(row.roll) and self._offers_link(row)
        # An entry, and a roll's lists, cannot be part of a key as they are.
        key = (
            row._replace(entry=None, roll=None),
            entry and (entry.id, entry.lines[-1].id, len(entry.lines), link_label(row)),
            row.roll and (row.roll.stakes, row.roll.against, *row.roll.rows),
            is_open and tuple(row.details()),
            offers_link,
            right,
            theme.scaled(100),
        )
        if key not in self._layouts:
            if len(self._layouts) > 2 * len(self._model.rows):
                self._layouts.clear()
            self._layouts[key] = RowLayout(row, right, is_open, offers_link)
        return self._layouts[key]
