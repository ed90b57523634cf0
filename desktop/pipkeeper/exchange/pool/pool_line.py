"""The lines of a written sheet that hold its numbers, above all the pool."""

import re

from pipkeeper.exchange.json_fields import whole_number
from pipkeeper.exchange.written.lines import Line, normal
from pipkeeper.exchange.written.vocabulary import namer
from pipkeeper.rules.pool.sheet import MOST_DICE
from pipkeeper.rules.prose import shortened
from pipkeeper.rules.ruleset import ROOM_TO_GROW

_DICE = "dice|die|d6s?|dés?|dados?|dadi|würfel|kości|kostky|кубик(?:и|а|ов)?|ダイス|骰子"
_LEFT = r"(?: (?:left|remaining|now|restants|restantes|übrig))?"
_POOL = (
    r"(?:(?:current|remaining|starting|my|her|his|their|the) )?"
    rf"(?:(?:dice ?)?pool(?: (?:size|total|dice))?|(?:{_DICE}){_LEFT}(?: in(?: \w+)? pool)?"
    r"|(?:réserve|reserva|riserva|pool)(?: d[ei] \w+)?|(?:würfel)?(?:vorrat|pool)|pula|пул|запас"
    rf"|(?:ダイス)?プール|骰池){_LEFT}"
)
_FIELDS = {"pool": _POOL, "words_allowed": "words allowed|word limit", "dead": "dead"}
_UNLABELLED = re.compile(
    rf"{_POOL} (?:is |of |at )?(\d+)(?: ?(?:{_DICE}))?{_LEFT}"
    rf"|(?:\w+ (?:have|has) )?(\d+) ?(?:{_DICE}){_LEFT}(?: in(?: \w+)? pool)?{_LEFT}"
)
_NOT_A_POOL = re.compile(
    r"\b(age|âge|alter|edad|возраст|level|session|xp|hp|health|height|weight|page|year|born|words"
    r"|gold|coins?|money|start(ing)?|spent|cost|chapter|version|id)\b"
)
_SPELT = "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_NUMBER = rf"(?:\d+|{_SPELT})"
_MENTION = re.compile(rf"\b{_NUMBER} (?:{_DICE})\b|\b(?:pool|dice)\b[^.\d]{{0,20}}\d|^\d+$", re.I)
_LIKELY_POOLS = range(31)


field_named = namer(_FIELDS)


def figure_on(line: Line) -> tuple[str, str] | None:
    """The sheet's field that the line gives, and its value as it is written."""
    if line.literal or len(line.text) > 80:
        return None
    key, value = field_named(line.label), line.value.text.strip(" *_.")
    if key == "dead":
        return (key, value) if normal(value) in ("yes", "no", "true", "false") else None
    # A sentence may begin "Pool:" too, but a single word after it is meant as the number.
    is_number = re.match(r"\W{0,2}\d", value) or ("pool" in line.label and len(value.split()) == 1)
    if key and (is_number or (line.has_colon and not value)):
        return key, value
    found = None if line.is_marked else _UNLABELLED.fullmatch(normal((line.item or line.rich).text))
    return ("pool", found[1] or found[2]) if found else None


def fields_on(line: Line) -> set[str]:
    figure = figure_on(line)
    return {figure[0]} if figure else set()


def may_hide_the_pool(text: str) -> bool:
    """Whether some text that was not understood has a number of dice in it."""
    return bool(_MENTION.search(text))


def could_be_the_pool(line: Line) -> bool:
    """A small number under a label that is not known, perhaps because of its language."""
    number = re.fullmatch(r"(\d{1,2})( \w+)?\.?", line.value.text)
    labelled = line.has_colon and not line.item and len(line.label.split()) <= 4
    return bool(
        labelled
        and number
        and int(number[1]) in _LIKELY_POOLS
        and not _NOT_A_POOL.search(line.label)
    )


def dice_in(value: str, name: str, remarks: list[str]) -> int:
    """The first number counts, in the likes of “7 of 12”."""
    if normal(value) in (spelt := _SPELT.split("|")):
        return spelt.index(normal(value))
    first = re.match(r"[(\[]?(\d+)(?![.,]?\d)", value)
    label = f"the pool of {shortened(name, 40)}" if name else "the pool"
    dice = whole_number(first[1] if first else value, label, MOST_DICE * ROOM_TO_GROW)
    rest = normal(value[first.end() :]) if first else ""
    if rest and not re.fullmatch(rf"(?:{_DICE}){_LEFT}", rest):
        remarks.append(f"The pool is written as “{value}”, and was read as {dice}.")
    return dice
