"""The formats of Houses of the Blooded: its Roll20 sheet, and its Markdown."""

from typing import Any

from msgspec.structs import replace

from pipkeeper.exchange import roll20
from pipkeeper.exchange.formats import Arrival, GameFormats, Tool, arrival
from pipkeeper.exchange.json_fields import Fields
from pipkeeper.exchange.markdown import escaped, field
from pipkeeper.rules.blooded.ruleset import RULES
from pipkeeper.rules.blooded.state import (
    HIGHEST_VIRTUE,
    MOST_STYLE,
    VIRTUES,
    Aspect,
    BloodedCharacter,
    HouseRules,
    Sheet,
)
from pipkeeper.rules.prose import dice, one_line

# Strength and Wisdom alone would also fit half the games on Roll20.
_ROLL20_SIGNS = (
    r"cunning|beauty|prowess|courage|concept-(house|public-name)|repeating_aspect_.+_aspects-name"
)
_NOTES = ("invoke", "tag", "compel")


def _read_roll20(document: Fields, house: HouseRules) -> Arrival:
    given = roll20.attributes(document)
    # The notes are `aspects-invoke` and so on, like `aspects-name`.
    rows = roll20.repeating(
        given, "aspect", *(f"aspects?-{column}" for column in ("name", *_NOTES))
    )
    aspects = tuple(
        Aspect(
            number,
            one_line(row.text("aspects-name")),
            house.aspect_dice,
            *(row.text(f"aspects-{n}", f"aspect-{n}") for n in _NOTES),
        )
        for number, row in enumerate((row for row in rows if row.text("aspects-name")), 1)
    )
    public_name = one_line(given.text("concept-public-name"))
    name = roll20.name_of(document) or public_name
    sheet = Sheet(
        one_line(given.text("concept-house")),
        public_name if public_name != name else "",
        given.number("style", 0, MOST_STYLE),
        aspects=aspects,
    )
    ratings: dict[str, Any] = {v: given.number(v, 0, HIGHEST_VIRTUE) for v in VIRTUES}
    sheet = replace(sheet, **ratings)
    remark = "The public name is kept as what the name means." if sheet.meaning else ""
    return arrival(name, sheet, roll20.leftovers(document, given), remark)


def _markdown(character: BloodedCharacter) -> list[str]:
    sheet = character.sheet
    paragraphs = [
        field("Game", RULES.title),
        field("House", sheet.house),
        field("The name means", sheet.meaning),
        field("Style", sheet.style),
        field(
            "Virtues", ", ".join(f"{virtue.title()} {sheet.rating(virtue)}" for virtue in VIRTUES)
        ),
    ]
    for aspect in sheet.aspects:
        paragraphs.append(f"## {escaped(aspect.called)} ({dice(aspect.dice)})")
        paragraphs += [field(note.title(), getattr(aspect, note)) for note in _NOTES]
    return paragraphs


FORMATS = GameFormats(
    RULES, _markdown, (Tool(lambda d: roll20.has_attribute(d, _ROLL20_SIGNS), _read_roll20),)
)
