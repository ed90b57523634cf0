"""Holds how the files of one import are read, and reads them again after each correction."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pipkeeper.exchange.decoding import Unreadable, check_character_count
from pipkeeper.exchange.imported_character import ImportedCharacter
from pipkeeper.exchange.importer import Importer, Source
from pipkeeper.exchange.preview.sending import placements_for
from pipkeeper.exchange.written.placements import LABEL, CharacterText, Placement
from pipkeeper.exchange.written.targets import Shape, Target
from pipkeeper.i18n import _


class ReadCharacter(NamedTuple):
    """Holds an imported character, and where in the files they were read from."""

    imported: ImportedCharacter
    # The position of their file among those imported.
    source: int
    # Where their text begins or, in JSON, their position. With `source`, it identifies them.
    start: int
    text: CharacterText | None

    @property
    def key(self) -> tuple[int, int]:
        return self.source, self.start


class Reading(NamedTuple):
    """Holds the files of an import with the user's corrections. Each correction makes a new one.

    A correction raises Unreadable if it cannot be made.
    """

    importer: Importer
    sources: tuple[Source, ...]

    @property
    def characters(self) -> list[ReadCharacter]:
        """Return the characters of all the files, in order."""
        return [one for index in range(len(self.sources)) for one in self._characters_in(index)]

    def text_at(self, source: int, position: int) -> CharacterText:
        """Return the text of the character to whom a position in a file belongs."""
        return next(one for one in reversed(self.sources[source].texts) if one.start <= position)

    def send(self, source: int, start: int, end: int, target: Target) -> "Reading":
        """Send a range of a file's text to a field."""
        text = self.text_at(source, start)
        if end > text.end:
            raise Unreadable(_("The selection runs over two characters. Join them first."))
        new = placements_for(text, start, end, target)
        sent = self._sent(source)
        if target.shape in (Shape.VALUE, Shape.NUMBER):
            first, last = _range_of_owner(text, start, target.owners)
            fields = {target.field, *target.parts}
            # What was sent there before goes back, with its label, to where it had been.
            old = [one for one in sent if one.field in fields and first <= one.start < last]
            sent = [one for one in sent if not any(_belongs_to(one, other) for other in old)]
        return self._read_again(source, self._starts(source), [*sent, *new])

    def split(self, source: int, position: int) -> "Reading":
        """Begin another character at the line that starts at this position."""
        starts = sorted({*self._starts(source), position})
        return self._read_again(source, starts, self._sent(source))

    def join(self, source: int, position: int) -> "Reading":
        """Make the character at this position a part of the one above."""
        joined = self.text_at(source, position).start
        starts = [start for start in self._starts(source) if start != joined or not start]
        return self._read_again(source, starts, self._sent(source))

    def _characters_in(self, index: int) -> Iterator[ReadCharacter]:
        source = self.sources[index]
        for position, imported in enumerate(source.characters):
            text = source.texts[position] if source.texts else None
            yield ReadCharacter(imported, index, text.start if text else position, text)

    def _starts(self, source: int) -> list[int]:
        return [text.start for text in self.sources[source].texts]

    def _sent(self, source: int) -> list[Placement]:
        return list(self.sources[source].sent)

    def _read_again(self, index: int, starts: Sequence[int], sent: list[Placement]) -> "Reading":
        """Return the reading with one file read from these starts and these placements."""
        file = self.sources[index].file
        assert file
        source = self.importer.build(file, file.characters(starts, sent))._replace(sent=sent)
        sources = (*self.sources[:index], source, *self.sources[index + 1 :])
        check_character_count(sum(len(one.characters) for one in sources))
        return self._replace(sources=sources)


def _belongs_to(one: Placement, value: Placement) -> bool:
    """Return whether a placement is this value, or its label."""
    return one == value or (one.field == LABEL and one.start <= value.start <= one.end)


def _range_of_owner(text: CharacterText, position: int, owners: Sequence[str]) -> tuple[int, int]:
    """Return the range of the aspect or trait around a position, or else of the whole character."""
    starts = [one.start for one in text.placed_in(*owners)]
    first = max((start for start in starts if start <= position), default=text.start)
    return first, min((start for start in starts if start > position), default=text.end)
