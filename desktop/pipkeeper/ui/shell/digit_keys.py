"""Makes shortcuts with digits work on keyboards whose top row needs Shift for its digits.

Qt matches a shortcut by what a key types. The 1 key types & in France and + in Czechia, so the
keys are known here by their place instead.
"""

import sys

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

_CTRL, _ALT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.AltModifier
# Ctrl goes no further than the menus do, because Ctrl and the French 6 key is Ctrl+-.
_HIGHEST_DIGIT = {_CTRL: 5, _ALT: 9}
# Each system's codes for the keys 1 to 9 of the top row.
_CODES = {"darwin": (18, 19, 20, 21, 23, 22, 26, 28, 25), "win32": tuple(range(2, 11))}
TOP_ROW = _CODES.get(sys.platform, tuple(range(10, 19)))


def _hidden_digit(event: QKeyEvent) -> int | None:
    """Return the digit of a shortcut that the keyboard's layout has made something else of."""
    code = event.nativeVirtualKey() if sys.platform == "darwin" else event.nativeScanCode()
    digit_keys = TOP_ROW[: _HIGHEST_DIGIT.get(event.modifiers(), 0)]
    if code not in digit_keys or Qt.Key.Key_0 <= event.key() <= Qt.Key.Key_9:
        return None
    return digit_keys.index(code) + 1


class DigitKeys(QObject):
    """Filters a window's keys, and sends Ctrl or Alt with a key of the top row as its digit."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or (digit := _hidden_digit(event)) is None:
            return False
        focused = QApplication.focusWidget()
        if focused is None:
            return False
        is_in_text = focused.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        if sys.platform == "darwin" and event.modifiers() == _ALT and is_in_text:
            # There, Option is how brackets and other signs are typed.
            return False
        if event.type() == QEvent.Type.KeyPress:
            key, is_repeat = Qt.Key.Key_0 + digit, event.isAutoRepeat()
            press = QKeyEvent(event.type(), key, event.modifiers(), str(digit), is_repeat)
            QApplication.sendEvent(focused, press)
        # Accepting Qt's question about shortcuts keeps the Czech 1 key from being Ctrl++.
        event.accept()
        return True
