"""The lines of one character, and what a game must say for them to be told apart."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pipkeeper.exchange.written import vocabulary
from pipkeeper.exchange.written.lines import Line, looks_like_a_full_name


class Grammar(NamedTuple):
    """How one game's sheets are written."""

    # Which of the sheet's fields a label stands for, if any.
    field_named: Callable[[str], str]
    # The fields on a line that a character has only once, so that a second means another character.
    fields_on: Callable[[Line], set[str]]
    # Whether a name and some prose are enough to make a character.
    is_prose: bool = False

    def is_label(self, label: str) -> bool:
        return bool(vocabulary.detail_named(label) or self.field_named(label))

    def fields_in(self, lines: Sequence[Line]) -> set[str]:
        return {own for line in lines if line.text for own in self.fields_on(line)}

    def fits(self, lines: Sequence[Line]) -> bool:
        """Whether they could hardly be for another game."""
        if self.is_prose:
            return bool(self.fields_in(lines)) or any(own.is_partly_underlined for own in lines)
        return len(self.fields_in(lines)) >= 3

    def could_be_a_name(self, line: Line) -> bool:
        long_sentence = line.is_sentence and len(line.text.split()) > 3
        is_field = self.fields_on(line) or self.is_label(line.label)
        is_label = line.has_colon and not looks_like_a_full_name(line.text)
        return line.is_short and not (long_sentence or is_field or line.part or is_label)

    def has_prose(self, lines: Sequence[Line]) -> bool:
        """Whether any line is more than a heading, a labelled value or an item in a list."""
        return any(
            line.is_partly_underlined
            or (line.part == vocabulary.STORY and line.value.text)
            or not (
                line.stands_out
                or line.part
                or line.item
                or line.ends_in_a_bonus
                or self.is_label(line.label)
                or self.fields_on(line)
            )
            for line in main_lines(lines)
        )


@dataclass
class Section:
    """The lines of one character."""

    heading: Line | None
    lines: list[Line] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    @property
    def title(self) -> str:
        if not self.heading:
            return ""
        return self.heading.words if self.heading.literal else self.heading.words.rstrip(":： ")

    @property
    def is_mentioned(self) -> bool:
        """Whether the text uses the first word of its title, as a story uses its hero's name."""
        words = (re.findall(r"\w+", line.text) for line in self.lines if line.level is None)
        return any(self.title.partition(" ")[0] in own for own in words)

    def take_in(self, other: "Section") -> None:
        self.lines += [*filter(None, [other.heading]), *other.lines]


def detail_on(line: Line) -> str:
    return vocabulary.detail_named(line.label) if line.value.text else ""


def outside_notes(lines: Sequence[Line]) -> Iterator[tuple[Line, bool]]:
    """Each line, and whether it is clear of any heading called Notes."""
    level = None
    for line in lines:
        if line.level is not None and level is not None and line.level <= level:
            level = None
        if level is None and line.part == vocabulary.NOTES:
            level = line.level
        yield line, level is None


def main_lines(lines: Sequence[Line]) -> list[Line]:
    """Those that say something, and are not beside the text."""
    return [line for line in lines if line.text and not line.is_aside]
