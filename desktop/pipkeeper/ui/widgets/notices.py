"""Messages that need no answer: a passing line, and words for screen readers."""

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from pipkeeper.rules.prose import shortened
from pipkeeper.ui.widgets.basics import styled


def announce(source: QWidget, message: str) -> None:
    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(source, message))


class ResultAnnouncer(QObject):
    """Speaks a result, and moves the keyboard to what comes next.

    Older screen readers ignore announcements, but all read out what has the focus. So that control
    bears the message as its description for as long as it is news.
    """

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._bearer: tuple[QWidget, str] | None = None
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._after_moving)

    def tell(self, control: QWidget, message: str) -> None:
        self.withdraw()
        self._bearer = control, control.accessibleDescription()
        control.setAccessibleDescription(message)
        control.setFocus()
        announce(control, message)

    def withdraw(self) -> None:
        if self._bearer:
            (control, description), self._bearer = self._bearer, None
            control.setAccessibleDescription(description)

    def _after_moving(self) -> None:
        if self._bearer and not self._bearer[0].hasFocus():
            self.withdraw()


class Toast(QLabel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        styled(self, "toast")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._over = parent
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def show_message(self, message: str) -> None:
        self.setText(shortened(message, 300))
        self.ensurePolished()
        width = min(self.fontMetrics().horizontalAdvance(self.text()) + 50, 520)
        height = self.heightForWidth(width)
        left = int(self._over.width() * 0.41) - width // 2
        self.setGeometry(max(left, 8), self._over.height() - height - 22, width, height)
        self.show()
        self.raise_()
        self._timer.start(2500 + 35 * len(self.text()))
        announce(self, message)
