"""Holds widgets that make their children only when those are needed."""

from collections.abc import Callable
from functools import cached_property
from typing import Generic

from PySide6.QtWidgets import (
    QLayout,
    QWidget,
)

from pipkeeper.ui.widgets.layouts import column
from pipkeeper.ui.widgets.properties import WidgetT


class WidgetList(QWidget, Generic[WidgetT]):
    """Shows a changing number of widgets of one kind, reused so that focus survives a redraw."""

    def __init__(self, make: Callable[[], WidgetT], layout: QLayout | None = None) -> None:
        super().__init__()
        self._make = make
        self._widgets: list[WidgetT] = []
        self._box = layout if layout is not None else column(gap=4)
        self.setLayout(self._box)
        self.shown: list[WidgetT] = []

    def show_widgets(self, count: int) -> list[WidgetT]:
        """Show exactly `count` widgets, making more if needed, and return them."""
        # Qt would lay all of them out again for each one that is shown.
        self._box.setEnabled(False)
        while len(self._widgets) < count:
            self._widgets.append(self._make())
            self._box.addWidget(self._widgets[-1])
        for index, widget in enumerate(self._widgets):
            widget.setVisible(index < count)
        self._box.setEnabled(True)
        self.shown = self._widgets[:count]
        self.setVisible(count > 0)
        return self.shown


class LazyWidget(QWidget, Generic[WidgetT]):
    """Holds a seldom shown widget, which is built when first used and not at the start."""

    def __init__(self, make: Callable[[], WidgetT]) -> None:
        super().__init__()
        self._make = make
        self.hide()

    @cached_property
    def content(self) -> WidgetT:
        """Return the inner widget, building it the first time."""
        widget = self._make()
        self.setLayout(column(widget))
        widget.show()
        return widget

    def show_if(self, wanted: bool) -> WidgetT | None:
        """Show and return the inner widget if it is wanted; otherwise hide it and return None."""
        content = self.content if wanted else None
        self.setVisible(wanted)
        return content
