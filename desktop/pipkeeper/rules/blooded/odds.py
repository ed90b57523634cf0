"""Works out the exact odds of a risk in Houses of the Blooded."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache

from pipkeeper.rules.blooded.state import TARGET
from pipkeeper.rules.dice import SIDES
from pipkeeper.rules.shared_rolls import SideChances, side_chances


@cache
def privilege_chance(dice: int, target: int = TARGET) -> Fraction:
    """Return the chance that the sum of this many dice reaches the target."""
    if dice >= target:
        return Fraction(1)
    if not dice:
        return Fraction(0)
    return sum((privilege_chance(dice - 1, target - face) for face in SIDES), Fraction()) / 6


def expected_facts(gathered: int, wager: int) -> Fraction:
    """Return the average number of facts won by wagering this many of the gathered dice."""
    return wager * privilege_chance(gathered - wager)


def contested_risk_chances(thrown: Sequence[int]) -> list[SideChances]:
    """Return each side's chances in a contested risk, given how many dice each one throws.

    A standoff is a tie for the highest sum.
    """
    return side_chances(
        [_ways_by_sum(dice) for dice in thrown], lambda total: total >= TARGET, opposed=True
    )


@lru_cache(maxsize=128)
def _ways_by_sum(dice: int) -> tuple[int, ...]:
    """Return the number of ways in which this many dice make each sum, from 0 upwards."""
    if not dice:
        return (1,)
    fewer = _ways_by_sum(dice - 1)
    return tuple(sum(fewer[max(total - 6, 0) : total]) for total in range(6 * dice + 1))
