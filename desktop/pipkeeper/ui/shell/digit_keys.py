"""Makes digits and their shortcuts work on keyboards whose top row needs Shift for its digits.

Qt matches a shortcut by what a key types. The 1 key types & in France and + in Czechia, so the
keys are known here by their place instead.
"""

import sys

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QWidget

_CTRL, _ALT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.AltModifier
_PLAIN = Qt.KeyboardModifier.NoModifier
# Ctrl goes no further than the menus do, because Ctrl and the French 6 key is Ctrl+-.
_KEY_COUNT = {_CTRL: 5, _ALT: 9, _PLAIN: 10}
# Each system's codes for the keys 1 to 9 and 0 of the top row.
_CODES = {"darwin": (18, 19, 20, 21, 23, 22, 26, 28, 25, 29), "win32": tuple(range(2, 12))}
TOP_ROW = _CODES.get(sys.platform, tuple(range(10, 20)))


def _hidden_digit(event: QKeyEvent) -> int | None:
    """Return the digit of a key that the keyboard's layout has made something else of."""
    code = event.nativeVirtualKey() if sys.platform == "darwin" else event.nativeScanCode()
    digit_keys = TOP_ROW[: _KEY_COUNT.get(event.modifiers(), 0)]
    if code not in digit_keys or Qt.Key.Key_0 <= event.key() <= Qt.Key.Key_9:
        return None
    return (digit_keys.index(code) + 1) % 10


def _takes_words(widget: QWidget) -> bool:
    """Return whether a widget is a field for text, in which a key must type its own letter."""
    is_field = widget.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
    is_list = isinstance(widget, QAbstractItemView)
    only_digits = widget.inputMethodHints() & Qt.InputMethodHint.ImhDigitsOnly
    return is_field and not is_list and not only_digits


class DigitKeys(QObject):
    """Filters a window's keys, and sends a key of the top row as its digit, except in text."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or (digit := _hidden_digit(event)) is None:
            return False
        focused = QApplication.activePopupWidget() or QApplication.focusWidget()
        if focused is None:
            return False
        # On a Mac, Option is how brackets and other signs are typed.
        typing_modifiers = (_PLAIN, _ALT) if sys.platform == "darwin" else (_PLAIN,)
        if event.modifiers() in typing_modifiers and _takes_words(focused):
            return False
        if event.type() == QEvent.Type.KeyPress:
            key, is_repeat = Qt.Key.Key_0 + digit, event.isAutoRepeat()
            press = QKeyEvent(event.type(), key, event.modifiers(), str(digit), is_repeat)
            # Two digits make one number only if the second comes soon.
            press.setTimestamp(event.timestamp())
            QApplication.sendEvent(focused, press)
        # Accepting Qt's question about shortcuts keeps the Czech 1 key from being Ctrl++.
        event.accept()
        return True
