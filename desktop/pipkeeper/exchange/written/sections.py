"""Defines one character's section of a document, and how a game recognises its sheet's lines."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pipkeeper.exchange.written import vocabulary
from pipkeeper.exchange.written.lines import DocumentLine, looks_like_a_full_name
from pipkeeper.exchange.written.placements import CharacterText
from pipkeeper.i18n.languages import in_every_language


class Grammar(NamedTuple):
    """Recognises the labels and fields of one game's sheets in an imported document."""

    english_title: str
    # Which of the sheet's fields a label stands for, if any.
    field_named: Callable[[str], str]
    # The fields on a line that a character has only once, so that a second means another character.
    fields_on: Callable[[DocumentLine], set[str]]
    # Guesses where each line of a character's `body` goes.
    place: Callable[[CharacterText], None]
    # Whether a name and some prose are enough to make a character.
    is_prose: bool = False

    def is_title(self, text: str) -> bool:
        """Return whether the text is this game's title, in any language."""
        titles = in_every_language("game", self.english_title)
        return vocabulary.fold(text) in map(vocabulary.fold, titles)

    def is_label(self, label: str) -> bool:
        """Return whether the label names a field of the sheet, or a detail such as the player."""
        return bool(vocabulary.detail_named(label) or self.field_named(label))

    def fields_in(self, lines: Sequence[DocumentLine]) -> set[str]:
        """Return the keys of the sheet's fields that appear on any of the lines."""
        return {key for line in lines if line.text for key in self.fields_on(line)}

    def fits(self, lines: Sequence[DocumentLine]) -> bool:
        """Return whether the lines are almost certainly a sheet for this game."""
        if self.is_prose:
            return bool(self.fields_in(lines)) or any(line.is_partly_underlined for line in lines)
        return len(self.fields_in(lines)) >= 3

    def is_field(self, line: DocumentLine) -> bool:
        """Return whether the line heads a part of a sheet, or labels or gives a field."""
        return bool(line.part or self.is_label(line.label) or self.fields_on(line))

    def could_be_a_name(self, line: DocumentLine) -> bool:
        """Return whether the line is short, and is not a sentence, a label or a field."""
        long_sentence = line.is_sentence and len(line.text.split()) > 3
        is_label = line.has_colon and not looks_like_a_full_name(line.text)
        return line.is_short and not (long_sentence or self.is_field(line) or is_label)

    def could_head(self, line: DocumentLine) -> bool:
        """Return whether the line would be the name, if a character began with it."""
        return self.could_be_a_name(line) or (line.level is not None and not self.is_field(line))

    def has_prose(self, lines: Sequence[DocumentLine]) -> bool:
        """Return whether any line is more than a heading, a labelled value or a list item."""
        return any(
            line.is_partly_underlined
            or (line.part == vocabulary.STORY and line.value.text)
            or not (line.stands_out or line.item or line.ends_in_a_bonus or self.is_field(line))
            for line in main_lines(lines)
        )


@dataclass
class Section:
    """Holds the heading and the lines of one character in an imported document."""

    heading: DocumentLine | None
    lines: list[DocumentLine] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    @property
    def start(self) -> int:
        """Return where the section begins in the document."""
        return min(line.start for line in (self.heading, *self.lines) if line and line.text)

    @property
    def title(self) -> str:
        """Return the heading's text without a final colon, or an empty string if there is none."""
        if not self.heading:
            return ""
        return self.heading.words if self.heading.literal else self.heading.words.rstrip(":： ")

    @property
    def is_mentioned(self) -> bool:
        """Return whether the text uses the title's first word, as a story uses its hero's name."""
        first_word = self.title.partition(" ")[0]
        body = (line for line in self.lines if line.level is None)
        return any(first_word in re.findall(r"\w+", line.text) for line in body)

    def append_section(self, other: "Section") -> None:
        """Append another section's heading and lines to this one."""
        if other.heading:
            self.lines.append(other.heading)
        self.lines += other.lines


def detail_on(line: DocumentLine) -> str:
    """Return which detail the line gives (name, player, game or retired), or an empty string."""
    return vocabulary.detail_named(line.label) if line.value.text else ""


def flag_outside_notes(lines: Sequence[DocumentLine]) -> Iterator[tuple[DocumentLine, bool]]:
    """Yield each line, and whether it is outside every part headed “Notes”."""
    level = None
    for line in lines:
        if line.level is not None and level is not None and line.level <= level:
            level = None
        if level is None and line.part == vocabulary.NOTES:
            level = line.level
        yield line, level is None


def main_lines(lines: Sequence[DocumentLine]) -> list[DocumentLine]:
    """Return the lines that are neither empty nor side text such as headers and footnotes."""
    return [line for line in lines if line.text and not line.is_aside]
