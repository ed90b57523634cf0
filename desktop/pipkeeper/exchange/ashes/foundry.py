"""Imports a character from either of Foundry's systems for Don't Rest Your Head."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from pipkeeper.exchange.ashes.dont_rest_your_head import (
    FIGURES,
    other_answers,
    scar,
    unknown_responses,
    with_responses,
)
from pipkeeper.exchange.ashes.text_sheet import remark_on_discipline
from pipkeeper.exchange.decoding import Unreadable
from pipkeeper.exchange.formats import ExternalFormat
from pipkeeper.exchange.imported_character import ImportedCharacter, build_imported_character
from pipkeeper.exchange.json_fields import JsonFields, clamped_number, json_as_text
from pipkeeper.i18n import _
from pipkeeper.rules.ashes.ruleset import MOST_RESPONSES, RULES
from pipkeeper.rules.ashes.state import FULL_DISCIPLINE, MOST_PRIMAL, RESPONSES, HouseRules, Sheet
from pipkeeper.rules.ashes.terms import pool_name, response_name

_SYSTEMS = ("yakov-dryh", "awake-dryh")
_AWAKE_KEYS = ("permanentmadness", "questionnaire", "identity")
_SHARED_KEYS = ("madnesspermanent", "permanentmadness", "discipline", "responses")


def _is_foundry(document: JsonFields) -> bool:
    """Return whether the JSON is a Foundry export for Don't Rest Your Head."""
    export_source = document.inner("flags").inner("exportsource")
    if system_id := document.inner("_stats").text("systemid") or export_source.text("system"):
        return system_id.lower() in _SYSTEMS
    return any(key in document.inner("system") for key in _SHARED_KEYS)


def _read_foundry(document: JsonFields, house_rules: HouseRules) -> list[ImportedCharacter]:
    """Return the Don't Rest Your Head character in a Foundry export."""
    actor_type = document.text("type").lower() or "character"
    if actor_type not in ("character", "awake"):
        raise Unreadable(
            # Translators: {type} is Foundry's own word, such as "nightmare" or "gear".
            _("It is a Foundry “{type}”, not a character.").format(type=actor_type[:30])
        )
    system = document.inner("system")
    items = [JsonFields(item) for item in document.items("items")]
    remarks: list[str] = []
    sheet = RULES.new_sheet(house_rules)
    is_awake = actor_type == "awake" or any(key in system for key in _AWAKE_KEYS)
    sheet, unplaced = (
        _awake_texts(sheet, system, items) if is_awake else _yakov_texts(sheet, system)
    )
    sheet = _with_dice(sheet, system, remarks)
    slots = _response_slots(system.inner("responses"), remarks)
    if slots:
        sheet, remark = with_responses(sheet, slots)
    else:
        remark = _("No responses were given, so they have the campaign's usual number.")
    unplaced += [*unknown_responses(slots), *map(_scar, system.items("scars")), *system.unread()]
    unplaced += _item_notes(items)
    return [
        build_imported_character(document.text("name"), sheet, FIGURES, unplaced, *remarks, remark)
    ]


def _yakov_texts(sheet: Sheet, system: JsonFields) -> tuple[Sheet, list[tuple[str, str]]]:
    """Return the sheet with the texts of a `yakov-dryh` actor, and those that have no place."""
    talents = system.inner("talents")
    sheet = replace(
        sheet,
        concept=system.prose("concept"),
        first_knack=talents.prose("exhaustion"),
        edge=talents.prose("madness"),
    )
    return sheet, list(talents.unread())


def _awake_texts(
    sheet: Sheet, system: JsonFields, items: Sequence[JsonFields]
) -> tuple[Sheet, list[tuple[str, str]]]:
    """Return the sheet with the texts of an `awake-dryh` actor, and those that have no place."""
    answers = system.inner("questionnaire")
    knacks = _talent_names(items, "exhaustiontalent")
    sheet = replace(
        sheet,
        concept=system.prose("identity"),
        first_knack=next(knacks, ""),
        second_knack=next(knacks, ""),
        edge=next(_talent_names(items, "madnesstalent"), ""),
        surface=answers.prose("whatsonthesurface"),
        beneath=answers.prose("whatliesbeneath"),
        path=answers.prose("whatsyourpath"),
    )
    others = other_answers(answers.prose("whatskeepingyouawake"), answers.prose("whatjusthappened"))
    return sheet, [*others, *answers.unread()]


def _talent_names(items: Iterable[JsonFields], kind: str) -> Iterator[str]:
    """Yield the name of each item of a kind, marking it as read only as it is taken."""
    return (item.text("name") for item in items if item.text("type").lower() == kind)


def _item_notes(items: Iterable[JsonFields]) -> Iterator[tuple[str, str]]:
    """Yield the name and description of each talent or piece of gear, unless the sheet says all."""
    for item in items:
        is_on_the_sheet = "name" not in dict(item.unread())
        if details := "; ".join(words for _key, words in item.inner("system").unread()):
            yield item.text("name"), details
        elif not is_on_the_sheet:
            yield "", item.text("name")


def _with_dice(sheet: Sheet, system: JsonFields, remarks: list[str]) -> Sheet:
    """Return the sheet with the actor's Discipline, and their Exhaustion as Primal."""
    written = system.text("madnesspermanent", "permanentmadness")
    permanent = clamped_number(written or "0", _("Permanent Madness"), FULL_DISCIPLINE, remarks)
    discipline = system.clamped_number(
        "discipline", FULL_DISCIPLINE - permanent, FULL_DISCIPLINE, remarks
    )
    recovery = system.inner("recovery")
    if recovery.flag("active"):
        lasting = recovery.text("precrashdiscipline") or str(FULL_DISCIPLINE - permanent)
        discipline = clamped_number(lasting, pool_name("discipline"), FULL_DISCIPLINE, remarks)
        remarks.append(
            _(
                "In Foundry they are recovering from a crash, so Discipline is "
                "{kept}, as it was before."
            ).format(kept=discipline)
        )
    if written:
        remarks.append(remark_on_discipline(discipline, permanent))
    primal = system.clamped_number("exhaustion", 0, MOST_PRIMAL, remarks)
    return replace(sheet, discipline=discipline, primal=primal)


def _response_slots(responses: JsonFields, remarks: list[str]) -> list[tuple[str, bool]]:
    """Return the kind of each response and whether it is checked, from a list or from counts."""
    if listed := responses.items("slots"):
        return [(slot.text("type"), slot.flag("checked")) for slot in map(JsonFields, listed)]
    slots: list[tuple[str, bool]] = []
    for kind in RESPONSES:
        counts, label = responses.inner(kind), response_name(kind)
        written = counts.text("total") if counts.values else responses.text(kind)
        total = clamped_number(written or "0", label, MOST_RESPONSES, remarks)
        checked = clamped_number(counts.text("checked") or "0", label, total, remarks)
        slots += [(kind, box < checked) for box in range(total)]
    return slots


def _scar(value: object) -> tuple[str, str]:
    """Return a label and text for a scar, which `awake-dryh` keeps with two switches."""
    fields = JsonFields(value)
    return scar(fields.prose("text") if "text" in fields else json_as_text(value))


FOUNDRY = ExternalFormat(_is_foundry, _read_foundry)
