"""A written sheet for Houses of the Blooded: labelled lines, and a title over each aspect."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from pipkeeper.exchange.arrival import Arrival
from pipkeeper.exchange.json_fields import nearest
from pipkeeper.exchange.rich_text import RichText, unguarded
from pipkeeper.exchange.written.fields import (
    Entry,
    Labels,
    entries_in,
    first_number,
    heads_fields,
    run_on,
)
from pipkeeper.exchange.written.lines import Line
from pipkeeper.exchange.written.passage import Passage
from pipkeeper.exchange.written.sections import Grammar
from pipkeeper.exchange.written.vocabulary import TRAITS
from pipkeeper.rules.blooded.state import (
    HIGHEST_VIRTUE,
    MOST_ASPECT_DICE,
    MOST_STYLE,
    VIRTUES,
    Aspect,
    HouseRules,
    Sheet,
)
from pipkeeper.rules.prose import one_line

NOTES = ("invoke", "tag", "compel")
LABELS = Labels(
    texts={
        "house": "(noble )?house",
        "meaning": "(what )?(the |my |her |his )?name means|(name )?meaning( of (the )?name)?",
        "aspect": r"aspect( \d+)?",
        **{note: f"{note}(d|ged|led)?" for note in NOTES},
    },
    numbers={"style": "style( points)?", **{own: f"{own}|{own[:3]}" for own in VIRTUES}},
    groups="virtues|stats",
    zero="w|weak(ness)?|none",
)
_DICE = re.compile(r"(?i)(?<=\S) ?(?:[(\[]\+?(\d+)(?: ?d(?:ice|ie|6)?)?[)\]]|\+(\d+))$")


def _fields_on(line: Line) -> set[str]:
    text = LABELS.text_on(line) if line.value.text else ""
    return set(LABELS.numbers_on(line)) or {text} & {"house", "meaning"}


GRAMMAR = Grammar(LABELS.field_named, _fields_on)


def read_passage(passage: Passage, house: HouseRules) -> Arrival:
    values: dict[str, Any] = {}
    aspects: list[Aspect] = []
    given: set[str] = set()
    titles = _titles(passage.body)
    entries = entries_in(passage.body, LABELS, titles)
    for entry in entries:
        first, numbers = entry.lines[0], LABELS.numbers_on(entry.lines[0])
        if first in titles or entry.key == "aspect" or (first.part == TRAITS and first.value.text):
            for title in _phrases(entry):
                dice = _DICE.search(title[-200:])
                aspect = Aspect(len(aspects) + 1, _phrase(title, dice), house.aspect_dice)
                if dice:
                    label = f"The dice of “{aspect.called}”"
                    held = nearest(dice[1] or dice[2], label, MOST_ASPECT_DICE, passage.remarks)
                    aspect = replace(aspect, dice=held)
                    given.add(f"aspect:{aspect.id}")
                aspects.append(aspect)
        elif numbers and not numbers.keys() & values:
            for key, written in numbers.items():
                most = MOST_STYLE if key == "style" else HIGHEST_VIRTUE
                values[key] = nearest(first_number(written), key.title(), most, passage.remarks)
        elif entry.key in NOTES and aspects and not getattr(aspects[-1], entry.key):
            note: dict[str, Any] = {entry.key: entry.text}
            aspects[-1] = replace(aspects[-1], **note)
        elif entry.key in ("house", "meaning") and entry.key not in values:
            value, *rest = entry.text.split("\n")
            values[entry.key] = re.sub(r"^of (the )?", "", one_line(value))
            passage.strays += [Line(RichText.of(own)) for own in rest]
        elif entry.text and not heads_fields(entry):
            passage.strays += [*entry.lines, Line.blank()]
    if entries and entries[-1].key in NOTES:
        passage.remarks.append(run_on(entries))
    if not values and not aspects:
        passage.remarks.append("No line is labelled as a part of the sheet, such as “Cunning: 3”.")
    return passage.arrival(Sheet(**values, aspects=tuple(aspects)), {*values, *given})


def _titles(lines: Sequence[Line]) -> set[Line]:
    """The lines that name an aspect: over its notes, with its dice, or listed under “Aspects”."""
    filled = [line for line in lines if line.text]
    titles, listing, in_notes = set(), False, False
    # The level of the heading over the list, and the bullet of its last title.
    level, bullet = None, ""
    seen: set[str] = set()
    spaced = {line for before, line in pairwise(lines) if not before.text}
    for line, after in pairwise([*filled, Line.blank()]):
        key, next_key = LABELS.text_on(line), LABELS.text_on(after)
        has_dice = line.level is not None and _DICE.search(line.text[-200:])
        if not has_dice and (key or line.part or LABELS.numbers_on(line)):
            listing = line.part == TRAITS or (listing and key in (*NOTES, "aspect"))
            level = line.level if line.part == TRAITS else level
            in_notes = key in NOTES
            seen = seen | {key} if in_notes else set()
            continue
        # A second line of Invoke stands over Tag too, but does not begin a round of notes.
        is_next_item = bool(bullet) and line.bullet == bullet
        goes_on = in_notes and not (line in spaced or next_key in seen or is_next_item)
        listing = listing and (level is None or line.level is None or line.level > level)
        over_notes = (
            next_key in NOTES
            and not goes_on
            and not (seen and next_key not in seen and line.is_sentence)
        )
        is_listed = listing and not goes_on and (line.item or line.is_short or line.stands_out)
        dice_in_words = not line.literal and re.search(r"\(\d+ di(c?e)\)$", line.text)
        if has_dice or (not line.literal and (over_notes or is_listed or dice_in_words)):
            titles.add(line)
            in_notes, seen, bullet = False, set(), line.bullet
    return titles


def _phrases(entry: Entry) -> list[str]:
    first = entry.lines[0]
    if entry.key == "aspect" or first.label == "aspect":
        return [entry.text] if entry.text else []
    if first.part == TRAITS and first.level is None:
        text = first.value.text
        return [own.strip() for own in text.split(";" if ";" in text else ",") if own.strip()]
    return [(first.item or first.rich).text.strip().rstrip(":")]


def _phrase(title: str, dice: re.Match[str] | None) -> str:
    return one_line(unguarded(title.removesuffix(dice[0] if dice else "")))
