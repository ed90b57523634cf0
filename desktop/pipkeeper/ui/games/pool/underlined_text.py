"""Holds a description with its underlined traits, and works out how an edit moves them.

Qt's own character formats leak into whatever is typed next and cannot tell one trait from its
neighbour, so the editor holds plain text, and this works out what is underlined.
"""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, takewhile
from os.path import commonprefix
from typing import NamedTuple

from pipkeeper.rules.pool.sheet import Underline
from pipkeeper.rules.pool.word_count import Span, is_word_by_itself, word_spans

_ENDS_A_PHRASE = set(".,;:!?\n—–…。，、！？")
NewId = Callable[[], int]


class UnderlinedText(NamedTuple):
    """Holds a text and, for each of its letters, the trait that underlines it."""

    text: str = ""
    # For each code point, its trait's id, or 0.
    ids: tuple[int, ...] = ()
    # Where the last edit ended. The next two fields hold only while typing goes on from there.
    caret: int = -1
    # The id of the trait that is being reworded, which takes in typed spaces too.
    open_trait: int = 0
    # Where letters began to be typed onto the front of a trait.
    prefix_start: int | None = None

    @classmethod
    def from_underlines(cls, text: str, underlines: Iterable[Underline]) -> "UnderlinedText":
        """Build one from a text and the stretches that are underlined in it."""
        ids = [0] * len(text)
        for underline in underlines:
            stretch = slice(underline.start, underline.end)
            ids[stretch] = [underline.id] * len(ids[stretch])
        return cls(text, tuple(ids))

    def underlines(self) -> tuple[Underline, ...]:
        """Return each trait's stretch of the text, without spaces at its ends."""
        underlines = []
        start = 0
        for trait_id, run in groupby(self.ids):
            end = start + len(list(run))
            first, last = self._trim_spaces(start, end)
            if trait_id and first < last:
                underlines.append(Underline(trait_id, first, last))
            start = end
        return tuple(underlines)

    def trait_at(self, position: int) -> int:
        """Return the id of the trait at a position, or 0 if there is none."""
        return self.ids[position] if 0 <= position < len(self.ids) else 0

    def traits_in(self, start: int, end: int) -> set[int]:
        """Return the trait ids of the visible letters in a stretch, with 0 for plain ones."""
        return {
            self.ids[position]
            for position in range(start, end)
            if not self.text[position].isspace()
        }

    def without_typing_state(self) -> "UnderlinedText":
        """Return a copy that forgets the typing under way, so the next edit starts afresh."""
        return UnderlinedText(self.text, self.ids)

    def after_edit(self, start: int, end: int, typed: str) -> "UnderlinedText":
        """Return a copy with a stretch replaced by typed text, which may join a trait beside it."""
        trait_before, trait_after = self.trait_at(start - 1), self.trait_at(end)
        continues_typing = self.caret in (start, end)
        open_trait = self.open_trait if continues_typing else 0
        prefix_start = self.prefix_start if continues_typing else None
        replaced = self.traits_in(start, end)
        # The trait that is typed over, if the replaced stretch holds nothing else.
        typed_over = min(replaced) if len(replaced) == 1 else 0
        if typed_over and (typed or typed_over not in (trait_before, trait_after)):
            open_trait = typed_over
        touches_edit = open_trait == trait_before or (typed_over and open_trait == trait_after)
        if not touches_edit and open_trait in self.ids[:start] + self.ids[end:]:
            # A trait is one unbroken stretch, so it cannot also go on here.
            open_trait = 0

        ids_before = self.ids[:start]
        typed_ids = [0] * len(typed)
        if trait_before and trait_before == trait_after:
            if prefix_start is not None and not all(map(_joins_a_word, typed)):
                # What looked like a missing first letter was a new word in front of the trait.
                ids_before = ids_before[:prefix_start] + (0,) * (start - prefix_start)
                prefix_start = None
            else:
                typed_ids = [trait_before] * len(typed)
        elif open_trait:
            if typed_over:
                reach = len(typed)
            else:
                reach = _count_leading(lambda letter: letter not in _ENDS_A_PHRASE, typed)
            typed_ids[:reach] = [open_trait] * reach
            if reach < len(typed):
                open_trait = 0
        elif trait_before:
            reach = _count_leading(_joins_a_word, typed)
            typed_ids[:reach] = [trait_before] * reach
        elif trait_after and typed and all(map(_joins_a_word, typed)):
            typed_ids = [trait_after] * len(typed)
            prefix_start = start
        text = self.text[:start] + typed + self.text[end:]
        caret = start + len(typed)
        if prefix_start is not None and prefix_start >= caret:
            prefix_start = None
        ids = (*ids_before, *typed_ids, *self.ids[end:])
        return UnderlinedText(text, ids, caret, open_trait, prefix_start)

    def after_paste(
        self, start: int, end: int, piece: "UnderlinedText", new_id: NewId
    ) -> "UnderlinedText":
        """Return a copy with `piece` pasted over a stretch.

        A pasted trait keeps its id if it is no longer in the text. A second copy gets a new id.
        """
        if not any(piece.ids):
            return self.after_edit(start, end, piece.text).without_typing_state()
        trait_before = self.trait_at(start - 1)
        if trait_before and trait_before == self.trait_at(end):
            ids = (trait_before,) * len(piece.text)
        else:
            in_use = {*self.ids[:start], *self.ids[end:]} - {0}
            new_ids = {
                trait_id: new_id() if trait_id in in_use else trait_id
                for trait_id in dict.fromkeys(piece.ids)
            }
            ids = tuple(new_ids[trait_id] for trait_id in piece.ids)
        return UnderlinedText(
            self.text[:start] + piece.text + self.text[end:],
            self.ids[:start] + ids + self.ids[end:],
        )

    def after_toggle(
        self, start: int, end: int, new_id: NewId, bonus_of: Callable[[int], int]
    ) -> "UnderlinedText":
        """Return a copy with a stretch underlined, or with its underline taken off.

        If the stretch joins several traits, the one with the highest bonus stays.
        """
        if start == end:
            return self._toggle_at_cursor(start, new_id, bonus_of)
        start, end = self._whole_words(start, end)
        touched = self.traits_in(start, end)
        if not touched:
            return self
        if len(touched) == 1 and 0 not in touched:
            return self._without_stretch(start, end, touched.pop(), new_id)
        joined = sorted(touched - {0})
        positions = [start, end - 1]
        positions += [index for index, trait_id in enumerate(self.ids) if trait_id in joined]
        kept_id = max(joined, key=bonus_of) if joined else new_id()
        return self._with_trait(min(positions), max(positions) + 1, kept_id)

    def without_trait(self, trait_id: int) -> "UnderlinedText":
        """Return a copy with one trait's underline taken off."""
        return UnderlinedText(
            self.text, tuple(0 if letter_id == trait_id else letter_id for letter_id in self.ids)
        )

    def _whole_words(self, start: int, end: int) -> Span:
        """Return a selection grown to whole words, without the plain punctuation at its ends."""

        def is_loose(position: int) -> bool:
            letter = self.text[position]
            return letter.isspace() or (letter in _ENDS_A_PHRASE and not self.ids[position])

        def is_inside_word(position: int) -> bool:
            if not 0 < position < len(self.text):
                return False
            # An apostrophe between two letters is part of their word.
            pair = [
                _joins_a_word(self.text[index]) or self._is_inner_apostrophe(index)
                for index in (position - 1, position)
            ]
            return all(pair)

        while start < end and is_loose(start):
            start += 1
        while start < end and is_loose(end - 1):
            end -= 1
        if start == end:
            return start, end
        # A trait that begins or ends inside a word can still be selected exactly.
        is_one_trait = len(set(self.ids[start:end])) == 1 and self.ids[start]
        trait_id = self.ids[start]
        while is_inside_word(start) and (not is_one_trait or self.ids[start - 1] == trait_id):
            start -= 1
        while is_inside_word(end) and (not is_one_trait or self.ids[end] == trait_id):
            end += 1
        return start, end

    def _is_inner_apostrophe(self, position: int) -> bool:
        """Return whether the character at a position is an apostrophe between two letters."""
        around = self.text[max(position - 1, 0) : position + 2]
        return len(around) == 3 and around[1] in "'’" and all(map(_joins_a_word, around[::2]))

    def _toggle_at_cursor(
        self, position: int, new_id: NewId, bonus_of: Callable[[int], int]
    ) -> "UnderlinedText":
        """Toggle the underline of the trait or word at the cursor, or begin a new trait there."""
        if self.open_trait and self.caret == position:
            return UnderlinedText.from_underlines(self.text, self.underlines())
        for underline in self.underlines():
            if underline.start <= position <= underline.end:
                return self.without_trait(underline.id)
        for start, end in word_spans(self.text):
            if start <= position <= end:
                letters = [index for index in range(start, end) if _is_letter(self.text[index])]
                return self.after_toggle(letters[0], letters[-1] + 1, new_id, bonus_of)
        return self._replace(caret=position, open_trait=new_id())

    def _without_stretch(
        self, start: int, end: int, trait_id: int, new_id: NewId
    ) -> "UnderlinedText":
        """Take a stretch out of a trait. The longer part that is left keeps the trait's id."""
        whole = next(underline for underline in self.underlines() if underline.id == trait_id)
        parts = [self._trim_spaces(whole.start, start), self._trim_spaces(end, whole.end)]
        parts.sort(key=lambda part: part[1] - part[0], reverse=True)
        cleared = self.without_trait(trait_id)
        for index, (first, last) in enumerate(parts):
            if any(map(_is_letter, self.text[first:last])):
                cleared = cleared._with_trait(first, last, new_id() if index else trait_id)
        return cleared

    def _with_trait(self, start: int, end: int, trait_id: int) -> "UnderlinedText":
        """Return a copy with a stretch underlined as one trait.

        Underlined spaces at the ends of traits are dropped, since the stretch could cut them off.
        """
        ids = UnderlinedText.from_underlines(self.text, self.underlines()).ids
        return UnderlinedText(self.text, ids[:start] + (trait_id,) * (end - start) + ids[end:])

    def _trim_spaces(self, start: int, end: int) -> Span:
        """Return a stretch without the white space at its ends."""
        stretch = self.text[start:end]
        first = end - len(stretch.lstrip())
        return first, first + len(stretch.strip())


def find_edit(old: str, new: str, selection: Span | None, cursor: int) -> tuple[int, int, str]:
    """Return the start and end of the stretch of `old` that was replaced, and its new text.

    Where repeated letters leave that in doubt, the selection and the cursor decide.
    """
    if selection and selection[0] < selection[1]:
        start, end = selection
        new_end = len(new) - len(old) + end
        if new_end >= start and new[:start] == old[:start] and new[new_end:] == old[end:]:
            return start, end, new[start:new_end]
    suffix_length = min(_common_prefix_length(old[::-1], new[::-1]), max(len(new) - cursor, 0))
    if old[len(old) - suffix_length :] != new[cursor:]:
        suffix_length = _common_prefix_length(old[::-1], new[::-1])
    start = _common_prefix_length(old[: len(old) - suffix_length], new[: len(new) - suffix_length])
    return start, len(old) - suffix_length, new[start : len(new) - suffix_length]


def _common_prefix_length(first: str, second: str) -> int:
    """Return how many letters two texts share at their start."""
    return len(commonprefix([first, second]))  # noqa: RUF071 - letters are meant, not path parts


def _count_leading(fits: Callable[[str], bool], characters: Sequence[str]) -> int:
    """Count the characters at the start that pass a test."""
    return len(list(takewhile(fits, characters)))


def _is_letter(character: str) -> bool:
    """Return whether a character is a letter, a digit or a combining mark."""
    return character.isalnum() or unicodedata.category(character).startswith("M")


def _joins_a_word(character: str) -> bool:
    """Return whether a character forms one word with the letters beside it."""
    return _is_letter(character) and not is_word_by_itself(character)
