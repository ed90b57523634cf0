"""Reading other tools' JSON, where any field may be missing, empty, or of another type or case."""

import re
from collections.abc import Iterator

from pipkeeper.exchange.decoding import Unreadable
from pipkeeper.exchange.documents.html import from_html
from pipkeeper.rules.prose import storable

_WHOLE = re.compile(r"[+-]?\d{1,9}(?=([.,]0+)?$)")
_MARKUP = re.compile(
    r"</(p|div|span|b|i|u|ins|em|strong|a|li|h\d)>|<br\s*/?>|&(nbsp|amp|lt|gt);", re.IGNORECASE
)


def whole_number(written: str, label: str, most: int) -> int:
    found = _WHOLE.match(written.strip())
    if not found or not 0 <= int(found[0]) <= most:
        raise Unreadable(
            f"{label} is {written[:30]!r}, and must be a whole number from 0 to {most}"
        )
    return int(found[0])


def nearest(written: str, label: str, most: int, remarks: list[str]) -> int:
    """A whole number, brought within what the sheet can hold. A remark says if it had to be."""
    if not (found := _WHOLE.match(written.strip())):
        return whole_number(written, label, most)
    held = min(max(int(found[0]), 0), most)
    if held != int(found[0]):
        remarks.append(f"{label} was {found[0]}. The sheet holds 0 to {most}, so it is {held}.")
    return held


def has_markup(text: str) -> bool:
    return bool(_MARKUP.search(text))


class Fields:
    def __init__(self, value: object) -> None:
        pairs = value.items() if isinstance(value, dict) else ()
        self.values = {str(key).strip().lower(): own for key, own in pairs}
        self._read: set[str] = set()

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def take(self, key: str) -> object:
        self._read.add(key)
        return self.values.get(key)

    def inner(self, key: str) -> "Fields":
        return Fields(self.take(key))

    def items(self, key: str) -> list[object]:
        value = self.take(key)
        if isinstance(value, dict):
            return list(value.values())
        return value if isinstance(value, list) else [] if value in (None, "") else [value]

    def text(self, *keys: str) -> str:
        """The first of these that says anything."""
        return next(filter(None, [words_of(self.take(key)) for key in keys]), "")

    def prose(self, key: str) -> str:
        """For a field that the tool edits as rich text."""
        text = self.text(key)
        return from_html(text, "\n").text if has_markup(text) else text

    def number(self, key: str, default: int, most: int) -> int:
        written = self.text(key)
        return whole_number(written, key, most) if written else default

    def nearest(self, key: str, default: int, most: int, remarks: list[str]) -> int:
        written = self.text(key)
        return nearest(written, key.title(), most, remarks) if written else default

    def flag(self, *keys: str) -> bool:
        return self.text(*keys).lower() not in ("", "0", "0.0", "false", "off", "no")

    def unread(self) -> Iterator[tuple[str, str]]:
        """What nobody has asked for, unless it is only a switch or a zero."""
        for key in list(self.values):
            if key not in self._read and (words := self.prose(key)).lower() not in (
                "",
                "0",
                "on",
                "true",
                "false",
            ):
                yield key, words


def words_of(value: object) -> str:
    if isinstance(value, dict):
        value = [own for key, own in value.items() if str(key).lower() not in ("id", "_id")]
    if isinstance(value, list):
        return ", ".join(filter(None, map(words_of, value)))
    return "" if value is None else storable(str(value)).strip()
