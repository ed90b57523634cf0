"""Works out changes to Primal and responses, and any Crash or Snap they cause (A11 to A18)."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from pipkeeper.i18n import _, ngettext
from pipkeeper.rules.ashes.state import MOST_PRIMAL, AshesCharacter, Burden, Response, Sheet
from pipkeeper.rules.ashes.terms import response_name
from pipkeeper.rules.prose import join_sentences
from pipkeeper.rules.refusal import require

# These are keys, and are never shown.
Danger = Literal["", "Crash", "Snap", "Break"]


class Consequence(NamedTuple):
    """Holds one effect on a character: a sentence, and the new sheet if it changes."""

    text: str
    who: int | None = None
    sheet: Sheet | None = None
    danger: Danger = ""


def describe_danger(name: str, danger: Danger) -> str:
    """Return the sentence that says that a character Crashes, Snaps or is Broken."""
    if danger == "Break":
        # Translators: word it so that it fits a character of any gender.
        return _("{name} is Broken.").format(name=name)
    return (
        _("{name} Crashes.").format(name=name)
        if danger == "Crash"
        else _("{name} Snaps.").format(name=name)
    )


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
        return Consequence(_("{name} has Crashed, and gains no Primal.").format(name=name))
    if not primal_danger(sheet):
        return Consequence(
            _("{name}'s Primal rises to {primal}.").format(name=name, primal=sheet.primal + 1),
            character.id,
            replace(sheet, primal=sheet.primal + 1),
        )
    days = sheet.crashes + 1
    return Consequence(
        ngettext(
            "{name} Crashes: Primal falls to 0, and they throw only Discipline for {count} day.",
            "{name} Crashes: Primal falls to 0, and they throw only Discipline for {count} days.",
            days,
        ).format(name=name, count=days),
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
            # Translators: "they" is one character, of any gender.
            _("Their last Discipline is gone: they are Broken, and lost for good.")
            if danger == "Break"
            else (
                _(
                    "Their responses clear, and one Discipline becomes permanent Break, "
                    "leaving {discipline}."
                ).format(discipline=snapped.discipline)
            )
        )
        return Consequence(
            join_sentences(describe_danger(name, "Snap"), result), character.id, snapped, danger
        )
    require(kind, _("Choose the response that {name} checks.").format(name=name))
    assert kind is not None
    require(
        kind in sheet.open_responses,
        _("{name} has no open {response} response.").format(
            name=name, response=response_name(kind)
        ),
    )
    checked = sheet.with_checked(kind, sheet.checked(kind) + 1)
    return Consequence(
        _("{name} checks a {response} response, and acts it out.").format(
            name=name, response=response_name(kind)
        ),
        character.id,
        checked,
    )


def apply_relief(character: AshesCharacter, burden: Burden) -> Consequence:
    """Return the result of lowering a character's Primal by 1, or of unchecking a response."""
    name, sheet = character.display_name, character.sheet
    if burden == "primal":
        require(sheet.primal > 0, _("{name} has no Primal to lower.").format(name=name))
        return Consequence(
            _("{name}'s Primal falls to {primal}.").format(name=name, primal=sheet.primal - 1),
            character.id,
            replace(sheet, primal=sheet.primal - 1),
        )
    require(
        sheet.checked(burden) > 0,
        _("{name} has no checked {response} response.").format(
            name=name, response=response_name(burden)
        ),
    )
    eased = sheet.with_checked(burden, sheet.checked(burden) - 1)
    return Consequence(
        _("{name} unchecks a {response} response.").format(
            name=name, response=response_name(burden)
        ),
        character.id,
        eased,
    )
