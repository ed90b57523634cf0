"""Defines a roll as the journal keeps it: who rolled, their dice, verdicts and turning points.

The record is the same in every game, so that a roll can be told without asking the rules again.
Its stakes and opposition are in the roll's first line, and its costs in each line's `changes`.
"""

from typing import Literal, NamedTuple

from msgspec import Struct

from pipkeeper.i18n import _
from pipkeeper.rules.dice import Handful

# Whose figure it is (None for the table's), and the figure's key.
FigureId = tuple[int | None, str]

RollerVerdict = Literal["success", "failure", "standoff", "privilege", "no_privilege"]
TurningPointKind = Literal[
    "monologue", "death", "rage_and_survival", "rage_and_death", "crash", "snap", "broken"
]


class Roller(Struct, frozen=True, omit_defaults=True):
    """Holds one side of a roll: its dice as they count, and its verdict."""

    # Below 0, an opponent from the GM's cast.
    who: int
    verdict: RollerVerdict
    dice: tuple[Handful, ...] = ()
    # Whether this side beat the others in an opposed roll.
    prevails: bool = False
    # In Ashes of Gods, the pool that dominates.
    dominant: str = ""
    # In Houses of the Blooded, the dice that were set aside.
    wager: int = 0
    # In The Pool, the dice thrown in a rage against death.
    rage_dice: tuple[Handful, ...] = ()
    # An opponent has a page of the notebook, or else a name.
    page: int = 0
    name: str = ""


class TurningPoint(Struct, frozen=True):
    """Holds something that a roll did to a character which the story should mark."""

    kind: TurningPointKind
    who: int


class RollRecord(Struct, frozen=True, omit_defaults=True):
    """Holds a whole roll as it stands after one of its lines."""

    rollers: tuple[Roller, ...]
    opposed: bool = False
    # The dice that all the rollers face, which is Pain.
    opposition: tuple[Handful, ...] = ()
    # In Houses of the Blooded, whether the action succeeds, once that has been decided.
    succeeds: bool | None = None
    turning_points: tuple[TurningPoint, ...] = ()


class FigureChange(NamedTuple):
    """Holds a number or a switch on a sheet or the table, before and after a line."""

    who: int | None
    key: str
    before: int
    after: int


def unnamed_opponent(who: int) -> str:
    """Return what to call an opponent who has no name that the players know."""
    return _("Opponent") if who == -1 else _("Opponent {number}").format(number=-who)
