"""Small pieces of English, and the form in which users' text is kept."""

import re
import unicodedata
from collections.abc import Iterable

_LINE_ENDS = re.compile("\r\n|[\r\v\f\x85\u2028\u2029]")
# Controls, halves of surrogate pairs, and the marks that Qt reserves for frames and objects.
_UNSTORABLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufdd0\ufdd1\ufeff\ufffc\ufffe\uffff]"
)


def storable(text: str) -> str:
    """Text with one kind of line end and nothing that an editor or a file would alter."""
    return _UNSTORABLE.sub("", _LINE_ENDS.sub("\n", text))


def one_line(text: str) -> str:
    return " ".join(storable(text).split())


def is_right_to_left(text: str) -> bool:
    """Whether its first letter is of a script such as Arabic or Hebrew."""
    directions = (d for d in map(unicodedata.bidirectional, text) if d in ("L", "R", "AL"))
    return next(directions, "L") != "L"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def dice(number: int) -> str:
    return counted(number, "die", "dice")


def listed(items: Iterable[str], last: str = "and") -> str:
    *others, final = list(items) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def sentences(*parts: str) -> str:
    return " ".join(part for part in parts if part)


def shortened(text: str, most: int = 24) -> str:
    text = one_line(text)
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"
