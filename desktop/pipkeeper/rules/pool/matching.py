"""Knowing a sheet's traits again in a new copy of its text, even if they were reworded (P4)."""

import re
import unicodedata
from collections import defaultdict
from difflib import SequenceMatcher
from typing import NamedTuple

from pipkeeper.rules.pool.sheet import Sheet, Trait

# Comparing each with each costs the square of their number.
_MOST_COMPARED = 2500
_LONGEST_COMPARED = 200


class _Seen(NamedTuple):
    trait: Trait
    words: tuple[str, ...]
    # What stands on each side: a word of the story, or the next trait in the list.
    neighbours: tuple[str, str]


def same_traits(old: Sheet, new: Sheet) -> dict[int, Trait]:
    """By the id of each trait of `new` that is not new: the trait of `old` that it is."""
    by_words: dict[tuple[str, ...], list[_Seen]] = defaultdict(list)
    for seen in _seen(old):
        by_words[seen.words].append(seen)
    same, unknown = {}, []
    # Of several with the same words, one with a bonus is likelier to be the one that had it.
    for seen in sorted(_seen(new), key=lambda seen: -seen.trait.bonus):
        if twins := by_words[seen.words]:
            twin = max(twins[:50], key=lambda twin: _fit(twin, seen))
            twins.remove(twin)
            same[seen.trait.id] = twin.trait
        else:
            unknown.append(seen)
    gone = [seen for twins in by_words.values() for seen in twins]
    if len(gone) * len(unknown) <= _MOST_COMPARED:
        pairs = [(_likeness(was, now), was.trait, now.trait) for was in gone for now in unknown]
        for likeness, was, now in sorted(pairs, key=lambda pair: -pair[0]):
            if likeness and now.id not in same and was not in same.values():
                same[now.id] = was
    return same


def _fit(was: _Seen, now: _Seen) -> tuple[bool, int, int]:
    return was.trait.bonus == now.trait.bonus, _shared_sides(was, now), was.trait.bonus


def _shared_sides(was: _Seen, now: _Seen) -> int:
    return sum(one == other for one, other in zip(was.neighbours, now.neighbours, strict=True))


def _likeness(was: _Seen, now: _Seen) -> float:
    """Zero unless one is a rewording of the other."""
    one, other = (" ".join(seen.words)[:_LONGEST_COMPARED] for seen in (was, now))
    spelling = SequenceMatcher(None, one, other).ratio()
    long_words = [{word for word in seen.words if len(word) > 3} for seen in (was, now)]
    shared = len(long_words[0] & long_words[1]) / max(min(map(len, long_words)), 1)
    sides = _shared_sides(was, now)
    typed_over = sides == 2 and was.trait.bonus == now.trait.bonus
    reworded = spelling >= 0.8 or shared == 1 or (shared >= 0.5 and sides) or typed_over
    return 1 + spelling + sides if reworded else 0


def _seen(sheet: Sheet) -> list[_Seen]:
    text, found = sheet.description, []
    for trait in sheet.underlined:
        before = _words(text[max(trait.start - 40, 0) : trait.start])[-1:]
        after = _words(text[trait.end : trait.end + 40])[:1]
        found.append(_Seen(trait, _words(sheet.wording(trait)), ("".join(before), "".join(after))))
    listed = ["-", *(trait.wording for trait in sheet.listed), "-"]
    for at, trait in enumerate(sheet.listed):
        found.append(_Seen(trait, _words(trait.wording), (listed[at], listed[at + 2])))
    return found


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", unicodedata.normalize("NFC", text).casefold())) or tuple(
        text.split()
    )
