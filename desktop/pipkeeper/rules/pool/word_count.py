"""Counts the words of a story in The Pool, and finds which of them are new (P2, P3, P17)."""

import re
import unicodedata
from collections import Counter
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import groupby

Span = tuple[int, int]


_HAN = "\u3005-\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_KANA = "\u3041-\u3096\u309d-\u309f\u30a1-\u30fa\u30fc-\u30ff\u31f0-\u31ff\uff66-\uff9d"
_OLD_KANA = "\U0001b000-\U0001b16f"
_ONE_CHARACTER_WORD = f"[{_HAN}{_KANA}{_OLD_KANA}][\u3099\u309a\uff9e\uff9f]*"
# Left for `re` to compile at first use: the ranges are slow to compile, and not every game counts.
_WORD_BREAK = rf"[\s–—…]+|-{{2,}}|\.{{3,}}|(?P<word>{_ONE_CHARACTER_WORD})"
# Thai, Lao, Tibetan, Burmese and Khmer put no spaces between words.
_UNSPACED = "[\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff]{4}"
# A digit or letter dressed as an emoji, such as a keycap, is an emoji.
_EMOJI = re.compile(".(?:\ufe0f\u20e3?|\u20e3)")
_NAME = re.compile(r"[^\W_](?:.*[^\W_])?")
# Lining two texts up costs the square of their length, or more.
_MOST_WORDS_LINED_UP = 1000


def is_word_by_itself(character: str) -> bool:
    """Return whether one character counts as a whole word, as in Chinese and Japanese."""
    return bool(re.fullmatch(_ONE_CHARACTER_WORD, character))


@lru_cache(maxsize=16)
def word_spans(text: str) -> tuple[Span, ...]:
    """Return the start and end of each word in the text."""
    pieces = []
    start = 0
    for match in re.finditer(_WORD_BREAK, text):
        pieces.append((start, match.start()))
        if match["word"]:
            pieces.append(match.span())
        start = match.end()
    pieces.append((start, len(text)))
    return tuple(
        (start, end)
        for start, end in pieces
        if any(map(str.isalnum, _EMOJI.sub("", text[start:end])))
    )


def can_be_counted(text: str) -> bool:
    """Return whether the text's words can be counted, unlike those of a script such as Thai."""
    return not re.search(_UNSPACED, text)


def count_words(text: str) -> int:
    return len(word_spans(text))


@lru_cache(maxsize=16)
def word_spans_without_name(text: str, name: str) -> tuple[Span, ...]:
    """Return the start and end of each word in the text that is not part of the name.

    A word is part of the name only if it has a capital. It may end in a possessive.
    """
    name_words = {_name_form(name[start:end]) for start, end in word_spans(name)} - {""}
    return tuple(
        (start, end)
        for start, end in word_spans(text)
        if _name_form(text[start:end]) not in name_words
    )


def _name_form(word: str) -> str:
    """Return a word in the form used to compare names, or "" if it has no capital.

    Case, a possessive and the punctuation around it are dropped. “rose” is not Rose.
    """
    if word == word.lower():
        return ""
    bare = _NAME.search(unicodedata.normalize("NFC", word).replace("’", "'").casefold())
    return bare[0].removesuffix("'s") if bare else ""


def new_word_spans(text: str, earlier: str) -> list[Span]:
    """Return the start and end of each run of words that the earlier text did not have."""
    spans = word_spans(text)
    # Consecutive indices all differ from their position in the list by the same amount.
    runs = groupby(enumerate(_new_word_indices(text, earlier)), key=lambda pair: pair[1] - pair[0])
    stretches = ([spans[index] for _, index in run] for _, run in runs)
    return [(stretch[0][0], stretch[-1][1]) for stretch in stretches]


def count_new_words(text: str, earlier: str) -> int:
    return len(_new_word_indices(text, earlier))


@lru_cache(maxsize=4)
def _new_word_indices(text: str, earlier: str) -> tuple[int, ...]:
    """Return the indices of the text's words that the earlier text did not have."""
    words, old_words = _normalized_words(text), _normalized_words(earlier)
    if max(len(words), len(old_words)) > _MOST_WORDS_LINED_UP:
        return _unmatched_word_indices(words, old_words)
    return tuple(
        index
        for change, _, _, first, last in SequenceMatcher(None, old_words, words).get_opcodes()
        if change in ("insert", "replace")
        for index in range(first, last)
    )


@lru_cache(maxsize=4)
def _normalized_words(text: str) -> tuple[str, ...]:
    """Return the text's words in lower case, without punctuation."""
    words = (unicodedata.normalize("NFC", text[start:end]) for start, end in word_spans(text))
    return tuple("".join(filter(str.isalnum, word)).casefold() for word in words)


def _unmatched_word_indices(words: tuple[str, ...], old_words: tuple[str, ...]) -> tuple[int, ...]:
    """Return the indices of the words that match no old word. This is quick for long texts.

    Words are paired first if both neighbours are the same, then either neighbour, then neither.
    """
    indices, old_indices = list(range(len(words))), list(range(len(old_words)))
    for before, after in ((1, 1), (1, 0), (0, 1), (0, 0)):
        phrases = [words[max(index - before, 0) : index + after + 1] for index in indices]
        old_phrases = [
            old_words[max(index - before, 0) : index + after + 1] for index in old_indices
        ]
        indices = _without_partners(indices, phrases, Counter(old_phrases))
        old_indices = _without_partners(old_indices, old_phrases, Counter(phrases))
    return tuple(indices)


def _without_partners(
    indices: list[int], phrases: list[tuple[str, ...]], partners: Counter[tuple[str, ...]]
) -> list[int]:
    """Return the indices whose phrases find no partner, using each partner only once."""
    unmatched = []
    for index, phrase in zip(indices, phrases, strict=True):
        if partners[phrase]:
            partners[phrase] -= 1
        else:
            unmatched.append(index)
    return unmatched
