"""Text fields that follow the campaign without disturbing the person typing in them."""

import math
from collections.abc import Callable

from PySide6.QtCore import QEvent, QMimeData, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QStyle, QStyleOptionFrame, QTextEdit

from pipkeeper.rules.prose import storable
from pipkeeper.ui import theme
from pipkeeper.ui.widgets.basics import styled
from pipkeeper.ui.widgets.lettering import write

# The border, padding and margin before a line of text.
_INSET = 9
_WRAP = Qt.TextFlag.TextWordWrap


def is_redo(event: QKeyEvent) -> bool:
    """Both of the menu's keys for it, though each system counts only one as standard."""
    return QKeySequence(event.keyCombination()).toString() in ("Ctrl+Y", "Ctrl+Shift+Z")


def _is_command(event: QKeyEvent) -> bool:
    """The menus' keys that X11 also gives to fields, for End and Delete."""
    return QKeySequence(event.keyCombination()).toString() in ("Ctrl+E", "Ctrl+D")


def passes_shortcut_on(event: QEvent, can_undo: bool, can_redo: bool) -> bool:
    """A field leaves the menus their keys, and Undo too if it has nothing of its own to undo."""
    if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    return (
        _is_command(event)
        or (event.matches(QKeySequence.StandardKey.Undo) and not can_undo)
        or (event.matches(QKeySequence.StandardKey.Redo) and not can_redo)
    )


def passes_key_on(event: QKeyEvent) -> bool:
    """The app's keys that a field would take for an edit.

    On X11, Ctrl+U wipes a line. Alt and a digit types the digit, unless the layout or the number
    pad makes a letter of it.
    """
    alt_digit = event.modifiers() == Qt.KeyboardModifier.AltModifier and event.text().isdecimal()
    return (
        alt_digit
        or _is_command(event)
        or event.matches(QKeySequence.StandardKey.DeleteCompleteLine)
    )


class LineField(QLineEdit):
    # How far its text may shrink to fit, while nobody is typing in it.
    least = 0.85

    def __init__(
        self, name: str, edited: Callable[[str], object], hint: str = "", role: str = ""
    ) -> None:
        super().__init__(placeholderText=hint or name)
        self.setAccessibleName(name)
        styled(self, role)
        self.setAcceptDrops(False)
        self.setMaxLength(2**24)
        self._owner: object = None
        self.textEdited.connect(lambda _: edited(self.written()))

    def written(self) -> str:
        return storable(self.text())

    def show_text(self, text: str, owner: object = None) -> None:
        """A new `owner` clears the undo history, which belongs to the last one."""
        if owner != self._owner or self.written() != text:
            self._owner = owner
            self.setText(text)
            if not self.hasFocus():
                self.setCursorPosition(0)

    def event(self, event: QEvent) -> bool:
        if passes_shortcut_on(event, self.isUndoAvailable(), self.isRedoAvailable()):
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if passes_key_on(event):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        room = QRectF(self.rect()).adjusted(_INSET, 0, -_INSET, 0)
        if self.hasFocus() or self.fontMetrics().horizontalAdvance(self.text()) <= room.width():
            super().paintEvent(event)
            return
        # Qt would show whichever part the cursor was in, cut through a letter.
        with QPainter(self) as painter:
            frame = QStyleOptionFrame()
            self.initStyleOption(frame)
            panel = QStyle.PrimitiveElement.PE_PanelLineEdit
            self.style().drawPrimitive(panel, frame, painter, self)
            painter.setPen(theme.colour("ink" if self.isEnabled() else "faint"))
            write(painter, room, self.text(), Qt.AlignmentFlag.AlignLeft, self.least)


class GrowingText(QTextEdit):
    """Plain text that is as tall as it needs, and leaves scrolling to the page that it is on."""

    def __init__(self, name: str, hint: str = "", role: str = "", lines: float = 1) -> None:
        super().__init__(acceptRichText=False, tabChangesFocus=True, placeholderText=hint)
        self.setAccessibleName(name)
        styled(self, role)
        self._lines = lines
        self._hint = hint
        # The border and padding that the style sheet gives it.
        self._frame = 4 if role == "plain" else 10
        self.document().setDocumentMargin(2)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.textChanged.connect(self.update)
        self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)

    def written(self) -> str:
        # toPlainText() would turn non-breaking spaces into ordinary ones.
        return storable(self.document().toRawText())

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        # A file that is dropped here is for the window to import.
        return source.hasText() and not any(url.isLocalFile() for url in source.urls())

    def sizeHint(self) -> QSize:
        least = self._lines * self.fontMetrics().lineSpacing() + 4
        if self.document().isEmpty():
            hint = self.fontMetrics().boundingRect(self._hint_room(), _WRAP, self._hint)
            least = max(least, hint.height() + 4)
        return QSize(120, math.ceil(max(self.document().size().height(), least)) + self._frame)

    def minimumSizeHint(self) -> QSize:
        return QSize(60, self.sizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.updateGeometry()
        self._place_hint()

    def set_hint(self, hint: str) -> None:
        if hint != self._hint:
            self._hint = hint
            self._place_hint()
            self.updateGeometry()

    def _place_hint(self) -> None:
        fits = self.fontMetrics().horizontalAdvance(self._hint) <= self._hint_room().width()
        self.setPlaceholderText(self._hint if fits else "")

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        # Qt shows only the first line of a placeholder.
        if self._hint and not self.placeholderText() and self.document().isEmpty():
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.colour("muted"))
                painter.drawText(self._hint_room(), _WRAP, self._hint)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if passes_key_on(event):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def _hint_room(self) -> QRect:
        return QRect(2, 2, self.contentsRect().width() - 4, self.height())


class TextField(GrowingText):
    # For a phrase. Shift+Enter still begins a new line.
    enter_moves_on = False

    def __init__(
        self,
        name: str,
        edited: Callable[[str], object],
        hint: str = "",
        role: str = "",
        lines: float = 1,
    ) -> None:
        super().__init__(name, hint, role, lines)
        self._edited = edited
        self._owner: object = None
        self._shown = ""
        self.textChanged.connect(self._on_change)

    def show_text(self, text: str, owner: object = None) -> None:
        if owner != self._owner or self._shown != text:
            self._owner, self._shown = owner, text
            self.blockSignals(True)
            self.setPlainText(text)
            self.blockSignals(False)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride:
            document = self.document()
            if passes_shortcut_on(event, document.isUndoAvailable(), document.isRedoAvailable()):
                return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        is_plain = not event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if self.enter_moves_on and is_enter and is_plain:
            self.focusNextChild()
        else:
            super().keyPressEvent(event)

    def _on_change(self) -> None:
        if self.written() != self._shown:
            self._shown = self.written()
            self._edited(self._shown)
