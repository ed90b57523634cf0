"""A description with its underlines, and how an edit moves them.

Qt's own character formats leak into whatever is typed next and cannot tell one trait from its
neighbour, so the editor holds plain text, and this works out what is underlined.
"""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, takewhile
from os.path import commonprefix
from typing import NamedTuple

from pipkeeper.rules.pool.sheet import Underline
from pipkeeper.rules.pool.words import Span, is_word_by_itself, word_spans

_ENDS_A_PHRASE = set(".,;:!?\n—–…。，、！？")
NewId = Callable[[], int]


class Marked(NamedTuple):
    text: str = ""
    # For each code point, its trait or 0.
    ids: tuple[int, ...] = ()
    # Where the last edit ended. `pen` and `prefix` hold only while typing goes on from there.
    caret: int = -1
    # The trait that is being reworded, which takes in spaces too.
    pen: int = 0
    # Where letters began to be typed onto the front of a trait.
    prefix: int | None = None

    @classmethod
    def of(cls, text: str, underlines: Iterable[Underline]) -> "Marked":
        ids = [0] * len(text)
        for underline in underlines:
            stretch = slice(underline.start, underline.end)
            ids[stretch] = [underline.id] * len(ids[stretch])
        return cls(text, tuple(ids))

    def underlines(self) -> tuple[Underline, ...]:
        found, start = [], 0
        for trait, run in groupby(self.ids):
            end = start + len(list(run))
            first, last = self._trimmed(start, end)
            if trait and first < last:
                found.append(Underline(trait, first, last))
            start = end
        return tuple(found)

    def trait_at(self, at: int) -> int:
        return self.ids[at] if 0 <= at < len(self.ids) else 0

    def traits_in(self, start: int, end: int) -> set[int]:
        """Of the visible characters there; 0 stands for any that are not underlined."""
        return {self.ids[at] for at in range(start, end) if not self.text[at].isspace()}

    def pen_lifted(self) -> "Marked":
        return Marked(self.text, self.ids)

    def edited(self, start: int, end: int, typed: str) -> "Marked":
        before, after = self.trait_at(start - 1), self.trait_at(end)
        going_on = self.caret in (start, end)
        pen, prefix = (self.pen, self.prefix) if going_on else (0, None)
        replaced = self.traits_in(start, end)
        only = min(replaced) if len(replaced) == 1 else 0
        if only and (typed or only not in (before, after)):
            pen = only
        outside = self.ids[:start] + self.ids[end:]
        if pen != before and (pen != after or not only) and pen in outside:
            pen = 0

        ids, taken = [0] * len(typed), self.ids[:start]
        if before and before == after:
            ids = [before] * len(typed)
            if prefix is not None and not all(map(_joins_a_word, typed)):
                # What looked like a missing first letter was a new word in front of the trait.
                ids, taken, prefix = (
                    [0] * len(typed),
                    taken[:prefix] + (0,) * (start - prefix),
                    None,
                )
        elif pen:
            reach = len(typed) if only else _count(lambda c: c not in _ENDS_A_PHRASE, typed)
            ids[:reach] = [pen] * reach
            pen = pen if reach == len(typed) else 0
        elif before:
            reach = _count(_joins_a_word, typed)
            ids[:reach] = [before] * reach
        elif after and typed and all(map(_joins_a_word, typed)):
            ids, prefix = [after] * len(typed), start
        text = self.text[:start] + typed + self.text[end:]
        caret = start + len(typed)
        prefix = prefix if prefix is not None and prefix < caret else None
        return Marked(text, (*taken, *ids, *self.ids[end:]), caret, pen, prefix)

    def pasted(self, start: int, end: int, piece: "Marked", new_id: NewId) -> "Marked":
        """A pasted trait is itself again if it is no longer here; a copy of it is a new trait."""
        if not any(piece.ids):
            return self.edited(start, end, piece.text).pen_lifted()
        before, outside = self.trait_at(start - 1), {*self.ids[:start], *self.ids[end:]}
        if before and before == self.trait_at(end):
            ids = (before,) * len(piece.text)
        else:
            own = {t: new_id() if t and t in outside else t for t in dict.fromkeys(piece.ids)}
            ids = tuple(own[trait] for trait in piece.ids)
        return Marked(
            self.text[:start] + piece.text + self.text[end:],
            self.ids[:start] + ids + self.ids[end:],
        )

    def toggled(self, start: int, end: int, new_id: NewId, worth: Callable[[int], int]) -> "Marked":
        """Underline a stretch, or take its underline off. Of joined traits, the dearest stays."""
        if start == end:
            return self._toggled_at(start, new_id, worth)
        start, end = self._trimmed(start, end)
        touched = self.traits_in(start, end)
        if not touched:
            return self
        if len(touched) == 1 and 0 not in touched:
            return self._cleared(start, end, touched.pop(), new_id)
        # A selection that stops a letter short still means the whole word.
        while start and all(map(_joins_a_word, self.text[start - 1 : start + 1])):
            start -= 1
        while end < len(self.text) and all(map(_joins_a_word, self.text[end - 1 : end + 1])):
            end += 1
        joined = sorted(self.traits_in(start, end) - {0})
        places = [start, end - 1, *(at for at, trait in enumerate(self.ids) if trait in joined)]
        return self._filled(
            min(places), max(places) + 1, max(joined, key=worth) if joined else new_id()
        )

    def without(self, trait: int) -> "Marked":
        return Marked(self.text, tuple(0 if own == trait else own for own in self.ids))

    def _toggled_at(self, at: int, new_id: NewId, worth: Callable[[int], int]) -> "Marked":
        if self.pen and self.caret == at:
            return Marked.of(self.text, self.underlines())
        for underline in self.underlines():
            if underline.start <= at <= underline.end:
                return self.without(underline.id)
        for start, end in word_spans(self.text):
            if start <= at <= end:
                letters = [i for i in range(start, end) if _is_letter(self.text[i])]
                return self.toggled(letters[0], letters[-1] + 1, new_id, worth)
        return self._replace(caret=at, pen=new_id())

    def _cleared(self, start: int, end: int, trait: int, new_id: NewId) -> "Marked":
        whole = next(underline for underline in self.underlines() if underline.id == trait)
        parts = [self._trimmed(whole.start, start), self._trimmed(end, whole.end)]
        parts.sort(key=lambda part: part[0] - part[1])
        cleared = self.without(trait)
        for index, (first, last) in enumerate(parts):
            if first < last:
                cleared = cleared._filled(first, last, new_id() if index else trait)
        return cleared

    def _filled(self, start: int, end: int, trait: int) -> "Marked":
        """Also drops underlined spaces at traits' ends, which the new stretch could cut off."""
        ids = Marked.of(self.text, self.underlines()).ids
        return Marked(self.text, ids[:start] + (trait,) * (end - start) + ids[end:])

    def _trimmed(self, start: int, end: int) -> Span:
        stretch = self.text[start:end]
        first = end - len(stretch.lstrip())
        return first, first + len(stretch.strip())


def find_edit(old: str, new: str, selection: Span | None, cursor: int) -> tuple[int, int, str]:
    """The stretch of `old` that was replaced, and by what. The cursor settles repeated letters."""
    if selection and selection[0] < selection[1]:
        start, end = selection
        grown = len(new) - len(old) + end
        if grown >= start and new[:start] == old[:start] and new[grown:] == old[end:]:
            return start, end, new[start:grown]
    tail = min(_shared(old[::-1], new[::-1]), max(len(new) - cursor, 0))
    if old[len(old) - tail :] != new[cursor:]:
        tail = _shared(old[::-1], new[::-1])
    start = _shared(old[: len(old) - tail], new[: len(new) - tail])
    return start, len(old) - tail, new[start : len(new) - tail]


def _shared(one: str, other: str) -> int:
    return len(commonprefix([one, other]))  # noqa: RUF071 - letters are meant, not path parts


def _count(fits: Callable[[str], bool], characters: Sequence[str]) -> int:
    return len(list(takewhile(fits, characters)))


def _is_letter(character: str) -> bool:
    return character.isalnum() or unicodedata.category(character).startswith("M")


def _joins_a_word(character: str) -> bool:
    return _is_letter(character) and not is_word_by_itself(character)
