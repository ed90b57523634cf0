"""Reads an Ashes of Gods character from a text document.

The labels may be the game's own, or those of its parent game, Don't Rest Your Head.
"""

import re
from typing import Any

from msgspec.structs import replace

from pipkeeper.exchange.ashes.sheet_labels import sheet_labels
from pipkeeper.exchange.imported_character import ImportedCharacter
from pipkeeper.exchange.json_fields import clamped_number
from pipkeeper.exchange.written.fields import (
    GROUP,
    FieldLabels,
    digits_in,
    filler_words,
    group_into_blocks,
    place_block,
)
from pipkeeper.exchange.written.lines import DocumentLine
from pipkeeper.exchange.written.placements import LABEL, UNPLACED, CharacterText
from pipkeeper.exchange.written.sections import Grammar
from pipkeeper.exchange.written.vocabulary import Vocabulary, Wordings, exported, fold
from pipkeeper.i18n import _
from pipkeeper.i18n.languages import in_every_language
from pipkeeper.labels.ashes.questions import QUESTIONS
from pipkeeper.labels.ashes.warnings import sheet_warnings
from pipkeeper.rules.ashes.ruleset import MOST_RESPONSES, RULES
from pipkeeper.rules.ashes.state import FULL_DISCIPLINE, MOST_PRIMAL, RESPONSES, HouseRules, Sheet

_KNACKS = ("first_knack", "second_knack")
TEXTS = ("concept", *_KNACKS, "edge", *QUESTIONS)
_MOST = {
    "discipline": FULL_DISCIPLINE,
    "primal": MOST_PRIMAL,
    "permanent": FULL_DISCIPLINE,
    "crashes": 99_900,
    "recovery_days": 99_900,
}


def _synonyms() -> Wordings:
    return {
        "concept": in_every_language("synonyms", "and I am, I am, who are you, occupation"),
        # Translators: for this and the other terms, add those of Don't Rest Your Head.
        "knack": in_every_language("synonyms", "knack, exhaustion talent"),
        "knacks": in_every_language("synonyms", "knacks"),
        "edge": in_every_language("synonyms", "the edge, madness talent"),
        # Translators: this and the next four are the last words of a question on the sheet.
        "ending": in_every_language("synonyms", "world ended, world ends, the end, the ending"),
        "clinging": in_every_language("synonyms", "cling to, clings to, cling, clings, clinging"),
        "surface": in_every_language("synonyms", "surface, on the surface"),
        "beneath": in_every_language("synonyms", "beneath, lies beneath"),
        "path": in_every_language("synonyms", "path, path lead, path leads"),
        "primal": in_every_language("synonyms", "exhaustion, current exhaustion"),
        "permanent": in_every_language("synonyms", "break, madness, permanent madness"),
        GROUP: in_every_language("synonyms", "stats, details, questions, questionnaire, talents"),
    }


def _rarer_labels() -> Wordings:
    return {
        "concept": ["character concept, who are they, who am I"],
        "first_knack": ["knack 1, knack one"],
        "second_knack": ["knack 2, knack two"],
        "clinging": ["still cling to, still clings to, clinging to, still clinging to"],
        "responses": ["break responses"],
        "discipline": ["disc"],
        "fight": ["fight responses"],
        "flight": ["flight responses"],
        "crashes": ["crashes so far"],
    }


class _AshesLabels(FieldLabels):
    """Recognises the labels of this game, where “Responses:” may lead numbers or words."""

    def key_on(self, line: DocumentLine) -> str:
        key = super().key_on(line)
        return GROUP if key == "responses" and not _listed_responses(line.value.text) else key


LABELS = _AshesLabels(
    Vocabulary(exported(sheet_labels), _synonyms, _rarer_labels), (*_MOST, *RESPONSES)
)


def _listed_responses(words: str) -> list[str]:
    """Return the kinds in a list such as “Fight, Flight, Flight”, or nothing for other words."""
    kinds = [LABELS.field_named(word) for word in fold(words).split() if word not in filler_words()]
    return kinds if set(kinds) <= {*RESPONSES} and not re.search(r"\d", words) else []


def _fields_on(line: DocumentLine) -> set[str]:
    """Return the keys of the line's fields, counting only those that a sheet has once."""
    key = LABELS.text_field_on(line) if line.value.text else ""
    return set(LABELS.numbers_on(line)) or {key} - {"", "knack"}


def _place_lines(text: CharacterText) -> None:
    """Guess where each line goes. An unlabelled opening is the concept, if no label gives one."""
    blocks = group_into_blocks(text.body, LABELS, long_keys=QUESTIONS)
    keys = [LABELS.text_field_on(block[0]) for block in blocks]
    free_knacks = (knack for knack in _KNACKS if knack not in keys)
    for key, block in zip(keys, blocks, strict=True):
        first, *rest = block
        if LABELS.place_numbers(text, first):
            continue
        if key == "knacks" and rest:
            knack = next(free_knacks, UNPLACED) if first.value.text else LABEL
            text.place(knack, first, first.value_start)
            for line, knack in zip(rest, free_knacks, strict=False):
                text.place(knack, line, line.item_start)
        elif key == "knacks":
            if knacks := list(free_knacks):
                text.place_each(knacks, first, _separator_in(first.value.text))
        elif key == "knack" and not (first.value.text or rest):
            text.place(LABEL, first)
        elif key := next(free_knacks, "") if key == "knack" else key:
            place_block(text, key, block)
        elif block is blocks[0] and "concept" not in keys:
            for line in [] if LABELS.is_labelled(first) or first.stands_out else block:
                text.place("concept", line)


def _separator_in(knacks: str) -> str:
    """Return a pattern for what parts two Knacks: a semicolon, or else a comma or any "and"."""
    lists = in_every_language("list", "{others} and {last}")
    ands = [re.escape(pattern.format(others="", last="")) for pattern in lists]
    return ";" if ";" in knacks else "|".join([",", *ands])


GRAMMAR = Grammar(RULES.english_title, LABELS.field_named, _fields_on, _place_lines)


def read_character(text: CharacterText, house_rules: HouseRules) -> ImportedCharacter:
    """Build an Ashes of Gods character from the placements of their text."""
    values: dict[str, Any] = {key: words for key in TEXTS if (words := text.take(key))}
    usual = RULES.new_sheet(house_rules)
    for key, most in _MOST.items():
        if number := text.take_one(key):
            label = sheet_labels()[key]
            values[key] = clamped_number(digits_in(number)[0], label, most, text.remarks)
    if (permanent := values.pop("permanent", None)) is not None:
        discipline = values.setdefault("discipline", FULL_DISCIPLINE - permanent)
        text.remarks.append(remark_on_discipline(discipline, permanent))
    values |= _read_responses(text, usual)
    status = text.take("status")
    if days := re.search(r"(?i)crashed\D{0,5}(\d{1,5})", status):
        values.setdefault("recovery_days", int(days[1]))
    sheet = replace(usual, **values)
    # What our own export says there follows from the numbers.
    if not (
        days or re.match("Broken|One step from", status) or (text.game and sheet_warnings(sheet))
    ):
        text.reject(text.placed_in("status"))
    if not values:
        text.remarks.append(
            _("No line is labelled as a part of the sheet, such as “Edge: sees ghosts”.")
        )
    return text.to_imported_character(sheet, values)


def remark_on_discipline(discipline: int, permanent: int) -> str:
    """Return a remark if Discipline and permanent Break do not add up, or an empty string."""
    if discipline + permanent == FULL_DISCIPLINE:
        return ""
    return _(
        "The file has {written} permanent Madness or Break. Here that is always "
        "{full} minus Discipline, so it is {kept}."
    ).format(written=permanent, full=FULL_DISCIPLINE, kept=FULL_DISCIPLINE - discipline)


def _read_responses(text: CharacterText, usual: Sheet) -> dict[str, int]:
    """Return the Fight and Flight fields. “2” is the boxes, and “1 of 2” has one checked."""
    values: dict[str, int] = {}
    if text.placed_in(*RESPONSES):
        text.reject(text.placed_in("responses"))
    elif kinds := _listed_responses(text.take("responses")):
        values = {kind: min(kinds.count(kind), MOST_RESPONSES) for kind in RESPONSES}
    for kind in RESPONSES:
        if number := text.take_one(kind):
            *checked, boxes = digits_in(number)
            label = sheet_labels()[kind]
            values[kind] = clamped_number(boxes, label, MOST_RESPONSES, text.remarks)
            if checked:
                label = _("Checked Fight") if kind == "fight" else _("Checked Flight")
                count = clamped_number(checked[0], label, values[kind], text.remarks)
                values[f"{kind}_checked"] = count
    for kind, other in (RESPONSES, RESPONSES[::-1]):
        if kind in values and other not in values:
            values[other] = max(usual.fight + usual.flight - values[kind], 0)
            remark = (
                _("No Fight responses were given, so there are {count}.")
                if other == "fight"
                else _("No Flight responses were given, so there are {count}.")
            )
            text.remarks.append(remark.format(count=values[other]))
    return values
