"""Where one character ends and the next begins, and which line is each one's name."""

from itertools import pairwise

from pipkeeper.exchange.decoding import check_count
from pipkeeper.exchange.rich_text import TITLE
from pipkeeper.exchange.written import vocabulary
from pipkeeper.exchange.written.lines import Line, looks_like_a_full_name, looks_like_a_name, normal
from pipkeeper.exchange.written.name_lines import by_name_lines
from pipkeeper.exchange.written.sections import (
    Grammar,
    Section,
    detail_on,
    main_lines,
    outside_notes,
)
from pipkeeper.rules.prose import listed


def sections_of(lines: list[Line], grammar: Grammar) -> list[Section]:
    return _Outline(grammar).sections(lines)


class _Outline:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar

    def sections(self, lines: list[Line]) -> list[Section]:
        lines = self._with_title(lines)
        preface, *headed = self._by_headings(lines)
        if not headed or self._is_whole(preface, headed):
            return self._by_name_labels(Section(None, lines)) or by_name_lines(self._grammar, lines)
        check_count(len(headed))
        found: list[Section] = []
        for section in headed:
            if found and self._continues(found[-1], section):
                found[-1].take_in(section)
            else:
                found.append(section)
        found = [own for section in found for own in self._under_heading(section)]
        if any(
            line.is_marked or self._grammar.fields_on(line) for line in main_lines(preface.lines)
        ):
            return [*by_name_lines(self._grammar, preface.lines), *found]
        found[0].lines[:0] = [
            line if detail_on(line) else line.set_aside() for line in preface.lines
        ]
        return found

    def _with_title(self, lines: list[Line]) -> list[Line]:
        """A clipboard keeps a title's size but not its style, so it is known by its place."""
        first = next(iter(main_lines(lines)), None)
        if first and first.level is None and self._grammar.could_be_a_name(first):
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
        if any(detail_on(line) == "name" for line in main_lines(preface.lines)):
            return True
        marked = [any(line.is_partly_underlined for line in s.lines) for s in (preface, *headed)]
        return marked[0] and not any(marked[1:])

    def _continues(self, last: Section, section: Section) -> bool:
        """Whether a heading as large as a name's heads only a part of the sheet above it."""
        body, grammar = main_lines(section.lines), self._grammar
        if not any(line.text and not line.is_aside for line in last.lines):
            return not looks_like_a_name(section.title)
        if not body or any(map(detail_on, body)) or self._grammar.has_prose(body):
            return False
        fields = grammar.fields_in(body)
        return not (
            fields and (grammar.fields_on(body[0]) or fields & grammar.fields_in(last.lines))
        )

    def _under_heading(self, section: Section) -> list[Section]:
        if several := self._by_name_labels(section):
            return several
        parts = self._by_headings(section.lines)[1:]
        is_title, is_sure = self._is_title(section, parts)
        if is_title and main_lines(section.lines):
            found = self.sections(section.lines)
            if normal(found[0].title) != normal(section.title):
                found[0].remarks.append(
                    f"“{section.title}” was read as the document's title, and not as a name."
                )
            return found
        if not is_sure:
            names = listed(f"“{part.title}”" for part in parts[:5])
            section.remarks.append(
                f"This was read as part of one sheet: {names}. To make a character of each, begin "
                "each with a line such as “Name: Ada”."
            )
        return [section]

    def _is_title(self, section: Section, parts: list[Section]) -> tuple[bool, bool]:
        """Whether the smaller headings under this one are the names, and whether that is sure."""
        title, body = section.title, main_lines(section.lines)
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
        # A story tends to use its character's name.
        if section.is_mentioned and looks_like_a_full_name(title):
            return False, True
        if all(part.is_mentioned for part in parts):
            return True, True
        several = len(parts) > 1 and not any(fields)
        full = [looks_like_a_full_name(part.title) for part in parts]
        if looks_like_a_full_name(title):
            return several and all(full), not any(full)
        is_one_word = looks_like_a_name(title) and " " not in title
        return all(full) or (several and not is_one_word), is_one_word and len(parts) == 1

    def _is_a_sheet(self, part: Section) -> bool:
        """Whether it could be a whole character under their name."""
        has_content = self._grammar.has_prose(part.lines) or self._grammar.fields_in(part.lines)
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

    def _is_a_part(self, heading: Line) -> bool:
        return bool(heading.part or detail_on(heading) or self._grammar.fields_on(heading))
