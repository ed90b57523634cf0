"""Splits a document into characters whose names are plain lines, with no heading or label."""

from itertools import takewhile

from pipkeeper.exchange.rich_text import RichText
from pipkeeper.exchange.written import vocabulary
from pipkeeper.exchange.written.lines import DocumentLine, looks_like_a_full_name, looks_like_a_name
from pipkeeper.exchange.written.sections import Grammar, Section, detail_on, main_lines
from pipkeeper.i18n import _

# Signs that may appear twice on one sheet, unlike a field such as the pool or a Virtue.
_REPEATABLE_SIGNS = {"prose", "traits", "closed"}


def split_by_name_lines(grammar: Grammar, lines: list[DocumentLine]) -> list[Section]:
    """Split lines into one section for each character, at plain lines that look like names."""
    first, *others = _split_at_possible_names(grammar, lines)
    while others and _is_only_a_title(first, others[0].title):
        others[0].lines[:0] = first.lines
        first = others.pop(0)
    sections = [first]
    seen = _sheet_signs(grammar, first.lines)
    for section in others:
        signs = _sheet_signs(grammar, section.lines)
        # In a game of labelled lines, a name with fields both before and after it.
        is_between = not grammar.is_prose and seen and signs and looks_like_a_name(section.title)
        is_ruled_off = is_between and _ends_in_a_rule(sections[-1].lines)
        if is_ruled_off or _begins_another_character(seen, signs, section, first.title):
            is_sure = is_ruled_off or (seen & signs) - _REPEATABLE_SIGNS or section.is_mentioned
            goes_on = Section(sections[-1].heading, section.lines).is_mentioned
            if not is_sure and (goes_on or sections[-1].is_mentioned):
                remark = _("“{line}” was read as the name of another character. Is it a heading?")
                section.remarks.append(remark.format(line=section.title))
            sections.append(section)
            seen = signs
        else:
            if is_between:
                remark = _("What follows “{line}” was read as part of this sheet. Is it another?")
                sections[-1].remarks.append(remark.format(line=section.title))
            sections[-1].append_section(section)
            seen = (seen - {"closed"}) | signs
    return sections


def _is_only_a_title(section: Section, name: str) -> bool:
    """Return whether the section above a name is empty, or no more than the document's title."""
    is_less = looks_like_a_full_name(name) and not looks_like_a_full_name(section.title)
    is_title = not section.heading or is_less or vocabulary.names_a_party(section.title)
    return is_title and not main_lines(section.lines)


def _ends_in_a_rule(lines: list[DocumentLine]) -> bool:
    """Return whether a horizontal rule follows the last line of text."""
    return any(line.is_rule for line in takewhile(lambda line: not line.text, reversed(lines)))


def _split_at_possible_names(grammar: Grammar, lines: list[DocumentLine]) -> list[Section]:
    """Split the lines into sections at every line that could be a name."""
    sections = [Section(None)]
    filled = main_lines(lines)
    blank = DocumentLine(RichText())
    for before, line, after in zip([blank, *lines], lines, [*lines[1:], blank], strict=False):
        last = sections[-1]
        follows_a_story = before.is_sentence and looks_like_a_full_name(line.text)
        is_set_apart = not before.text or follows_a_story or grammar.fields_on(before)
        if not (is_set_apart and grammar.could_be_a_name(line)) or line is filled[-1]:
            is_name = False
        elif line is filled[0]:
            is_name = line.is_bold or looks_like_a_name(line.text) or not after.text
        elif last.heading and not any(earlier.text for earlier in reversed(last.lines)):
            is_name = looks_like_a_full_name(line.text)
        else:
            is_name = not line.is_sentence
        if is_name:
            sections.append(Section(line))
        else:
            last.lines.append(line)
    return sections


def _sheet_signs(grammar: Grammar, lines: list[DocumentLine]) -> set[str]:
    """Return the signs that the lines make a character's sheet: above all, its fields' keys.

    In a game of prose there are three more: "prose", "traits", and "closed" if a field comes last.
    """
    body = main_lines(lines)
    signs = grammar.fields_in(lines)
    if grammar.is_prose and grammar.has_prose(body):
        signs.add("prose")
        if any(line.shows_a_trait for line in body):
            signs.add("traits")
        last = next((line for line in reversed(body) if not detail_on(line)), body[-1])
        if grammar.fields_on(last):
            signs.add("closed")
    return signs


def _begins_another_character(
    seen: set[str], signs: set[str], section: Section, first_name: str
) -> bool:
    """Return whether a section is a new character, given the signs `seen` in the last one."""
    is_name = looks_like_a_name(section.title) or bool(section.heading and section.heading.is_bold)
    if (seen & signs) - _REPEATABLE_SIGNS:
        return is_name or "prose" in signs
    if "prose" not in seen & signs:
        return False
    # One word alone may be a heading, unless the first name was one word too.
    is_alike = looks_like_a_full_name(section.title) or len(first_name.split()) == 1
    return "closed" in seen or (is_name and ("traits" in seen & signs or is_alike))
