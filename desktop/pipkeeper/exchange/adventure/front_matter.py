"""Reads the YAML properties at the top of a note."""

import re
from collections.abc import Iterable
from contextlib import suppress

import yaml

from pipkeeper.exchange.adventure.vocabulary import answers
from pipkeeper.notes.links import title_key
from pipkeeper.rules.prose import one_line, storable_text

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_PROPERTY = re.compile(r"[\w\"'][^:\n]{0,60}:")
_LONGEST = 50_000


def split_front_matter(text: str) -> tuple[str, str]:
    """Return a note's front matter without its dashes, which may be empty, and the rest."""
    match = _FRONT_MATTER.match(text)
    if match:
        lines = [line.strip() for line in match[1].split("\n")]
        lines = [line for line in lines if line and not line.startswith("#")]
        # A note may also begin with a dividing line.
        if _PROPERTY.match(lines[0]) if lines else not match[1].strip():
            return match[1], text[match.end() :]
    return "", text


class Properties:
    """Hands out a note's properties as text, and remembers which were never asked for."""

    def __init__(self, front_matter: str) -> None:
        # The lines that are not YAML.
        self.broken: list[str] = []
        self._values: dict[str, tuple[str, object]] = {}
        # One by one, so that a slip in one spares the others and none is lost to a repeated key.
        for entry in filter(str.strip, re.split(r"\n(?=[^\s#\]}-])", front_matter)):
            parsed = _load(_as_meant(entry))
            if all(line.lstrip().startswith("#") for line in entry.strip().split("\n")):
                continue
            if not isinstance(parsed, dict):
                self.broken.append(entry.strip())
                continue
            for key, value in parsed.items():
                if key.casefold() in self._values:
                    self.broken.append(entry.strip())
                else:
                    self._values[key.casefold()] = entry.strip(), value

    def text(self, *keys: str) -> str | None:
        """Take the first of these properties that is plain text, or return None."""
        for key in keys:
            if isinstance(value := self._peek(key), str):
                del self._values[key]
                return storable_text(value)
        return None

    def phrases(self, *keys: str) -> tuple[str, ...]:
        """Take these properties, each a list or a text with commas, and return their items."""
        phrases: list[str] = []
        for key in keys:
            value = self._peek(key)
            items = value.split(",") if isinstance(value, str) else value
            if isinstance(items, list) and all(isinstance(item, str) for item in items):
                del self._values[key]
                phrases += filter(None, map(one_line, items))
        return tuple(phrases)

    def pairs(self, key: str) -> dict[str, str]:
        """Take a property that maps texts to texts."""
        value = self._peek(key)
        if isinstance(value, dict) and all(isinstance(item, str) for item in value.values()):
            del self._values[key]
            return value
        return {}

    def number(self, *keys: str) -> int | None:
        """Take the first of these properties that is a whole number, or return None."""
        for key in keys:
            value = self._peek(key)
            if isinstance(value, str) and (match := re.fullmatch(r"\+?(\d{1,9})(\.0+)?", value)):
                del self._values[key]
                return int(match[1])
        return None

    def switch(self, *keys: str) -> bool:
        """Take the first of these properties that says yes or no. A missing one says no."""
        for key in keys:
            if isinstance(value := self._peek(key), str) and value.casefold() in answers():
                del self._values[key]
                return answers()[value.casefold()]
        return False

    def drop_if_among(self, key: str, names: Iterable[str]) -> None:
        """Take a property that only repeats one of these names."""
        value = self._peek(key)
        if isinstance(value, str) and value and title_key(value) in map(title_key, names):
            del self._values[key]

    def remaining(self) -> dict[str, str]:
        """Return the properties that have a value and were not taken, each as it was written."""
        return {key: entry for key, (entry, _value) in self._values.items() if self._peek(key)}

    def _peek(self, key: str) -> object:
        entry, value = self._values.get(key, ("", None))
        return "" if re.fullmatch(r"[^:]*:\s*(null|~)", entry) else value


def _as_meant(entry: str) -> str:
    """Return a property without common slips, such as bare # signs or a colon in a title."""
    # Text that is copied from the web has no-break spaces, which YAML does not take for spaces.
    entry = re.sub(
        r"(?m)^(?:[\w-]+:|[ \xa0]*-)\xa0", lambda gap: gap[0].replace("\xa0", " "), entry
    )
    if re.match(r"tags?:", entry, re.I):
        return entry.replace("#", "")
    if match := re.fullmatch(r"(title): +([^'\"\[{|>\s].*: .*)\s*", entry, re.I):
        return f"{match[1]}: |-\n {match[2]}"
    return entry


def _load(entry: str) -> object:
    """Return parsed YAML, or None. This loader makes only texts, lists and maps."""
    if len(entry) <= _LONGEST:
        with suppress(yaml.YAMLError, RecursionError, ValueError, OverflowError):
            return yaml.load(re.sub(r"(?m)^\t+", "  ", entry), Loader=yaml.BaseLoader)
    return None
