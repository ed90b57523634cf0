"""A Roll20 character, as the VTT Enhancement Suite exports it, for any sheet."""

import re
from urllib.parse import unquote

from pipkeeper.exchange.json_fields import Fields

# What a sheet keeps for itself: its tabs, its toggles, and the inputs of the last roll.
_SETTING = re.compile(
    r"^(sheet|_reporder|roll[_-]|num_of_|use[_-]|show[_-]|hide[_-])|toggle|migrat|version|whisper"
    r"|^(tmadness|setquestionnaire|pain|tab|mode|wtype|wagers?|character_name)$"
)


def is_roll20(document: Fields) -> bool:
    return "attribs" in _character(document) or "schema_version" in document


def has_attribute(document: Fields, pattern: str) -> bool:
    return any(re.fullmatch(pattern, name) for name in attributes(document).values)


def name_of(document: Fields) -> str:
    return _character(document).text("name")


def attributes(document: Fields) -> Fields:
    rows = map(Fields, _character(document).items("attribs"))
    return Fields({row.text("name"): row.take("current") for row in rows})


def repeating(sheet: Fields, section: str, *columns: str) -> list[Fields]:
    """The rows of a repeating section, in the order that the player gave them."""
    rows: dict[str, dict[str, object]] = {}
    for name in sheet.values:
        if found := re.fullmatch(rf"repeating_{section}_(.+)_({'|'.join(columns)})", name):
            rows.setdefault(found[1], {})[found[2]] = sheet.take(name)
    order = sheet.text(f"_reporder_repeating_{section}").lower().split(",")
    ranked = sorted(rows, key=lambda row: order.index(row) if row in order else len(order))
    return [Fields(rows[row]) for row in ranked]


def leftovers(document: Fields, sheet: Fields) -> list[tuple[str, str]]:
    """The biography, the GM's notes, and every attribute that was not read."""
    character = _character(document)
    blobs = Fields({key: _unescaped(character.text(key)) for key in ("bio", "gmnotes")})
    return [
        ("Biography", blobs.prose("bio")),
        ("GM notes", blobs.prose("gmnotes")),
        *((_label(name), words) for name, words in sheet.unread() if not _SETTING.search(name)),
    ]


def _label(attribute: str) -> str:
    """Without the id of its row, if it is in a repeating section."""
    if not attribute.startswith("repeating_"):
        return attribute
    section, column = attribute.split("_")[1], attribute.rpartition("_")[2]
    return column.replace("-", " ") if "-" in column else f"{section} {column}"


def _character(document: Fields) -> Fields:
    """Version 3 has it inside; versions 1 and 2 at the top."""
    return document.inner("character") if "character" in document else document


def _unescaped(text: str) -> str:
    """Roll20 passes its long texts through JavaScript's escape(), which leaves no spaces."""
    if " " in text:
        return text
    wide = re.sub(r"%u([0-9a-fA-F]{4})", lambda found: chr(int(found[1], 16)), text)
    paired = wide.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return unquote(paired, "latin-1")
