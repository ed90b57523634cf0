"""A character from the Roll20 sheet for Houses of the Blooded."""

from typing import Any

from pipkeeper.exchange import roll20
from pipkeeper.exchange.arrival import Arrival, from_tool
from pipkeeper.exchange.blooded.written import NOTES
from pipkeeper.exchange.formats import Tool
from pipkeeper.exchange.json_fields import Fields
from pipkeeper.rules.blooded.state import (
    HIGHEST_VIRTUE,
    MOST_STYLE,
    VIRTUES,
    Aspect,
    HouseRules,
    Sheet,
)
from pipkeeper.rules.prose import one_line

# Strength and Wisdom alone would also fit half the games on Roll20.
_SIGNS = (
    r"cunning|beauty|prowess|courage|concept-(house|public-name)|repeating_aspect_.+_aspects-name"
)


def _read(document: Fields, house: HouseRules) -> list[Arrival]:
    given = roll20.attributes(document)
    # The notes are `aspects-invoke` and so on, like `aspects-name`.
    rows = roll20.repeating(given, "aspect", *(f"aspects?-{column}" for column in ("name", *NOTES)))
    aspects = tuple(
        Aspect(
            number,
            one_line(row.text("aspects-name")),
            house.aspect_dice,
            *(row.text(f"aspects-{n}", f"aspect-{n}") for n in NOTES),
        )
        for number, row in enumerate((row for row in rows if row.text("aspects-name")), 1)
    )
    public_name = one_line(given.text("concept-public-name"))
    name = roll20.name_of(document) or public_name
    meaning = public_name if public_name != name else ""
    remarks = ["The public name is kept as what the name means."] if meaning else []
    most = {key: MOST_STYLE if key == "style" else HIGHEST_VIRTUE for key in ("style", *VIRTUES)}
    numbers: dict[str, Any] = {
        key: given.nearest(key, 0, most[key], remarks) for key in most if given.text(key)
    }
    sheet = Sheet(one_line(given.text("concept-house")), meaning, aspects=aspects, **numbers)
    return [from_tool(name, sheet, set(numbers), roll20.leftovers(document, given), *remarks)]


ROLL20 = Tool(lambda document: roll20.has_attribute(document, _SIGNS), _read)
