"""Tab follows the layout, not the order in which controls happened to be made."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QLineEdit, QScrollArea, QSplitter, QTextEdit, QWidget

from pipkeeper.ui.widgets.basics import bring_into_view


class Bookmark:
    """Where the keyboard is, to be found again in a view that is built afresh."""

    def __init__(self, root: QWidget) -> None:
        stops, focused = list(tab_stops(root)), root.window().focusWidget()
        self._stop = stops.index(focused) if focused in stops else None
        self._cursor = (
            focused.cursorPosition()
            if isinstance(focused, QLineEdit)
            else focused.textCursor().position()
            if isinstance(focused, QTextEdit)
            else 0
        )

    def return_to(self, root: QWidget) -> None:
        root.show()
        stops = list(tab_stops(root))
        if self._stop is None or self._stop >= len(stops):
            return
        stop = stops[self._stop]
        stop.setFocus()
        if isinstance(stop, QLineEdit):
            stop.setCursorPosition(self._cursor)
        elif isinstance(stop, QTextEdit):
            cursor = stop.textCursor()
            cursor.setPosition(min(self._cursor, stop.document().characterCount() - 1))
            stop.setTextCursor(cursor)


def tab_through(root: QWidget | None, move: Callable[[bool], bool], forward: bool) -> bool:
    """Wraps a window's own `focusNextPrevChild`."""
    for first, second in pairwise(tab_stops(root)):
        QWidget.setTabOrder(first, second)
    moved = move(forward)
    bring_into_view(root.window().focusWidget() if root else None)
    return moved


def tab_stops(widget: QWidget | None) -> Iterator[QWidget]:
    if widget is None or widget.isHidden():
        return
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield widget
    elif isinstance(widget, QScrollArea):
        yield from tab_stops(widget.widget())
    elif isinstance(widget, QSplitter):
        for index in range(widget.count()):
            yield from tab_stops(widget.widget(index))
    else:
        # Asking a layout for its items would have PySide hold on to them after Qt frees them.
        children = widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
        inside = [child for child in children if not child.isWindow()]
        for child in sorted(inside, key=lambda child: _place(widget.layout(), child)):
            yield from tab_stops(child)


def _place(layout: QLayout | None, widget: QWidget) -> tuple[int, ...]:
    """The path of indices to a widget through nested layouts; empty if it is in none."""
    if layout is None:
        return ()
    if (index := layout.indexOf(widget)) >= 0:
        return (index,)
    for inner in layout.findChildren(QLayout, options=Qt.FindChildOption.FindDirectChildrenOnly):
        if path := _place(inner, widget):
            return (layout.indexOf(inner), *path)
    return ()
