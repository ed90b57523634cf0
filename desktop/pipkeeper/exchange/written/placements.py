"""Records which stretch of an imported text goes to which field of one character.

The readers only guess placements. A game builds its sheet from them, so a correction in the
preview is one more placement, laid over the guesses. Whatever nobody places goes to the notes.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from pipkeeper.exchange.imported_character import ImportedCharacter, quote_list
from pipkeeper.exchange.rich_text import UNDERLINED, RichText, unguarded
from pipkeeper.exchange.written.lines import RULE, DocumentLine
from pipkeeper.exchange.written.vocabulary import NOTES, kind_of_word
from pipkeeper.i18n import _
from pipkeeper.rules.campaign import Character
from pipkeeper.rules.prose import one_line

# A label or a heading that was understood, or words that only repeat the sheet.
LABEL = "label"
# Words that go to the notes because they have no field.
UNPLACED = "unplaced"
NOWHERE = "nowhere"


class Placement(NamedTuple):
    """Holds the key of a field, and the range of the document's text that goes to it."""

    field: str
    start: int
    end: int
    # Whether the user sent it there.
    is_sent: bool = False


class CharacterText:
    """Holds one character's range of a document, and where each stretch of it goes."""

    def __init__(self, document: RichText, start: int, end: int, file_name: str) -> None:
        self.document = document
        self.start = start
        self.end = end
        self.file_name = file_name
        # The lines that are left for the game to place.
        self.body: list[DocumentLine] = []
        self.game = ""
        # Whether there is a part for notes, even an empty one.
        self.has_notes = False
        self.placements: list[Placement] = []
        self.remarks: list[str] = []
        # Remarks by the position that they are about. A correction there answers them.
        self.doubts: dict[int, str] = {}
        self._rejected: set[Placement] = set()

    def place(self, field: str, line: DocumentLine, start: int = 0, end: int = 0) -> None:
        """Place a line. If only a range of it is placed, what stands before that is its label."""
        self.placements.append(Placement(LABEL, line.start, start or line.start))
        self.placements.append(Placement(field, start or line.start, end or line.end))

    def place_each(self, fields: Iterable[str], line: DocumentLine, separator: str) -> None:
        """Place the pieces of a line's value, one in each field. The last field takes the rest."""
        self.place(LABEL, line)
        pieces = DocumentLine(line.value, line.value_start).split(separator)
        placed = [
            Placement(field, one.start, one.end) for one, field in zip(pieces, fields, strict=False)
        ]
        self.placements += [*placed[:-1], *(one._replace(end=line.end) for one in placed[-1:])]

    def settle(self, sent: Sequence[Placement]) -> None:
        """Lay each placement over the earlier ones, and put them in order with no words between."""
        sent = [one for one in sent if one.start < self.end and one.end > self.start]
        layers = [Placement(UNPLACED, self.start, self.end), *self.placements, *sent]
        owners = [0] * (self.end - self.start)
        for index, layer in enumerate(layers):
            start, end = max(layer.start, self.start), min(layer.end, self.end)
            owners[start - self.start : end - self.start] = [index] * (end - start)
        self.placements = []
        end = self.start
        for index, run in groupby(owners):
            start, end = end, end + len(list(run))
            self._keep(layers[index], start, end)
        self.remarks += [
            doubt
            for position, doubt in self.doubts.items()
            if not any(one.start <= position < one.end for one in sent)
        ]

    def _keep(self, layer: Placement, start: int, end: int) -> None:
        """Add what shows of a placement, less spaces and the punctuation between other fields."""
        text = self.document.text
        is_gap = layer.field == UNPLACED
        for piece in re.compile("[^\n]+" if is_gap else "(?s).+").finditer(text, start, end):
            begins_line = text[piece.start() - 1 : piece.start()] in "\n"
            is_whole = begins_line and text[piece.end() : piece.end() + 1] in "\n"
            words = piece[0] if begins_line else piece[0].lstrip(" \t,;" if is_gap else None)
            is_mark = RULE.fullmatch(words) if is_whole else not any(map(str.isalnum, words))
            if words.strip() and not (is_gap and is_mark):
                first = piece.end() - len(words)
                self.placements.append(layer._replace(start=first, end=first + len(words.rstrip())))

    def placed_in(self, *fields: str) -> list[Placement]:
        return [one for one in self.placements if one.field in fields]

    def take(self, field: str, among: Sequence[Placement] | None = None) -> str:
        """Return the text of a field that a sheet has once, and leave its rivals to the notes.

        The passages that the user sent count, or else the first. A label ends a passage.
        """
        passages: list[list[Placement]] = []
        before = None
        for one in self.placements if among is None else among:
            if one.field == field:
                goes_on = before and before.field == field
                if before and goes_on and before.is_sent != one.is_sent:
                    goes_on = self.document.text.count("\n", before.end, one.start) < 2
                if not goes_on:
                    passages.append([])
                passages[-1].append(one)
            before = one
        sent = [passage for passage in passages if any(one.is_sent for one in passage)]
        chosen = [one for passage in sent or passages[:1] for one in passage]
        self.reject({one for passage in passages for one in passage} - set(chosen))
        return self.words(chosen)

    def take_one(self, field: str, among: Sequence[Placement] | None = None) -> str:
        """Return a short value on one line: the one that the user sent, or else the first."""
        rivals = [one for one in among or self.placements if one.field == field]
        chosen = [one for one in rivals if one.is_sent] or rivals[:1]
        self.reject(set(rivals) - set(chosen))
        return one_line(self.words(chosen))

    def is_yes(self, field: str) -> bool:
        return kind_of_word(self.take_one(field)) == "yes"

    def reject(self, placements: Iterable[Placement]) -> None:
        """Leave placements that the sheet has no room for to the notes, with their labels."""
        self._rejected.update(placements)

    def words(self, placements: Sequence[Placement]) -> str:
        """Return the text of the placements, without formatting or guard marks."""
        return unguarded(self.rich_text(placements).text)

    def rich_text(self, placements: Sequence[Placement], underlined: str = "") -> RichText:
        """Join the placements' text, with at most one empty line in a row. Underline one field."""
        parts = []
        for before, one in zip([None, *placements], placements, strict=False):
            gap = self.document.part(before.end if before else one.start, one.start)
            if "\n" in gap.text:
                breaks = "\n\n" if re.search(r"\n[-=_*~─━—\s]*\n", gap.text) else "\n"
                # An underline that runs over a line's end is one trait.
                gap = RichText.of(breaks, gap.looks[gap.text.index("\n")])
            parts.append(RichText.of(" ") if gap.text.strip() else gap)
            rich = RichText.joined(self.document.part(one.start, one.end).split("\n\\s*"), " ")
            parts.append(RichText.of(rich.text, UNDERLINED) if one.field == underlined else rich)
        return RichText.joined(parts).stripped()

    @property
    def name(self) -> str:
        """Return the name, which may be placed in several pieces, or else the file's name."""
        pieces = self.placed_in("name")
        chosen = [one for one in pieces if one.is_sent] or pieces
        self.reject(set(pieces) - set(chosen))
        name = one_line(self.rich_text(chosen).text)
        # A full stop after a whole word ends a sentence, but “Jr.” keeps its own.
        bare = re.sub(r"(?<=\w{3})\.$", "", name.strip(" ,;:：–—-=~*"))
        return one_line(unguarded(bare if name == unguarded(name) else name)) or self.file_name

    def to_imported_character(self, sheet: object, given: Iterable[str]) -> ImportedCharacter:
        """Build the imported character around the sheet that the game made of its placements."""
        name, player, retired = self.name, self.take_one("player"), self.is_yes("retired")
        kept: list[Placement] = []
        for one in self.placements:
            if one in self._rejected:
                start = kept.pop().start if kept and kept[-1].field == LABEL else one.start
                one = Placement(UNPLACED, start, one.end)
            is_repeat = one.field == UNPLACED and self.words([one]).casefold() == name.casefold()
            kept.append(one._replace(field=LABEL) if is_repeat else one)
        self.placements = kept
        unplaced = self.placed_in(UNPLACED)
        notes = "\n\n".join(filter(None, map(self.words, (self.placed_in(NOTES), unplaced))))
        if quotes := quote_list(self.words([one]) for one in unplaced):
            remark = _("With no place on the sheet, this went into the notes: {quotes}.")
            self.remarks.append(remark.format(quotes=quotes))
        character = Character(
            id=0, name=name, player=player, notes=notes, retired=retired, sheet=sheet
        )
        stated = frozenset([*given, *([NOTES] if self.has_notes else [])])
        return ImportedCharacter(character, tuple(filter(None, self.remarks)), given=stated)
