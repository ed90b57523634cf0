"""Shows a dialog with a read-only list, where each item is a text with a note under it."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import (
    QLayout,
    QListWidget,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from pipkeeper.i18n import _
from pipkeeper.ui import theme
from pipkeeper.ui.widgets.dialogs import Dialog
from pipkeeper.ui.widgets.labels import label
from pipkeeper.ui.widgets.layouts import column, in_frame
from pipkeeper.ui.widgets.paragraph import Paragraph
from pipkeeper.ui.widgets.properties import ModelIndex, with_accessible_name

_PADDING = 8
# The width that text may not use. It always includes room for a scroll bar at the right.
_RESERVED_WIDTH = 28


class _ListItem(NamedTuple):
    """Holds one item of the list: its text, its note, and whether it is struck through."""

    text: str
    note: str
    struck: bool


class ListDialog(Dialog):
    """Shows a scrolling list of texts, each with a note under it."""

    def __init__(self, parent: QWidget, title: str, about: str) -> None:
        super().__init__(parent, title, 560)
        self._list_items: list[_ListItem] = []
        self.items = with_accessible_name(QListWidget(), title)
        self.items.setItemDelegate(_ListItemPainter(self.items, self._list_items))
        self.items.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.items.setWordWrap(True)
        # A long campaign's ledger has thousands of entries.
        self.items.setLayoutMode(QListWidget.LayoutMode.Batched)
        self.items.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.items.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.items.setMinimumHeight(320)
        self._list_layout = column(in_frame(column(self.items, margin=6), "card"))
        self.lay_out(label(about, "muted", wrap=True), self._list_layout)
        self.add_cancel(_("Close"))

    def add_above_and_below(self, above: QWidget, below: QLayout) -> None:
        """Add a widget above the list and a layout below it."""
        self._list_layout.insertWidget(0, above)
        self._list_layout.addLayout(below)

    def clear(self) -> None:
        self.items.clear()
        self._list_items.clear()

    def add(self, text: str, note: str = "", *, struck: bool = False) -> None:
        """Add an item to the end of the list."""
        self._list_items.append(_ListItem(text, note, struck))
        self.items.addItem(f"{text}\n{note}" if note else text)

    def open_with_placeholder(self, when_empty: str) -> None:
        """Open the dialog, showing `when_empty` if the list has no items."""
        if not self._list_items:
            self.add(when_empty)
        self.open()


class _ListItemPainter(QStyledItemDelegate):
    """Measures and paints the items of a `ListDialog`."""

    def __init__(self, view: QListWidget, list_items: list[_ListItem]) -> None:
        super().__init__(view)
        self._view = view
        self._list_items = list_items

    def sizeHint(self, option: QStyleOptionViewItem, index: ModelIndex) -> QSize:
        _text, note = self._lay_out_item(self._list_items[index.row()])
        return QSize(100, note.bottom + _PADDING)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        item = self._list_items[index.row()]
        area = QRectF(0, 0, option.rect.width(), option.rect.height())
        painter.save()
        painter.translate(option.rect.topLeft())
        if index.row():
            painter.fillRect(QRectF(0, 0, area.width(), 1), theme.colour("line"))
        if index.row() == self._view.currentRow():
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.colour("accent" if self._view.hasFocus() else "edge"), 1.5))
            painter.drawRoundedRect(area.adjusted(1, 1, -1, -1), 5, 5)
        colours = ("muted" if item.struck else "ink", "muted")
        for paragraph, colour in zip(self._lay_out_item(item), colours, strict=True):
            painter.setPen(theme.colour(colour))
            paragraph.paint(painter)
        painter.restore()

    def _lay_out_item(self, item: _ListItem) -> tuple[Paragraph, Paragraph]:
        """Return the item's text and note as wrapped paragraphs."""
        width = self._view.contentsRect().width() - _RESERVED_WIDTH
        font = theme.font(15, serif=True)
        font.setStrikeOut(item.struck)
        text = Paragraph(item.text, font, _PADDING, _PADDING, width)
        return text, Paragraph(item.note, theme.font(13), _PADDING, text.bottom, width)
