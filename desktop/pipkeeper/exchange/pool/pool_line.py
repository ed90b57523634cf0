"""Finds the lines of an imported text sheet that give the dice pool, word limit or death."""

import re

from pipkeeper.exchange.json_fields import whole_number
from pipkeeper.exchange.pool.sheet_labels import sheet_labels
from pipkeeper.exchange.written.lines import DocumentLine, normalise
from pipkeeper.exchange.written.vocabulary import Vocabulary, Wordings, exported, fold, kind_of_word
from pipkeeper.i18n import _
from pipkeeper.i18n.languages import in_every_language
from pipkeeper.rules.pool.sheet import MOST_DICE
from pipkeeper.rules.prose import shortened
from pipkeeper.rules.ruleset import ROOM_TO_GROW

_DICE = "dice|die|d6s?|des?|dados?|dadi|wurfel|kosci|kostky|кубик(?:и|а|ов)?|ダイス|骰子"
_LEFT = r"(?: (?:(?:are )?left|remaining|now|restants|restantes|ubrig))?"
_POOL = (
    r"(?:(?:current|remaining|starting|my|her|his|their|the) )?"
    rf"(?:(?:dice ?)?pool(?: (?:size|total|dice))?|(?:{_DICE}){_LEFT}(?: in(?: \w+)? pool)?"
    r"|(?:reserve|reserva|riserva|pool)(?: d[ei] \w+)?|(?:wurfel)?(?:vorrat|pool)|pula|пул|запас"
    rf"|(?:ダイス)?プール|骰池){_LEFT}"
)
_UNLABELLED = re.compile(
    rf"{_POOL} (?:is |of |at )?\d+(?: ?(?:{_DICE}))?{_LEFT}"
    rf"|(?:\w+ (?:have|has) )?\d+ ?(?:{_DICE}){_LEFT}(?: in(?: \w+)? pool)?{_LEFT}"
)
_NOT_A_POOL = re.compile(
    r"\b(age|âge|alter|edad|et[àa]|возраст|level|session|xp|hp|health|height|weight|page|year"
    r"|born|words|gold|coins?|money|start(ing)?|spent|cost|chapter|version|id)\b"
)
_SPELT = "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_NUMBER = rf"(?:\d+|{_SPELT})"
_MENTION = re.compile(rf"\b{_NUMBER} (?:{_DICE})\b|\b(?:pool|dice)\b[^.\d]{{0,20}}\d|^\d+$", re.I)
_LIKELY_POOLS = range(31)


def _synonyms() -> Wordings:
    return {
        "pool": in_every_language("synonyms", "pool, dice pool, dice, dice left, dice in pool"),
        "words_allowed": in_every_language("synonyms", "words allowed, word limit"),
    }


_vocabulary = Vocabulary(exported(sheet_labels), _synonyms)


def field_named(label: str) -> str:
    """Return the key of the figure that a label names, or an empty string."""
    return _vocabulary(label) or ("pool" if re.fullmatch(_POOL, fold(label)) else "")


def figure_on(line: DocumentLine) -> tuple[str, int, int] | None:
    """Return the figure that the line gives, and its value's range in the document, or None."""
    if line.literal or len(line.text) > 80:
        return None
    key = field_named(line.label)
    value = line.value.text.strip(" *_.")
    if key == "dead":
        return (key, line.value_start, line.end) if kind_of_word(value) in ("yes", "no") else None
    # A sentence may begin "Pool:" too, but a single word after it is meant as the number.
    is_number = re.match(r"\W{0,2}\d", value) or ("pool" in line.label and len(value.split()) == 1)
    if key and (is_number or (line.has_colon and not value)):
        start = line.value_start + line.value.text.find(value)
        return key, start, start + len(value)
    rich = line.item or line.rich
    digits = re.search(r"\d+", rich.text)
    is_pool = _UNLABELLED.fullmatch(fold(normalise(rich.text))) or (key and not value)
    if digits and is_pool and not line.shows_a_trait:
        start = line.start_of(rich.part(digits.start()))
        return key or "pool", start, start + len(digits[0])
    return None


def fields_on(line: DocumentLine) -> set[str]:
    """Return the key of the sheet's field that the line gives, as a set that may be empty."""
    figure = figure_on(line)
    return {figure[0]} if figure else set()


def mentions_dice(text: str) -> bool:
    """Return whether text that was not understood mentions a number of dice."""
    return bool(_MENTION.search(text.lower().replace("ü", "u").replace("dés", "dice")))


def could_be_the_pool(line: DocumentLine) -> bool:
    """Return whether the line is a small number under an unknown label, perhaps a foreign one."""
    number = re.fullmatch(r"(\d{1,2})( \w+)?\.?", line.value.text)
    is_labelled = line.has_brief_label and not (line.item or _NOT_A_POOL.search(line.label))
    return bool(is_labelled and number and int(number[1]) in _LIKELY_POOLS)


def parse_pool_size(value: str, name: str, remarks: list[str]) -> int:
    """Parse the size of a pool as written, such as “7”, “seven” or “7 of 12” (which is 7)."""
    spelt = _SPELT.split("|")
    if normalise(value) in spelt:
        return spelt.index(normalise(value))
    first = re.match(r"[(\[]?(\d+)(?![.,]?\d)", value)
    label = _("The pool of {name}").format(name=shortened(name, 40)) if name else _("The pool")
    dice = whole_number(first[1] if first else value, label, MOST_DICE * ROOM_TO_GROW)
    rest = fold(value[first.end() :]) if first else ""
    if rest and not re.fullmatch(rf"(?:{_DICE}){_LEFT}", rest):
        remark = _("The pool is written as “{text}”, and was read as {count}.")
        remarks.append(remark.format(text=value, count=dice))
    return dice
