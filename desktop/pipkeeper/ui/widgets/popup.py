"""A menu that is made when it is asked for, and whose disabled items say why."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from pipkeeper.ui.widgets.basics import allow


class Popup(QMenu):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setToolTipsVisible(True)

    def offer(
        self, text: str, run: Callable[[], object], why_not: str = "", checked: bool | None = None
    ) -> None:
        action = self.addAction(text)
        action.triggered.connect(lambda: run())
        action.setCheckable(checked is not None)
        action.setChecked(bool(checked))
        allow(action, why_not)

    def open_at(self, point: QPoint) -> None:
        self.popup(point)
        if first := next((action for action in self.actions() if action.isEnabled()), None):
            self.setActiveAction(first)

    def open_under(self, control: QWidget) -> None:
        self.open_at(control.mapToGlobal(control.rect().bottomLeft()))
