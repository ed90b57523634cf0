"""Messages that need no answer: a passing line, and words for screen readers."""

from PySide6.QtCore import QObject, QRect, Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QApplication, QLabel, QMenuBar, QWidget

from pipkeeper.rules.prose import shortened
from pipkeeper.ui.widgets.basics import restyle, styled

# The empty strip under the menu bar, which a second line may use.
_DESK_MARGIN = 8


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
    """A passing message. It stands in the empty end of the menu bar, where it covers nothing."""

    def __init__(self, source: QWidget) -> None:
        super().__init__(source, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        styled(self, "toast")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._source = source
        source.destroyed.connect(self.deleteLater)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def show_message(self, message: str) -> None:
        window = self._source.window()
        self.setParent(window)
        self.setText(shortened(message, 300))
        room = self._room(window)
        for size in ("", "small", "tiny"):
            restyle(self, "tone", size)
            self.ensurePolished()
            width = min(self.fontMetrics().horizontalAdvance(self.text()) + 32, room.width())
            if self.heightForWidth(width) <= room.height() + _DESK_MARGIN:
                break
        height = max(self.heightForWidth(width), room.height())
        self.setGeometry(room.right() - width, 0, width, height)
        self.show()
        self.raise_()
        self._timer.start(3000 + 45 * len(self.text()))
        announce(self, message)

    @staticmethod
    def _room(window: QWidget) -> QRect:
        bar = window.findChild(QMenuBar)
        if bar is None or bar.isNativeMenuBar():
            return QRect(12, 0, window.width() - 24, window.contentsMargins().top())
        left = bar.actionGeometry(bar.actions()[-1]).right() + 12
        return QRect(left, 0, window.width() - left - 12, bar.height())
