"""Shows tooltips that explain the game's terms, under the pointer or at the control tabbed to."""

from PySide6.QtCore import QObject, QPoint, QTimer
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QLabel,
    QToolTip,
    QWidget,
)

from pipkeeper.play.teaching import Teaching
from pipkeeper.ui.widgets.properties import tooltip_html

_PAUSE_MS = 900


class Hints(QObject):
    """Shows a control's tooltip, or the meaning of its words, on hover or after Tab."""

    def __init__(self, root: QWidget, teaching: Teaching) -> None:
        super().__init__(root)
        self._root = root
        self._teaching = teaching
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._show_focus_hint)
        self._tabbed_to: QWidget | None = None

    def hint_for(self, widget: QWidget, position: QPoint | None = None) -> str:
        """Return as markup the widget's tooltip, or else the meaning of the terms it shows."""
        parent = widget.parentWidget()
        view = parent if isinstance(parent, QAbstractItemView) else widget
        if isinstance(view, QAbstractItemView):
            index = view.currentIndex() if position is None else view.indexAt(position)
            text = str(index.data() or "")
        elif isinstance(widget, QLabel | QAbstractButton):
            text = widget.text() or widget.accessibleName()
        else:
            text = f"{widget.accessibleName()} {widget.accessibleDescription()}"
        return widget.toolTip() or tooltip_html(self._teaching.explain_terms(text))

    def show_hint_at(self, position: QPoint) -> None:
        """Show a hint for the widget at this position on the screen."""
        if widget := self._root.childAt(self._root.mapFromGlobal(position)):
            QToolTip.showText(
                position, self.hint_for(widget, widget.mapFromGlobal(position)), widget
            )

    def schedule_focus_hint(self) -> None:
        """Start the short wait after which the newly focused control's hint is shown."""
        QToolTip.hideText()
        self._tabbed_to = QApplication.focusWidget()
        self._pause.start()

    def _show_focus_hint(self) -> None:
        """Show the hint for the control that was tabbed to, if it still has the focus."""
        widget = QApplication.focusWidget()
        if widget and widget is self._tabbed_to:
            below = widget.mapToGlobal(QPoint(0, min(widget.height(), 80) - 12))
            QToolTip.showText(below, self.hint_for(widget), widget)
