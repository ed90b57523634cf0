"""A layout that wraps like words, which Qt's widgets lack."""

from PySide6.QtCore import QRect, QSize
from PySide6.QtWidgets import QLayout, QLayoutItem, QWidget

from pipkeeper.ui.widgets.basics import boxed


class Flow(QLayout):
    def __init__(self, *widgets: QWidget, gap: int = 5, spread: bool = False) -> None:
        """With `spread`, the last of a single line goes to the right-hand edge."""
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._gap = gap
        # Qt asks the same thing many times in one layout pass, and each answer is Python's work.
        self._known: dict[int, list[tuple[QLayoutItem, QRect]]] = {}
        self._spread = spread
        self.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self._known = {}

    def invalidate(self) -> None:
        self._known = {}
        super().invalidate()

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        self._known = {}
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
        if width not in self._known:
            self._known[width] = self._arrange(width)
        return self._known[width]

    def _arrange(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        shown = [(item, item.sizeHint()) for item in self._items if not item.isEmpty()]
        height = max((size.height() for _, size in shown), default=0)
        places, x, y = [], 0, 0
        for item, size in shown:
            if x and x + size.width() > width:
                x, y = 0, y + height + self._gap
            places.append((item, QRect(x, y, min(size.width(), width), height)))
            x += size.width() + self._gap
        if self._spread and len(places) > 1 and not y:
            places[-1][1].moveRight(width - 1)
        return places


def wrapping(*groups: QLayout, spread: bool = True) -> QWidget:
    """Groups of controls on one line, or on several when the text is large."""
    return boxed(Flow(*map(boxed, groups), spread=spread))
