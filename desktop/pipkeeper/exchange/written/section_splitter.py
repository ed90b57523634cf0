"""Finds where each character begins and ends in a document, and which line is their name."""

from itertools import pairwise

from pipkeeper.exchange.decoding import check_character_count
from pipkeeper.exchange.imported_character import quote_list
from pipkeeper.exchange.rich_text import TITLE
from pipkeeper.exchange.written import vocabulary
from pipkeeper.exchange.written.lines import DocumentLine, looks_like_a_full_name, looks_like_a_name
from pipkeeper.exchange.written.name_lines import split_by_name_lines
from pipkeeper.exchange.written.sections import (
    Grammar,
    Section,
    detail_on,
    flag_outside_notes,
    main_lines,
)
from pipkeeper.i18n import _


def split_into_sections(lines: list[DocumentLine], grammar: Grammar) -> list[Section]:
    """Split lines into a section for each character, by headings, “Name:” labels or name lines."""
    lines = _mark_title(grammar, lines)
    preface, *headed = _split_by_headings(grammar, lines)
    if not headed or _is_one_character(preface, headed):
        return _split_by_name_labels(Section(None, lines)) or split_by_name_lines(grammar, lines)
    check_character_count(len(headed))
    sections: list[Section] = []
    for section in headed:
        if sections and _continues_sheet(grammar, sections[-1], section):
            sections[-1].append_section(section)
        else:
            sections.append(section)
    sections = [one for section in sections for one in _split_section(grammar, section)]
    if any(line.shows_a_trait or grammar.fields_on(line) for line in main_lines(preface.lines)):
        return [*split_by_name_lines(grammar, preface.lines), *sections]
    sections[0].lines[:0] = [
        line if detail_on(line) or line.is_head_row else line.as_aside() for line in preface.lines
    ]
    return sections


def _mark_title(grammar: Grammar, lines: list[DocumentLine]) -> list[DocumentLine]:
    """Return the lines with the first marked as the title, if it looks like one.

    A clipboard keeps a title's size but not its style, so it is known by its place.
    """
    first = next(iter(main_lines(lines)), None)
    if first and first.level is None and grammar.could_be_a_name(first):
        is_title = first.is_bold or looks_like_a_name(first.text)
        if is_title and any(line.level is not None and not line.part for line in lines):
            title = DocumentLine(first.rich, first.start, TITLE)
            return [title if line is first else line for line in lines]
    return lines


def _split_by_headings(grammar: Grammar, lines: list[DocumentLine]) -> list[Section]:
    """Split the lines at the main headings. The first section is what comes before them."""
    sections = [Section(None)]
    level = 9
    for line in lines:
        if line.level is not None and line.level <= level and not _is_part(grammar, line):
            sections.append(Section(line))
            level = line.level
        else:
            sections[-1].lines.append(line)
            if len(sections) == 1 and line.level is not None:
                level = min(level, line.level - 1)
    return sections


def _is_one_character(preface: Section, headed: list[Section]) -> bool:
    """Return whether the text before the first heading is a character, the rest its parts."""
    if any(detail_on(line) == "name" for line in main_lines(preface.lines)):
        return True
    later = (line for section in headed for line in section.lines)
    is_underlined = any(line.is_partly_underlined for line in preface.lines)
    return is_underlined and not any(line.is_partly_underlined for line in later)


def _continues_sheet(grammar: Grammar, last: Section, section: Section) -> bool:
    """Return whether a section with a name-sized heading is only part of the previous sheet."""
    body = main_lines(section.lines)
    if not main_lines(last.lines):
        return not looks_like_a_name(section.title)
    if not body or any(map(detail_on, body)) or grammar.has_prose(body):
        return False
    fields = grammar.fields_in(body)
    return not (fields and (grammar.fields_on(body[0]) or fields & grammar.fields_in(last.lines)))


def _split_section(grammar: Grammar, section: Section) -> list[Section]:
    """Return the characters under one heading: several if it is a title, or else one."""
    if several := _split_by_name_labels(section):
        return several
    parts = _split_by_headings(grammar, section.lines)[1:]
    is_title, is_sure = _is_title(grammar, section, parts)
    if is_title and main_lines(section.lines):
        return split_into_sections(section.lines, grammar)
    if not is_sure:
        remark = _("This was read as part of one sheet, but could be a name: {quotes}.")
        section.remarks.append(remark.format(quotes=quote_list(part.title for part in parts)))
    return [section]


def _is_title(grammar: Grammar, section: Section, parts: list[Section]) -> tuple[bool, bool]:
    """Return whether the heading is a title over several names, and whether that is sure."""
    title = section.title
    body = main_lines(section.lines)
    fields = [grammar.fields_in(part.lines) for part in parts]
    if section.heading and section.heading.literal:
        return False, True
    if vocabulary.names_a_party(title) and not grammar.fields_in(body[:1]):
        return True, True
    if not parts:
        return False, True
    if sum(map(len, fields)) > len(set().union(*fields)) or parts[0].title == title:
        return True, True
    are_sheets = all(
        looks_like_a_name(part.title) and (part_fields or grammar.has_prose(part.lines))
        for part, part_fields in zip(parts, fields, strict=True)
    )
    if body[0] is not parts[0].heading or not are_sheets:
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


def _split_by_name_labels(section: Section) -> list[Section]:
    """Split a section at its “Name:” lines. Return nothing unless there are several."""
    main = [
        (index, line)
        for index, (line, is_outside) in enumerate(flag_outside_notes(section.lines))
        if is_outside and line.text and not line.is_aside
    ]
    details = [detail_on(line) for _index, line in main]
    name_places = [place for place, detail in enumerate(details) if detail == "name"]
    if len(name_places) < 2:
        return []
    # Whatever label stands just above the first name does so above the others too.
    above = details[name_places[0] - 1] if name_places[0] > 0 else ""
    firsts = (at - 1 if above and details[at - 1] == above else at for at in name_places[1:])
    cuts = pairwise([0, *(main[first][0] for first in firsts), len(section.lines)])
    sections = [Section(None, section.lines[start:end]) for start, end in cuts]
    sections[0].heading = section.heading
    return sections


def _is_part(grammar: Grammar, heading: DocumentLine) -> bool:
    """Return whether a heading names a part or a field of a sheet, and so is not a name."""
    return bool(heading.part or detail_on(heading) or grammar.fields_on(heading))
