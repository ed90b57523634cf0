"""Saying what the game's words mean, under the pointer or where Tab has come to rest."""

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
from pipkeeper.ui.widgets.basics import as_tip

_PAUSE_MS = 900


class Hints(QObject):
    def __init__(self, root: QWidget, teaching: Teaching) -> None:
        super().__init__(root)
        self._root = root
        self._teaching = teaching
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._explain_focus)
        self._tabbed_to: QWidget | None = None

    def hint_for(self, widget: QWidget, at: QPoint | None = None) -> str:
        """As markup: the control's own hint, or else the meaning of the words that it shows."""
        holder = widget.parentWidget()
        view = holder if isinstance(holder, QAbstractItemView) else widget
        if isinstance(view, QAbstractItemView):
            index = view.currentIndex() if at is None else view.indexAt(at)
            shown = str(index.data() or "")
        elif isinstance(widget, QLabel | QAbstractButton):
            shown = widget.text() or widget.accessibleName()
        else:
            shown = f"{widget.accessibleName()} {widget.accessibleDescription()}"
        return widget.toolTip() or as_tip(self._teaching.explained(shown))

    def explain_at(self, place: QPoint) -> None:
        """For the pointer at this place on the screen, over something with no hint of its own."""
        if widget := self._root.childAt(self._root.mapFromGlobal(place)):
            QToolTip.showText(place, self.hint_for(widget, widget.mapFromGlobal(place)), widget)

    def after_tab(self) -> None:
        QToolTip.hideText()
        self._tabbed_to = QApplication.focusWidget()
        self._pause.start()

    def _explain_focus(self) -> None:
        if (widget := QApplication.focusWidget()) and widget is self._tabbed_to:
            below = widget.mapToGlobal(QPoint(0, min(widget.height(), 80) - 12))
            QToolTip.showText(below, self.hint_for(widget), widget)
