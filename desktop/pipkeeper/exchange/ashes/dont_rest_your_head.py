"""Imports Don't Rest Your Head characters from Roll20 and Foundry as Ashes of Gods characters.

Don't Rest Your Head is the game that Ashes of Gods is based on.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from pipkeeper.exchange import roll20
from pipkeeper.exchange.ashes.text_sheet import remark_on_discipline
from pipkeeper.exchange.decoding import Unreadable
from pipkeeper.exchange.formats import ExternalFormat
from pipkeeper.exchange.imported_character import ImportedCharacter, build_imported_character
from pipkeeper.exchange.json_fields import JsonFields, clamped_number, json_as_text
from pipkeeper.rules.ashes.ruleset import MOST_RESPONSES, RULES
from pipkeeper.rules.ashes.state import FULL_DISCIPLINE, MOST_PRIMAL, RESPONSES, HouseRules, Sheet
from pipkeeper.rules.prose import count_with_noun

_FOUNDRY_SYSTEM = "yakov-dryh"
_FIGURES = {"discipline", "primal", *RESPONSES, *(f"{kind}_checked" for kind in RESPONSES)}
# A word that identifies a question, and the field that its answer belongs in.
_QUESTION_WORDS = {
    "surface": "surface",
    "beneath": "beneath",
    "path": "path",
    "cling": "clinging",
    "world ended": "ending",
}
_OLDER_QUESTIONS = {
    "qsurface": "On the surface",
    "qbeneath": "Beneath",
    "qpath": "Path",
    "qawake": "What keeps them awake",
    "qhappening": "What just happened",
}
_ROLL20_SIGNS = (
    r"exhaustion(tal)?|madnesstal|(toggle_)?response(use)?\d|discipline|q(surface|beneath|path)"
)


def _with_responses(sheet: Sheet, slots: Sequence[tuple[str, bool]]) -> tuple[Sheet, str]:
    """Return the sheet with its Fight and Flight boxes counted from `slots`, and a remark.

    A slot is a kind of response and whether it is checked. One that is neither Fight nor Flight
    still counts: it joins whichever has fewer.
    """
    boxes = Counter(kind.lower() for kind, _ in slots)
    checks: Counter[str] = Counter()
    unset = 0
    for written, checked in slots:
        kind = written.lower()
        if kind not in RESPONSES:
            kind = min(RESPONSES, key=boxes.__getitem__)
            boxes[kind] += 1
            unset += 1
        if checked:
            checks[kind] += 1
    counts: dict[str, Any] = {kind: boxes[kind] for kind in RESPONSES} | {
        f"{kind}_checked": checks[kind] for kind in RESPONSES
    }
    remark = (
        f"With no Fight or Flight given, {count_with_noun(unset, 'response')} "
        "had to be assigned; the "
        "sheet's arrows change that."
    )
    return replace(sheet, **counts), remark if unset else ""


def _unknown_responses(slots: Sequence[tuple[str, bool]]) -> list[tuple[str, str]]:
    """Return a label and text for each response that is neither Fight nor Flight."""
    return [("Response", kind) for kind, _ in slots if kind.lower() not in RESPONSES]


def _read_roll20(document: JsonFields, house_rules: HouseRules) -> list[ImportedCharacter]:
    """Return the Don't Rest Your Head character in a Roll20 export."""
    attributes = roll20.attributes(document)
    if attributes.text("sheetmode").lower() == "nightmare":
        raise Unreadable("it is the GM's sheet of nightmares from Roll20, not a character")
    remarks: list[str] = []
    slots = [
        (
            attributes.text(f"response{number}"),
            attributes.flag(f"toggle_responseuse{number}", f"responseuse{number}"),
        )
        for number in (1, 2, 3)
    ]
    sheet = Sheet(
        concept=attributes.text("description"),
        first_knack=attributes.text("exhaustiontal"),
        edge=attributes.text("madnesstal"),
        discipline=_roll20_discipline(attributes, remarks),
        primal=attributes.clamped_number("exhaustion", 0, MOST_PRIMAL, remarks),
    )
    sheet, remark = _with_responses(sheet, slots)

    unplaced = _unknown_responses(slots)
    answers = [
        (row.text("query"), row.text("response"))
        for row in roll20.repeating_rows(attributes, "questions", "query", "response")
    ]
    answers += [(question, attributes.text(key)) for key, question in _OLDER_QUESTIONS.items()]
    for question, answer in answers:
        answer_field = next(
            (field for word, field in _QUESTION_WORDS.items() if word in question.lower()), ""
        )
        if answer_field and getattr(sheet, answer_field) in ("", answer):
            answered: dict[str, Any] = {answer_field: answer}
            sheet = replace(sheet, **answered)
        else:
            unplaced.append((question, answer))
    unplaced += [
        ("Scar", row.text("description"))
        for row in roll20.repeating_rows(attributes, "scars", "description")
    ]
    unplaced += roll20.unread_texts(document, attributes)
    return [
        build_imported_character(
            roll20.name_of(document), sheet, _FIGURES, unplaced, *remarks, remark
        )
    ]


def _roll20_discipline(attributes: JsonFields, remarks: list[str]) -> int:
    """Return the character's Discipline, allowing for Roll20's permanent Madness and crashes."""
    permanent = attributes.clamped_number("madness", 0, FULL_DISCIPLINE, remarks)
    expected = FULL_DISCIPLINE - permanent
    discipline = attributes.clamped_number("discipline", expected, FULL_DISCIPLINE, remarks)
    if not attributes.text("madness"):
        return discipline
    if discipline < expected:
        remarks.append(
            f"Discipline was {discipline}, as Roll20's sheet leaves it after a crash. With "
            f"{permanent} permanent Madness that is not a lasting loss, so it is {expected}."
        )
        return expected
    remarks.append(remark_on_discipline(discipline, permanent))
    return discipline


def _is_foundry(document: JsonFields) -> bool:
    """Return whether the JSON is a Foundry export for Don't Rest Your Head."""
    export_source = document.inner("flags").inner("exportsource")
    system_id = document.inner("_stats").text("systemid") or export_source.text("system")
    system = document.inner("system")
    if system_id:
        return system_id.lower() == _FOUNDRY_SYSTEM
    return any(key in system for key in ("madnesspermanent", "discipline", "responses"))


def _read_foundry(document: JsonFields, house_rules: HouseRules) -> list[ImportedCharacter]:
    """Return the Don't Rest Your Head character in a Foundry export."""
    actor_type = document.text("type").lower() or "character"
    if actor_type != "character":
        raise Unreadable(f"it is a Foundry {actor_type[:30]!r}, not a character")
    system = document.inner("system")
    talents = system.inner("talents")
    responses = system.inner("responses")
    remarks: list[str] = []
    written = system.text("madnesspermanent") or "0"
    permanent = clamped_number(written, "Permanent Madness", FULL_DISCIPLINE, remarks)
    sheet = replace(
        RULES.new_sheet(house_rules),
        concept=system.prose("concept"),
        first_knack=talents.prose("exhaustion"),
        edge=talents.prose("madness"),
        discipline=system.clamped_number(
            "discipline", FULL_DISCIPLINE - permanent, FULL_DISCIPLINE, remarks
        ),
        primal=system.clamped_number("exhaustion", 0, MOST_PRIMAL, remarks),
    )
    slots = [
        (slot.text("type"), slot.flag("checked"))
        for slot in map(JsonFields, responses.items("slots"))
    ]
    slots = slots or [
        (kind, False)
        for kind in RESPONSES
        for _ in range(responses.clamped_number(kind, 0, MOST_RESPONSES, remarks))
    ]
    if slots:
        sheet, remark = _with_responses(sheet, slots)
    else:
        remark = "No responses were given, so they have the campaign's usual number."
    if system.text("madnesspermanent"):
        remarks.append(remark_on_discipline(sheet.discipline, permanent))
    scars = [("Scar", json_as_text(scar)) for scar in system.items("scars")]
    unplaced = [*_unknown_responses(slots), *scars, *talents.unread(), *system.unread()]
    return [
        build_imported_character(document.text("name"), sheet, _FIGURES, unplaced, *remarks, remark)
    ]


ROLL20 = ExternalFormat(
    lambda document: roll20.has_attribute(document, _ROLL20_SIGNS), _read_roll20
)
FOUNDRY = ExternalFormat(_is_foundry, _read_foundry)
