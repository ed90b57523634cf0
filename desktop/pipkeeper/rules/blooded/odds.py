"""The exact odds of a risk."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache

from pipkeeper.rules.blooded.state import TARGET
from pipkeeper.rules.dice import SIDES
from pipkeeper.rules.sharing import Prospects, prospects


@cache
def privilege(dice: int, target: int = TARGET) -> Fraction:
    """The chance that this many thrown dice reach the target."""
    if dice >= target:
        return Fraction(1)
    if not dice:
        return Fraction(0)
    return sum((privilege(dice - 1, target - face) for face in SIDES), Fraction()) / 6


def expected_facts(gathered: int, wager: int) -> Fraction:
    return wager * privilege(gathered - wager)


def contested(thrown: Sequence[int]) -> list[Prospects]:
    """For each side's number of thrown dice. A standoff is a tie for the highest sum."""
    return prospects([_sums(dice) for dice in thrown], lambda total: total >= TARGET, opposed=True)


@lru_cache(maxsize=128)
def _sums(dice: int) -> tuple[int, ...]:
    """The ways of throwing each sum, from 0."""
    if not dice:
        return (1,)
    fewer = _sums(dice - 1)
    return tuple(sum(fewer[max(total - 6, 0) : total]) for total in range(6 * dice + 1))
