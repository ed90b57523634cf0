"""Characters from the parent game, Don't Rest Your Head, as Roll20 and Foundry export them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from pipkeeper.exchange import roll20
from pipkeeper.exchange.arrival import Arrival, from_tool
from pipkeeper.exchange.ashes.written import mismatch
from pipkeeper.exchange.decoding import Unreadable
from pipkeeper.exchange.formats import Tool
from pipkeeper.exchange.json_fields import Fields, nearest, words_of
from pipkeeper.rules.ashes.ruleset import MOST_RESPONSES, RULES
from pipkeeper.rules.ashes.state import FULL_DISCIPLINE, MOST_PRIMAL, RESPONSES, HouseRules, Sheet
from pipkeeper.rules.prose import counted

_FOUNDRY_SYSTEM = "yakov-dryh"
_FIGURES = {"discipline", "primal", *RESPONSES, *(f"{kind}_checked" for kind in RESPONSES)}
# A word that gives a question away, and the field that its answer belongs in.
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
    """A slot that is neither Fight nor Flight still counts: it joins whichever has fewer."""
    boxes = Counter(kind.lower() for kind, _ in slots)
    checks: Counter[str] = Counter()
    unset = 0
    for written, checked in slots:
        kind = written.lower()
        if kind not in RESPONSES:
            kind = min(RESPONSES, key=boxes.__getitem__)
            boxes[kind] += 1
            unset += 1
        checks[kind] += checked
    counts: dict[str, Any] = {kind: boxes[kind] for kind in RESPONSES} | {
        f"{k}_checked": checks[k] for k in RESPONSES
    }
    remark = (
        f"With no Fight or Flight given, {counted(unset, 'response')} had to be assigned; the "
        "sheet's arrows change that."
    )
    return replace(sheet, **counts), remark if unset else ""


def _other_kinds(slots: Sequence[tuple[str, bool]]) -> list[tuple[str, str]]:
    return [("Response", kind) for kind, _ in slots if kind.lower() not in RESPONSES]


def _read_roll20(document: Fields, house: HouseRules) -> list[Arrival]:
    given = roll20.attributes(document)
    if given.text("sheetmode").lower() == "nightmare":
        raise Unreadable("it is the GM's sheet of nightmares from Roll20, not a character")
    remarks: list[str] = []
    slots = [
        (given.text(f"response{n}"), given.flag(f"toggle_responseuse{n}", f"responseuse{n}"))
        for n in (1, 2, 3)
    ]
    sheet = Sheet(
        concept=given.text("description"),
        first_knack=given.text("exhaustiontal"),
        edge=given.text("madnesstal"),
        discipline=_roll20_discipline(given, remarks),
        primal=given.nearest("exhaustion", 0, MOST_PRIMAL, remarks),
    )
    sheet, remark = _with_responses(sheet, slots)

    unplaced = _other_kinds(slots)
    answers = [
        (row.text("query"), row.text("response"))
        for row in roll20.repeating(given, "questions", "query", "response")
    ]
    for question, answer in answers + [(q, given.text(key)) for key, q in _OLDER_QUESTIONS.items()]:
        place = next((own for word, own in _QUESTION_WORDS.items() if word in question.lower()), "")
        if place and getattr(sheet, place) in ("", answer):
            answered: dict[str, Any] = {place: answer}
            sheet = replace(sheet, **answered)
        else:
            unplaced.append((question, answer))
    unplaced += [
        ("Scar", row.text("description")) for row in roll20.repeating(given, "scars", "description")
    ]
    unplaced += roll20.leftovers(document, given)
    return [from_tool(roll20.name_of(document), sheet, _FIGURES, unplaced, *remarks, remark)]


def _roll20_discipline(given: Fields, remarks: list[str]) -> int:
    permanent = given.nearest("madness", 0, FULL_DISCIPLINE, remarks)
    whole = FULL_DISCIPLINE - permanent
    discipline = given.nearest("discipline", whole, FULL_DISCIPLINE, remarks)
    if not given.text("madness"):
        return discipline
    if discipline < whole:
        remarks.append(
            f"Discipline was {discipline}, as Roll20's sheet leaves it after a crash. With "
            f"{permanent} permanent Madness that is not a lasting loss, so it is {whole}."
        )
        return whole
    remarks.append(mismatch(discipline, permanent))
    return discipline


def _is_foundry(document: Fields) -> bool:
    system = document.inner("_stats").text("systemid") or document.inner("flags").inner(
        "exportsource"
    ).text("system")
    signs = {"madnesspermanent", "discipline", "responses"} & document.inner("system").values.keys()
    return system.lower() == _FOUNDRY_SYSTEM if system else bool(signs)


def _read_foundry(document: Fields, house: HouseRules) -> list[Arrival]:
    if (kind := document.text("type").lower() or "character") != "character":
        raise Unreadable(f"it is a Foundry {kind[:30]!r}, not a character")
    system = document.inner("system")
    talents, responses = system.inner("talents"), system.inner("responses")
    remarks: list[str] = []
    written = system.text("madnesspermanent") or "0"
    permanent = nearest(written, "Permanent Madness", FULL_DISCIPLINE, remarks)
    sheet = replace(
        RULES.new_sheet(house),
        concept=system.prose("concept"),
        first_knack=talents.prose("exhaustion"),
        edge=talents.prose("madness"),
        discipline=system.nearest(
            "discipline", FULL_DISCIPLINE - permanent, FULL_DISCIPLINE, remarks
        ),
        primal=system.nearest("exhaustion", 0, MOST_PRIMAL, remarks),
    )
    slots = [
        (slot.text("type"), slot.flag("checked")) for slot in map(Fields, responses.items("slots"))
    ]
    slots = slots or [
        (k, False)
        for k in RESPONSES
        for _ in range(responses.nearest(k, 0, MOST_RESPONSES, remarks))
    ]
    sheet, remark = (
        _with_responses(sheet, slots)
        if slots
        else (sheet, "No responses were given, so they have the campaign's usual number.")
    )
    if system.text("madnesspermanent"):
        remarks.append(mismatch(sheet.discipline, permanent))
    scars = [("Scar", words_of(scar)) for scar in system.items("scars")]
    unplaced = [*_other_kinds(slots), *scars, *talents.unread(), *system.unread()]
    return [from_tool(document.text("name"), sheet, _FIGURES, unplaced, *remarks, remark)]


ROLL20 = Tool(lambda document: roll20.has_attribute(document, _ROLL20_SIGNS), _read_roll20)
FOUNDRY = Tool(_is_foundry, _read_foundry)
