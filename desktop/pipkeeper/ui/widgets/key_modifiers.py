"""Tells which modifier keys are held during a key press."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

_Modifier = Qt.KeyboardModifier


def is_unmodified(
    event: QKeyEvent, allowed: Qt.KeyboardModifier = _Modifier.KeypadModifier
) -> bool:
    """Return whether a key was pressed with no modifier, or only with the one that is allowed."""
    # Not by masking with `~allowed`: on Windows, PySide inverts these flags wrongly.
    return event.modifiers() in (_Modifier.NoModifier, allowed)
