"""Lets any click or key press skip the dice animation, and do nothing else."""

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent

from pipkeeper.ui.tray.tray import Tray

_PRESSES = (QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)
# If Ctrl landed the dice, the R that follows it would throw them again.
MODIFIER_KEYS = (Qt.Key.Key_Control, Qt.Key.Key_Shift, Qt.Key.Key_Alt, Qt.Key.Key_Meta)


class SkipOnInput(QObject):
    """Catches clicks and key presses while dice tumble, and makes the dice land at once."""

    def __init__(self, tray: Tray) -> None:
        super().__init__(tray)
        self._tray = tray

    def set_active(self, on: bool) -> None:
        """Start or stop catching the whole application's input."""
        app = QCoreApplication.instance()
        if app is None:
            return
        if on:
            app.installEventFilter(self)
        else:
            app.removeEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        if kind not in _PRESSES:
            return False
        is_ignored_key = isinstance(event, QKeyEvent) and (
            event.isAutoRepeat() or event.key() in MODIFIER_KEYS
        )
        if not is_ignored_key:
            self._tray.skip_animation()
        return True
