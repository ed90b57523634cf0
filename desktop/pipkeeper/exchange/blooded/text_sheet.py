"""Reads a Houses of the Blooded character from a text document: labelled lines and aspects."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from pipkeeper.exchange.imported_character import ImportedCharacter
from pipkeeper.exchange.json_fields import clamped_number
from pipkeeper.exchange.rich_text import RichText, unguarded
from pipkeeper.exchange.written.character_text import CharacterText
from pipkeeper.exchange.written.fields import (
    FieldBlock,
    FieldLabels,
    first_number,
    group_into_blocks,
    is_group_heading,
    remark_on_last_field,
)
from pipkeeper.exchange.written.lines import DocumentLine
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
LABELS = FieldLabels(
    texts={
        "house": "(noble )?house",
        "meaning": "(what )?(the |my |her |his )?name means|(name )?meaning( of (the )?name)?",
        "aspect": r"aspect( \d+)?",
        **{note: f"{note}(d|ged|led)?" for note in NOTES},
    },
    numbers={
        "style": "style( points)?",
        **{virtue: f"{virtue}|{virtue[:3]}" for virtue in VIRTUES},
    },
    groups="virtues|stats",
    zero="w|weak(ness)?|none",
)
_DICE = re.compile(r"(?i)(?<=\S) ?(?:[(\[]\+?(\d+)(?: ?d(?:ice|ie|6)?)?[)\]]|\+(\d+))$")


def _fields_on(line: DocumentLine) -> set[str]:
    """Return the keys of the line's fields, counting only those that a sheet has once."""
    if numbers := LABELS.numbers_on(line):
        return set(numbers)
    key = LABELS.text_field_on(line) if line.value.text else ""
    return {key} if key in ("house", "meaning") else set()


GRAMMAR = Grammar(LABELS.field_named, _fields_on)


def read_character(character_text: CharacterText, house_rules: HouseRules) -> ImportedCharacter:
    """Build a Houses of the Blooded character from their text in a document."""
    values: dict[str, Any] = {}
    aspects: list[Aspect] = []
    given: set[str] = set()
    titles = _aspect_titles(character_text.body)
    blocks = group_into_blocks(character_text.body, LABELS, titles)
    for block in blocks:
        first = block.lines[0]
        numbers = LABELS.numbers_on(first)
        if first in titles or block.key == "aspect" or (first.part == TRAITS and first.value.text):
            for title in _aspect_phrases(block):
                dice = _DICE.search(title[-200:])
                aspect = Aspect(
                    len(aspects) + 1, _phrase_without_dice(title, dice), house_rules.aspect_dice
                )
                if dice:
                    label = f"The dice of “{aspect.display_phrase}”"
                    dice_count = clamped_number(
                        dice[1] or dice[2], label, MOST_ASPECT_DICE, character_text.remarks
                    )
                    aspect = replace(aspect, dice=dice_count)
                    given.add(f"aspect:{aspect.id}")
                aspects.append(aspect)
        elif numbers and not numbers.keys() & values:
            for key, written in numbers.items():
                most = MOST_STYLE if key == "style" else HIGHEST_VIRTUE
                values[key] = clamped_number(
                    first_number(written), key.title(), most, character_text.remarks
                )
        elif block.key in NOTES and aspects and not getattr(aspects[-1], block.key):
            note: dict[str, Any] = {block.key: block.text}
            aspects[-1] = replace(aspects[-1], **note)
        elif block.key in ("house", "meaning") and block.key not in values:
            value, *rest = block.text.split("\n")
            values[block.key] = re.sub(r"^of (the )?", "", one_line(value))
            character_text.unplaced += [
                DocumentLine(RichText.of(extra_line)) for extra_line in rest
            ]
        elif block.text and not is_group_heading(block):
            character_text.unplaced += [*block.lines, DocumentLine.blank()]
    if blocks and blocks[-1].key in NOTES:
        character_text.remarks.append(remark_on_last_field(blocks))
    if not values and not aspects:
        character_text.remarks.append(
            "No line is labelled as a part of the sheet, such as “Cunning: 3”."
        )
    return character_text.to_imported_character(
        Sheet(**values, aspects=tuple(aspects)), {*values, *given}
    )


def _aspect_titles(lines: Sequence[DocumentLine]) -> set[DocumentLine]:
    """Return the lines that name an aspect: over its notes, with its dice, or under “Aspects”."""
    filled = [line for line in lines if line.text]
    titles = set()
    in_aspect_list = False
    in_notes = False
    # The level of the heading over the list, and the bullet of its last title.
    level = None
    bullet = ""
    notes_seen: set[str] = set()
    after_blank = {line for before, line in pairwise(lines) if not before.text}
    for line, after in pairwise([*filled, DocumentLine.blank()]):
        key = LABELS.text_field_on(line)
        next_key = LABELS.text_field_on(after)
        has_dice = line.level is not None and _DICE.search(line.text[-200:])
        if not has_dice and (key or line.part or LABELS.numbers_on(line)):
            in_aspect_list = line.part == TRAITS or (in_aspect_list and key in (*NOTES, "aspect"))
            level = line.level if line.part == TRAITS else level
            in_notes = key in NOTES
            notes_seen = notes_seen | {key} if in_notes else set()
            continue
        # A second line of Invoke stands over Tag too, but it is not the title of a new aspect.
        is_next_item = bool(bullet) and line.bullet == bullet
        continues_note = in_notes and not (
            line in after_blank or next_key in notes_seen or is_next_item
        )
        in_aspect_list = in_aspect_list and (
            level is None or line.level is None or line.level > level
        )
        over_notes = (
            next_key in NOTES
            and not continues_note
            and not (notes_seen and next_key not in notes_seen and line.is_sentence)
        )
        is_listed = (
            in_aspect_list
            and not continues_note
            and (line.item or line.is_short or line.stands_out)
        )
        dice_in_words = not line.literal and re.search(r"\(\d+ di(c?e)\)$", line.text)
        if has_dice or (not line.literal and (over_notes or is_listed or dice_in_words)):
            titles.add(line)
            in_notes = False
            notes_seen = set()
            bullet = line.bullet
    return titles


def _aspect_phrases(block: FieldBlock) -> list[str]:
    """Return the phrase of each aspect that a block of lines names, with any dice after it."""
    first = block.lines[0]
    if block.key == "aspect" or first.label == "aspect":
        return [block.text] if block.text else []
    if first.part == TRAITS and first.level is None:
        text = first.value.text
        return [
            phrase.strip() for phrase in text.split(";" if ";" in text else ",") if phrase.strip()
        ]
    return [(first.item or first.rich).text.strip().rstrip(":")]


def _phrase_without_dice(title: str, dice: re.Match[str] | None) -> str:
    """Return an aspect's title without the number of dice at its end."""
    return one_line(unguarded(title.removesuffix(dice[0] if dice else "")))
