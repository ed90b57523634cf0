"""Reads an Ashes of Gods character from a text document.

The labels may be the game's own, or those of its parent game, Don't Rest Your Head.
"""

import re
from typing import Any

from msgspec.structs import replace

from pipkeeper.exchange.imported_character import ImportedCharacter
from pipkeeper.exchange.json_fields import clamped_number
from pipkeeper.exchange.written.character_text import CharacterText
from pipkeeper.exchange.written.fields import (
    FieldBlock,
    FieldLabels,
    first_number,
    group_into_blocks,
    is_group_heading,
    remark_on_last_field,
)
from pipkeeper.exchange.written.lines import DocumentLine, normalise
from pipkeeper.exchange.written.sections import Grammar
from pipkeeper.labels.ashes.questions import QUESTIONS
from pipkeeper.rules.ashes.ruleset import MOST_RESPONSES, RULES
from pipkeeper.rules.ashes.state import FULL_DISCIPLINE, MOST_PRIMAL, RESPONSES, HouseRules, Sheet

_ASKED = "(wh(at|ere).*)?"
LABELS = FieldLabels(
    texts={
        "concept": "(character )?concept|and i am|i am|who (are you|are they|am i)|occupation",
        "first_knack": "(first )?knack( 1| one)?|exhaustion talent",
        "second_knack": "second knack|knack (2|two)",
        "knacks": "knacks",
        "edge": "(the )?edge|madness talent",
        "ending": "(wh.*)?world end(ed|s)|the end(ing)?",
        "clinging": f"{_ASKED}(still )?cling(s|ing)?( to)?",
        "surface": f"{_ASKED}(on the )?surface",
        "beneath": f"{_ASKED}(lies )?beneath",
        "path": f"{_ASKED}path( leads?)?",
        "status": "status",
        "responses": "(break )?responses",
    },
    numbers={
        "discipline": "disc(ipline)?",
        "primal": "primal|(current )?exhaustion",
        "permanent": "(permanent )?(break|madness)",
        "fight": "fight( responses)?",
        "flight": "flight( responses)?",
        "crashes": "crashes( so far)?",
    },
    groups="dice|stats|(break )?responses",
)
_MOST = {"discipline": FULL_DISCIPLINE, "primal": MOST_PRIMAL, "crashes": 99_900}
_KNACKS = ("first_knack", "second_knack")


def _fields_on(line: DocumentLine) -> set[str]:
    """Return the keys of the line's fields, counting only those that a sheet has once."""
    if numbers := LABELS.numbers_on(line):
        return set(numbers)
    # “Knack” is written twice, so a second one does not mean another character.
    key = LABELS.text_field_on(line) if line.value.text and line.label != "knack" else ""
    return {key} if key else set()


GRAMMAR = Grammar(LABELS.field_named, _fields_on)


def read_character(character_text: CharacterText, house_rules: HouseRules) -> ImportedCharacter:
    """Build an Ashes of Gods character from their text in a document."""
    values: dict[str, Any] = {}
    numbers: dict[str, str] = {}
    blocks = group_into_blocks(character_text.body, LABELS, set(), [*QUESTIONS])
    for index, block in enumerate(blocks):
        first = block.lines[0]
        line_numbers = LABELS.numbers_on(first)
        if line_numbers and not line_numbers.keys() & numbers:
            numbers |= line_numbers
        elif index == 0 and not block.key and not (first.has_colon or first.stands_out):
            values["concept"] = block.text
        elif not _store_text_field(block, values, numbers) and not is_group_heading(block):
            character_text.unplaced += [*block.lines, DocumentLine.blank()]

    character_text.remarks.append(remark_on_last_field(blocks, [*QUESTIONS]))
    sheet = RULES.new_sheet(house_rules)
    remarks = character_text.remarks
    for key, most in _MOST.items():
        if key in numbers:
            values[key] = clamped_number(first_number(numbers[key]), key.title(), most, remarks)
    if "permanent" in numbers:
        written = first_number(numbers["permanent"])
        permanent = clamped_number(written, "Permanent Break", FULL_DISCIPLINE, remarks)
        discipline = values.setdefault("discipline", FULL_DISCIPLINE - permanent)
        remarks.append(remark_on_discipline(discipline, permanent))
    values |= _read_responses(numbers, sheet, remarks)
    if not values:
        remarks.append("No line is labelled as a part of the sheet, such as “Edge: sees ghosts”.")
    return character_text.to_imported_character(replace(sheet, **values), values)


def remark_on_discipline(discipline: int, permanent: int) -> str:
    """Return a remark if Discipline and permanent Break do not add up, or an empty string."""
    if discipline + permanent == FULL_DISCIPLINE:
        return ""
    return (
        f"The file has {permanent} permanent Madness or Break. Here that is always "
        f"{FULL_DISCIPLINE} minus Discipline, so it is {FULL_DISCIPLINE - discipline}."
    )


def _store_text_field(block: FieldBlock, values: dict[str, Any], numbers: dict[str, str]) -> bool:
    """Store a text field in `values` or `numbers`. Return whether the sheet has a place for it."""
    key = block.key
    text = block.text
    if key and not text:
        return True
    if key == "status":
        if days := re.search(r"crashed\D{0,5}(\d{1,5})", text, re.IGNORECASE):
            values["recovery_days"] = int(days[1])
        # The rest of what our own export says here follows from the numbers.
        return bool(days or re.match("Broken|One step from", text))
    if key == "responses":
        kinds = [word for word in normalise(text).split() if word != "and"]
        understood = set(kinds) <= {*RESPONSES} and not numbers.keys() & {*RESPONSES}
        if understood:
            numbers |= {kind: str(kinds.count(kind)) for kind in RESPONSES}
        return understood
    if key == "knacks":
        if "\n" in text:
            separator = "\n+"
        elif ";" in text:
            separator = ";"
        else:
            separator = ",| and "
        pieces = re.split(separator, text, maxsplit=1)
        texts = [piece.strip().lstrip("•-* ") for piece in pieces]
    else:
        texts = [text]
    places = _KNACKS if key in ("knacks", "first_knack") else [key]
    free = [place for place in places if place and place not in values]
    if len(free) >= len(texts):
        values.update(zip(free, texts, strict=False))
    return len(free) >= len(texts)


def _read_responses(numbers: dict[str, str], usual: Sheet, remarks: list[str]) -> dict[str, int]:
    """Return the sheet's Fight and Flight fields, from the numbers as they were written.

    “2” is a number of boxes, and “1 of 2” also says how many are checked.
    """
    values: dict[str, int] = {}
    for kind in RESPONSES:
        if kind in numbers:
            *checked, boxes = re.split("of|/", numbers[kind])
            values[kind] = clamped_number(boxes, kind.title(), MOST_RESPONSES, remarks)
            if checked:
                label = f"Checked {kind.title()}"
                values[f"{kind}_checked"] = clamped_number(checked[0], label, values[kind], remarks)
    for kind, other in (RESPONSES, RESPONSES[::-1]):
        if kind in values and other not in values:
            values[other] = max(usual.fight + usual.flight - values[kind], 0)
            remarks.append(
                f"No {other.title()} responses were given, so there are {values[other]}."
            )
    return values
