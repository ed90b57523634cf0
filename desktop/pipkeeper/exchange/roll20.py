"""Reads a Roll20 character of any game, from the JSON that the VTT Enhancement Suite exports."""

import re
from urllib.parse import unquote

from pipkeeper.exchange.json_fields import JsonFields
from pipkeeper.i18n import _

# What a sheet keeps for itself: its tabs, its toggles, and the inputs of the last roll.
_SETTING = re.compile(
    r"^(sheet|_reporder|roll[_-]|num_of_|use[_-]|show[_-]|hide[_-])|toggle|migrat|version|whisper"
    r"|^(tmadness|setquestionnaire|pain|tab|mode|wtype|wagers?|character_name)$"
)


def is_roll20(document: JsonFields) -> bool:
    return "attribs" in _character_fields(document) or "schema_version" in document


def has_attribute(document: JsonFields, pattern: str) -> bool:
    """Return whether the Roll20 character has an attribute whose name matches the pattern."""
    return any(re.fullmatch(pattern, name) for name in attributes(document).values)


def name_of(document: JsonFields) -> str:
    """Return the Roll20 character's name."""
    return _character_fields(document).text("name")


def attributes(document: JsonFields) -> JsonFields:
    """Return the current value of each of the Roll20 character's attributes, by name."""
    rows = map(JsonFields, _character_fields(document).items("attribs"))
    return JsonFields({row.text("name"): row.take("current") for row in rows})


def repeating_rows(sheet: JsonFields, section: str, *columns: str) -> list[JsonFields]:
    """Return the rows of a Roll20 repeating section, in the order that the player gave them."""
    rows: dict[str, dict[str, object]] = {}
    for name in sheet.values:
        if match := re.fullmatch(rf"repeating_{section}_(.+)_({'|'.join(columns)})", name):
            rows.setdefault(match[1], {})[match[2]] = sheet.take(name)
    order = sheet.text(f"_reporder_repeating_{section}").lower().split(",")
    ranked = sorted(rows, key=lambda row: order.index(row) if row in order else len(order))
    return [JsonFields(rows[row]) for row in ranked]


def unread_texts(document: JsonFields, sheet: JsonFields) -> list[tuple[str, str]]:
    """Return label and text for the biography, the GM's notes and every unread attribute."""
    character = _character_fields(document)
    blobs = JsonFields({key: _unescaped(character.text(key)) for key in ("bio", "gmnotes")})
    return [
        (_("Biography"), blobs.prose("bio")),
        (_("GM notes"), blobs.prose("gmnotes")),
        *(
            (_attribute_label(name), words)
            for name, words in sheet.unread()
            if not _SETTING.search(name)
        ),
    ]


def _attribute_label(attribute: str) -> str:
    """Return a label for a Roll20 attribute, without the row id of a repeating section."""
    if not attribute.startswith("repeating_"):
        return attribute
    section = attribute.split("_")[1]
    column = attribute.rpartition("_")[2]
    return column.replace("-", " ") if "-" in column else f"{section} {column}"


def _character_fields(document: JsonFields) -> JsonFields:
    """Return the character's fields: nested in export version 3, at the top in versions 1 and 2."""
    return document.inner("character") if "character" in document else document


def _unescaped(text: str) -> str:
    """Undo JavaScript's escape(), which Roll20 applies to long texts.

    Escaped text has no spaces, so text with a space is returned as it is.
    """
    if " " in text:
        return text
    wide = re.sub(r"%u([0-9a-fA-F]{4})", lambda match: chr(int(match[1], 16)), text)
    paired = wide.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return unquote(paired, "latin-1")
