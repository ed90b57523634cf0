"""Defines the die faces given to a rule, and the dice that the journal keeps (G3)."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from pipkeeper.i18n import _, ngettext
from pipkeeper.rules.prose import join_sentences
from pipkeeper.rules.reading import Measure, Reading, Sources
from pipkeeper.rules.refusal import Refusal, require

SIDES = range(1, 7)
Face = Annotated[int, Meta(ge=1, le=6)]
# Each kind of die has a shape, on screen and on paper, so that colour never stands alone.
PipShape = Literal["round", "diamond", "triangle", "square"]


class SideDice(NamedTuple):
    """Holds what one side threw: the faces from each source or, with those empty, a reading."""

    faces: list[tuple[int, ...]]
    reading: Reading | None


class Faces(Struct, frozen=True):
    """Holds the faces of one throw, and whether they were typed in from real dice."""

    values: tuple[int, ...] = ()
    typed: bool = False
    # Empty, or one for each side that has dice: its figure, or None if its faces are in `values`.
    figures: tuple[int | None, ...] = ()

    def deal(self, counts: Iterable[int]) -> list[tuple[int, ...]]:
        """Split the faces into groups of these sizes, refusing unless each die has one face."""
        counts = list(counts)
        require(not self.figures, _("This roll needs the face of every die."))
        if len(self.values) != sum(counts):
            raise Refusal(
                join_sentences(
                    ngettext(
                        "This roll has {count} die.", "This roll has {count} dice.", sum(counts)
                    ).format(count=sum(counts)),
                    ngettext(
                        "{count} face was given.", "{count} faces were given.", len(self.values)
                    ).format(count=len(self.values)),
                )
            )
        require(all(face in SIDES for face in self.values), _("A die shows a face from 1 to 6."))
        faces = iter(self.values)
        return [tuple(islice(faces, count)) for count in counts]

    def deal_sides(self, measure: Measure, sides: Sequence[Sources]) -> list[SideDice]:
        """Give each side its faces or its figure, refusing one that its dice cannot make."""
        throwing = [
            index for index, side in enumerate(sides) if any(count for _kind, count in side)
        ]
        require(len(self.figures) in (0, len(throwing)), _("Each side that throws has one figure."))
        readings = {
            index: Reading(measure, figure, sides[index])
            for index, figure in zip(throwing, self.figures, strict=False)
            if figure is not None
        }
        for reading in readings.values():
            reading.check()
        counts = (
            0 if index in readings else count
            for index, side in enumerate(sides)
            for _kind, count in side
        )
        dealt = iter(Faces(self.values).deal(counts))
        return [
            SideDice(list(islice(dealt, len(side))), readings.get(index))
            for index, side in enumerate(sides)
        ]


class Handful(Struct, frozen=True, omit_defaults=True):
    """Holds dice of one kind, thrown for one character or, with no `who`, for the GM."""

    kind: str
    faces: tuple[Face, ...]
    who: int | None = None
    # The app threw these, though the roll's other dice were typed in.
    by_app: bool = False
    # In a roll's record, the words of the trait that gave these dice.
    source: str = ""
    # A whole side's dice, if they were read out as one figure. There are then no faces.
    reading: Reading | None = None

    @property
    def count(self) -> int:
        """Return how many dice there are, whether or not their faces are known."""
        return self.reading.count if self.reading else len(self.faces)


def with_corrected_face(faces: tuple[int, ...], index: int, face: int) -> tuple[int, ...]:
    """Return the faces with one of them corrected, or refuse if that is not possible."""
    require(0 <= index < len(faces), _("That die is not in the roll."))
    require(face in SIDES, _("A die shows a face from 1 to 6."))
    require(faces[index] != face, _("That die shows a {face} already.").format(face=face))
    return (*faces[:index], face, *faces[index + 1 :])
