"""Works out changes to Primal and responses, and any Crash or Snap they cause (A11 to A18)."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from pipkeeper.rules.ashes.state import MOST_PRIMAL, AshesCharacter, Burden, Response, Sheet
from pipkeeper.rules.prose import count_with_noun
from pipkeeper.rules.refusal import require

Danger = Literal["", "Crash", "Snap", "Break"]

DANGER_VERBS = {"Crash": "Crashes", "Snap": "Snaps", "Break": "is Broken"}


class Consequence(NamedTuple):
    """Holds one effect on a character: a sentence, and the new sheet if it changes."""

    text: str
    who: int | None = None
    sheet: Sheet | None = None
    danger: Danger = ""


def primal_danger(sheet: Sheet) -> Danger:
    """Return "Crash" if one more Primal would Crash the character, or else ""."""
    return "Crash" if sheet.primal >= MOST_PRIMAL and not sheet.crashed else ""


def response_danger(sheet: Sheet) -> Danger:
    """Return "Snap" or "Break" if having to check a response would cause it, or else ""."""
    if sheet.open_responses:
        return ""
    return "Break" if sheet.discipline <= 1 else "Snap"


def raise_primal(character: AshesCharacter) -> Consequence:
    """Return the result of raising a character's Primal by 1, which may be a Crash."""
    name, sheet = character.display_name, character.sheet
    if sheet.crashed:
        return Consequence(f"{name} has Crashed, and gains no Primal.")
    if not primal_danger(sheet):
        return Consequence(
            f"{name}'s Primal rises to {sheet.primal + 1}.",
            character.id,
            replace(sheet, primal=sheet.primal + 1),
        )
    days = sheet.crashes + 1
    return Consequence(
        f"{name} Crashes: Primal falls to 0, and they throw only Discipline for "
        f"{count_with_noun(days, 'day')}.",
        character.id,
        replace(sheet, primal=0, crashes=days, recovery_days=days),
        "Crash",
    )


def check_response(character: AshesCharacter, kind: Response | None) -> Consequence:
    """Return the result of checking a Fight or Flight box, which is a Snap if none is open."""
    name, sheet = character.display_name, character.sheet
    if danger := response_danger(sheet):
        snapped = replace(sheet, discipline=sheet.discipline - 1, fight_checked=0, flight_checked=0)
        result = (
            "Their last Discipline is gone: they are Broken, and lost for good."
            if danger == "Break"
            else (
                "Their responses clear, and one Discipline becomes permanent Break, leaving "
                f"{snapped.discipline}."
            )
        )
        return Consequence(f"{name} Snaps. {result}", character.id, snapped, danger)
    require(kind, f"Choose the response that {name} checks.")
    assert kind is not None
    require(kind in sheet.open_responses, f"{name} has no open {kind.title()} response.")
    checked = sheet.with_checked(kind, sheet.checked(kind) + 1)
    return Consequence(
        f"{name} checks a {kind.title()} response, and acts it out.", character.id, checked
    )


def apply_relief(character: AshesCharacter, burden: Burden) -> Consequence:
    """Return the result of lowering a character's Primal by 1, or of unchecking a response."""
    name, sheet = character.display_name, character.sheet
    if burden == "primal":
        require(sheet.primal > 0, f"{name} has no Primal to lower.")
        return Consequence(
            f"{name}'s Primal falls to {sheet.primal - 1}.",
            character.id,
            replace(sheet, primal=sheet.primal - 1),
        )
    require(sheet.checked(burden) > 0, f"{name} has no checked {burden.title()} response.")
    eased = sheet.with_checked(burden, sheet.checked(burden) - 1)
    return Consequence(f"{name} unchecks a {burden.title()} response.", character.id, eased)
