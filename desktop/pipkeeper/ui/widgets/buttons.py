"""Defines a button that shortens its label, and a button that steps a number up or down."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFocusEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QStyle, QStyleOptionButton

from pipkeeper.ui.widgets.basics import Button, restyle

_TEMPORARY_FOCUS_LOSS = (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason)


class ShortButton(Button):
    """Shows a button whose label ends in an ellipsis when it is narrow. Qt would cut both ends."""

    def minimumSizeHint(self) -> QSize:
        return QSize(60, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.width() >= self.sizeHint().width():
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            element = QStyle.ControlElement.CE_PushButton
            self.style().drawControl(element, self.narrowed(), painter, self)

    def narrowed(self) -> QStyleOptionButton:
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

    repeats = True

    def __init__(self, text: str, clicked: Callable[[], object]) -> None:
        super().__init__(text, clicked, "step")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._allowed = True

    def setEnabled(self, allowed: bool) -> None:
        self._allowed = allowed
        restyle(self, "tone", "spent" if self.hasFocus() and not allowed else "")
        super().setEnabled(allowed or self.hasFocus())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in _TEMPORARY_FOCUS_LOSS:
            self.setEnabled(self._allowed)
