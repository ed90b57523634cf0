"""A dialog of things to read, each a text with a note under it."""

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

from pipkeeper.ui import theme
from pipkeeper.ui.widgets.basics import Index, boxed, column, label, named
from pipkeeper.ui.widgets.dialogs import Dialog
from pipkeeper.ui.widgets.paragraph import Paragraph

# At the right, room is always left for a scroll bar.
_PADDING, _BESIDE = 8, 28


class _Entry(NamedTuple):
    text: str
    note: str
    struck: bool


class ListDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, about: str) -> None:
        super().__init__(parent, title, 560)
        self._entries: list[_Entry] = []
        self.items = named(QListWidget(), title)
        self.items.setItemDelegate(_EntryPainter(self.items, self._entries))
        self.items.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.items.setWordWrap(True)
        # A long campaign's ledger has thousands of entries.
        self.items.setLayoutMode(QListWidget.LayoutMode.Batched)
        self.items.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.items.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.items.setMinimumHeight(320)
        self._middle = column(boxed(column(self.items, margin=6), "card"))
        self.lay_out(label(about, "muted", wrap=True), self._middle)
        self.add_cancel("Close")

    def put_around(self, above: QWidget, below: QLayout) -> None:
        self._middle.insertWidget(0, above)
        self._middle.addLayout(below)

    def clear(self) -> None:
        self.items.clear()
        self._entries.clear()

    def add(self, text: str, note: str = "", *, struck: bool = False) -> None:
        self._entries.append(_Entry(text, note, struck))
        self.items.addItem(f"{text}\n{note}" if note else text)

    def open_or_say(self, when_empty: str) -> None:
        if not self._entries:
            self.add(when_empty)
        self.open()


class _EntryPainter(QStyledItemDelegate):
    def __init__(self, view: QListWidget, entries: list[_Entry]) -> None:
        super().__init__(view)
        self._view = view
        self._entries = entries

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, self._set(self._entries[index.row()])[1].bottom + _PADDING)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry = self._entries[index.row()]
        area = QRectF(0, 0, option.rect.width(), option.rect.height())
        painter.save()
        painter.translate(option.rect.topLeft())
        if index.row():
            painter.fillRect(QRectF(0, 0, area.width(), 1), theme.colour("line"))
        if index.row() == self._view.currentRow():
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.colour("accent" if self._view.hasFocus() else "edge"), 1.5))
            painter.drawRoundedRect(area.adjusted(1, 1, -1, -1), 5, 5)
        colours = ("muted" if entry.struck else "ink", "muted")
        for paragraph, colour in zip(self._set(entry), colours, strict=True):
            painter.setPen(theme.colour(colour))
            paragraph.paint(painter)
        painter.restore()

    def _set(self, entry: _Entry) -> tuple[Paragraph, Paragraph]:
        width, font = self._view.contentsRect().width() - _BESIDE, theme.font(15, serif=True)
        font.setStrikeOut(entry.struck)
        text = Paragraph(entry.text, font, _PADDING, _PADDING, width)
        return text, Paragraph(entry.note, theme.font(13), _PADDING, text.bottom, width)
