"""Messages that need no answer: a passing line, and words for screen readers."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel, QWidget

from pipkeeper.rules.prose import shortened
from pipkeeper.ui.widgets.basics import styled


def announce(source: QWidget, message: str) -> None:
    from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent

    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(source, message))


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
