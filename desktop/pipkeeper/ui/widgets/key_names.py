"""Names keys as the system and the present language do."""

from PySide6.QtGui import QKeySequence


def native_keys(keys: str) -> str:
    """Return a shortcut such as "Ctrl+R" as it is shown: "Strg+R" in German, or "⌘R" on a Mac."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


def with_keys(text: str, keys: str) -> str:
    """Return a menu item's text with a shortcut shown at its right. This does not bind it."""
    return f"{text}\t{native_keys(keys)}"
