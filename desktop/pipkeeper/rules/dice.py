"""Defines the die faces given to a rule, and the dice that the journal keeps (G3)."""

from collections.abc import Iterable
from itertools import islice
from typing import Annotated, Literal

from msgspec import Meta, Struct

from pipkeeper.rules.prose import count_with_noun, format_dice_count
from pipkeeper.rules.refusal import require

SIDES = range(1, 7)
Face = Annotated[int, Meta(ge=1, le=6)]
# Each kind of die has a shape, on screen and on paper, so that colour never stands alone.
PipShape = Literal["round", "diamond", "triangle", "square"]


class Faces(Struct, frozen=True):
    """Holds the faces of one throw, and whether they were typed in from real dice."""

    values: tuple[int, ...] = ()
    typed: bool = False

    def deal(self, counts: Iterable[int]) -> list[tuple[int, ...]]:
        """Split the faces into groups of these sizes, refusing unless each die has one face."""
        counts = list(counts)
        require(
            len(self.values) == sum(counts),
            f"This roll has {format_dice_count(sum(counts))}, not "
            f"{count_with_noun(len(self.values), 'face')}.",
        )
        require(all(face in SIDES for face in self.values), "A die shows a face from 1 to 6.")
        faces = iter(self.values)
        return [tuple(islice(faces, count)) for count in counts]


class Handful(Struct, frozen=True, omit_defaults=True):
    """Holds dice of one kind, thrown for one character or, with no `who`, for the GM."""

    kind: str
    faces: tuple[Face, ...]
    who: int | None = None
    # The app threw these, though the roll's other dice were typed in.
    by_app: bool = False
    # In a roll's record, the words of the trait that gave these dice.
    source: str = ""


def with_corrected_face(faces: tuple[int, ...], index: int, face: int) -> tuple[int, ...]:
    """Return the faces with one of them corrected, or refuse if that is not possible."""
    require(0 <= index < len(faces), "That die is not in the roll.")
    require(face in SIDES, "A die shows a face from 1 to 6.")
    require(faces[index] != face, f"That die shows a {face} already.")
    return (*faces[:index], face, *faces[index + 1 :])
