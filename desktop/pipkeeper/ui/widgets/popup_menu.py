"""Defines a pop-up menu whose disabled items say why they are disabled."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor, QShowEvent
from PySide6.QtWidgets import QMenu, QWidget

from pipkeeper.ui.widgets.properties import enable_unless


def unlight(button: QWidget) -> None:
    """Remove a button's highlight if the pointer left it while a menu was open. Qt does not."""
    is_under_pointer = button.rect().contains(button.mapFromGlobal(QCursor.pos()))
    button.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, is_under_pointer)
    button.update()


class MenuInWindow(QMenu):
    """Shows a control's menu, moved left if it would reach past the edge of the window."""

    def __init__(self, control: QWidget) -> None:
        super().__init__(control, toolTipsVisible=True)
        self._control = control

    def showEvent(self, event: QShowEvent) -> None:
        window = self._control.window().geometry()
        if self.geometry().right() > window.right() and self.width() <= window.width():
            self.move(window.right() + 1 - self.width(), self.y())
        super().showEvent(event)


class PopupMenu(QMenu):
    """Shows a pop-up menu that is built when needed and deleted when it closes."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setToolTipsVisible(True)

    def add_item(
        self, text: str, run: Callable[[], object], why_not: str = "", checked: bool | None = None
    ) -> None:
        """Add a menu item that calls `run`. It is disabled if `why_not` gives a reason."""
        action = self.addAction(text)
        action.triggered.connect(lambda: run())
        action.setCheckable(checked is not None)
        action.setChecked(bool(checked))
        enable_unless(action, why_not)

    def open_at(self, point: QPoint) -> None:
        """Open the menu at a point on the screen, with its first enabled item highlighted."""
        self.popup(point)
        enabled_actions = [action for action in self.actions() if action.isEnabled()]
        if enabled_actions:
            self.setActiveAction(enabled_actions[0])

    def open_under(self, control: QWidget) -> None:
        self.aboutToHide.connect(lambda: unlight(control))
        self.open_at(control.mapToGlobal(control.rect().bottomLeft()))
