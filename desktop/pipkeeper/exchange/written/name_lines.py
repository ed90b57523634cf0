"""Characters whose names are only lines of their own, with no heading or label."""

from itertools import takewhile

from pipkeeper.exchange.written import vocabulary
from pipkeeper.exchange.written.lines import Line, looks_like_a_full_name, looks_like_a_name, normal
from pipkeeper.exchange.written.sections import Grammar, Section, detail_on, main_lines

# Signs that one sheet may well show twice, as it could not a pool or a Virtue.
_LOOSE = {"prose", "traits", "closed"}


def by_name_lines(grammar: Grammar, lines: list[Line]) -> list[Section]:
    first, *others = _candidates(grammar, lines)
    found = [first]
    if others and not main_lines(first.lines):
        found = [others.pop(0)]
        found[0].lines[:0] = first.lines
    if others and found[0].heading and not main_lines(found[0].lines):
        title, name = found[0].title, others[0].title
        if vocabulary.names_a_party(normal(title)) or (
            looks_like_a_full_name(name) and not looks_like_a_full_name(title)
        ):
            others[0].lines[:0] = found[0].lines
            others[0].remarks.append(f"“{title}” was read as a title, and not as a name.")
            found = [others.pop(0)]
    seen = _signs(grammar, found[0].lines)
    for section in others:
        signs = _signs(grammar, section.lines)
        # In a game of labelled lines, a name with fields both before and after it.
        is_between = not grammar.is_prose and seen and signs and looks_like_a_name(section.title)
        is_ruled_off = is_between and _ends_in_a_rule(found[-1].lines)
        if is_ruled_off or _begins_another(seen, signs, section, found[0].title):
            is_sure = is_ruled_off or (seen & signs) - _LOOSE or section.is_mentioned
            goes_on = Section(found[-1].heading, section.lines).is_mentioned
            if not is_sure and (goes_on or found[-1].is_mentioned):
                section.remarks.append(
                    f"“{section.title}” was read as the name of another character. If it is only "
                    "a heading on the sheet before, take that line out of the file."
                )
            found.append(section)
            seen = signs
        else:
            if is_between:
                found[-1].remarks.append(
                    f"What follows “{section.title}” was read as part of this sheet. If that is "
                    f"another character, write “Name: {section.title}”, and so for the others."
                )
            found[-1].take_in(section)
            seen = (seen - {"closed"}) | signs
    return found


def _ends_in_a_rule(lines: list[Line]) -> bool:
    return any(line.is_rule for line in takewhile(lambda line: not line.text, reversed(lines)))


def _candidates(grammar: Grammar, lines: list[Line]) -> list[Section]:
    """Split at each line that could be a name."""
    found, before, filled = [Section(None)], None, main_lines(lines)
    for line, after in zip(lines, [*lines[1:], None], strict=False):
        last = found[-1]
        spaced = before is None or not before.text or bool(grammar.fields_on(before))
        spaced = spaced or bool(before and before.is_sentence and looks_like_a_full_name(line.text))
        if not (spaced and grammar.could_be_a_name(line)) or line is filled[-1]:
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


def _signs(grammar: Grammar, lines: list[Line]) -> set[str]:
    """The fields that are there and, in a game of prose, what else marks a whole character."""
    body, signs = main_lines(lines), grammar.fields_in(lines)
    if grammar.is_prose and grammar.has_prose(body):
        signs.add("prose")
        signs |= {"traits"} if any(line.is_marked for line in body) else set()
        last = next((line for line in reversed(body) if not detail_on(line)), body[-1])
        signs |= {"closed"} if grammar.fields_on(last) else set()
    return signs


def _begins_another(seen: set[str], signs: set[str], section: Section, first: str) -> bool:
    is_name = looks_like_a_name(section.title) or bool(section.heading and section.heading.is_bold)
    if (seen & signs) - _LOOSE:
        return is_name or "prose" in signs
    if "prose" not in seen & signs:
        return False
    # One word alone may be a heading, unless the first name was one word too.
    is_alike = looks_like_a_full_name(section.title) or len(first.split()) == 1
    return "closed" in seen or (is_name and ("traits" in seen & signs or is_alike))
