"""Shows an imported file's own text, with the field that each line went to in the margin."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFont,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QTextEdit, QWidget

from pipkeeper.exchange.importer import Source
from pipkeeper.exchange.rich_text import BOLD, ITALIC, UNDERLINED, RichText
from pipkeeper.exchange.written.placements import LABEL, NOWHERE, UNPLACED, Placement
from pipkeeper.i18n import _
from pipkeeper.i18n.lists import join_list
from pipkeeper.ui import theme
from pipkeeper.ui.widgets.properties import set_tooltip, with_accessible_name, with_role

_MARGIN = 104
_MENU_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)
# Qt would begin a new paragraph at these.
_BREAKS = re.compile("[\r\u2028\u2029\ufdd0\ufdd1]")


class _Line(NamedTuple):
    """Holds the range of a line that has text, and the placements within it."""

    start: int
    end: int
    placements: Sequence[Placement]
    begins_character: bool


class FileTextView(QTextEdit):
    """Shows a file's lines, and asks for a menu when a line or a selection is to be sent somewhere.

    Empty lines are shown as space, so each of Qt's paragraphs is one of `_lines`.
    """

    # The place on the screen for the menu.
    menu_wanted = Signal(QPoint)

    def __init__(self, field_names: Mapping[str, str]) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        with_accessible_name(with_role(self, "book"), _("The file's text"))
        flags = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flags.TextSelectableByMouse | flags.TextSelectableByKeyboard)
        self.setTabStopDistance(theme.scaled(28))
        self.setViewportMargins(theme.scaled(_MARGIN), 0, 0, 0)
        self._field_names = field_names
        self._source: Source | None = None
        self._text = ""
        self._lines: list[_Line] = []
        self.margin = _Margin(self)
        self.verticalScrollBar().valueChanged.connect(lambda _value: self.margin.update())
        self.cursorPositionChanged.connect(self._mark_current_line)

    def show_source(self, source: Source) -> None:
        """Show a file. If it is the one that is shown, the cursor and the scrolling stay."""
        if source is self._source or not source.file:
            return
        is_same_file = self._source is not None and self._source.file is source.file
        position = self.textCursor().position() if is_same_file else 0
        scrolled = self.verticalScrollBar().value() if is_same_file else 0
        self._source, self._text = source, source.file.text.text
        self._lines = _lines_of(source, self._text)
        self.blockSignals(True)
        self._write_lines(source.file.text)
        cursor = self.textCursor()
        cursor.setPosition(position)
        self.setTextCursor(cursor)
        self.blockSignals(False)
        self.verticalScrollBar().setValue(scrolled)
        self._mark_current_line()

    @property
    def line_start(self) -> int:
        """Return where in the file the line with the cursor, or the selection's first, begins."""
        block = self.document().findBlock(self.textCursor().selectionStart())
        return self._lines[block.blockNumber()].start

    @property
    def chosen_range(self) -> tuple[int, int]:
        """Return the range of the file that is selected, or else that of the cursor's line."""
        cursor = self.textCursor()
        if cursor.hasSelection():
            return self._in_file(cursor.selectionStart()), self._in_file(cursor.selectionEnd())
        return self._lines[cursor.blockNumber()][:2]

    def go_to(self, position: int) -> None:
        """Put the cursor in the first line that ends at or after a position in the file."""
        number = min(
            bisect_left(self._lines, position, key=lambda line: line.end), len(self._lines) - 1
        )
        self.setTextCursor(QTextCursor(self.document().findBlockByNumber(number)))

    def fields_of(self, number: int) -> list[str]:
        """Return the keys of the fields that a line went to, other than its labels."""
        fields = (one.field for one in self._lines[number].placements)
        return [field for field in dict.fromkeys(fields) if field != LABEL]

    def destination(self, number: int) -> str:
        """Return the names of the fields that a line went to, or nothing for a mere label."""
        names = (self._field_names[field] for field in self.fields_of(number))
        return join_list(list(dict.fromkeys(names)))

    def begins_character(self, number: int) -> bool:
        return self._lines[number].begins_character

    def ask_for_menu(self) -> None:
        """Ask for the menu beside the text, level with the cursor, so that it hides no word."""
        point = QPoint(self.viewport().width(), self.cursorRect().top())
        self.menu_wanted.emit(self.viewport().mapToGlobal(point))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _MENU_KEYS:
            self.ask_for_menu()
        else:
            super().keyPressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and self.textCursor().hasSelection():
            self.menu_wanted.emit(event.globalPosition().toPoint() + QPoint(4, theme.scaled(14)))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if (
            event.reason() == QContextMenuEvent.Reason.Mouse
            and not self.textCursor().hasSelection()
        ):
            self.setTextCursor(self.cursorForPosition(event.pos()))
        self.menu_wanted.emit(event.globalPos())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        text, width = self.viewport().geometry(), theme.scaled(_MARGIN)
        self.margin.setGeometry(text.left() - width, text.top(), width, text.height())

    def _in_file(self, position: int) -> int:
        """Convert a position of Qt's, which counts UTF-16 units, to one in the file's text."""
        block = self.document().findBlock(position)
        line = self._lines[block.blockNumber()]
        units = self._text[line.start : line.end].encode("utf-16-le", "surrogatepass")
        before = units[: 2 * (position - block.position())]
        return line.start + len(before.decode("utf-16-le", "surrogatepass"))

    def _write_lines(self, document: RichText) -> None:
        """Replace the text with the lines, each stretch looking like the field that it went to."""
        self.clear()
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        for before, line in zip([None, *self._lines], self._lines, strict=False):
            block = QTextBlockFormat()
            is_apart = before and self._text.count("\n", before.end, line.start) > 1
            block.setTopMargin(theme.scaled(26 if line.begins_character else 9 if is_apart else 3))
            cursor.insertBlock(block) if before else cursor.setBlockFormat(block)
            position = line.start
            for one in (*line.placements, Placement(LABEL, line.end, line.end)):
                start, end = max(one.start, position), min(one.end, line.end)
                for field, span in ((LABEL, (position, start)), (one.field, (start, end))):
                    for words, look in document.part(*span).runs() if span[0] < span[1] else ():
                        cursor.insertText(_BREAKS.sub(" ", words), _format(field, look))
                position = end
        cursor.endEditBlock()

    def _mark_current_line(self) -> None:
        """Redraw the margin, and tell screen readers where the cursor's line went."""
        self.setAccessibleDescription(self.destination(self.textCursor().blockNumber()))
        self.margin.update()


class _Margin(QWidget):
    """Shows beside each line the field that it went to, as a button that opens the menu."""

    def __init__(self, view: FileTextView) -> None:
        super().__init__(view)
        self._view = view
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMouseTracking(True)

    def tag_rect(self, block: QTextBlock) -> QRect:
        """Return the place of a line's tag."""
        line = self._view.cursorRect(QTextCursor(block))
        return QRect(0, line.top(), self.width() - theme.scaled(4), line.height()).adjusted(
            0, 1, 0, 0
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        # A tag may be too narrow for a question, or for several fields.
        line = self._view.cursorForPosition(QPoint(0, round(event.position().y())))
        set_tooltip(self, self._view.destination(line.blockNumber()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        clicked = self._view.cursorForPosition(QPoint(0, round(event.position().y())))
        cursor = self._view.textCursor()
        # A click beside the selection is about the selection.
        if not cursor.selectionStart() <= clicked.position() < cursor.selectionEnd():
            self._view.setTextCursor(clicked)
        self._view.setFocus()
        self._view.ask_for_menu()

    def paintEvent(self, event: QPaintEvent) -> None:
        view = self._view
        block = view.cursorForPosition(QPoint(0, 0)).block()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme.font(12, bold=True))
            while block.isValid() and (rect := self.tag_rect(block)).top() < self.height():
                self._paint_tag(painter, rect, block.blockNumber())
                block = block.next()

    def _paint_tag(self, painter: QPainter, rect: QRect, number: int) -> None:
        """Paint one line's tag: tinted if some words had no field, and ringed at the cursor."""
        view = self._view
        fields = view.fields_of(number)
        if view.begins_character(number):
            painter.fillRect(
                0, rect.top() - theme.scaled(14), rect.width(), 2, theme.colour("edge")
            )
        is_current = number == view.textCursor().blockNumber()
        painter.setPen(theme.colour("accent") if is_current else Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour("new_tint") if UNPLACED in fields else Qt.BrushStyle.NoBrush)
        # Translators: in the margin, beside a heading or a label that was understood.
        name = view.destination(number) or _("Label")
        metrics = painter.fontMetrics()
        name = metrics.elidedText(name, Qt.TextElideMode.ElideRight, rect.width() - 12)
        rect.setLeft(rect.right() - metrics.horizontalAdvance(name) - 12)
        painter.drawRoundedRect(rect.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
        is_on_sheet = set(fields) - {UNPLACED, NOWHERE}
        painter.setPen(
            theme.colour("ink" if UNPLACED in fields else "accent" if is_on_sheet else "muted")
        )
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, name)


def _lines_of(source: Source, text: str) -> list[_Line]:
    """Return the file's lines that have text, each with its placements."""
    placements = [one for character in source.texts for one in character.placements]
    starts = [character.start for character in source.texts[1:]]
    lines: list[_Line] = []
    for match in re.finditer(r"(?m)^.*\S", text):
        start, end = match.span()
        first = bisect_right(placements, start, key=lambda one: one.end)
        last = bisect_left(placements, end, key=lambda one: one.start)
        begun = bisect_left(starts, end) - bisect_left(starts, lines[-1].end if lines else end)
        lines.append(_Line(start, end, placements[first:last], begun > 0))
    return lines


def _format(field: str, look: str) -> QTextCharFormat:
    """Return the format for words that have this look in the file, and went to this field."""
    char_format = QTextCharFormat()
    is_bold = look == BOLD or look.isdigit()
    char_format.setFontWeight(QFont.Weight.DemiBold if is_bold else QFont.Weight.Normal)
    char_format.setFontItalic(look == ITALIC)
    char_format.setFontUnderline(look == UNDERLINED)
    char_format.setFontStrikeOut(field == NOWHERE)
    char_format.setForeground(theme.colour("muted" if field in (LABEL, NOWHERE) else "ink"))
    if field == UNPLACED:
        char_format.setBackground(theme.colour("guide"))
    return char_format
