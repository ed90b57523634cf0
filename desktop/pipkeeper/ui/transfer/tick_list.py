"""Lists what an import offers, each with a tick box, a title and a line of details."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from pipkeeper.i18n.lists import with_label
from pipkeeper.ui import theme
from pipkeeper.ui.widgets.properties import ModelIndex, with_accessible_name, with_role

_BOX_COLUMN = 34


class TickRow(NamedTuple):
    """Holds one row of the list."""

    key: object
    title: str
    details: str
    # None for a row with no box.
    is_ticked: bool | None
    is_warning: bool = False


class TickList(QListWidget):
    """Shows rows that are ticked by a click on the box, or by Space."""

    def __init__(self, name: str, ticked: Callable[[object, bool], object]) -> None:
        super().__init__()
        with_accessible_name(with_role(self, "index"), name)
        self.rows: Sequence[TickRow] = ()
        self._ticked = ticked
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_RowPainter(self))

    @property
    def current_key(self) -> object:
        """Return the key of the chosen row, or None if there is none."""
        return self.rows[self.currentRow()].key if self.currentRow() >= 0 else None

    def show_rows(self, rows: Sequence[TickRow]) -> None:
        """Show these rows. The chosen one stays chosen, or else the one now in its place is."""
        key, place = self.current_key, self.currentRow()
        with QSignalBlocker(self):
            if len(rows) != len(self.rows):
                self.clear()
                self.addItems([""] * len(rows))
                self.rows = ()
            for index, row in enumerate(rows):
                # For screen readers, and for finding a row by typing its title.
                if not self.rows or self.rows[index] != row:
                    self.item(index).setText(with_label(row.title, row.details))
            self.rows = rows
            keys = [row.key for row in rows]
            place = keys.index(key) if key in keys else min(max(place, 0), len(rows) - 1)
            self.setCurrentRow(place)
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._toggle(self.currentRow())
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if event.button() == Qt.MouseButton.LeftButton:
            point = event.position().toPoint()
            if point.x() < theme.scaled(_BOX_COLUMN):
                self._toggle(self.indexAt(point).row())

    def _toggle(self, index: int) -> None:
        if index >= 0 and (row := self.rows[index]).is_ticked is not None:
            self._ticked(row.key, not row.is_ticked)


class _RowPainter(QStyledItemDelegate):
    """Paints a row's box, title and details."""

    def __init__(self, rows: TickList) -> None:
        super().__init__(rows)
        self._list = rows

    def sizeHint(self, option: QStyleOptionViewItem, index: ModelIndex) -> QSize:
        return QSize(100, theme.scaled(46))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        row = self._list.rows[index.row()]
        area: QRect = option.rect
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(QPen(theme.colour("accent" if self._list.hasFocus() else "hover"), 2))
            painter.setBrush(theme.colour("hover"))
            painter.drawRoundedRect(area.adjusted(1, 1, -1, -1), 6, 6)
        if row.is_ticked is not None:
            _paint_box(painter, area, row.is_ticked)
        words = area.adjusted(theme.scaled(_BOX_COLUMN), theme.scaled(4), -6, -theme.scaled(5))
        title_colour = "muted" if row.is_ticked is False else "ink"
        details_colour = "danger" if row.is_warning else "muted"
        for text, font, colour, edge in (
            (row.title, theme.font(14, bold=True), title_colour, Qt.AlignmentFlag.AlignTop),
            (row.details, theme.font(12), details_colour, Qt.AlignmentFlag.AlignBottom),
        ):
            painter.setFont(font)
            painter.setPen(theme.colour(colour))
            shown = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, words.width())
            painter.drawText(words, edge | Qt.AlignmentFlag.AlignLeft, shown)
        painter.restore()


def _paint_box(painter: QPainter, area: QRect, is_ticked: bool) -> None:
    side = theme.scaled(16)
    box = QRectF(area.left() + theme.scaled(9), area.center().y() - side / 2, side, side)
    painter.setPen(QPen(theme.colour("accent" if is_ticked else "edge"), 1))
    painter.setBrush(theme.colour("accent" if is_ticked else "field"))
    painter.drawRoundedRect(box, 4, 4)
    if is_ticked:
        painter.setPen(theme.colour("on_accent"))
        painter.setFont(theme.font(12, bold=True))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, "✓")
