"""Splits a document into each character's text: name, player, notes and the game's own lines."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from pipkeeper.exchange.decoding import check_character_count
from pipkeeper.exchange.imported_character import ImportedCharacter
from pipkeeper.exchange.rich_text import STRUCK, RichText, unguarded
from pipkeeper.exchange.written.lines import DocumentLine, normalise, split_into_lines
from pipkeeper.exchange.written.section_splitter import split_into_sections
from pipkeeper.exchange.written.sections import (
    Grammar,
    Section,
    detail_on,
    flag_outside_notes,
)
from pipkeeper.exchange.written.vocabulary import NOTES
from pipkeeper.i18n.lists import join_list
from pipkeeper.rules.campaign import Character
from pipkeeper.rules.prose import one_line, shortened

# Wraps the instructions on a take-home sheet. Import knows them by these words, not by a style,
# which a word processor may drop, or hand on to the next paragraph that the player writes.
ADVICE_TEMPLATE = "[From Pipkeeper: {}]"
_ADVICE = re.compile(r"\[From\sPipkeeper:(?:[^\[\]]{0,2000}\]|(?:[^\n]+\n?){0,3})")
_PLAYED_BY = re.compile(r"(?i) ?[(,–—-] ?(?:played by|player:) ([^()]+)\)?$")
_MOST_QUOTED = 4


@dataclass
class CharacterText:
    """Holds the text of one imported character, sorted into name, details, body and notes.

    A game reads `body`, and adds to `unplaced` and `remarks`.
    """

    name: str = ""
    # The player, the game and so on, as labelled.
    details: dict[str, str] = field(default_factory=dict)
    body: list[DocumentLine] = field(default_factory=list)
    # None if the text has no part for notes, which is not the same as an empty part.
    notes: list[DocumentLine] | None = None
    # Lines with no place on the sheet.
    unplaced: list[DocumentLine] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def to_imported_character(self, sheet: object, given: Iterable[str]) -> ImportedCharacter:
        """Build the imported character from this text and the sheet that the game read from it."""
        notes = "\n\n".join(filter(None, map(text_of, (self.notes or [], self.unplaced))))
        character = Character(
            id=0,
            name=self.name,
            player=self.details.get("player", ""),
            notes=notes,
            retired=normalise(self.details.get("retired", "")) in ("yes", "true"),
            sheet=sheet,
        )
        remarks = list(self.remarks)
        if quoted := quote_list(line.words for line in self.unplaced):
            remarks.append(f"With no place on the sheet, this went into the notes: {quoted}.")
        stated = set(given)
        if self.notes is not None:
            stated.add("notes")
        return ImportedCharacter(character, tuple(filter(None, remarks)), given=frozenset(stated))


def split_into_characters(
    document: RichText, file_name: str, grammar: Grammar
) -> list[CharacterText]:
    """Split a document into the text of each character, leaving out struck-through words."""
    document = document.without(match.span() for match in _ADVICE.finditer(document.text))
    struck = document.spans(STRUCK)
    lines = split_into_lines(document.without(struck).stripped(), grammar.is_label)
    if not any(line.text for line in lines):
        return []
    sections = split_into_sections(lines, grammar)
    check_character_count(len(sections))
    character_texts = [_read_section(section, file_name, grammar) for section in sections]
    if quoted := quote_list(document.text[start:end] for start, end in struck):
        character_texts[0].remarks.append(f"Text that is struck through was left out: {quoted}.")
    return character_texts


def text_of(lines: Iterable[DocumentLine]) -> str:
    """Return the lines as plain text, without guard marks."""
    return unguarded(join_lines(lines).text)


def join_lines(lines: Iterable[DocumentLine]) -> RichText:
    """Join lines into one rich text, with at most one empty line in a row."""
    parts: list[RichText] = []
    for line in lines:
        if line.text or (len(parts) > 1 and parts[-2].text.strip()):
            # An underline that runs over a line's end is one trait.
            parts += [line.rich, RichText.of("\n", line.end_look)]
    return RichText.joined(parts).stripped()


def quote_list(texts: Iterable[str], longest: int = 50) -> str:
    """Return the first few texts in quotation marks for a message, with a count of the rest."""
    quotes = [f"“{shortened(text, longest).removesuffix('.')}”" for text in texts if text.strip()]
    if len(quotes) > _MOST_QUOTED + 1:
        quotes[_MOST_QUOTED:] = [f"{len(quotes) - _MOST_QUOTED} more"]
    return join_list(quotes)


def _read_section(section: Section, file_name: str, grammar: Grammar) -> CharacterText:
    """Sort one character's lines into name, details, body, notes and unplaced lines."""
    character_text = CharacterText(remarks=section.remarks)
    notes: list[DocumentLine] = []
    in_notes = False
    for line, is_outside_notes in flag_outside_notes(section.lines):
        is_field = bool(detail_on(line) or (line.text and grammar.fields_on(line)))
        if line.part == NOTES and (is_outside_notes or line.level is not None) and not in_notes:
            character_text.notes = notes
            in_notes = True
            if line.value.text:
                notes.append(DocumentLine(line.value))
            continue
        # Notes under a plain label end at the next part of the sheet.
        in_notes = not is_outside_notes or (in_notes and not (line.part or line.level is not None))
        if line.is_aside and not is_field:
            character_text.unplaced.append(line)
        elif in_notes and not line.is_aside:
            notes.append(line)
        elif not _take_detail(character_text, line):
            character_text.body.append(line)
    _take_from_notes(character_text, notes, grammar)
    _choose_name(character_text, section, file_name)
    return character_text


def _take_detail(character_text: CharacterText, line: DocumentLine) -> bool:
    """Store a line such as “Player: Sam” in the details. Return whether it was such a line."""
    detail = detail_on(line)
    if detail in character_text.details:
        character_text.unplaced.append(line)
    elif detail:
        character_text.details[detail] = one_line(unguarded(line.value.text))
    # A label that was left unfilled says nothing.
    return bool(detail or (line.has_colon and line.label in ("name", "player")))


def _take_from_notes(
    character_text: CharacterText, notes: list[DocumentLine], grammar: Grammar
) -> None:
    """Move fields of the sheet out of the notes, where they fell by being written last."""
    present = grammar.fields_in(character_text.body)
    kept = []
    for line in notes:
        fields = grammar.fields_on(line) if line.text else set()
        if fields and not fields & present:
            character_text.body.append(line)
        elif detail_on(line) != "player" or "player" in character_text.details:
            kept.append(line)
        else:
            _take_detail(character_text, line)
    notes[:] = kept


def _choose_name(character_text: CharacterText, section: Section, file_name: str) -> None:
    """Set the character's name from a label, the heading or the file's name, in that order."""
    labelled = character_text.details.get("name", "")
    heading = section.heading
    character_text.name = labelled or section.title or file_name
    if heading and labelled and normalise(labelled) != normalise(section.title):
        character_text.remarks.append(
            f"The heading {heading.quoted} was left out, as a name is given."
        )
    played = _PLAYED_BY.search(character_text.name[:200])
    if played and not (heading and heading.literal):
        character_text.name = character_text.name[: played.start()]
        character_text.details.setdefault("player", played[1].strip())
    elif (
        re.search(r"\([^\W\d][^()]*\)$", character_text.name[-200:])
        and "player" not in character_text.details
    ):
        character_text.remarks.append(
            "The words in brackets were kept in the name. Are they the player?"
        )
