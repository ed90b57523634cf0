"""Makes the Tab key follow the layout, and restores the focus after a view is rebuilt."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QLineEdit, QScrollArea, QSplitter, QTextEdit, QWidget

from pipkeeper.ui.widgets.layouts import bring_into_view


class SavedFocus:
    """Remembers the focused control and its text cursor, to restore them in a rebuilt view."""

    def __init__(self, root: QWidget) -> None:
        stops = list(tab_stops(root))
        focused = root.window().focusWidget()
        self._stop_index = stops.index(focused) if focused in stops else None
        if isinstance(focused, QLineEdit):
            self._cursor_position = focused.cursorPosition()
        elif isinstance(focused, QTextEdit):
            self._cursor_position = focused.textCursor().position()
        else:
            self._cursor_position = 0

    def restore(self, root: QWidget) -> None:
        """Put the focus and the text cursor back at the same place in the rebuilt view."""
        root.show()
        stops = list(tab_stops(root))
        if self._stop_index is None or self._stop_index >= len(stops):
            return
        stop = stops[self._stop_index]
        stop.setFocus()
        if isinstance(stop, QLineEdit):
            stop.setCursorPosition(self._cursor_position)
        elif isinstance(stop, QTextEdit):
            cursor = stop.textCursor()
            cursor.setPosition(min(self._cursor_position, stop.document().characterCount() - 1))
            stop.setTextCursor(cursor)


def move_focus_in_layout_order(
    root: QWidget | None, move: Callable[[bool], bool], forward: bool
) -> bool:
    """Move the focus to the next or previous control in layout order, and scroll to it.

    `move` is the window's own `focusNextPrevChild`, whose result is returned.
    """
    stops = list(tab_stops(root))
    for first, second in pairwise(stops):
        QWidget.setTabOrder(first, second)
    enabled = [stop for stop in stops if stop.isEnabled()]
    if enabled and (enabled[-1] if forward else enabled[0]).hasFocus():
        # On the way round, Qt would stop at any container that has a focus proxy.
        reasons = Qt.FocusReason
        if forward:
            enabled[0].setFocus(reasons.TabFocusReason)
        else:
            enabled[-1].setFocus(reasons.BacktabFocusReason)
        moved = True
    else:
        moved = move(forward)
    bring_into_view(root.window().focusWidget() if root else None)
    return moved


def tab_stops(widget: QWidget | None) -> Iterator[QWidget]:
    """Yield the visible controls that the Tab key stops at, in layout order."""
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
        for child in sorted(inside, key=lambda child: _layout_path(widget.layout(), child)):
            yield from tab_stops(child)


def _layout_path(layout: QLayout | None, widget: QWidget) -> tuple[int, ...]:
    """Return the indices that lead to a widget through nested layouts, or () if it is in none."""
    if layout is None:
        return ()
    if (index := layout.indexOf(widget)) >= 0:
        return (index,)
    for inner in layout.findChildren(QLayout, options=Qt.FindChildOption.FindDirectChildrenOnly):
        if path := _layout_path(inner, widget):
            return (layout.indexOf(inner), *path)
    return ()
