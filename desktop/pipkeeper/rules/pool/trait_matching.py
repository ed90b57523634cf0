"""Matches the traits of an imported sheet to those of the old one, even if reworded (P4)."""

import re
import unicodedata
from collections import defaultdict
from difflib import SequenceMatcher
from typing import NamedTuple

from pipkeeper.rules.pool.sheet import Sheet, Trait

# Comparing every old trait with every new one is slow, so the pairs and their length are limited.
_MOST_COMPARED = 2500
_LONGEST_COMPARED = 200


class _TraitInContext(NamedTuple):
    """Holds a trait with its normalized words and what stands on each side of it."""

    trait: Trait
    words: tuple[str, ...]
    # What stands on each side: a word of the story, or the next trait in the list.
    neighbours: tuple[str, str]


def match_traits(old: Sheet, new: Sheet) -> dict[int, Trait]:
    """Return the trait of `old` that each trait of `new` matches, by the new trait's id.

    Traits with no match are left out.
    """
    by_words: dict[tuple[str, ...], list[_TraitInContext]] = defaultdict(list)
    for context in _traits_in_context(old):
        by_words[context.words].append(context)
    matches = {}
    unmatched = []
    # Of several with the same words, one with a bonus is likelier to be the one that had it.
    for context in sorted(_traits_in_context(new), key=lambda context: -context.trait.bonus):
        if twins := by_words[context.words]:
            twin = max(twins[:50], key=lambda twin: _match_rank(twin, context))
            twins.remove(twin)
            matches[context.trait.id] = twin.trait
        else:
            unmatched.append(context)
    gone = [context for twins in by_words.values() for context in twins]
    if len(gone) * len(unmatched) <= _MOST_COMPARED:
        pairs = [
            (_rewording_score(old_context, new_context), old_context.trait, new_context.trait)
            for old_context in gone
            for new_context in unmatched
        ]
        for score, old_trait, new_trait in sorted(pairs, key=lambda pair: -pair[0]):
            if score and new_trait.id not in matches and old_trait not in matches.values():
                matches[new_trait.id] = old_trait
    return matches


def _match_rank(old: _TraitInContext, new: _TraitInContext) -> tuple[bool, int, int]:
    """Return a sort key for traits with the same words: the best match has the highest key."""
    return (
        old.trait.bonus == new.trait.bonus,
        _count_shared_neighbours(old, new),
        old.trait.bonus,
    )


def _count_shared_neighbours(old: _TraitInContext, new: _TraitInContext) -> int:
    """Count the sides (0, 1 or 2) on which two traits have the same neighbour."""
    return sum(
        old_neighbour == new_neighbour
        for old_neighbour, new_neighbour in zip(old.neighbours, new.neighbours, strict=True)
    )


def _rewording_score(old: _TraitInContext, new: _TraitInContext) -> float:
    """Score how likely it is that one trait is a rewording of the other. Return 0 if it is not."""
    old_text, new_text = (" ".join(context.words)[:_LONGEST_COMPARED] for context in (old, new))
    spelling = SequenceMatcher(None, old_text, new_text).ratio()
    long_words = [{word for word in context.words if len(word) > 3} for context in (old, new)]
    shared = len(long_words[0] & long_words[1]) / max(min(map(len, long_words)), 1)
    sides = _count_shared_neighbours(old, new)
    typed_over = sides == 2 and old.trait.bonus == new.trait.bonus
    reworded = spelling >= 0.8 or shared == 1 or (shared >= 0.5 and sides) or typed_over
    return 1 + spelling + sides if reworded else 0


def _traits_in_context(sheet: Sheet) -> list[_TraitInContext]:
    """Return every trait of a sheet with its normalized words and its neighbours."""
    text = sheet.description
    contexts = []
    for trait in sheet.underlined:
        before = _normalized_words(text[max(trait.start - 40, 0) : trait.start])[-1:]
        after = _normalized_words(text[trait.end : trait.end + 40])[:1]
        contexts.append(
            _TraitInContext(
                trait, _normalized_words(sheet.wording(trait)), ("".join(before), "".join(after))
            )
        )
    listed = ["-", *(trait.wording for trait in sheet.listed), "-"]
    for index, trait in enumerate(sheet.listed):
        contexts.append(
            _TraitInContext(
                trait, _normalized_words(trait.wording), (listed[index], listed[index + 2])
            )
        )
    return contexts


def _normalized_words(text: str) -> tuple[str, ...]:
    """Split text into lower-case words or, if it has none, into whatever spaces separate."""
    words = re.findall(r"\w+", unicodedata.normalize("NFC", text).casefold())
    return tuple(words or text.split())
