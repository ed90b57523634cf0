"""Buttons for a tight place and for a bounded number."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFocusEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QStyle, QStyleOptionButton

from pipkeeper.ui.widgets.basics import Button, restyle

_ONLY_AWAY = (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason)


class ShortButton(Button):
    """Loses the end of its label when it is narrow. Qt would cut both ends."""

    def minimumSizeHint(self) -> QSize:
        return QSize(60, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.width() >= self.sizeHint().width():
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            part = QStyle.ControlElement.CE_PushButton
            self.style().drawControl(part, self.narrowed(), painter, self)

    def narrowed(self) -> QStyleOptionButton:
        look = QStyleOptionButton()
        self.initStyleOption(look)
        inside = QStyle.SubElement.SE_PushButtonContents
        room = self.style().subElementRect(inside, look, self).width()
        look.text = self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideRight, room, Qt.TextFlag.TextShowMnemonic
        )
        return look


class StepButton(Button):
    """At its limit it keeps the keyboard, or one press too many would hit its neighbour.

    That press reaches the rule, which refuses it and says why.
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
        if event.reason() not in _ONLY_AWAY:
            self.setEnabled(self._allowed)
