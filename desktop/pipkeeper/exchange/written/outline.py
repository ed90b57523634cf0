"""Where one character ends and the next begins, and which line is each one's name."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from pipkeeper.exchange.rich_text import TITLE
from pipkeeper.exchange.written import vocabulary
from pipkeeper.exchange.written.lines import Line, looks_like_a_full_name, looks_like_a_name, normal
from pipkeeper.rules.prose import listed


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


@dataclass
class Section:
    """The lines of one character."""

    heading: Line | None
    lines: list[Line] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    @property
    def title(self) -> str:
        return self.heading.words if self.heading else ""

    def take_in(self, other: "Section") -> None:
        self.lines += [*filter(None, [other.heading]), *other.lines]


def sections_of(lines: list[Line], grammar: Grammar) -> list[Section]:
    return _Outline(grammar).sections(lines)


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


class _Outline:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar

    def sections(self, lines: list[Line]) -> list[Section]:
        lines = self._with_title(lines)
        preface, *headed = self._by_headings(lines)
        if not headed or self._is_whole(preface, headed):
            return self._by_name_labels(Section(None, lines)) or self._by_name_lines(lines)
        found: list[Section] = []
        for section in headed:
            if found and self._continues(found[-1], section):
                found[-1].take_in(section)
            else:
                found.append(section)
        found = [own for section in found for own in self._under_heading(section)]
        if any(line.is_marked or self._grammar.fields_on(line) for line in _main(preface.lines)):
            return [*self._by_name_lines(preface.lines), *found]
        found[0].lines[:0] = [
            line if detail_on(line) else line.set_aside() for line in preface.lines
        ]
        return found

    def _with_title(self, lines: list[Line]) -> list[Line]:
        """A clipboard keeps a title's size but not its style, so it is known by its place."""
        first = next(iter(_main(lines)), None)
        if first and first.level is None and self._could_be_a_name(first):
            is_title = first.is_bold or looks_like_a_name(first.text)
            if is_title and any(line.level is not None and not line.part for line in lines):
                return [Line(line.rich, TITLE) if line is first else line for line in lines]
        return lines

    def _by_headings(self, lines: list[Line]) -> list[Section]:
        """What comes before the first name, and then what is under each."""
        found, level = [Section(None)], 9
        for line in lines:
            if line.level is not None and line.level <= level and not self._is_a_part(line):
                found.append(Section(line))
                level = line.level
            else:
                found[-1].lines.append(line)
                if len(found) == 1 and line.level is not None:
                    level = min(level, line.level - 1)
        return found

    def _is_whole(self, preface: Section, headed: list[Section]) -> bool:
        """Whether the text above the first heading is the character, and the rest its parts."""
        if any(detail_on(line) == "name" for line in _main(preface.lines)):
            return True
        marked = [any(line.is_partly_underlined for line in s.lines) for s in (preface, *headed)]
        return marked[0] and not any(marked[1:])

    def _continues(self, last: Section, section: Section) -> bool:
        """Whether a heading as large as a name's heads only a part of the sheet above it."""
        body, grammar = _main(section.lines), self._grammar
        if not _main(last.lines):
            return not looks_like_a_name(section.title)
        if any(map(detail_on, body)) or grammar.fields_in(body) & grammar.fields_in(last.lines):
            return False
        return bool(body) and not self._has_prose(body) and not grammar.fields_in(body[:1])

    def _under_heading(self, section: Section) -> list[Section]:
        if several := self._by_name_labels(section):
            return several
        parts = self._by_headings(section.lines)[1:]
        is_title, is_sure = self._is_title(section, parts)
        if is_title and _main(section.lines):
            found = self.sections(section.lines)
            if normal(found[0].title) != normal(section.title):
                found[0].remarks.append(
                    f"“{section.title}” was read as the document's title, and not as a name."
                )
            return found
        if not is_sure:
            names = listed(f"“{part.title}”" for part in parts[:5])
            section.remarks.append(
                f"{names} could be a name, but was read as a heading of this sheet. A line that "
                "begins “Name:” always starts a character."
            )
        return [section]

    def _is_title(self, section: Section, parts: list[Section]) -> tuple[bool, bool]:
        """Whether the smaller headings under this one are the names, and whether that is sure."""
        title, body = section.title, _main(section.lines)
        fields = [self._grammar.fields_in(part.lines) for part in parts]
        if section.heading and section.heading.literal:
            return False, True
        if vocabulary.names_a_party(normal(title)) and not self._grammar.fields_in(body[:1]):
            return True, True
        if not parts:
            return False, True
        if sum(map(len, fields)) > len(set().union(*fields)) or parts[0].title == title:
            return True, True
        if body[0] is not parts[0].heading or not all(self._is_a_sheet(part) for part in parts):
            return False, True
        words = set(re.findall(r"\w+", " ".join(line.text for line in body if line.level is None)))
        if title.partition(" ")[0] in words and looks_like_a_full_name(title):
            return False, True
        full = [looks_like_a_full_name(part.title) for part in parts]
        if looks_like_a_full_name(title):
            return len(parts) > 1 and all(full) and not any(fields), not any(full)
        if len(parts) == 1 and looks_like_a_name(title) and " " not in title:
            return full[0], True
        return all(full) or not any(fields) or not looks_like_a_name(title) or " " in title, False

    def _is_a_sheet(self, part: Section) -> bool:
        """Whether it could be a whole character under their name."""
        has_content = self._has_prose(part.lines) or self._grammar.fields_in(part.lines)
        return bool(has_content) and looks_like_a_name(part.title)

    def _by_name_labels(self, section: Section) -> list[Section]:
        """Empty unless there are several."""
        clear = [
            (at, line)
            for at, (line, is_clear) in enumerate(outside_notes(section.lines))
            if is_clear and line.text and not line.is_aside
        ]
        names = [n for n, (_, line) in enumerate(clear) if detail_on(line) == "name"]
        if len(names) < 2:
            return []
        # Whatever label stands just above the first name does so above the others too.
        above = detail_on(clear[names[0] - 1][1]) if names[0] else ""
        starts = [clear[n - bool(above and detail_on(clear[n - 1][1]) == above)][0] for n in names]
        cuts = pairwise([0, *starts[1:], len(section.lines)])
        found = [Section(None, section.lines[start:end]) for start, end in cuts]
        found[0].heading = section.heading
        return found

    def _by_name_lines(self, lines: list[Line]) -> list[Section]:
        first, *others = self._candidates(lines)
        found = [first]
        if others and not _main(first.lines):
            found = [others.pop(0)]
            found[0].lines[:0] = first.lines
        if others and found[0].heading and not _main(found[0].lines):
            title, name = found[0].title, others[0].title
            if vocabulary.names_a_party(normal(title)) or (
                looks_like_a_full_name(name) and not looks_like_a_full_name(title)
            ):
                others[0].lines[:0] = found[0].lines
                others[0].remarks.append(f"“{title}” was read as a title, and not as a name.")
                found = [others.pop(0)]
        seen = self._signs(found[0].lines)
        for section in others:
            signs = self._signs(section.lines)
            if self._begins_another(seen, signs, section):
                found.append(section)
                seen = signs
            else:
                found[-1].take_in(section)
                seen = (seen - {"closed"}) | signs
        return found

    def _candidates(self, lines: list[Line]) -> list[Section]:
        """Split at each line that could be a name."""
        found, before, filled = [Section(None)], None, _main(lines)
        for line, after in zip(lines, [*lines[1:], None], strict=False):
            last = found[-1]
            spaced = before is None or not before.text or bool(self._grammar.fields_on(before))
            if not (spaced and self._could_be_a_name(line)) or line is filled[-1]:
                is_name = False
            elif line is filled[0]:
                is_name = line.is_bold or looks_like_a_name(line.text) or not (after and after.text)
            elif last.heading and not any(own.text for own in reversed(last.lines)):
                is_name = looks_like_a_full_name(line.text)
            else:
                is_name = not line.is_sentence
            if is_name:
                found.append(Section(line))
            else:
                last.lines.append(line)
            before = line
        return found

    def _signs(self, lines: list[Line]) -> set[str]:
        """The fields that are there and, in a game of prose, what else marks a whole character."""
        body, signs = _main(lines), self._grammar.fields_in(lines)
        if self._grammar.is_prose and self._has_prose(body):
            signs.add("prose")
            signs |= {"traits"} if any(line.is_marked for line in body) else set()
            last = next((line for line in reversed(body) if not detail_on(line)), body[-1])
            signs |= {"closed"} if self._grammar.fields_on(last) else set()
        return signs

    def _begins_another(self, seen: set[str], signs: set[str], section: Section) -> bool:
        is_name = looks_like_a_name(section.title) or bool(
            section.heading and section.heading.is_bold
        )
        if (seen & signs) - {"prose", "traits", "closed"}:
            return is_name or "prose" in signs
        if "prose" not in seen & signs:
            return False
        return "closed" in seen or (
            is_name and ("traits" in seen & signs or looks_like_a_full_name(section.title))
        )

    def _could_be_a_name(self, line: Line) -> bool:
        long_sentence = line.is_sentence and len(line.text.split()) > 3
        is_field = self._grammar.fields_on(line) or self._grammar.is_label(line.label)
        return line.is_short and not (long_sentence or is_field or line.part or line.has_colon)

    def _is_a_part(self, heading: Line) -> bool:
        return bool(heading.part or detail_on(heading) or self._grammar.fields_on(heading))

    def _has_prose(self, lines: Sequence[Line]) -> bool:
        """Whether any line is more than a heading, a labelled value or an item in a list."""
        return any(
            line.is_partly_underlined
            or (line.part == vocabulary.STORY and line.value.text)
            or not (
                line.stands_out
                or line.part
                or line.item
                or line.ends_in_a_bonus
                or self._grammar.is_label(line.label)
                or self._grammar.fields_on(line)
            )
            for line in _main(lines)
        )


def _main(lines: Sequence[Line]) -> list[Line]:
    return [line for line in lines if line.text and not line.is_aside]
