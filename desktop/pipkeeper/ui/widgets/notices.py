"""Shows brief messages that need no answer, and announces results to screen readers."""

from PySide6.QtCore import QObject, QRect, Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QApplication, QLabel, QMenuBar, QWidget

from pipkeeper.rules.prose import shortened
from pipkeeper.ui.widgets.properties import set_style_property, with_role

# The gap round a long message, inside the widget that it lies over.
_MARGIN = 8


def announce(source: QWidget, message: str) -> None:
    """Ask screen readers to speak the message."""
    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(source, message))


class ResultAnnouncer(QObject):
    """Announces a result to screen readers, and moves the focus to the next control.

    Older screen readers ignore announcements, but all read out what has the focus. So that control
    has the message as its description until it loses the focus.
    """

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        # The control that carries the message, and the description that it had before.
        self._control: QWidget | None = None
        self._old_description = ""
        app = QApplication.instance()
        if isinstance(app, QApplication):
            app.focusChanged.connect(self._on_focus_changed)

    def focus_and_announce(self, control: QWidget, message: str) -> None:
        """Focus the control, and have screen readers speak the message."""
        self.restore_description()
        self._control = control
        self._old_description = control.accessibleDescription()
        control.setAccessibleDescription(message)
        control.setFocus()
        announce(control, message)

    def restore_description(self) -> None:
        """Give the control that carries the message its own description back."""
        control = self._control
        if control is not None:
            self._control = None
            control.setAccessibleDescription(self._old_description)

    def _on_focus_changed(self) -> None:
        if self._control is not None and not self._control.hasFocus():
            self.restore_description()


class Toast(QLabel):
    """Shows a message for a few seconds, where it covers no control.

    One line goes at the empty end of the menu bar. More wraps over the foot of `spare`.
    """

    def __init__(self, source: QWidget, spare: QWidget) -> None:
        super().__init__(source, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        with_role(self, "toast")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._source = source
        self._spare = spare
        source.destroyed.connect(self.deleteLater)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def show_message(self, message: str) -> None:
        window = self._source.window()
        self.setParent(window)
        self.setText(shortened(message, 600))
        area = self._free_area(window)
        set_style_property(self, "tone", "")
        self.ensurePolished()
        width = self.fontMetrics().horizontalAdvance(self.text()) + 32
        if width <= area.width() and "\n" not in message:
            self.setGeometry(area.right() - width, 0, width, area.height())
        else:
            set_style_property(self, "tone", "long")
            corner = self._spare.mapTo(window, self._spare.rect().bottomLeft())
            width = self._spare.width() - 2 * _MARGIN
            height = self.heightForWidth(width)
            self.setGeometry(corner.x() + _MARGIN, corner.y() - _MARGIN - height, width, height)
        self.show()
        self.raise_()
        self._timer.start(3000 + 45 * len(self.text()))
        announce(self, message)

    @staticmethod
    def _free_area(window: QWidget) -> QRect:
        """Return the empty part of the menu bar, or the window's top margin if it has no bar."""
        bar = window.findChild(QMenuBar)
        if bar is None or bar.isNativeMenuBar():
            return QRect(12, 0, window.width() - 24, window.contentsMargins().top())
        left = bar.actionGeometry(bar.actions()[-1]).right() + 12
        return QRect(left, 0, window.width() - left - 12, bar.height())
