"""Counting the words of a description (P2, P3, P17)."""

import re
from functools import lru_cache

Span = tuple[int, int]

_HAN = "\u3005-\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_KANA = "\u3041-\u3096\u309d-\u309f\u30a1-\u30fa\u30fc-\u30ff\u31f0-\u31ff\uff66-\uff9d"
_OLD_KANA = "\U0001b000-\U0001b16f"
_WORD_SIGN = f"[{_HAN}{_KANA}{_OLD_KANA}][\u3099\u309a\uff9e\uff9f]*"
# Left for `re` to compile at first use: the ranges are slow to compile, and not every game counts.
_BREAK = rf"[\s–—…]+|-{{2,}}|\.{{3,}}|(?P<word>{_WORD_SIGN})"
# A digit or letter dressed as an emoji, such as a keycap, is an emoji.
_EMOJI = re.compile(".(?:\ufe0f\u20e3?|\u20e3)")


def is_word_by_itself(character: str) -> bool:
    return bool(re.fullmatch(_WORD_SIGN, character))


@lru_cache(maxsize=128)
def word_spans(text: str) -> tuple[Span, ...]:
    pieces, start = [], 0
    for found in re.finditer(_BREAK, text):
        pieces.append((start, found.start()))
        if found["word"]:
            pieces.append(found.span())
        start = found.end()
    pieces.append((start, len(text)))
    return tuple((a, b) for a, b in pieces if any(map(str.isalnum, _EMOJI.sub("", text[a:b]))))


def count_words(text: str) -> int:
    return len(word_spans(text))


def excess(text: str, allowed: int) -> Span | None:
    """The stretch of text past the limit."""
    extra = word_spans(text)[allowed:]
    return (extra[0][0], extra[-1][1]) if extra else None


def new_words(text: str, earlier: str) -> list[Span]:
    """The stretches of text that the earlier description did not have."""
    from difflib import SequenceMatcher

    def bare(source: str) -> list[str]:
        return ["".join(filter(str.isalnum, source[a:b])).casefold() for a, b in word_spans(source)]

    spans = word_spans(text)
    return [
        (spans[first][0], spans[last - 1][1])
        for change, _, _, first, last in SequenceMatcher(
            None, bare(earlier), bare(text)
        ).get_opcodes()
        if change in ("insert", "replace")
    ]
