"""Builds the patterns for the words that mark a secret, in all of the app's languages at once.

Every repeat in a pattern that is searched for has a limit, so that no text is slow to read.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from pipkeeper.i18n.languages import in_every_language

_GAP = r"[\s_-]{0,3}"
_GM = rf"(?:[gd]m|(?:game|dungeon){_GAP}master)(?:['’]?s)?"
_FOR_THE_GM = (
    rf"{_GM}{_GAP}(?:eyes{_GAP}only|only|notes?|secrets?|info(?:rmation)?)"
    rf"|(?:only |notes? )?for (?:the )?{_GM}(?: eyes)?(?: only)?|not for (?:the )?players"
    r"|hidden info(?:rmation)?|not yet revealed"
)
# What may come before a line's first word: marks, a list's number and a task box.
_LINE_START = r"^[\W\d_]{0,80}?(?:\[x\][\W_]{1,9}?)?"


class SecretPatterns(NamedTuple):
    """Holds a pattern for each way in which words can mark a secret."""

    # A quick test: a text without this has none of the others.
    possible_mark: re.Pattern[str]
    # In the kind of a callout or of a fenced block.
    name: re.Pattern[str]
    # A title that is only the mark, and one that has other words too.
    bare_title: re.Pattern[str]
    title: re.Pattern[str]
    # A line that serves as a heading without being one.
    line_as_title: re.Pattern[str]
    # "Secret:" at the start of a line.
    label: re.Pattern[str]
    # A label after a sentence, in brackets or in bold. Not "she has a secret: …".
    later_label: re.Pattern[str]
    tag: re.Pattern[str]


@cache
def secret_patterns() -> SecretPatterns:
    """Return the patterns. A page keeps its secrets whichever language the window is in."""
    # Translators: never shown. A heading, label or callout with one of these names hides its
    # passage from the players. List, divided by commas, every form that a GM would write for
    # "Secret": noun and adjective, singular and plural, and such as "Her secret" if you like.
    nouns = in_every_language("words that mark a secret", "Secret, Secrets, Spoiler, Spoilers")
    # Translators: never shown. A heading that has one of these phrases anywhere in it hides its
    # passage from the players. List as many as are usual, divided by commas, both with your
    # abbreviation for the GM and with the full word. Never list the word for the GM by itself.
    phrases = in_every_language(
        "words that mark a secret", "GM only, GM notes, For the GM, Not for players"
    )
    # Translators: never shown. List your words for the GM, short and long, divided by commas. One
    # hides a passage only where it is the whole of a heading, a label or a callout's kind.
    gm_words = in_every_language("words that mark a secret", "GM, Game master")
    noun = _any_of(nouns)
    gm = rf"(?:{_GM}|{_any_of(gm_words)})"
    for_the_gm = rf"(?:{_FOR_THE_GM}|{_any_of(phrases)})"
    secret = rf"(?:{for_the_gm}|{noun}(?:{_GAP}(?:notes?|info(?:rmation)?))?)"
    # These say that a passage is secret only where they are all of its name.
    name = rf"(?:{secret}|{gm}|hidden|private)"
    patterns = {
        "possible_mark": rf"(?<![^\W\d_]){name}",
        "name": rf"(?<![^\W_]){name}(?![^\W_])",
        "bare_title": rf"[\W_]*{name}(?:[\W_]+{name})?[\W_]*",
        "title": (
            rf"^[\W\d_]*(?:{secret}[*_\s\d]*(?:[:(–—]|- |$)|secrets (?:and|of|&) )"
            rf"|(?<![^\W_]){for_the_gm}(?![^\W_])|[(\[#]{name}(?:[)\]]|$)"
            rf"|(?:\b(?:the|his|her|its|their|and)|['’]s|[:&–—-]) {noun}[\W_]{{0,9}}$"
        ),
        "line_as_title": rf"[\W_]*{secret}(?: (?:and|&) \w+)?[^\w.!?]*",
        "label": (
            rf"{_LINE_START}(?:(?:{secret}|{gm})(?: #?\d\d?| ?\([^)\n]{{0,60}}\))?[*_=\s]{{0,9}}"
            rf"(?:::?|[–—]|- )|[(\[]{name}[)\]](?![(\]]))[*_=]{{0,9}}\s*"
        ),
        "later_label": (
            rf"(?:(?<=[.!?;] )|[(\[]|\*\*|__|==)(?:{secret}|{gm})[*_=]{{0,3}}\s?::?[*_=]{{0,3}} ?"
        ),
        "tag": rf"(?<!\S)#(?:{for_the_gm}|{noun}|{gm})(?![\w-])",
    }
    return SecretPatterns(**{key: re.compile(source, re.I) for key, source in patterns.items()})


def _any_of(lists: Iterable[str]) -> str:
    """Return a pattern for any of the phrases in some lists that are divided by commas."""
    phrases = {phrase.strip() for words in lists for phrase in words.split(",")} - {""}
    longest_first = sorted(phrases, key=lambda phrase: (-len(phrase), phrase))
    return f"(?:{'|'.join(''.join(map(_letter_pattern, phrase)) for phrase in longest_first)})"


def _letter_pattern(letter: str) -> str:
    """Return a pattern for a letter with or without its accent, or for any gap or apostrophe."""
    if letter.isspace() or letter == "-":
        return _GAP
    if letter in "'’":
        return "['’]"
    plain = unicodedata.normalize("NFD", letter)[0]
    return re.escape(letter) if plain == letter else f"[{letter}{plain}][\u0300-\u036f]?"
