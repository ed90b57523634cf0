"""Finds the lines of an imported text sheet that give the dice pool, word limit or death."""

import re

from pipkeeper.exchange.json_fields import whole_number
from pipkeeper.exchange.written.lines import DocumentLine, normalise
from pipkeeper.exchange.written.vocabulary import make_label_matcher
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


field_named = make_label_matcher(_FIELDS)


def figure_on(line: DocumentLine) -> tuple[str, str] | None:
    """Return the sheet's field that the line gives and its value as written, or None."""
    if line.literal or len(line.text) > 80:
        return None
    key = field_named(line.label)
    value = line.value.text.strip(" *_.")
    if key == "dead":
        return (key, value) if normalise(value) in ("yes", "no", "true", "false") else None
    # A sentence may begin "Pool:" too, but a single word after it is meant as the number.
    is_number = re.match(r"\W{0,2}\d", value) or ("pool" in line.label and len(value.split()) == 1)
    if key and (is_number or (line.has_colon and not value)):
        return key, value
    match = (
        None
        if line.shows_a_trait
        else _UNLABELLED.fullmatch(normalise((line.item or line.rich).text))
    )
    return ("pool", match[1] or match[2]) if match else None


def fields_on(line: DocumentLine) -> set[str]:
    """Return the key of the sheet's field that the line gives, as a set that may be empty."""
    figure = figure_on(line)
    return {figure[0]} if figure else set()


def mentions_dice(text: str) -> bool:
    """Return whether text that was not understood mentions a number of dice."""
    return bool(_MENTION.search(text))


def could_be_the_pool(line: DocumentLine) -> bool:
    """Return whether the line is a small number under an unknown label, perhaps a foreign one."""
    number = re.fullmatch(r"(\d{1,2})( \w+)?\.?", line.value.text)
    labelled = line.has_colon and not line.item and len(line.label.split()) <= 4
    return bool(
        labelled
        and number
        and int(number[1]) in _LIKELY_POOLS
        and not _NOT_A_POOL.search(line.label)
    )


def parse_pool_size(value: str, name: str, remarks: list[str]) -> int:
    """Parse the size of a pool as written, such as “7”, “seven” or “7 of 12” (which is 7)."""
    spelt = _SPELT.split("|")
    if normalise(value) in spelt:
        return spelt.index(normalise(value))
    first = re.match(r"[(\[]?(\d+)(?![.,]?\d)", value)
    label = f"the pool of {shortened(name, 40)}" if name else "the pool"
    dice = whole_number(first[1] if first else value, label, MOST_DICE * ROOM_TO_GROW)
    rest = normalise(value[first.end() :]) if first else ""
    if rest and not re.fullmatch(rf"(?:{_DICE}){_LEFT}", rest):
        remarks.append(f"The pool is written as “{value}”, and was read as {dice}.")
    return dice
