"""Defines the app's push buttons: an ordinary one, one that shortens its label, and + and −."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QPushButton,
    QStyle,
    QStyleOptionButton,
)

from pipkeeper.ui.widgets.properties import (
    escape_ampersands,
    set_style_property,
    with_role,
)

_TEMPORARY_FOCUS_LOSS = (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason)


class Button(QPushButton):
    """Shows a push button that calls a function on a click or on the Enter key."""

    # Whether a double click counts as two clicks. By default it does not, because the second might
    # hit whatever the first has put in its place, such as Roll after Settle, or the next coin.
    accepts_double_click = False

    def __init__(
        self, text: str, clicked: Callable[[], object] | None = None, role: str = ""
    ) -> None:
        super().__init__(escape_ampersands(text), autoDefault=False)
        with_role(self, role)
        if clicked:
            self.clicked.connect(lambda: clicked())

    def set_label(self, text: str) -> None:
        self.setText(escape_ampersands(text))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.accepts_double_click:
            super().mouseDoubleClickEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.click()


class ElidedButton(Button):
    """Shows a button whose label ends in an ellipsis when it is narrow. Qt would cut both ends."""

    def minimumSizeHint(self) -> QSize:
        return QSize(60, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.width() >= self.sizeHint().width():
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            element = QStyle.ControlElement.CE_PushButton
            self.style().drawControl(element, self.elided_style_option(), painter, self)

    def elided_style_option(self) -> QStyleOptionButton:
        """Return the button's style option, with the label shortened to fit."""
        option = QStyleOptionButton()
        self.initStyleOption(option)
        inside = QStyle.SubElement.SE_PushButtonContents
        text_width = self.style().subElementRect(inside, option, self).width()
        option.text = self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideRight, text_width, Qt.TextFlag.TextShowMnemonic
        )
        return option


class StepButton(Button):
    """Shows a plus or minus button that stays enabled at its limit while it has the focus.

    Otherwise the focus would move on, and one press too many would hit the next control. Instead
    that press reaches the rule, which refuses it and says why.
    """

    accepts_double_click = True

    def __init__(self, text: str, clicked: Callable[[], object]) -> None:
        super().__init__(text, clicked, "step")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._allowed = True

    def setEnabled(self, allowed: bool) -> None:
        self._allowed = allowed
        set_style_property(self, "tone", "spent" if self.hasFocus() and not allowed else "")
        super().setEnabled(allowed or self.hasFocus())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in _TEMPORARY_FOCUS_LOSS:
            self.setEnabled(self._allowed)
