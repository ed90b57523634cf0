"""Builds small pieces of text, such as counts and quotations, and cleans users' text."""

import re
import unicodedata

from pipkeeper.i18n import _, ngettext

_LINE_ENDS = re.compile("\r\n|[\r\v\f\x85\u2028\u2029]")
# Controls, halves of surrogate pairs, and the marks that Qt reserves for frames and objects.
_UNSTORABLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufdd0\ufdd1\ufeff\ufffc\ufffe\uffff]"
)
_SENTENCE_ROOM, _LONGEST_WORD = 60, 24


def storable_text(text: str) -> str:
    """Return text with plain line ends, and no characters that an editor or file would alter."""
    return _UNSTORABLE.sub("", _LINE_ENDS.sub("\n", text))


def one_line(text: str) -> str:
    """Return the text cleaned and on one line, with single spaces between its words."""
    return " ".join(storable_text(text).split())


def is_right_to_left(text: str) -> bool:
    """Return whether the text's first letter is of a script such as Arabic or Hebrew."""
    for direction in map(unicodedata.bidirectional, text):
        if direction in ("L", "R", "AL"):
            return direction != "L"
    return False


def format_dice_count(number: int) -> str:
    """Return a number of dice as text, such as "1 die" or "3 dice"."""
    return ngettext("{count} die", "{count} dice", number).format(count=number)


def quoted(text: str) -> str:
    """Return users' words in the present language's quotation marks."""
    return _("“{text}”").format(text=text)


def join_sentences(*parts: str) -> str:
    """Join the parts that are not empty, with a space between them."""
    return " ".join(part for part in parts if part)


def shortened(text: str, most: int = 24) -> str:
    """Return the text on one line, cut with an ellipsis if it has over `most` characters."""
    text = one_line(text)
    if len(text) <= most:
        return text
    # Where there is room for a sentence, it ends with a whole word, unless that word is very long.
    space = text.rfind(" ", most - _LONGEST_WORD, most) if most >= _SENTENCE_ROOM else -1
    return (text[:space].rstrip(",;:.") if space > 0 else text[: most - 1].rstrip()) + "…"
