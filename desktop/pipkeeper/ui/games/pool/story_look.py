"""How a description is shown: traits underlined with their bonuses, new words, and excess."""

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

from pipkeeper.rules.pool.sheet import Sheet
from pipkeeper.rules.pool.words import Span, new_words
from pipkeeper.ui import theme
from pipkeeper.ui.widgets.fields import GrowingText

_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")


class StoryView(GrowingText):
    """Qt counts UTF-16 units and the rules count code points; all conversion is here."""

    def __init__(self) -> None:
        hint = "Who are they? What do they want, and what are they good at?"
        super().__init__("Description", hint, "story", lines=3.4)
        self.setUndoRedoEnabled(False)
        self.sheet = Sheet()
        self.too_many: Span | None = None
        self._marks = _TraitMarks(self)
        # Where the letters of two units stand, found once for each state of the text.
        self._wide: list[int] | None = None
        self.document().contentsChange.connect(self._forget_wide)

    def load(self, text: str, selection: Span) -> None:
        if self.written() != text or not text:
            self.setPlainText(text)
            everything = QTextCursor(self.document())
            everything.select(QTextCursor.SelectionType.Document)
            airy = QTextBlockFormat()
            airy.setLineHeight(
                theme.scaled(31), QTextBlockFormat.LineHeightTypes.MinimumHeight.value
            )
            everything.mergeBlockFormat(airy)
        self.setTextCursor(self.cursor_over(*selection))

    def selection(self) -> Span:
        cursor = self.textCursor()
        units = self.document().toRawText().encode("utf-16-le", "surrogatepass")
        start, end = (
            len(units[: 2 * at].decode("utf-16-le", "ignore"))
            for at in (cursor.selectionStart(), cursor.selectionEnd())
        )
        return start, end

    def cursor_over(self, start: int, end: int) -> QTextCursor:
        if self._wide is None:
            self._wide = [found.start() for found in _TWO_UNITS.finditer(self.written())]
        cursor, last = QTextCursor(self.document()), self.document().characterCount() - 1
        for at, mode in (
            (start, QTextCursor.MoveMode.MoveAnchor),
            (end, QTextCursor.MoveMode.KeepAnchor),
        ):
            cursor.setPosition(min(at + bisect_left(self._wide, at), last), mode)
        return cursor

    def decorate(self) -> None:
        sheet = self.sheet
        trait, new, over = QTextCharFormat(), QTextCharFormat(), QTextCharFormat()
        trait.setFontUnderline(True)
        trait.setForeground(theme.colour("accent"))
        new.setBackground(theme.colour("new_tint"))
        over.setBackground(theme.colour("danger_tint"))
        over.setForeground(theme.colour("danger"))
        over.setFontStrikeOut(True)

        looks = [((t.start, t.end), trait) for t in sheet.underlined]
        if sheet.earlier_description is not None:
            looks += [
                (span, new) for span in new_words(sheet.description, sheet.earlier_description)
            ]
        if self.too_many:
            looks.append((self.too_many, over))
        selections = []
        for span, look in _merged(looks):
            selection = QTextEdit.ExtraSelection()
            selection.cursor, selection.format = self.cursor_over(*span), look
            selections.append(selection)
        self.setExtraSelections(selections)
        self._marks.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._marks.resize(self.size())

    def _forget_wide(self) -> None:
        self._wide = None


def _merged(looks: list[tuple[Span, QTextCharFormat]]) -> Iterator[tuple[Span, QTextCharFormat]]:
    """Stretches that do not overlap, because Qt paints one look over another and hides it."""
    edges = sorted((at, number) for number, (span, _) in enumerate(looks) for at in span)
    active: set[int] = set()
    for (start, number), (end, _) in pairwise(edges):
        active ^= {number}
        if active and start < end:
            merged = QTextCharFormat()
            for own in sorted(active):
                merged.merge(looks[own][1])
            yield (start, end), merged


class _TraitMarks(QWidget):
    """Lies over the text, to show what a selection would hide: bonuses and underlines."""

    def __init__(self, story: StoryView) -> None:
        super().__init__(story)
        self._story = story
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def paintEvent(self, event: QPaintEvent) -> None:
        start, end = self._story.selection()
        with QPainter(self) as painter:
            painter.translate(self._story.contentsRect().topLeft())
            for trait in self._story.sheet.underlined:
                self._underline(painter, max(start, trait.start), min(end, trait.end))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for trait in self._story.sheet.underlined:
                if trait.bonus:
                    self._tag(painter, trait.end, f"+{trait.bonus}")

    def _underline(self, painter: QPainter, start: int, end: int) -> None:
        story = self._story
        painter.setPen(theme.colour("on_accent" if story.hasFocus() else "ink"))
        rise = story.fontMetrics().descent() - 3
        for left, right in pairwise(map(self._caret, range(start, end + 1))):
            if left.top() == right.top():
                level = left.bottom() - rise
                painter.drawLine(left.left(), level, right.left(), level)

    def _tag(self, painter: QPainter, at: int, bonus: str) -> None:
        painter.setFont(theme.font(12, bold=True))
        end, height = self._caret(at), theme.scaled(12)
        width = painter.fontMetrics().horizontalAdvance(bonus) + 4
        tag = QRectF(max(end.left() - width + 5, 0), end.top() - height / 2, width, height)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour("field" if self._story.hasFocus() else "paper"))
        painter.drawRoundedRect(tag, 4, 4)
        painter.setPen(theme.colour("accent"))
        painter.drawText(tag, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, bonus)

    def _caret(self, at: int) -> QRect:
        return self._story.cursorRect(self._story.cursor_over(at, at))
