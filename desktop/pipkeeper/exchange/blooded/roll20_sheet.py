"""Imports a character from the Roll20 sheet for Houses of the Blooded."""

from typing import Any

from pipkeeper.exchange import roll20
from pipkeeper.exchange.blooded.text_sheet import NOTES
from pipkeeper.exchange.formats import ExternalFormat
from pipkeeper.exchange.imported_character import ImportedCharacter, build_imported_character
from pipkeeper.exchange.json_fields import JsonFields
from pipkeeper.i18n import _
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
_IDENTIFYING_ATTRIBUTES = (
    r"cunning|beauty|prowess|courage|concept-(house|public-name)|repeating_aspect_.+_aspects-name"
)


def _read_roll20(document: JsonFields, house_rules: HouseRules) -> list[ImportedCharacter]:
    """Return the Houses of the Blooded character in a Roll20 export."""
    attributes = roll20.attributes(document)
    # The notes are `aspects-invoke` and so on, like `aspects-name`.
    rows = roll20.repeating_rows(
        attributes, "aspect", *(f"aspects?-{column}" for column in ("name", *NOTES))
    )
    aspects = tuple(
        Aspect(
            aspect_id,
            one_line(row.text("aspects-name")),
            house_rules.aspect_dice,
            *(row.text(f"aspects-{note}", f"aspect-{note}") for note in NOTES),
        )
        for aspect_id, row in enumerate((row for row in rows if row.text("aspects-name")), 1)
    )
    public_name = one_line(attributes.text("concept-public-name"))
    name = one_line(roll20.name_of(document)) or public_name
    meaning = public_name if public_name != name else ""
    remarks = [_("The public name is kept as what the name means.")] if meaning else []
    most = {key: MOST_STYLE if key == "style" else HIGHEST_VIRTUE for key in ("style", *VIRTUES)}
    numbers: dict[str, Any] = {
        key: attributes.clamped_number(key, 0, most[key], remarks)
        for key in most
        if attributes.text(key)
    }
    sheet = Sheet(one_line(attributes.text("concept-house")), meaning, aspects=aspects, **numbers)
    return [
        build_imported_character(
            name, sheet, set(numbers), roll20.unread_texts(document, attributes), *remarks
        )
    ]


ROLL20 = ExternalFormat(
    lambda document: roll20.has_attribute(document, _IDENTIFYING_ATTRIBUTES), _read_roll20
)
