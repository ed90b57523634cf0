"""How a description is shown: traits underlined with their bonuses, new words, and excess."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import (
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QTextEdit, QWidget

from pipkeeper.rules.pool.state import Sheet
from pipkeeper.rules.pool.words import Span, excess, new_words
from pipkeeper.ui import theme
from pipkeeper.ui.widgets.fields import GrowingText


class StoryView(GrowingText):
    """Qt counts UTF-16 units and the rules count code points; all conversion is here."""

    def __init__(self) -> None:
        hint = "Who are they? What do they want, and what are they good at?"
        super().__init__("Description", hint, "story", lines=3.4)
        self.setUndoRedoEnabled(False)
        self.sheet = Sheet()
        self._bonuses = _Bonuses(self)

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
        text, cursor = self.written(), QTextCursor(self.document())
        for at, mode in (
            (start, QTextCursor.MoveMode.MoveAnchor),
            (end, QTextCursor.MoveMode.KeepAnchor),
        ):
            cursor.setPosition(len(text[:at].encode("utf-16-le")) // 2, mode)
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

        looks = [((t.start, t.end), trait) for t in sheet.traits]
        if sheet.earlier_description is not None:
            looks += [
                (span, new) for span in new_words(sheet.description, sheet.earlier_description)
            ]
        if too_many := excess(sheet.description, sheet.words_allowed):
            looks.append((too_many, over))
        selections = []
        for span, look in looks:
            selection = QTextEdit.ExtraSelection()
            selection.cursor, selection.format = self.cursor_over(*span), look
            selections.append(selection)
        self.setExtraSelections(selections)
        self._bonuses.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._bonuses.resize(self.size())


class _Bonuses(QWidget):
    """Lies over the text. Each has a ground of its own, so that a selection cannot hide it."""

    def __init__(self, story: StoryView) -> None:
        super().__init__(story)
        self._story = story
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def paintEvent(self, event: QPaintEvent) -> None:
        story = self._story
        with QPainter(self) as painter:
            painter.translate(story.contentsRect().topLeft())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme.font(12, bold=True))
            painter.setBrush(theme.colour("field" if story.hasFocus() else "paper"))
            for trait in story.sheet.traits:
                if not trait.bonus:
                    continue
                end = story.cursorRect(story.cursor_over(trait.end, trait.end))
                bonus, height = f"+{trait.bonus}", theme.scaled(12)
                width = painter.fontMetrics().horizontalAdvance(bonus) + 4
                tag = QRectF(max(end.left() - width + 5, 0), end.top() - height / 2, width, height)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.drawRoundedRect(tag, 4, 4)
                painter.setPen(theme.colour("accent"))
                painter.drawText(
                    tag, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, bonus
                )
