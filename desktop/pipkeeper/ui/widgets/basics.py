"""Defines the basic labels, buttons and layout helpers that the whole window uses.

Text given to these is always shown as it is, never as markup.
"""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Generic, TypeVar

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QAction, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from pipkeeper.rules.prose import is_right_to_left

WidgetT = TypeVar("WidgetT", bound=QWidget)
BoxT = TypeVar("BoxT", bound=QBoxLayout)

# Among the items of a row or a column, a number is a gap, and STRETCH takes the spare room.
STRETCH = None
Item = QWidget | QLayout | int | None
Index = QModelIndex | QPersistentModelIndex
_HTML_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


class Label(QLabel):
    """Shows text, and keeps the app's sentences running from left to right."""

    def setText(self, text: str) -> None:
        super().setText(with_direction_mark(text))


def with_direction_mark(text: str) -> str:
    """Add a left-to-right mark if the text is an app sentence that starts right-to-left.

    Without it, Qt would reverse the layout of a sentence that begins with an Arabic name.
    """
    needs_mark = is_right_to_left(text) and re.search("[a-z] [a-z]", text)
    return f"\N{LEFT-TO-RIGHT MARK}{text}" if needs_mark else text


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """Return a plain-text label with the given style-sheet role."""
    widget = Label(with_direction_mark(text), textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    if wrap:
        # A long unbroken word must not widen the window.
        widget.setMinimumWidth(1)
    return styled(widget, role)


def caption(text: str) -> QLabel:
    """Return a small heading label in capital letters."""
    return label(text.upper(), "caption")


def say(text_label: QLabel, text: str) -> None:
    """Set a label's text, and hide the label if the text is empty."""
    text_label.setText(text)
    text_label.setVisible(bool(text))


class ShortLabel(QLabel):
    """Shows one line of text, cut with an ellipsis instead of pushing its neighbours aside."""

    def __init__(self, role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        styled(self, role)

    def minimumSizeHint(self) -> QSize:
        return QSize(20, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideRight, self.width() + 1
        )
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)


class Button(QPushButton):
    """Shows a push button that calls a function on a click or on the Enter key."""

    # Whether a double click counts as two clicks. By default it does not, because the second might
    # hit whatever the first has put in its place, such as Roll after Settle, or the next coin.
    repeats = False

    def __init__(
        self, text: str, clicked: Callable[[], object] | None = None, role: str = ""
    ) -> None:
        super().__init__(literal(text), autoDefault=False)
        styled(self, role)
        if clicked:
            self.clicked.connect(lambda: clicked())

    def set_label(self, text: str) -> None:
        self.setText(literal(text))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.repeats:
            super().mouseDoubleClickEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.click()


def bring_into_view(widget: QWidget | None) -> None:
    """Scroll the nearest enclosing scroll area so that the widget is visible.

    Qt does this by itself only for a Tab between two controls in the same area.
    """
    area = widget.parentWidget() if widget else None
    while area and not isinstance(area, QScrollArea):
        area = area.parentWidget()
    if widget and isinstance(area, QScrollArea):
        area.ensureWidgetVisible(widget, 0, 8)


def literal(text: str) -> str:
    """Escape text for a button or a menu, where an ampersand would mark a shortcut."""
    return text.replace("&", "&&").replace("\t", " ")


def as_tip(text: str) -> str:
    """Return the text as tooltip HTML, escaped so that it is shown exactly as it is."""
    if not text:
        return ""
    # Qt guesses whether a tooltip is HTML, so always make it HTML.
    return f"<p style='white-space:pre-wrap'>{text.translate(_HTML_ESCAPES)}</p>"


def tip(control: QWidget | QAction, text: str) -> None:
    """Set a control's tooltip, and give screen readers the same text."""
    control.setToolTip(as_tip(text))
    if isinstance(control, QWidget):
        control.setAccessibleDescription(text)


def allow(control: QWidget | QAction, why_not: str, hint: str = "") -> None:
    """Enable a control unless `why_not` gives a reason, and show that or `hint` as its tooltip."""
    control.setEnabled(not why_not)
    tip(control, why_not or hint)


def named(widget: WidgetT, name: str) -> WidgetT:
    """Set the name that screen readers give a widget, and return the widget."""
    widget.setAccessibleName(name)
    return widget


def styled(widget: WidgetT, role: str) -> WidgetT:
    """Set the `role` property that the style sheet selects on, and return the widget."""
    if role:
        widget.setProperty("role", role)
    return widget


def restyle(widget: QWidget, name: str, value: str) -> None:
    """Change a property that the style sheet selects on, and make Qt apply the new style."""
    if (widget.property(name) or "") != value:
        widget.setProperty(name, value)
        # Setting a sheet of its own, even an empty one, makes Qt match the selectors again.
        widget.setStyleSheet(f"/* {value} */")


def row(*items: Item, gap: int = 8, margin: int | Sequence[int] = 0) -> QHBoxLayout:
    """Return a horizontal layout of the items."""
    return _fill_layout(QHBoxLayout(), items, gap, margin)


def column(*items: Item, gap: int = 8, margin: int | Sequence[int] = 0) -> QVBoxLayout:
    """Return a vertical layout of the items."""
    return _fill_layout(QVBoxLayout(), items, gap, margin)


def _fill_layout(box: BoxT, items: Sequence[Item], gap: int, margin: int | Sequence[int]) -> BoxT:
    """Set a layout's spacing and margins, add the items to it, and return it."""
    box.setSpacing(gap)
    box.setContentsMargins(*([margin] * 4 if isinstance(margin, int) else margin))
    for item in items:
        if item is None:
            box.addStretch(1)
        elif isinstance(item, int):
            box.addSpacing(item)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    return box


def wide(box: BoxT, *widgets: QWidget) -> BoxT:
    """Give the spare room of a row or a column to these widgets, and return the layout."""
    for widget in widgets:
        box.setStretchFactor(widget, 1)
    return box


def boxed(layout: QLayout, role: str = "") -> QFrame:
    """Return a frame widget that holds the layout."""
    frame = styled(QFrame(), role)
    frame.setLayout(layout)
    return frame


def rule_line() -> QFrame:
    """Return a horizontal line that separates two parts of a panel."""
    line = styled(QFrame(), "rule")
    line.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    return line


def scrolled(content: QWidget) -> QScrollArea:
    """Return a scroll area that holds the widget."""
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(styled(content, "scrolled"))
    content.setAutoFillBackground(False)
    return area


class Rows(QWidget, Generic[WidgetT]):
    """Shows a changing number of widgets of one kind, reused so that focus survives a redraw."""

    def __init__(self, make: Callable[[], WidgetT], layout: QLayout | None = None) -> None:
        super().__init__()
        self._make = make
        self._widgets: list[WidgetT] = []
        self._box = layout if layout is not None else column(gap=4)
        self.setLayout(self._box)
        self.shown: list[WidgetT] = []

    def take(self, count: int) -> list[WidgetT]:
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


class OnDemand(QWidget, Generic[WidgetT]):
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

    def shown_if(self, wanted: bool) -> WidgetT | None:
        """Show and return the inner widget if it is wanted; otherwise hide it and return None."""
        content = self.content if wanted else None
        self.setVisible(wanted)
        return content
