"""Shows a page's text or secret formatted, and as its Markdown while it is edited."""

from collections.abc import Callable

from PySide6.QtCore import QMimeData, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QFocusEvent,
    QFont,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QResizeEvent,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QApplication

from pipkeeper.i18n import _
from pipkeeper.notes.document import Run
from pipkeeper.notes.gm_view import shown_text, source_position, with_task_toggled
from pipkeeper.notes.links import PageDirectory, title_key
from pipkeeper.rules.notebook_page import Page
from pipkeeper.ui import theme
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.notebook.page_writer import TAB_STOP, PageWriter, Target
from pipkeeper.ui.notebook.pasted_pictures import has_picture
from pipkeeper.ui.widgets.fields import TextField
from pipkeeper.ui.widgets.key_modifiers import is_unmodified

_Key = Qt.Key
_STEPS: dict[int, int] = {_Key.Key_Down: 1, _Key.Key_Right: 1, _Key.Key_Up: -1, _Key.Key_Left: -1}
_BRIEF_FOCUS_LOSS = (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason)


class PageText(TextField):
    """Shows Markdown formatted until a click or a key edits it. Empty, it is ready to type in."""

    # Carries the link's run, and its place on the screen.
    link_chosen = Signal(object, QPoint)
    # Carries the pasted or dropped data.
    picture_given = Signal(object)
    # Carries the key of a picture to enlarge.
    picture_chosen = Signal(str)
    # Carries the new text.
    task_ticked = Signal(str)
    # Editing has begun or ended.
    mode_changed = Signal()

    def __init__(
        self, name: str, edited: Callable[[str], object], controller: AnyController, is_secret: bool
    ) -> None:
        super().__init__(name, edited, "", "written", 2)
        self.setAccessibleDescription(
            _("Enter edits it. The arrow keys pick a link or a task box, and Enter then uses that.")
        )
        self.setMouseTracking(True)
        self._controller = controller
        self._is_secret = is_secret
        self._page = Page(id=0)
        self._directory = PageDirectory(())
        self._html = ""
        self._has_pictures = False
        self._theme = theme.current()
        self._targets: list[Target] = []
        self._pressed_at: QPoint | None = None
        self._leaving = QTimer(self, singleShot=True, interval=30)
        self._leaving.timeout.connect(self._stop_editing_after_click)

    @property
    def is_editing(self) -> bool:
        return not self.isReadOnly()

    @property
    def _source(self) -> str:
        return self._page.secret if self._is_secret else self._page.text

    @property
    def _content(self) -> object:
        """Return all that the formatted text is made from."""
        return self._page.id, self._source, self._page.inline_pictures, self._directory, self._theme

    def storable_text(self) -> str:
        return super().storable_text() if self.is_editing else self._source

    def show_page(self, page: Page, directory: PageDirectory) -> None:
        """Show a page's text or secret, without disturbing someone who is typing in it."""
        old, old_content = self._page, self._content
        self._page, self._directory, self._theme = page, directory, theme.current()
        is_in_use = (
            self.hasFocus() or self.window().focusWidget() is self or self._leaving.isActive()
        )
        if not self._source.strip() or (self.is_editing and is_in_use and page.id == old.id):
            self._show_source()
        elif self.is_editing or self._content != old_content:
            self._show_formatted(keep_cursor=page.id == old.id)

    def edit(self, position: int | None = None) -> None:
        """Show the Markdown, with the keyboard at a place in it or else at its end."""
        self._show_source()
        cursor = self.textCursor()
        # Qt counts in UTF-16.
        cursor.setPosition(len(self._source[:position].encode("utf-16-le")) // 2)
        self.setTextCursor(cursor)
        self.setFocus()
        self.mode_changed.emit()

    def stop_editing(self) -> None:
        """Show the text formatted, unless there is none."""
        if self._source.strip():
            self._show_formatted()
            self.mode_changed.emit()

    def around_cursor(self) -> tuple[str, str]:
        """Return the Markdown before and after the cursor, which is at the end unless editing."""
        if not self.is_editing:
            return self._source, ""
        at = _index_in(self._source, self.textCursor().position())
        return self._source[:at], self._source[at:]

    def top_of_heading(self, heading: str) -> int | None:
        """Return how far down a heading is, if the formatted text has it."""
        block = self.document().begin()
        while block.isValid():
            is_bold = any(
                span.format.fontWeight() > QFont.Weight.Medium for span in block.textFormats()
            )
            if is_bold and title_key(block.text()) == title_key(heading):
                return self.cursorRect(QTextCursor(block)).top()
            block = block.next()
        return None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if self.is_editing:
            if key == _Key.Key_Escape and self._source.strip():
                self.stop_editing()
            else:
                super().keyPressEvent(event)
            return
        picked = self._picked_anchor()
        is_plain = is_unmodified(event)
        is_enter = is_plain and key in (_Key.Key_Return, _Key.Key_Enter)
        keys = QKeySequence.StandardKey
        if is_plain and key in _STEPS and self._targets:
            self._pick_anchor(_STEPS[key])
        elif picked and (is_enter or key == _Key.Key_Space):
            self._use_anchor(picked, self.cursorRect().bottomLeft())
        elif is_enter or key == _Key.Key_F2:
            self.edit()
        elif event.matches(keys.Copy):
            self.copy()
        elif event.matches(keys.Paste) or event.matches(keys.SelectAll) or _is_letter(event):
            self.edit()
            super().keyPressEvent(event)
        else:
            event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        is_left = event.button() == Qt.MouseButton.LeftButton
        self._pressed_at = event.position().toPoint() if is_left and not self.is_editing else None
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        is_link = self.anchorAt(event.position().toPoint())
        shapes = Qt.CursorShape
        self.viewport().setCursor(shapes.PointingHandCursor if is_link else shapes.IBeamCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        point, self._pressed_at = self._pressed_at, None
        super().mouseReleaseEvent(event)
        if point is None or self.is_editing or self.textCursor().hasSelection():
            return
        if anchor := self.anchorAt(point):
            self._use_anchor(anchor, point)
        else:
            shown = self.toPlainText()
            position = _index_in(shown, self.cursorForPosition(point).position())
            self.edit(source_position(self._source, shown, position))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() in _BRIEF_FOCUS_LOSS:
            return
        if self.is_editing:
            self._stop_editing_after_click()
        else:
            self.setTextCursor(QTextCursor(self.document()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        is_new_width = event.size().width() != event.oldSize().width()
        if self._has_pictures and is_new_width and not self.is_editing:
            self._show_formatted(keep_cursor=True)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return has_picture(source) or super().canInsertFromMimeData(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if has_picture(source):
            self.picture_given.emit(source)
        else:
            super().insertFromMimeData(source)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if has_picture(event.mimeData()):
            event.acceptProposedAction()
        else:
            super().dragEnterEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        if has_picture(event.mimeData()):
            event.acceptProposedAction()
        else:
            super().dragMoveEvent(event)

    def dropEvent(self, event: QDropEvent) -> None:
        if has_picture(event.mimeData()):
            event.acceptProposedAction()
            self.setTextCursor(self.cursorForPosition(event.position().toPoint()))
            self.picture_given.emit(event.mimeData())
        else:
            super().dropEvent(event)

    def _stop_editing_after_click(self) -> None:
        """Format the text, once no click is under way that its new height would spoil."""
        if QApplication.mouseButtons() != Qt.MouseButton.NoButton:
            self._leaving.start()
        elif not self.hasFocus():
            self.stop_editing()

    def _show_source(self) -> None:
        if not self.is_editing:
            self.blockSignals(True)
            self.clear()
            self.setCurrentCharFormat(QTextCharFormat())
            self.blockSignals(False)
            self.setReadOnly(False)
            self._html = ""
            self._owner = None
        self.show_text(self._source, self._page.id)

    def _show_formatted(self, keep_cursor: bool = False) -> None:
        shown = shown_text(self._source, self._is_secret)
        width = self.viewport().width() - theme.scaled(30)
        writer = PageWriter(self._controller, self._page, self._directory, width)
        html = writer.write(shown)
        self._targets, self._has_pictures = writer.targets, bool(self._page.inline_pictures)
        if html == self._html and not self.is_editing:
            return
        picked = self._picked_anchor() if keep_cursor else ""
        self._html = html
        self.setReadOnly(True)
        self.blockSignals(True)
        self.setTabStopDistance(theme.scaled(TAB_STOP))
        self.setHtml(html)
        writer.give_pictures_to(self.document())
        self.blockSignals(False)
        if picked:
            self._select_anchor(picked)

    def _picked_anchor(self) -> str:
        cursor = self.textCursor()
        return cursor.charFormat().anchorHref() if cursor.hasSelection() else ""

    def _anchor_spans(self) -> dict[str, tuple[int, int]]:
        """Return where each link and task box begins and ends, in reading order."""
        spans: dict[str, tuple[int, int]] = {}
        block = self.document().begin()
        while block.isValid():
            for span in block.textFormats():
                if anchor := span.format.anchorHref():
                    start = block.position() + span.start
                    spans[anchor] = spans.get(anchor, (start,))[0], start + span.length
            block = block.next()
        return spans

    def _pick_anchor(self, step: int) -> None:
        """Select the next or the previous link or task box. Between last and first is none."""
        anchors = ["", *self._anchor_spans()]
        self._select_anchor(anchors[(anchors.index(self._picked_anchor()) + step) % len(anchors)])

    def _select_anchor(self, anchor: str) -> None:
        start, end = self._anchor_spans().get(anchor, (0, 0))
        cursor = self.textCursor()
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        self.setTextCursor(cursor)

    def _use_anchor(self, anchor: str, point: QPoint) -> None:
        """Follow a link, enlarge a picture, or tick or clear a task box."""
        target = self._targets[int(anchor)]
        if isinstance(target, Run):
            self.link_chosen.emit(target, self.viewport().mapToGlobal(point))
        elif isinstance(target, str):
            self.picture_chosen.emit(target)
        elif toggled := with_task_toggled(self._source, self._is_secret, target):
            self.task_ticked.emit(toggled)
        else:
            self._controller.notice.emit(
                _("Ticking that box would change what is secret. Edit the text to tick it.")
            )


def _is_letter(event: QKeyEvent) -> bool:
    """Return whether a key types a letter. A digit is left for the roll."""
    return event.text().isalpha() and is_unmodified(event, Qt.KeyboardModifier.ShiftModifier)


def _index_in(text: str, position: int) -> int:
    """Return the index in a text of a position that Qt has counted in UTF-16."""
    return len(text.encode("utf-16-le")[: position * 2].decode("utf-16-le", "ignore"))
