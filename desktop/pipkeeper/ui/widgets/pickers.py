"""Controls for a number, a switch or one of a few choices. Only the user's changes call back."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QSizePolicy,
    QSpinBox,
    QToolButton,
    QWidget,
)

from pipkeeper.ui import theme
from pipkeeper.ui.widgets.basics import Button, allow, literal, named, row, styled
from pipkeeper.ui.widgets.fields import passes_key_on, passes_shortcut_on


def _nothing(_: object) -> None:
    """For a control in a form, which is read when the form is accepted."""


class Number(QSpinBox):
    # Whether each digit replaces the last where only one fits. If not, too much means the most.
    replaces = True

    def __init__(self) -> None:
        super().__init__()
        # By default the wheel would take the keyboard, and the next digit would land here.
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        digit = event.text()
        if passes_key_on(event):
            event.ignore()
        elif digit.isdecimal() and not self.replaces and self._too_much(digit):
            self.setValue(self.maximum())
        else:
            if digit.isdecimal() and self.replaces and self.maximum() < 10:
                self.selectAll()
            super().keyPressEvent(event)

    def _too_much(self, digit: str) -> bool:
        typed = digit if self.lineEdit().hasSelectedText() else self.cleanText() + digit
        return typed.isdecimal() and int(typed) > self.maximum()

    def event(self, event: QEvent) -> bool:
        return not passes_shortcut_on(event, can_undo=False, can_redo=False) and super().event(
            event
        )

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling a page past a number must not change it.
        event.ignore()


class _Step(QToolButton):
    _pressed_at = 0

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.timestamp()
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # Only if the first click was on this button too, and not on what it has replaced.
        if event.timestamp() - self._pressed_at <= QApplication.doubleClickInterval():
            super().mouseDoubleClickEvent(event)


class Stepper(QWidget):
    def __init__(self, name: str, changed: Callable[[int], object] = _nothing) -> None:
        super().__init__()
        self.number = styled(Number(), "stepped")
        self.less, self.more = _Step(), _Step()
        self._limit = ""
        self.digits = 2
        for button, sign, step in ((self.less, "−", -1), (self.more, "+", 1)):
            button.setText(sign)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.clicked.connect(lambda _=False, by=step: self.number.setValue(self.value() + by))
        self.number.valueChanged.connect(self._show_limits)
        self.number.valueChanged.connect(lambda value: changed(value))
        self.set_name(name)
        self.setLayout(row(self.less, self.number, self.more, gap=1))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def set_name(self, name: str) -> None:
        self.number.setAccessibleName(name)
        self.less.setAccessibleName(f"{name}: one less")
        self.more.setAccessibleName(f"{name}: one more")

    def value(self) -> int:
        self.number.interpretText()
        return self.number.value()

    def show_value(self, value: int, low: int, high: int, limit: str = "") -> None:
        """`limit` says why the number can go no higher."""
        self._limit = limit
        if (value, low, high) != (
            self.number.value(),
            self.number.minimum(),
            self.number.maximum(),
        ):
            with QSignalBlocker(self.number):
                self.number.setRange(low, high)
                self.number.setValue(value)
        self.number.setFixedWidth(theme.scaled(7) * max(self.digits, len(str(value))) + 12)
        self._show_limits()

    def _show_limits(self) -> None:
        value, low, high = self.number.value(), self.number.minimum(), self.number.maximum()
        allow(self.less, "" if value > low else f"{low} is the least.")
        allow(self.more, "" if value < high else self._limit or f"{high} is the most.")


class Segments(QWidget):
    """A few choices side by side, one of them chosen."""

    def __init__(
        self, name: str, choices: Sequence[tuple[Any, str]], chosen: Callable[[Any], object]
    ) -> None:
        super().__init__()
        self._chosen = chosen
        self.buttons: dict[Any, Button] = {}
        for value, text in choices:
            button = named(Button(text, role="chip"), f"{name}: {text}")
            button.setCheckable(True)
            button.clicked.connect(lambda _=False, value=value: self._pick(value))
            self.buttons[value] = button
        self.setLayout(row(*self.buttons.values(), gap=3))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def show_value(self, value: object) -> None:
        for own, button in self.buttons.items():
            button.setChecked(own == value)

    def _pick(self, value: object) -> None:
        self.show_value(value)
        self._chosen(value)


class Chip(Button):
    """Something that can be brought into a roll. `key` says which thing it stands for now."""

    def __init__(self, toggled: Callable[[Any, bool], object], role: str = "chip") -> None:
        super().__init__("", role=role)
        self.key: Any = None
        self.hint = ""
        self.setCheckable(True)
        self.clicked.connect(lambda on: toggled(self.key, on))

    def show_chip(self, key: object, text: str, on: bool) -> None:
        self.key = key
        self.set_label(text)
        self.setChecked(on)


class Switch(QCheckBox):
    def __init__(self, text: str, toggled: Callable[[bool], object] = _nothing) -> None:
        super().__init__(literal(text))
        self.clicked.connect(lambda on: toggled(on))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click may have been on something else that was here."""


class Chooser(QComboBox):
    def __init__(self, name: str, chosen: Callable[[Any], object] = _nothing) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._choices: list[tuple[Any, str]] = []
        self.activated.connect(lambda _: chosen(self.value()))

    def value(self) -> Any:
        return self._choices[self.currentIndex()][0] if self._choices else None

    def show_choices(self, choices: Sequence[tuple[Any, str]], value: object) -> None:
        if list(choices) != self._choices:
            self._choices = list(choices)
            self.clear()
            self.addItems([text for _, text in choices])
        self.setCurrentIndex(next((at for at, (own, _) in enumerate(choices) if own == value), 0))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
