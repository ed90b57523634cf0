"""Reads other programs' JSON, where any field may be missing, empty, or of another type or case."""

import re
from collections.abc import Iterator

from pipkeeper.exchange.decoding import Unreadable
from pipkeeper.exchange.documents.html import from_html
from pipkeeper.i18n import _
from pipkeeper.rules.prose import storable_text

_WHOLE = re.compile(r"[+-]?\d{1,9}(?=([.,]0+)?$)")
_MARKUP = re.compile(
    r"</(p|div|span|b|i|u|ins|em|strong|a|li|h\d)>|<br\s*/?>|&(nbsp|amp|lt|gt);", re.IGNORECASE
)


def whole_number(written: str, label: str, most: int) -> int:
    """Parse a whole number from 0 to `most`, or raise Unreadable naming it by `label`."""
    match = _WHOLE.match(written.strip())
    if not match or not 0 <= int(match[0]) <= most:
        # Translators: {label} names a field of a sheet, in any number or gender. You may begin
        # with "{label}: ".
        cause = _("{label} is “{written}”, and must be a whole number from 0 to {most}.").format(
            label=label, written=written[:30], most=most
        )
        raise Unreadable(cause)
    return int(match[0])


def clamped_number(written: str, label: str, most: int, remarks: list[str]) -> int:
    """Parse a whole number and limit it to 0 to `most`, adding a remark if that changes it."""
    match = _WHOLE.match(written.strip())
    if not match:
        return whole_number(written, label, most)
    number = min(max(int(match[0]), 0), most)
    if number != int(match[0]):
        # Translators: {label} names a field of a sheet, in any number or gender. You may begin
        # with "{label}: ".
        remark = _("{label} was {written}. The sheet holds 0 to {most}, so it is {number}.").format(
            label=label, written=match[0], most=most, number=number
        )
        remarks.append(remark)
    return number


def has_markup(text: str) -> bool:
    """Return whether the text contains common HTML tags or entities."""
    return bool(_MARKUP.search(text))


class JsonFields:
    """Reads a JSON object's fields by lower-case key, and remembers which were read."""

    def __init__(self, value: object) -> None:
        pairs = value.items() if isinstance(value, dict) else ()
        self.values = {str(key).strip().lower(): field_value for key, field_value in pairs}
        self._read_keys: set[str] = set()

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def take(self, key: str) -> object:
        """Return a field's raw value, or None if it is missing, and mark it as read."""
        self._read_keys.add(key)
        return self.values.get(key)

    def inner(self, key: str) -> "JsonFields":
        """Return the fields of the object that is nested under this key."""
        return JsonFields(self.take(key))

    def items(self, key: str) -> list[object]:
        """Return a field as a list, whether it holds an array, an object or a single value."""
        value = self.take(key)
        if isinstance(value, dict):
            return list(value.values())
        if isinstance(value, list):
            return value
        return [] if value in (None, "") else [value]

    def text(self, *keys: str) -> str:
        """Return the text of the first of these fields that is not empty, marking all as read."""
        return next(filter(None, [json_as_text(self.take(key)) for key in keys]), "")

    def prose(self, key: str) -> str:
        """Return a field as plain text, without the HTML that the other program may have added."""
        text = self.text(key)
        return from_html(text, "\n").text if has_markup(text) else text

    def number(self, key: str, default: int, most: int) -> int:
        """Return a field as a whole number from 0 to `most`, or the default if it is empty."""
        written = self.text(key)
        return whole_number(written, key, most) if written else default

    def clamped_number(self, key: str, default: int, most: int, remarks: list[str]) -> int:
        """Return a field as a number limited to 0 to `most`, or the default if it is empty."""
        written = self.text(key)
        return clamped_number(written, key.title(), most, remarks) if written else default

    def flag(self, *keys: str) -> bool:
        """Return whether the first of these fields that is not empty means true."""
        return self.text(*keys).lower() not in ("", "0", "0.0", "false", "off", "no")

    def unread(self) -> Iterator[tuple[str, str]]:
        """Yield the key and text of each field not yet read, except empty ones, zeros and flags."""
        for key in list(self.values):
            if key in self._read_keys:
                continue
            words = self.prose(key)
            if words.lower() not in ("", "0", "on", "true", "false"):
                yield key, words


def json_as_text(value: object) -> str:
    """Return any JSON value as text, joining nested values with commas and leaving out ids."""
    if isinstance(value, dict):
        value = [child for key, child in value.items() if str(key).lower() not in ("id", "_id")]
    if isinstance(value, list):
        return ", ".join(filter(None, map(json_as_text, value)))
    return "" if value is None else storable_text(str(value)).strip()
