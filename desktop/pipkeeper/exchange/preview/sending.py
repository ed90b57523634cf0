"""Works out what a field takes from the lines or words that the user sends to it."""

import re

from pipkeeper.exchange.decoding import Unreadable
from pipkeeper.exchange.written.fields import find_numbers
from pipkeeper.exchange.written.lines import DocumentLine
from pipkeeper.exchange.written.placements import LABEL, CharacterText, Placement
from pipkeeper.exchange.written.targets import Shape, Target
from pipkeeper.exchange.written.vocabulary import STORY
from pipkeeper.i18n import _, ngettext

_MOST_LABEL_WORDS = 4


def placements_for(text: CharacterText, start: int, end: int, target: Target) -> list[Placement]:
    """Return the placements that put a range in a field, or raise Unreadable if it cannot go there.

    A selection within a line is taken as it is. A whole line loses its bullet and its label.
    """
    document = text.document
    lines = [
        DocumentLine(document.part(*match.span()), match.start())
        for match in re.compile(r"\S[^\n]*").finditer(document.text, start, end)
    ]
    if not lines:
        raise Unreadable(_("Select some words first."))
    if target.owners and not any(one.start < start for one in text.placed_in(*target.owners)):
        raise Unreadable(_("This belongs to the trait or aspect above it. Send that one first."))
    before = document.text[document.text.rfind("\n", 0, start) + 1 : start]
    after = document.text[lines[0].end :].partition("\n")[0]
    is_whole = not (before + after).strip()
    if target.shape is Shape.NUMBER:
        placements = _numbers(text, lines, target)
    elif target.shape is Shape.ITEM:
        placements = _items(text, lines, target, is_whole)
    elif target.shape is Shape.ASIDE or target.field == STORY or not is_whole:
        placements = [Placement(target.field, line.start, line.end) for line in lines]
    else:
        first, *rest = lines
        is_heading = rest and not first.value.text and (first.is_question or first.stands_out)
        placements = _without_label(first, LABEL if is_heading else target.field)
        placements += [Placement(target.field, line.start, line.end) for line in rest]
    return [one._replace(is_sent=True) for one in placements]


def _without_label(line: DocumentLine, field: str) -> list[Placement]:
    """Place a line's value in a field, and any bullet or label before it as a label."""
    lead = line.rich.text[: line.value_start - line.start].rstrip(" ")
    # Emphasis alone is no sign of a label, and nor is a dash in a name.
    is_marked = lead.endswith((":", "\t") if field == "name" else tuple(":：\t=/-–—…."))
    is_label = line.is_question or (is_marked and len(line.label.split()) <= _MOST_LABEL_WORDS)
    start = line.value_start if line.value.text and is_label else line.item_start
    return [Placement(LABEL, line.start, start), Placement(field, start, line.end)]


def _items(
    text: CharacterText, lines: list[DocumentLine], target: Target, is_whole: bool
) -> list[Placement]:
    """Place each line as a trait or an aspect, or the lines in turn as one with its parts."""
    first, last = lines[0].start, lines[-1].end
    story = text.placed_in(STORY)
    if target.in_story and not is_whole and any(one.start <= first < one.end for one in story):
        return [Placement(target.in_story, first, last)]
    if target.parts and len(lines) == 1:
        lines = lines[0].split(r"\t|\s[|/–—]\s|;\s")
    fields = (target.field, *target.parts)
    placements = []
    for index, line in enumerate(lines):
        if index % len(fields):
            placements += _without_label(line, fields[index % len(fields)])
        else:
            start = line.item_start if is_whole else line.start
            placements += [
                Placement(LABEL, line.start, start),
                Placement(target.field, start, line.end),
            ]
    return placements


def _numbers(text: CharacterText, lines: list[DocumentLine], target: Target) -> list[Placement]:
    """Place the first numbers in the lines, one in each of the target's fields."""
    fields = (target.field, *target.parts)
    found = [
        (line.item_start + start, line.item_start + end)
        for line in lines
        for start, end in find_numbers(_set_apart((line.item or line.rich).text, target))
    ]
    if len(found) < len(fields):
        cause = ngettext(
            "That field takes {count} number, and the selection has {found}.",
            "That field takes {count} numbers, and the selection has {found}.",
            len(fields),
        )
        raise Unreadable(cause.format(count=len(fields), found=len(found)))
    numbers = [Placement(field, *span) for field, span in zip(fields, found, strict=False)]
    # A question or a few words beside the number are its label. More may mean something else.
    most_words = (_MOST_LABEL_WORDS + 1) * len(fields)
    brief = [line for line in lines if line.is_question or len(line.text.split()) <= most_words]
    if len(found) > len(fields) or _has_owner(text, lines, target):
        return numbers
    return [*(Placement(LABEL, line.start, line.end) for line in brief), *numbers]


def _set_apart(words: str, target: Target) -> str:
    """Return the words with no slashes if several numbers are wanted. For one, “1/2” is a whole."""
    return words.replace("/", ",") if target.parts else words


def _has_owner(text: CharacterText, lines: list[DocumentLine], target: Target) -> bool:
    """Return whether a trait or an aspect begins within the lines."""
    starts = (one.start for one in text.placed_in(*target.owners))
    return any(lines[0].start <= start < lines[-1].end for start in starts)
