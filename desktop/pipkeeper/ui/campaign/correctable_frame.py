"""Defines a part of a sheet that opens the GM's corrections when it is clicked."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QLayout

from pipkeeper.i18n import _
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.widgets.key_names import native_keys
from pipkeeper.ui.widgets.properties import set_tooltip


class CorrectableFrame(QFrame):
    """Wraps a number on a sheet, and opens the GM's corrections when it is clicked."""

    def __init__(self, controller: AnyController, layout: QLayout) -> None:
        super().__init__()
        self._controller = controller
        self.setLayout(layout)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        set_tooltip(
            self, _("Click to correct it, or press {keys}.").format(keys=native_keys("Ctrl+G"))
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            from pipkeeper.ui.dialogs.corrections import CorrectionDialog

            CorrectionDialog(self, self._controller).open()
