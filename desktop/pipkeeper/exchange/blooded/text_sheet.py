"""Reads a Houses of the Blooded character from a text document: labelled lines and aspects."""

import re
from collections.abc import Sequence
from itertools import pairwise, repeat
from typing import Any

from pipkeeper.exchange.blooded.sheet_labels import sheet_labels
from pipkeeper.exchange.imported_character import ImportedCharacter
from pipkeeper.exchange.json_fields import clamped_number
from pipkeeper.exchange.rich_text import RichText, unguarded
from pipkeeper.exchange.written.fields import (
    GROUP,
    FieldLabels,
    digits_in,
    filler_words,
    group_into_blocks,
    place_block,
)
from pipkeeper.exchange.written.lines import DocumentLine
from pipkeeper.exchange.written.placements import LABEL, CharacterText, Placement
from pipkeeper.exchange.written.sections import Grammar
from pipkeeper.exchange.written.vocabulary import TRAITS, Vocabulary, Wordings, exported, fold
from pipkeeper.i18n import _
from pipkeeper.i18n.languages import in_every_language
from pipkeeper.rules.blooded.ruleset import RULES
from pipkeeper.rules.blooded.state import (
    HIGHEST_VIRTUE,
    HOUSES,
    MOST_ASPECT_DICE,
    MOST_STYLE,
    VIRTUES,
    Aspect,
    HouseRules,
    Sheet,
)
from pipkeeper.rules.prose import one_line

NOTES = ("invoke", "tag", "compel")
_DICE = re.compile(r"(?<=\S)\s?(?:[(\[]\+?(\d+)(?:\s?(d6?|[^\W\d]+))?[)\]]|\+(\d+))$")
_HOUSE = re.compile(r"(?i)(?:^|[,(–—-] ?)(?:house|blooded) (?:of (?:the )?)?(\w+)\)?\.?$")
_MEANING = re.compile(r" ?[(,–—-]? ?[\"“„«]([^\"“”«»]+)[\"”“»]\)?$")


def _synonyms() -> Wordings:
    return {
        "house": in_every_language("synonyms", "house, noble house"),
        "family": in_every_language("synonyms", "family name, surname"),
        "meaning": in_every_language("synonyms", "meaning, name means, meaning of the name"),
        "aspect": in_every_language("synonyms", "aspect"),
        "invoke": in_every_language("synonyms", "invoke, invoked"),
        "tag": in_every_language("synonyms", "tag, tagged"),
        "compel": in_every_language("synonyms", "compel, compelled"),
        "style": in_every_language("synonyms", "style, style points"),
    }


def _rarer_labels() -> Wordings:
    return {
        "meaning": ["name meaning, meaning of name, my name means, her name means, his name means"],
        GROUP: ["stats, details"],
        **{note: [note[0]] for note in NOTES},
        **{virtue: [virtue[:3]] for virtue in VIRTUES},
    }


LABELS = FieldLabels(
    Vocabulary(exported(sheet_labels), _synonyms, _rarer_labels), ("style", *VIRTUES)
)


def _fields_on(line: DocumentLine) -> set[str]:
    """Return the keys of the line's fields, counting only those that a sheet has once."""
    key = LABELS.text_field_on(line) if line.value.text else ""
    if (house := _HOUSE.match(line.text)) and house[1].title() in HOUSES:
        key = "house"
    return set(LABELS.numbers_on(line)) or {key} & {"house", "meaning"}


def _place_lines(text: CharacterText) -> None:
    """Guess where each line goes. An aspect's description is left to the notes."""
    descriptions = _descriptions([line for line in text.body if line.text])
    lines = [line for line in text.body if line not in descriptions]
    titles = _aspect_titles(lines)
    blocks = group_into_blocks(lines, LABELS, titles)
    keys = ["" if block[0] in titles else LABELS.text_field_on(block[0]) for block in blocks]
    for key, block in zip(keys, blocks, strict=True):
        first = block[0]
        if first in titles:
            text.place("aspect", first, first.item_start)
        elif key in NOTES:
            place_block(text, key, block)
        elif key:
            # These have one line, and the rest of their paragraph is left to the notes.
            place_block(text, key, block[: 1 if first.value.text else 2])
        elif first.part == TRAITS and first.value.text:
            text.place_each(repeat("aspect"), first, ";" if ";" in first.value.text else ",")
        elif not LABELS.place_numbers(text, first) and "house" not in keys:
            for line in block:
                if house := _HOUSE.match(line.rich.text):
                    start, end = house.span(1)
                    text.place("house", line, line.start + start, line.start + end)
    _place_parts_of_names(text, keys)


def _place_parts_of_names(text: CharacterText, keys: list[str]) -> None:
    """Place a house or a quoted meaning that follows a name, and add a family name to the name."""
    document = text.document.text
    known = set(keys)
    name_words: set[str] = set()
    names = [one for one in text.placed_in("name", "family") if one.end - one.start < 200]
    for one in sorted(names, key=lambda one: (one.field != "name", one.start)):
        end = one.end
        text.placements.append(one._replace(field="name"))
        for key, pattern in (("house", _HOUSE), ("meaning", _MEANING)):
            if (match := pattern.search(document, one.start + 1, end)) and key not in known:
                text.placements += [Placement(LABEL, *match.span()), Placement(key, *match.span(1))]
                known.add(key)
                end = match.start()
        words = set(fold(document[one.start : end]).split())
        if words and words <= name_words:
            text.placements.append(Placement(LABEL, one.start, end))
        name_words |= words


def _descriptions(lines: Sequence[DocumentLine]) -> set[DocumentLine]:
    """Return the sentences that stand between an aspect's title and the first of its notes."""
    descriptions: set[DocumentLine] = set()
    run: list[DocumentLine] | None = None
    for line in lines:
        key = LABELS.text_field_on(line)
        is_field = key or LABELS.numbers_on(line) or line.literal or line.part == TRAITS
        is_title = (
            line.stands_out or (line.is_short and not line.is_sentence) or _dice_after(line.text)
        )
        if key in NOTES and run:
            descriptions.update(run)
        if key == "aspect" or (is_title and not (is_field or line.part or line.text[0].islower())):
            run = []
        elif is_field or line.item:
            run = None
        elif run is not None:
            run = [*run, line] if len(run) < 4 else None
    return descriptions


def _aspect_titles(lines: Sequence[DocumentLine]) -> set[DocumentLine]:
    """Return the lines that name an aspect: over its notes, with its dice, or under “Aspects”."""
    filled = [line for line in lines if line.text]
    titles = set()
    in_list = False
    # The level of the heading over the list, and the bullet of its last title.
    level = None
    bullet = ""
    notes_seen: set[str] = set()
    after_blank = {line for before, line in pairwise(lines) if not before.text}
    for line, after in pairwise([*filled, DocumentLine(RichText())]):
        key, next_key = LABELS.text_field_on(line), LABELS.text_field_on(after)
        dice = _dice_after(line.text)
        has_dice = dice and line.level is not None
        if not has_dice and (key or line.part or LABELS.numbers_on(line)):
            in_list = line.part == TRAITS or (in_list and key in (*NOTES, "aspect"))
            level = line.level if line.part == TRAITS else level
            notes_seen = notes_seen | {key} if key in NOTES else set()
            continue
        # A second line of Invoke stands over Tag too, but it is not the title of a new aspect.
        is_set_off = line in after_blank or (bool(bullet) and line.bullet == bullet)
        begins_anew = next_key in notes_seen or not notes_seen
        in_list = in_list and (level is None or line.level is None or line.level > level)
        over_notes = next_key in NOTES and (begins_anew or (is_set_off and not line.is_sentence))
        is_listed = in_list and (begins_anew or is_set_off) and (line.item or line.is_short)
        is_title = over_notes or is_listed or (in_list and line.stands_out) or (dice and dice[2])
        if has_dice or (is_title and not line.literal):
            titles.add(line)
            notes_seen = set()
            bullet = line.bullet
    return titles


def _dice_after(title: str) -> re.Match[str] | None:
    """Return the match for “(3 dice)” or the like at the end of an aspect's title, or None."""
    dice = _DICE.search(title, max(len(title) - 40, 0))
    return dice if dice and fold(dice[2] or "d") in {"d", "d6", *filler_words()} else None


GRAMMAR = Grammar(RULES.english_title, LABELS.field_named, _fields_on, _place_lines)


def read_character(text: CharacterText, house_rules: HouseRules) -> ImportedCharacter:
    """Build a Houses of the Blooded character from the placements of their text."""
    values: dict[str, Any] = {}
    for key in ("house", "meaning", *LABELS.numbers):
        if (words := text.take_one(key)) and key in LABELS.numbers:
            most = MOST_STYLE if key == "style" else HIGHEST_VIRTUE
            label = sheet_labels()[key]
            values[key] = clamped_number(digits_in(words)[0], label, most, text.remarks)
        elif words:
            values[key] = re.sub(r"^of (the )?", "", words)
    # Each aspect owns what is placed between it and the next.
    groups: list[list[Placement]] = [[]]
    for one in text.placements:
        if one.field == "aspect":
            groups.append([])
        groups[-1].append(one)
    text.reject(one for one in groups[0] if one.field in (*NOTES, "dice"))
    text.reject(text.placed_in("family"))
    aspects = []
    given = set(values)
    for number, group in enumerate(groups[1:], 1):
        title = text.rich_text(group[:1]).text
        title = title.rstrip(":") if title == unguarded(title) else title
        written = _dice_after(title)
        phrase = one_line(unguarded(title[: written.start()] if written else title))
        count = house_rules.aspect_dice
        if dice := text.take_one("dice", group) or (written and (written[1] or written[3])):
            label = _("The dice of “{aspect}”").format(aspect=phrase)
            count = clamped_number(digits_in(dice)[0], label, MOST_ASPECT_DICE, text.remarks)
            given.add(f"aspect:{number}")
        aspects.append(Aspect(number, phrase, count, *(text.take(note, group) for note in NOTES)))
    if not values and not aspects:
        text.remarks.append(_("No line is labelled as a part of the sheet, such as “Cunning: 3”."))
    return text.to_imported_character(Sheet(**values, aspects=tuple(aspects)), given)
