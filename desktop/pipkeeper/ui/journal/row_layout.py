"""Works out where the words, dice and link of one row of the journal go."""

import math
import re
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF

from pipkeeper.i18n import _, pgettext
from pipkeeper.i18n.dates import format_time
from pipkeeper.play.search import SearchResult
from pipkeeper.rules.action import LineKind
from pipkeeper.rules.dice import Handful
from pipkeeper.rules.prose import is_right_to_left
from pipkeeper.store.journal_line import EDITS
from pipkeeper.story.entries import Entry, Role
from pipkeeper.story.roll_telling import RollRow, ToldRoll
from pipkeeper.ui import theme
from pipkeeper.ui.journal.model import JournalRow
from pipkeeper.ui.widgets.paragraph import Paragraph

_PADDING = 4
_GAP = 9
# In a wide window, a longer line would be hard to read.
_LONGEST_LINE = 860
_VERDICT_COLOURS = {"": "ink", "good": "good", "bad": "danger"}


def link_label(row: JournalRow) -> str:
    """Return the label of the link in a journal row, or "" if it has none."""
    entry = row.entry
    if entry is None or entry.is_struck or row.place:
        return ""
    if entry.kind == LineKind.SESSION:
        return pgettext("of a session", "Recap")
    return _("+ What happened?") if entry.is_throw and not entry.outcome else ""


def link_font() -> QFont:
    return theme.font(12, bold=True)


def _corrected_mark(entry: Entry) -> str:
    """Return the word that marks an entry whose figures were put right, or "" for any other."""
    return pgettext("journal entry", "corrected") if entry.is_corrected else ""


def _marked(role: Role, words: str) -> str:
    """Return one part of an entry with the mark of a fact or a turning point, if it is one."""
    if role == "fact":
        return _("Fact: {fact}").format(fact=words)
    return f"◆ {words}" if role == "turn" else words


def _font_for(role: Role) -> QFont:
    """Return the font for one part of an entry, such as a quote or the mechanics."""
    if role == "mechanics":
        return theme.font(13)
    bold = role in ("stakes", "turn")
    return theme.font(14, serif=True, bold=bold, italic=role in ("quote", "fact"))


def _colour_name_for(entry: Entry, role: Role) -> str:
    """Return the theme's name for the colour of one part of an entry."""
    if entry.is_struck or entry.kind in EDITS or role == "mechanics":
        return "muted"
    if role == "turn":
        return "accent"
    return "danger" if entry.kind in (LineKind.CORRECTION, LineKind.TAKE_BACK) else "ink"


def _width_of(text: str, font: QFont) -> int:
    return math.ceil(QFontMetricsF(font).horizontalAdvance(text)) + 1 if text else 0


def _die_step() -> int:
    """Return the distance from one small die to the next."""
    return theme.scaled(16) + 2


def _dice_width(dice: Sequence[Handful]) -> int:
    """Return the width of some handfuls of dice on one line."""
    readings = (handful.reading.describe() for handful in dice if handful.reading)
    words = sum(_width_of(text, _reading_font()) + _GAP for text in readings)
    return words + sum(len(handful.faces) * _die_step() + 5 for handful in dice if handful.faces)


def _reading_font() -> QFont:
    return theme.font(13, italic=True)


class RowLayout:
    """Holds where a row's texts, dice and link go. They flow along lines, as words do."""

    def __init__(self, row: JournalRow, right: int, is_open: bool, offers_link: bool) -> None:
        """With `offers_link`, a roll's link gets a line of its own if there is no other room."""
        # Each text has its colour's name, and each die has its kind and face.
        self.texts: list[tuple[Paragraph, str]] = []
        self.dice: list[tuple[QRectF, str, int]] = []
        self.link = QRectF()
        # The middle of the arrow that opens a roll.
        self.arrow = QPointF()
        self._row = row
        self._is_struck = bool(row.entry and row.entry.is_struck)
        self._line_height = theme.scaled(19)
        self._left = 8 if row.heading else theme.scaled(20)
        self._right = right if row.heading else min(right, self._left + theme.scaled(_LONGEST_LINE))
        # Where the next thing goes, and where a line that is carried over begins.
        self._x = self._indent = self._left
        self._y = _PADDING
        # The end and the top of each finished line, beside which a link may fit.
        self._line_ends: list[tuple[int, int]] = []
        if row.result:
            self._add_result(row.result)
        elif row.more:
            self._add_words(row.more, link_font(), "accent")
        elif row.heading:
            self._add_heading()
        elif row.entry:
            self._add_labels()
            if row.roll:
                self._add_roll(row.entry, row.roll, is_open, offers_link)
            else:
                self._add_entry(row.entry)
        self._end_line()
        self.height = self._y + _PADDING

    def _add_result(self, result: SearchResult) -> None:
        """Add a page, sheet or summary that a search found, with a line of its text."""
        width, small = self._right - self._left, theme.font(12)
        font = _font_for("stakes")
        self._add_words(_elided(result.title, font, width), font, "ink", written=True)
        self._add_words(result.label, small, "muted")
        if result.excerpt:
            font = theme.font(13, serif=True)
            self._add_paragraph(_elided(result.excerpt, font, width), font, "muted", written=True)

    def _add_heading(self) -> None:
        """Add the name of a scene or a session, with its remark and link at the right."""
        row, small = self._row, theme.font(12)
        link_width = self._link_width()
        aside = self._right - link_width - _width_of(row.remark, small) - 4
        font = theme.font(15, serif=True, bold=True)
        heading = Paragraph(row.heading, font, self._left, self._y - 1, aside - self._left - 4)
        remark = Paragraph(row.remark, small, aside, self._y + 2, self._right)
        self.texts += [(heading, "ink"), (remark, "muted")]
        self._put_link(self._y)
        self._y = heading.bottom - 1
        if row.entry:
            self._add_parts(row.entry)

    def _add_labels(self) -> None:
        """Add the line above an entry that says where it was found, or why it is set apart."""
        self._add_words(self._row.place, theme.font(12, bold=True), "muted", strikes=False)
        self._add_words(
            self._row.remark.upper(), theme.font(11, bold=True), "danger", strikes=False
        )
        self._end_line()

    def _add_entry(self, entry: Entry) -> None:
        """Add an entry that is told by its sentences, with its time at the right."""
        small, right = theme.font(12), self._right
        when = format_time(entry.first.at)
        # Measured with zeros, so that the times line up.
        self._right -= _width_of(re.sub(r"\d", "0", when), small) + _GAP
        self.texts.append(
            (Paragraph(when, small, self._right + _GAP, _PADDING + 2, right), "muted")
        )
        self._add_parts(entry)
        self._right = right
        self._add_dice(entry.dice)
        self._add_words(
            pgettext("dice", "typed in") if entry.dice and entry.typed else "", small, "muted"
        )
        self._add_words(_corrected_mark(entry), small, "muted")
        self._end_line()
        self._place_link(may_add_a_line=True)

    def _add_roll(self, entry: Entry, roll: ToldRoll, is_open: bool, offers_link: bool) -> None:
        """Add a roll's stakes, a row for each roller, the table's words, and any details."""
        small = theme.font(12)
        self.arrow = QPointF(self._left / 2, self._y + self._line_height / 2)
        self._add_words(roll.stakes, _font_for("stakes"), "ink", written=True)
        # Translators: follows what was at stake in a roll, and names who or what opposed it.
        against = roll.against and _("against {names}").format(names=roll.against)
        self._add_words(against, theme.font(13), "muted")
        for row in roll.rows:
            self._add_roller(row, roll.rows)
        self._add_words(_corrected_mark(entry), theme.font(12, italic=True), "muted")
        self._end_line()
        self._add_parts(entry)
        if is_open:
            self._y += 3
            when, *sentences = self._row.details()
            for sentence in sentences:
                self._add_paragraph(sentence, _font_for("mechanics"), "muted")
            self._add_words(when, small, "muted")
            self._end_line()
        self._place_link(offers_link)

    def _add_roller(self, row: RollRow, rows: Sequence[RollRow]) -> None:
        """Add one roller's row. Its columns line up with the other rows' if all have room."""
        self._end_line()
        plain, bold, small = theme.font(13), theme.font(13, bold=True), theme.font(12)
        width = self._right - self._left
        names = (_width_of(other.name, plain) + _GAP for other in rows)
        dice_left = self._left + max((name for name in names if name < width * 0.4), default=0)
        verdict_left = dice_left + max(_dice_width(other.dice) for other in rows) + 3
        results_width = max(
            _width_of(other.verdict, bold) + _GAP + _width_of(other.effects, small)
            for other in rows
        )
        self._add_words(row.name, plain, "ink", written=True)
        self._x = max(self._x, dice_left)
        self._indent = max(dice_left, self._left + theme.scaled(12))
        self._add_dice(row.dice)
        if verdict_left + results_width <= self._right:
            self._x = max(self._x, verdict_left)
        self._add_words(row.verdict, bold, _VERDICT_COLOURS[row.tone])
        self._add_words(row.effects, small, "muted")

    def _add_parts(self, entry: Entry) -> None:
        """Add an entry's texts, each as a paragraph."""
        for role, words in self._row.parts:
            self._add_paragraph(
                _marked(role, words),
                _font_for(role),
                _colour_name_for(entry, role),
                indent=12 if role in ("quote", "fact") else 0,
                written=role in ("quote", "words"),
            )

    def _add_paragraph(
        self, text: str, font: QFont, colour: str, indent: int = 0, written: bool = False
    ) -> None:
        """Add text on lines of its own."""
        self._end_line()
        font = QFont(font)
        font.setStrikeOut(self._is_struck)
        left = self._left + indent
        paragraph = Paragraph(text, font, left, self._y, self._right - left, written)
        self.texts.append((paragraph, colour))
        self._y = paragraph.bottom

    def _add_words(
        self, text: str, font: QFont, colour: str, written: bool = False, strikes: bool = True
    ) -> None:
        """Add a few words to the line, or to the next. If they are too many, they wrap."""
        if not text:
            return
        colour = "muted" if self._is_struck and strikes else colour
        width = _width_of(text, font)
        if width > self._right - self._indent or "\n" in text:
            self._add_paragraph(text, font, colour, self._indent - self._left, written)
            return
        font = QFont(font)
        font.setStrikeOut(self._is_struck and strikes)
        x = self._reserve(width)
        top = self._y + round(self._line_height * 0.74 - QFontMetricsF(font).ascent())
        # A little slack keeps the words on one line. Right-to-left words end at the far side of it.
        slack = 2 if written and is_right_to_left(text) else self._right
        self.texts.append((Paragraph(text, font, x, top, width + slack, written), colour))
        self._x += _GAP

    def _add_dice(self, dice: Sequence[Handful]) -> None:
        """Add dice to the line, with a gap after each handful."""
        step = _die_step()
        size = step - 2
        for handful in dice:
            if handful.reading:
                self._add_words(handful.reading.describe(), _reading_font(), "ink")
            for face in handful.faces:
                x = self._reserve(step)
                top = self._y + (self._line_height - size) // 2
                self.dice.append((QRectF(x + 0.5, top + 0.5, size, size), handful.kind, face))
            self._x += 5 if handful.faces else 0
        self._x += 3 if dice else 0

    def _reserve(self, width: int) -> int:
        """Take some width from the line, or from the next if it is full, and return its left."""
        if self._x + width > self._right and self._x > self._indent:
            self._y += self._line_height
            self._x = self._indent
        self._x += width
        return self._x - width

    def _end_line(self) -> None:
        """Go to the start of a new line, unless this one is empty."""
        if self._x > self._left:
            self._line_ends.append((self._x, self._y))
            self._y += self._line_height
        self._x = self._indent = self._left

    def _place_link(self, may_add_a_line: bool) -> None:
        """Put the link at the right of the first line that has room for it."""
        if not (width := self._link_width()):
            return
        tops = [top for end, top in self._line_ends if end - _GAP + width <= self._right]
        if tops:
            self._put_link(tops[0])
        elif may_add_a_line:
            self._put_link(self._y)
            self._y += self._line_height

    def _put_link(self, top: int) -> None:
        if width := self._link_width():
            self.link = QRectF(self._right - width, top, width, self._line_height)

    def _link_width(self) -> int:
        label = link_label(self._row)
        return _width_of(label, link_font()) + 10 if label else 0


def _elided(text: str, font: QFont, width: int) -> str:
    """Return text cut with an ellipsis, so that it fits on one line."""
    return QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, width - 4)
