"""Defines controls for picking a number, an on/off state or one of a few choices.

They call back only for changes that the user makes.
"""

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

from pipkeeper.i18n import _
from pipkeeper.i18n.numbers import format_number
from pipkeeper.ui import theme
from pipkeeper.ui.widgets.buttons import Button
from pipkeeper.ui.widgets.fields import is_app_key, leaves_shortcut_to_menus
from pipkeeper.ui.widgets.layouts import row
from pipkeeper.ui.widgets.properties import (
    enable_unless,
    escape_ampersands,
    with_accessible_name,
    with_role,
)


def _ignore_change(_value: object) -> None:
    """Do nothing. This is the callback for a control that is read when its form is accepted."""


class NumberBox(QSpinBox):
    """Shows a box for typing a whole number, without arrow buttons."""

    # If true, and the maximum has one digit, each typed digit replaces the last. If false, typing
    # a number above the maximum gives the maximum.
    digit_replaces_value = True

    def __init__(self) -> None:
        super().__init__()
        # By default the wheel would take the focus, and the next digit would land here.
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        digit = event.text()
        if is_app_key(event):
            event.ignore()
        elif (
            digit.isdecimal()
            and not self.digit_replaces_value
            and self._would_exceed_maximum(digit)
        ):
            self.setValue(self.maximum())
        else:
            if digit.isdecimal() and self.digit_replaces_value and self.maximum() < 10:
                self.selectAll()
            super().keyPressEvent(event)

    def _would_exceed_maximum(self, digit: str) -> bool:
        """Return whether typing this digit would make a number above the maximum."""
        typed = digit if self.lineEdit().hasSelectedText() else self.cleanText() + digit
        return typed.isdecimal() and int(typed) > self.maximum()

    def event(self, event: QEvent) -> bool:
        if leaves_shortcut_to_menus(event, can_undo=False, can_redo=False):
            return False
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling a page past a number must not change it.
        event.ignore()


class _StepperButton(QToolButton):
    """Shows the minus or plus button of a `Stepper`."""

    _pressed_at = 0

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.timestamp()
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # Only if the first click was on this button too, and not on what it has replaced.
        if event.timestamp() - self._pressed_at <= QApplication.doubleClickInterval():
            super().mouseDoubleClickEvent(event)


class Stepper(QWidget):
    """Shows a number box between a minus button and a plus button."""

    def __init__(self, name: str, changed: Callable[[int], object] = _ignore_change) -> None:
        super().__init__()
        self.number = with_role(NumberBox(), "stepped")
        self.less = _StepperButton()
        self.more = _StepperButton()
        self._limit_reason = ""
        self.min_digits = 2
        for button, sign, step in ((self.less, "−", -1), (self.more, "+", 1)):
            button.setText(sign)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.clicked.connect(
                lambda _checked=False, step=step: self.number.setValue(self.value() + step)
            )
        self.number.valueChanged.connect(self._show_limits)
        self.number.valueChanged.connect(lambda value: changed(value))
        self.set_name(name)
        self.setLayout(row(self.less, self.number, self.more, gap=1))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def set_name(self, name: str) -> None:
        """Set the names that screen readers give the box and its two buttons."""
        self.number.setAccessibleName(name)
        # Translators: the minus button of a number, such as "Wager", for screen readers.
        self.less.setAccessibleName(_("{name}: one less").format(name=name))
        self.more.setAccessibleName(_("{name}: one more").format(name=name))

    def value(self) -> int:
        """Return the number, including any digits that have just been typed."""
        self.number.interpretText()
        return self.number.value()

    def show_value(self, value: int, low: int, high: int, limit: str = "") -> None:
        """Set the number and its range. `limit` says why the number can go no higher."""
        self._limit_reason = limit
        current = (self.number.value(), self.number.minimum(), self.number.maximum())
        if (value, low, high) != current:
            with QSignalBlocker(self.number):
                self.number.setRange(low, high)
                self.number.setValue(value)
        self.number.setFixedWidth(theme.scaled(7) * max(self.min_digits, len(str(value))) + 12)
        self._show_limits()

    def _show_limits(self) -> None:
        """Disable the minus or plus button if the number is at that end of its range."""
        value, low, high = self.number.value(), self.number.minimum(), self.number.maximum()
        enable_unless(
            self.less,
            "" if value > low else _("{number} is the least.").format(number=format_number(low)),
        )
        enable_unless(
            self.more,
            ""
            if value < high
            else self._limit_reason
            or _("{number} is the most.").format(number=format_number(high)),
        )


class SegmentedButtons(QWidget):
    """Shows a few choices as buttons side by side, with one of them chosen."""

    def __init__(
        self, name: str, choices: Sequence[tuple[Any, str]], chosen: Callable[[Any], object]
    ) -> None:
        super().__init__()
        self._chosen = chosen
        self.buttons: dict[Any, Button] = {}
        for value, text in choices:
            button = with_accessible_name(Button(text, role="chip"), f"{name}: {text}")
            button.setCheckable(True)
            button.clicked.connect(lambda _checked=False, value=value: self._pick(value))
            self.buttons[value] = button
        self.setLayout(row(*self.buttons.values(), gap=3))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def show_value(self, value: object) -> None:
        """Mark the button for this value as chosen, without calling back."""
        for button_value, button in self.buttons.items():
            button.setChecked(button_value == value)

    def _pick(self, value: object) -> None:
        """Mark the value that the user clicked as chosen, and call back."""
        self.show_value(value)
        self._chosen(value)


class Chip(Button):
    """Shows a toggle button for something that can be added to a roll, identified by `key`."""

    def __init__(self, toggled: Callable[[Any, bool], object], role: str = "chip") -> None:
        super().__init__("", role=role)
        self.key: Any = None
        self.hint = ""
        self.setCheckable(True)
        self.clicked.connect(lambda on: toggled(self.key, on))

    def show_chip(self, key: object, text: str, on: bool) -> None:
        """Set what the chip stands for, its label, and whether it is switched on."""
        self.key = key
        self.set_label(text)
        self.setChecked(on)


class CheckBox(QCheckBox):
    """Shows a check box that calls back when the user toggles it."""

    def __init__(self, text: str, toggled: Callable[[bool], object] = _ignore_change) -> None:
        super().__init__(escape_ampersands(text))
        self.clicked.connect(lambda on: toggled(on))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignore it, because the first click may have been on another control that was here."""


class DropDown(QComboBox):
    """Shows a drop-down list of labelled values, and calls back with the chosen value."""

    def __init__(self, name: str, chosen: Callable[[Any], object] = _ignore_change) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._choices: list[tuple[Any, str]] = []
        self.activated.connect(lambda _index: chosen(self.value()))

    def value(self) -> Any:
        return self._choices[self.currentIndex()][0] if self._choices else None

    def show_choices(self, choices: Sequence[tuple[Any, str]], value: object) -> None:
        """Set the (value, label) choices, and select `value`, or the first if it is not there."""
        if list(choices) != self._choices:
            self._choices = list(choices)
            self.clear()
            self.addItems([text for _value, text in choices])
        values = [choice_value for choice_value, _text in choices]
        self.setCurrentIndex(values.index(value) if value in values else 0)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
