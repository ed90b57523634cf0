"""Defines text fields that show the campaign's text without disturbing someone typing."""

import math
from collections.abc import Callable

from PySide6.QtCore import QEvent, QMimeData, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QStyle, QStyleOptionFrame, QTextEdit

from pipkeeper.rules.prose import storable_text
from pipkeeper.ui import theme
from pipkeeper.ui.widgets.fitted_text import paint_fitted_text
from pipkeeper.ui.widgets.properties import with_role

# The border, padding and margin before a line of text.
_TEXT_INSET = 9
_WRAP = Qt.TextFlag.TextWordWrap


def is_redo_key(event: QKeyEvent) -> bool:
    """Return whether the key is Ctrl+Y or Ctrl+Shift+Z.

    The menu accepts both for Redo, though each system counts only one as standard.
    """
    return QKeySequence(event.keyCombination()).toString() in ("Ctrl+Y", "Ctrl+Shift+Z")


def _is_menu_shortcut(event: QKeyEvent) -> bool:
    """Return whether the key is a menu shortcut that X11 fields also use, for End or Delete."""
    return QKeySequence(event.keyCombination()).toString() in ("Ctrl+E", "Ctrl+D")


def leaves_shortcut_to_menus(event: QEvent, can_undo: bool, can_redo: bool) -> bool:
    """Return whether a text field should leave this shortcut to the menus.

    That includes Undo and Redo when the field has nothing of its own to undo or redo.
    """
    if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    return (
        _is_menu_shortcut(event)
        or (event.matches(QKeySequence.StandardKey.Undo) and not can_undo)
        or (event.matches(QKeySequence.StandardKey.Redo) and not can_redo)
    )


def is_app_key(event: QKeyEvent) -> bool:
    """Return whether the key is an app shortcut that a text field would mistake for an edit.

    On X11, Ctrl+U wipes a line. Alt and a digit types the digit, unless the layout or the number
    pad makes a letter of it.
    """
    alt_digit = event.modifiers() == Qt.KeyboardModifier.AltModifier and event.text().isdecimal()
    return (
        alt_digit
        or _is_menu_shortcut(event)
        or event.matches(QKeySequence.StandardKey.DeleteCompleteLine)
    )


class LineField(QLineEdit):
    """Edits one line of text, and calls back on each change that the user makes."""

    # The smallest share of its size that the text may shrink to, while nobody is typing in it.
    min_text_scale = 0.85

    def __init__(
        self, name: str, edited: Callable[[str], object], hint: str = "", role: str = ""
    ) -> None:
        super().__init__(placeholderText=hint or name)
        self.setAccessibleName(name)
        with_role(self, role)
        self.setAcceptDrops(False)
        self.setMaxLength(2**24)
        self._owner: object = None
        self._hint = hint or name
        # It stands in for a hint that has no room.
        self.short_hint = name
        self.textEdited.connect(lambda _: edited(self.storable_text()))

    def set_hint(self, hint: str) -> None:
        """Set what the field says while it is empty."""
        self._hint = hint
        needed = self.fontMetrics().horizontalAdvance(hint) + 2 * _TEXT_INSET
        is_too_long = self.isVisible() and needed > self.width()
        self.setPlaceholderText(
            min(hint, self.short_hint or hint, key=len) if is_too_long else hint
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.set_hint(self._hint)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.set_hint(self._hint)

    def storable_text(self) -> str:
        """Return the field's text in a form that can be stored."""
        return storable_text(self.text())

    def show_text(self, text: str, owner: object = None) -> None:
        """Set the text if it differs, without calling back.

        `owner` identifies what is being edited. A new owner clears the undo history.
        """
        if owner != self._owner or self.storable_text() != text:
            self._owner = owner
            self.setText(text)
            if not self.hasFocus():
                self.setCursorPosition(0)

    def event(self, event: QEvent) -> bool:
        if leaves_shortcut_to_menus(event, self.isUndoAvailable(), self.isRedoAvailable()):
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_app_key(event):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        text_rect = QRectF(self.rect()).adjusted(_TEXT_INSET, 0, -_TEXT_INSET, 0)
        if (
            self.hasFocus()
            or self.fontMetrics().horizontalAdvance(self.text()) <= text_rect.width()
        ):
            super().paintEvent(event)
            return
        # Qt would show whichever part the cursor was in, cut through a letter.
        with QPainter(self) as painter:
            frame = QStyleOptionFrame()
            self.initStyleOption(frame)
            panel = QStyle.PrimitiveElement.PE_PanelLineEdit
            self.style().drawPrimitive(panel, frame, painter, self)
            painter.setPen(theme.colour("ink" if self.isEnabled() else "faint"))
            paint_fitted_text(
                painter, text_rect, self.text(), Qt.AlignmentFlag.AlignLeft, self.min_text_scale
            )


class GrowingTextBox(QTextEdit):
    """Shows a plain-text box that grows to fit its text instead of scrolling."""

    def __init__(self, name: str, hint: str = "", role: str = "", lines: float = 1) -> None:
        super().__init__(acceptRichText=False, tabChangesFocus=True, placeholderText=hint)
        self.setAccessibleName(name)
        with_role(self, role)
        self._min_lines = lines
        self._hint = hint
        # The border and padding that the style sheet gives it.
        self._frame_height = 4 if role == "plain" else 10
        self.document().setDocumentMargin(2)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.textChanged.connect(self.update)
        self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)

    def storable_text(self) -> str:
        """Return the box's text in a form that can be stored."""
        # toPlainText() would turn non-breaking spaces into ordinary ones.
        return storable_text(self.document().toRawText())

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        # A file that is dropped here is for the window to import.
        return source.hasText() and not any(url.isLocalFile() for url in source.urls())

    def sizeHint(self) -> QSize:
        min_height = self._min_lines * self.fontMetrics().lineSpacing() + 4
        if self.document().isEmpty():
            hint = self.fontMetrics().boundingRect(self._hint_rect(), _WRAP, self._hint)
            min_height = max(min_height, hint.height() + 4)
        return QSize(
            120, math.ceil(max(self.document().size().height(), min_height)) + self._frame_height
        )

    def minimumSizeHint(self) -> QSize:
        return QSize(60, self.sizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.updateGeometry()
        self._update_placeholder()

    def set_hint(self, hint: str) -> None:
        """Set the placeholder text that is shown while the box is empty."""
        if hint != self._hint:
            self._hint = hint
            self._update_placeholder()
            self.updateGeometry()

    def _update_placeholder(self) -> None:
        """Let Qt show the hint if it fits on one line. `paintEvent` paints a longer one."""
        fits = self.fontMetrics().horizontalAdvance(self._hint) <= self._hint_rect().width()
        self.setPlaceholderText(self._hint if fits else "")

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        # Qt shows only the first line of a placeholder.
        if self._hint and not self.placeholderText() and self.document().isEmpty():
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.colour("muted"))
                painter.drawText(self._hint_rect(), _WRAP, self._hint)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_app_key(event):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def _hint_rect(self) -> QRect:
        return QRect(2, 2, self.contentsRect().width() - 4, self.height())


class TextField(GrowingTextBox):
    """Edits several lines of text, and calls back on each change that the user makes."""

    # What Enter does in place of beginning a new line. Shift+Enter still begins one.
    on_enter: Callable[[], object] | None = None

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
        self._shown_text = ""
        self.textChanged.connect(self._on_change)

    def show_text(self, text: str, owner: object = None) -> None:
        """Set the text if it differs, without calling back.

        `owner` identifies what is being edited. A new owner clears the undo history.
        """
        if owner != self._owner or self._shown_text != text:
            self._owner = owner
            self._shown_text = text
            self.blockSignals(True)
            self.setPlainText(text)
            self.blockSignals(False)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride:
            document = self.document()
            if leaves_shortcut_to_menus(
                event, document.isUndoAvailable(), document.isRedoAvailable()
            ):
                return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        is_plain = not event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if self.on_enter and is_enter and is_plain:
            self.on_enter()
        else:
            super().keyPressEvent(event)

    def _on_change(self) -> None:
        """Call back with the text if it differs from what was last shown."""
        if self.storable_text() != self._shown_text:
            self._shown_text = self.storable_text()
            self._edited(self._shown_text)
