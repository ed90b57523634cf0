"""A written sheet for Ashes of Gods, under its own prompts or the parent game's."""

import re
from typing import Any

from msgspec.structs import replace

from pipkeeper.exchange.arrival import Arrival
from pipkeeper.exchange.json_fields import nearest
from pipkeeper.exchange.written.fields import (
    Entry,
    Labels,
    entries_in,
    first_number,
    heads_fields,
    run_on,
)
from pipkeeper.exchange.written.lines import Line, normal
from pipkeeper.exchange.written.passage import Passage
from pipkeeper.exchange.written.sections import Grammar
from pipkeeper.rules.ashes.ruleset import MOST_RESPONSES, RULES
from pipkeeper.rules.ashes.state import (
    FULL_DISCIPLINE,
    MOST_PRIMAL,
    QUESTIONS,
    RESPONSES,
    HouseRules,
    Sheet,
)

_ASKED = "(wh(at|ere).*)?"
LABELS = Labels(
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


def _fields_on(line: Line) -> set[str]:
    # “Knack” is written twice, so a second one does not mean another character.
    text = LABELS.text_on(line) if line.value.text and line.label != "knack" else ""
    return set(LABELS.numbers_on(line)) or {text} - {""}


GRAMMAR = Grammar(LABELS.field_named, _fields_on)


def read_passage(passage: Passage, house: HouseRules) -> Arrival:
    values: dict[str, Any] = {}
    numbers: dict[str, str] = {}
    entries = entries_in(passage.body, LABELS, set(), [*QUESTIONS])
    for place, entry in enumerate(entries):
        first = entry.lines[0]
        if (found := LABELS.numbers_on(first)) and not found.keys() & numbers:
            numbers |= found
        elif place == 0 and not entry.key and not (first.has_colon or first.stands_out):
            values["concept"] = entry.text
        elif not _take(entry, values, numbers) and not heads_fields(entry):
            passage.strays += [*entry.lines, Line.blank()]

    passage.remarks.append(run_on(entries, [*QUESTIONS]))
    sheet = RULES.new_sheet(house)
    remarks = passage.remarks
    for key, most in _MOST.items():
        if key in numbers:
            values[key] = nearest(first_number(numbers[key]), key.title(), most, remarks)
    if "permanent" in numbers:
        written = first_number(numbers["permanent"])
        permanent = nearest(written, "Permanent Break", FULL_DISCIPLINE, remarks)
        discipline = values.setdefault("discipline", FULL_DISCIPLINE - permanent)
        remarks.append(mismatch(discipline, permanent))
    values |= _responses(numbers, sheet, remarks)
    if not values:
        remarks.append("No line is labelled as a part of the sheet, such as “Edge: sees ghosts”.")
    return passage.arrival(replace(sheet, **values), values)


def mismatch(discipline: int, permanent: int) -> str:
    if discipline + permanent == FULL_DISCIPLINE:
        return ""
    return (
        f"The file has {permanent} permanent Madness or Break. Here that is always "
        f"{FULL_DISCIPLINE} minus Discipline, so it is {FULL_DISCIPLINE - discipline}."
    )


def _take(entry: Entry, values: dict[str, Any], numbers: dict[str, str]) -> bool:
    """Whether the sheet has a place for it."""
    key, text = entry.key, entry.text
    if key and not text:
        return True
    if key == "status":
        if days := re.search(r"crashed\D{0,5}(\d{1,5})", text, re.IGNORECASE):
            values["recovery_days"] = int(days[1])
        # The rest of what our own export says here follows from the numbers.
        return bool(days or re.match("Broken|One step from", text))
    if key == "responses":
        kinds = [word for word in normal(text).split() if word != "and"]
        if understood := set(kinds) <= {*RESPONSES} and not numbers.keys() & {*RESPONSES}:
            numbers |= {kind: str(kinds.count(kind)) for kind in RESPONSES}
        return understood
    if key == "knacks":
        pieces = re.split(
            "\n+" if "\n" in text else ";" if ";" in text else ",| and ", text, maxsplit=1
        )
        texts = [piece.strip().lstrip("•-* ") for piece in pieces]
    else:
        texts = [text]
    places = _KNACKS if key in ("knacks", "first_knack") else [key]
    free = [place for place in places if place and place not in values]
    if len(free) >= len(texts):
        values.update(zip(free, texts, strict=False))
    return len(free) >= len(texts)


def _responses(numbers: dict[str, str], usual: Sheet, remarks: list[str]) -> dict[str, int]:
    """“2” is a number of boxes, and “1 of 2” also says how many are checked."""
    values: dict[str, int] = {}
    for kind in RESPONSES:
        if kind in numbers:
            *checked, boxes = re.split("of|/", numbers[kind])
            values[kind] = nearest(boxes, kind.title(), MOST_RESPONSES, remarks)
            if checked:
                label = f"Checked {kind.title()}"
                values[f"{kind}_checked"] = nearest(checked[0], label, values[kind], remarks)
    for kind, other in (RESPONSES, RESPONSES[::-1]):
        if kind in values and other not in values:
            values[other] = max(usual.fight + usual.flight - values[kind], 0)
            remarks.append(
                f"No {other.title()} responses were given, so there are {values[other]}."
            )
    return values
