"""Defines a layout that wraps widgets on to new lines like words, which Qt lacks."""

from PySide6.QtCore import QRect, QSize
from PySide6.QtWidgets import QLayout, QLayoutItem, QWidget

from pipkeeper.ui.widgets.layouts import in_frame


class FlowLayout(QLayout):
    """Lays widgets out from left to right, and wraps them on to new lines."""

    def __init__(self, *widgets: QWidget, gap: int = 5, align_last_right: bool = False) -> None:
        """Add the widgets. The last one is right-aligned only while all fit on one line."""
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._gap = gap
        # A cache: Qt asks about the same width many times in one layout pass.
        self._places_by_width: dict[int, list[tuple[QLayoutItem, QRect]]] = {}
        self._align_last_right = align_last_right
        self.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self._places_by_width = {}

    def invalidate(self) -> None:
        self._places_by_width = {}
        super().invalidate()

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        self._places_by_width = {}
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for _, place in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        return QSize(60, self.heightForWidth(10_000))

    def minimumSize(self) -> QSize:
        return self.sizeHint()

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        for item, place in self._places(area.width()):
            item.setGeometry(place.translated(area.topLeft()))

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        """Return each visible item with its rectangle at this width, from the cache if known."""
        if width not in self._places_by_width:
            self._places_by_width[width] = self._arrange(width)
        return self._places_by_width[width]

    def _arrange(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        """Work out the rectangle of each visible item at this width."""
        shown = [(item, item.sizeHint()) for item in self._items if not item.isEmpty()]
        height = max((size.height() for _, size in shown), default=0)
        places = []
        x, y = 0, 0
        for item, size in shown:
            if x and x + size.width() > width:
                x, y = 0, y + height + self._gap
            places.append((item, QRect(x, y, min(size.width(), width), height)))
            x += size.width() + self._gap
        is_one_line = y == 0
        if self._align_last_right and len(places) > 1 and is_one_line:
            places[-1][1].moveRight(width - 1)
        return places


class EqualColumns(FlowLayout):
    """Lays widgets out in as many equal columns as fit, which together fill the width."""

    def _arrange(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        shown = [item for item in self._items if not item.isEmpty()]
        widest = max((item.sizeHint().width() for item in shown), default=1)
        count = max((width + self._gap) // (widest + self._gap), 1)
        step = (width + self._gap) // count
        each = step - self._gap
        places = []
        y = 0
        for start in range(0, len(shown), count):
            line = shown[start : start + count]
            height = max(item.heightForWidth(each) for item in line)
            places += [(item, QRect(at * step, y, each, height)) for at, item in enumerate(line)]
            y += height + self._gap
        return places


def wrapping_row(*groups: QLayout, align_last_right: bool = True) -> QWidget:
    """Return a widget with groups of controls on one line, or on several if they do not fit."""
    return in_frame(FlowLayout(*map(in_frame, groups), align_last_right=align_last_right))
