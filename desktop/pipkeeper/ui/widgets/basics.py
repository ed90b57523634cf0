"""Labels, buttons and layouts. Text given to these is always shown as it is, never as markup."""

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

# In a row or a column: a number is a gap, and STRETCH takes up the slack.
STRETCH = None
Item = QWidget | QLayout | int | None
Index = QModelIndex | QPersistentModelIndex
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


class Label(QLabel):
    def setText(self, text: str) -> None:
        super().setText(in_order(text))


def in_order(text: str) -> str:
    """Qt would set a sentence of ours from right to left if it began with an Arabic name."""
    is_ours = is_right_to_left(text) and re.search("[a-z] [a-z]", text)
    return f"\N{LEFT-TO-RIGHT MARK}{text}" if is_ours else text


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    made = Label(in_order(text), textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    if wrap:
        # A long unbroken word must not widen the window.
        made.setMinimumWidth(1)
    return styled(made, role)


def caption(text: str) -> QLabel:
    return label(text.upper(), "caption")


def say(where: QLabel, text: str) -> None:
    """Set a label that takes no room when it has nothing to say."""
    where.setText(text)
    where.setVisible(bool(text))


class ShortLabel(QLabel):
    """One line that ends in an ellipsis instead of pushing its neighbours aside."""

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
    # Whether two quick clicks are meant as two. Otherwise the second might hit whatever the first
    # has put in its place, such as Roll after Settle, or the next coin in a row.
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
    """Qt scrolls only for a Tab from one control to another within the same area."""
    area = widget.parentWidget() if widget else None
    while area and not isinstance(area, QScrollArea):
        area = area.parentWidget()
    if widget and isinstance(area, QScrollArea):
        area.ensureWidgetVisible(widget, 0, 8)


def literal(text: str) -> str:
    """For buttons and menus, where an ampersand would mark a shortcut."""
    return text.replace("&", "&&").replace("\t", " ")


def as_tip(text: str) -> str:
    # Tooltips guess at markup, so always give them some, with the text escaped.
    return text and f"<p style='white-space:pre-wrap'>{text.translate(_ENTITIES)}</p>"


def tip(control: QWidget | QAction, text: str) -> None:
    control.setToolTip(as_tip(text))
    if isinstance(control, QWidget):
        control.setAccessibleDescription(text)


def allow(control: QWidget | QAction, why_not: str, hint: str = "") -> None:
    """Disable a control that the rules forbid, and have it say why."""
    control.setEnabled(not why_not)
    tip(control, why_not or hint)


def named(widget: WidgetT, name: str) -> WidgetT:
    widget.setAccessibleName(name)
    return widget


def styled(widget: WidgetT, role: str) -> WidgetT:
    if role:
        widget.setProperty("role", role)
    return widget


def restyle(widget: QWidget, name: str, value: str) -> None:
    if (widget.property(name) or "") != value:
        widget.setProperty(name, value)
        # Setting a sheet of its own, even an empty one, makes Qt match the selectors again.
        widget.setStyleSheet(f"/* {value} */")


def row(*items: Item, gap: int = 8, margin: int | Sequence[int] = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, gap, margin)


def column(*items: Item, gap: int = 8, margin: int | Sequence[int] = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, gap, margin)


def _filled(box: BoxT, items: Sequence[Item], gap: int, margin: int | Sequence[int]) -> BoxT:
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
    """Give the slack of a row or a column to these widgets."""
    for widget in widgets:
        box.setStretchFactor(widget, 1)
    return box


def boxed(layout: QLayout, role: str = "") -> QFrame:
    frame = styled(QFrame(), role)
    frame.setLayout(layout)
    return frame


def rule_line() -> QFrame:
    line = styled(QFrame(), "rule")
    line.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    return line


def scrolled(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(styled(content, "scrolled"))
    content.setAutoFillBackground(False)
    return area


class Rows(QWidget, Generic[WidgetT]):
    """As many like widgets as the state needs. They are reused, so focus survives a redraw."""

    def __init__(self, make: Callable[[], WidgetT], layout: QLayout | None = None) -> None:
        super().__init__()
        self._make = make
        self._made: list[WidgetT] = []
        self._box = layout if layout is not None else column(gap=4)
        self.setLayout(self._box)
        self.shown: list[WidgetT] = []

    def take(self, number: int) -> list[WidgetT]:
        # Qt would lay all of them out again for each one that is shown.
        self._box.setEnabled(False)
        while len(self._made) < number:
            self._made.append(self._make())
            self._box.addWidget(self._made[-1])
        for index, widget in enumerate(self._made):
            widget.setVisible(index < number)
        self._box.setEnabled(True)
        self.shown = self._made[:number]
        self.setVisible(number > 0)
        return self.shown


class OnDemand(QWidget, Generic[WidgetT]):
    """A place for something that is seldom shown. It is built when first used, not at the start."""

    def __init__(self, make: Callable[[], WidgetT]) -> None:
        super().__init__()
        self._make = make
        self.hide()

    @cached_property
    def content(self) -> WidgetT:
        made = self._make()
        self.setLayout(column(made))
        made.show()
        return made

    def shown_if(self, wanted: bool) -> WidgetT | None:
        content = self.content if wanted else None
        self.setVisible(wanted)
        return content
