"""Counting the words of a description (P2, P3, P17)."""

import re
import unicodedata
from collections import Counter
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import groupby

Span = tuple[int, int]

CANNOT_COUNT = "Pipkeeper cannot count words in this script, so the GM judges the length."

_HAN = "\u3005-\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_KANA = "\u3041-\u3096\u309d-\u309f\u30a1-\u30fa\u30fc-\u30ff\u31f0-\u31ff\uff66-\uff9d"
_OLD_KANA = "\U0001b000-\U0001b16f"
_WORD_SIGN = f"[{_HAN}{_KANA}{_OLD_KANA}][\u3099\u309a\uff9e\uff9f]*"
# Left for `re` to compile at first use: the ranges are slow to compile, and not every game counts.
_BREAK = rf"[\s–—…]+|-{{2,}}|\.{{3,}}|(?P<word>{_WORD_SIGN})"
# Thai, Lao, Tibetan, Burmese and Khmer put no spaces between words.
_UNSPACED = "[\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff]{4}"
# A digit or letter dressed as an emoji, such as a keycap, is an emoji.
_EMOJI = re.compile(".(?:\ufe0f\u20e3?|\u20e3)")
_NAME = re.compile(r"[^\W_](?:.*[^\W_])?")
# Lining two texts up costs the square of their length, or more.
_MOST_WORDS_LINED_UP = 1000


def is_word_by_itself(character: str) -> bool:
    return bool(re.fullmatch(_WORD_SIGN, character))


@lru_cache(maxsize=16)
def word_spans(text: str) -> tuple[Span, ...]:
    pieces, start = [], 0
    for found in re.finditer(_BREAK, text):
        pieces.append((start, found.start()))
        if found["word"]:
            pieces.append(found.span())
        start = found.end()
    pieces.append((start, len(text)))
    return tuple((a, b) for a, b in pieces if any(map(str.isalnum, _EMOJI.sub("", text[a:b]))))


def can_be_counted(text: str) -> bool:
    return not re.search(_UNSPACED, text)


def count_words(text: str) -> int:
    return len(word_spans(text))


@lru_cache(maxsize=16)
def spans_but_for_name(text: str, name: str) -> tuple[Span, ...]:
    """The words that are not a capitalised word of the name, alone or with a possessive."""
    free = {_as_name(name[a:b]) for a, b in word_spans(name)} - {""}
    return tuple((a, b) for a, b in word_spans(text) if _as_name(text[a:b]) not in free)


def _as_name(word: str) -> str:
    """Without the punctuation around it. Empty if it has no capital, as “rose” is not Rose."""
    if word == word.lower():
        return ""
    bare = _NAME.search(unicodedata.normalize("NFC", word).replace("’", "'").casefold())
    return bare[0].removesuffix("'s") if bare else ""


def new_words(text: str, earlier: str) -> list[Span]:
    """The stretches of text that the earlier description did not have."""
    spans = word_spans(text)
    # Places that follow one another stand equally far from their rank.
    runs = groupby(enumerate(_new_places(text, earlier)), key=lambda pair: pair[1] - pair[0])
    stretches = ([spans[place] for _, place in run] for _, run in runs)
    return [(stretch[0][0], stretch[-1][1]) for stretch in stretches]


def count_new_words(text: str, earlier: str) -> int:
    return len(_new_places(text, earlier))


@lru_cache(maxsize=4)
def _new_places(text: str, earlier: str) -> tuple[int, ...]:
    """Which of the text's words are new, counting from 0."""
    words, old_words = _bare_words(text), _bare_words(earlier)
    if max(len(words), len(old_words)) > _MOST_WORDS_LINED_UP:
        return _unpaired(words, old_words)
    return tuple(
        place
        for change, _, _, first, last in SequenceMatcher(None, old_words, words).get_opcodes()
        if change in ("insert", "replace")
        for place in range(first, last)
    )


@lru_cache(maxsize=4)
def _bare_words(text: str) -> tuple[str, ...]:
    words = (unicodedata.normalize("NFC", text[a:b]) for a, b in word_spans(text))
    return tuple("".join(filter(str.isalnum, word)).casefold() for word in words)


def _unpaired(words: tuple[str, ...], old_words: tuple[str, ...]) -> tuple[int, ...]:
    """Pairs each word with an old one that has the same neighbours: both, either, then none."""
    places, old_places = list(range(len(words))), list(range(len(old_words)))
    for before, after in ((1, 1), (1, 0), (0, 1), (0, 0)):
        phrases = [words[max(at - before, 0) : at + after + 1] for at in places]
        old_phrases = [old_words[max(at - before, 0) : at + after + 1] for at in old_places]
        places = _left_over(places, phrases, Counter(old_phrases))
        old_places = _left_over(old_places, old_phrases, Counter(phrases))
    return tuple(places)


def _left_over(
    places: list[int], phrases: list[tuple[str, ...]], partners: Counter[tuple[str, ...]]
) -> list[int]:
    left = []
    for place, phrase in zip(places, phrases, strict=True):
        if partners[phrase]:
            partners[phrase] -= 1
        else:
            left.append(place)
    return left
