"""Simulates dragging files onto the app's window."""

import warnings

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from support.player import LEFT_BUTTON


def drop_files(player, *paths):
    """Drag these files onto the player's window and drop them."""
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    rest = (Qt.DropAction.CopyAction, data, LEFT_BUTTON, Qt.KeyboardModifier.NoModifier)
    # The only constructor that PySide 6.9 has is deprecated in later ones.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        QApplication.sendEvent(player.window, QDragEnterEvent(QPoint(9, 9), *rest))
    QApplication.sendEvent(player.window, QDropEvent(QPointF(9, 9), *rest))
    player.process_events()
