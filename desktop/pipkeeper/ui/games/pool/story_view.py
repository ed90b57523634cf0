"""Draws a Pool description with its traits, their bonuses, new words and excess words."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import (
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QTextEdit, QWidget

from pipkeeper.i18n import N_, _
from pipkeeper.rules.pool.sheet import Sheet
from pipkeeper.rules.pool.word_count import Span, new_word_spans
from pipkeeper.ui import theme
from pipkeeper.ui.widgets.fields import GrowingTextBox

STORY_HINT = N_("Who are they? What do they want, and what are they good at?")
_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")


class StoryView(GrowingTextBox):
    """Shows a description with its traits highlighted.

    Qt counts UTF-16 units and the rules count code points. All conversion is in this class.
    """

    def __init__(self) -> None:
        super().__init__(_("Description"), _(STORY_HINT), "story", lines=3.4)
        self.setUndoRedoEnabled(False)
        self.sheet = Sheet()
        self.too_many: Span | None = None
        self._overlay = _TraitOverlay(self)
        # Where the letters that take two UTF-16 units stand. Found again after each change.
        self._two_unit_positions: list[int] | None = None
        self.document().contentsChange.connect(self._forget_two_unit_positions)

    def load(self, text: str, selection: Span) -> None:
        """Replace the text if it differs, and select a stretch of it."""
        if self.storable_text() != text or not text:
            self.setPlainText(text)
            everything = QTextCursor(self.document())
            everything.select(QTextCursor.SelectionType.Document)
            line_spacing = QTextBlockFormat()
            line_spacing.setLineHeight(
                theme.scaled(31), QTextBlockFormat.LineHeightTypes.MinimumHeight.value
            )
            everything.mergeBlockFormat(line_spacing)
        self.setTextCursor(self.cursor_selecting(*selection))

    def selection(self) -> Span:
        """Return the start and end of the selection, in code points."""
        cursor = self.textCursor()
        units = self.document().toRawText().encode("utf-16-le", "surrogatepass")
        start, end = (
            len(units[: 2 * position].decode("utf-16-le", "ignore"))
            for position in (cursor.selectionStart(), cursor.selectionEnd())
        )
        return start, end

    def cursor_selecting(self, start: int, end: int) -> QTextCursor:
        """Return a Qt cursor that selects from `start` to `end`, given in code points."""
        if self._two_unit_positions is None:
            self._two_unit_positions = [
                match.start() for match in _TWO_UNITS.finditer(self.storable_text())
            ]
        cursor = QTextCursor(self.document())
        last = self.document().characterCount() - 1
        for position, mode in (
            (start, QTextCursor.MoveMode.MoveAnchor),
            (end, QTextCursor.MoveMode.KeepAnchor),
        ):
            cursor.setPosition(
                min(position + bisect_left(self._two_unit_positions, position), last), mode
            )
        return cursor

    def highlight(self) -> None:
        """Colour the traits, the new words, and the words that are past the limit."""
        sheet = self.sheet
        trait_format = QTextCharFormat()
        trait_format.setFontUnderline(True)
        trait_format.setForeground(theme.colour("accent"))
        # Qt skips a stretch with no background if it touches one that is already painted.
        trait_format.setBackground(Qt.GlobalColor.transparent)
        new_format = QTextCharFormat()
        new_format.setBackground(theme.colour("new_tint"))
        excess_format = QTextCharFormat()
        excess_format.setBackground(theme.colour("danger_tint"))
        excess_format.setForeground(theme.colour("danger"))
        excess_format.setFontStrikeOut(True)

        formats = [((trait.start, trait.end), trait_format) for trait in sheet.underlined]
        if sheet.earlier_description is not None:
            new_spans = new_word_spans(sheet.description, sheet.earlier_description)
            formats += [(span, new_format) for span in new_spans]
        if self.too_many:
            formats.append((self.too_many, excess_format))
        selections = []
        for span, text_format in _merge_formats(formats):
            selection = QTextEdit.ExtraSelection()
            selection.cursor = self.cursor_selecting(*span)
            selection.format = text_format
            selections.append(selection)
        self.setExtraSelections(selections)
        self._overlay.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._overlay.resize(self.size())

    def _forget_two_unit_positions(self) -> None:
        """Drop the cached positions of two-unit letters, because the text has changed."""
        self._two_unit_positions = None


def _merge_formats(
    formats: list[tuple[Span, QTextCharFormat]],
) -> Iterator[tuple[Span, QTextCharFormat]]:
    """Yield stretches that do not overlap, each with all the formats that cover it merged.

    Qt would paint one format over another and hide it.
    """
    edges = sorted(
        (position, index) for index, (span, _format) in enumerate(formats) for position in span
    )
    active: set[int] = set()
    for (start, index), (end, _next) in pairwise(edges):
        # Each format has two edges: the first turns it on, and the second turns it off.
        active ^= {index}
        if active and start < end:
            merged = QTextCharFormat()
            for active_index in sorted(active):
                merged.merge(formats[active_index][1])
            yield (start, end), merged


class _TraitOverlay(QWidget):
    """Draws bonuses and underlines over the text, where a selection would hide them."""

    def __init__(self, story: StoryView) -> None:
        super().__init__(story)
        self._story = story
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def paintEvent(self, event: QPaintEvent) -> None:
        start, end = self._story.selection()
        with QPainter(self) as painter:
            painter.translate(self._story.contentsRect().topLeft())
            for trait in self._story.sheet.underlined:
                self._draw_underline(painter, max(start, trait.start), min(end, trait.end))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for trait in self._story.sheet.underlined:
                if trait.bonus:
                    self._draw_bonus(painter, trait.end, f"+{trait.bonus}")

    def _draw_underline(self, painter: QPainter, start: int, end: int) -> None:
        """Draw a line under the selected letters from `start` to `end`."""
        story = self._story
        painter.setPen(theme.colour("on_accent" if story.hasFocus() else "ink"))
        rise = story.fontMetrics().descent() - 3
        for left, right in pairwise(map(self._caret_rect, range(start, end + 1))):
            if left.top() == right.top():
                level = left.bottom() - rise
                painter.drawLine(left.left(), level, right.left(), level)

    def _draw_bonus(self, painter: QPainter, position: int, bonus: str) -> None:
        """Draw a bonus such as "+2" as a small tag above the end of its trait."""
        painter.setFont(theme.font(12, bold=True))
        end = self._caret_rect(position)
        height = theme.scaled(12)
        width = painter.fontMetrics().horizontalAdvance(bonus) + 4
        tag = QRectF(max(end.left() - width + 5, 0), end.top() - height / 2, width, height)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour("field" if self._story.hasFocus() else "paper"))
        painter.drawRoundedRect(tag, 4, 4)
        painter.setPen(theme.colour("accent"))
        painter.drawText(tag, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, bonus)

    def _caret_rect(self, position: int) -> QRect:
        """Return where the text cursor would be drawn at this position."""
        return self._story.cursorRect(self._story.cursor_selecting(position, position))
