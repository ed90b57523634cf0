"""Works out the exact odds of a roll in The Pool."""

from collections.abc import Sequence
from fractions import Fraction
from math import comb

from pipkeeper.rules.shared_rolls import SideChances, side_chances


def success_chance(dice: int) -> Fraction:
    """Return the chance that this many dice show at least one 1."""
    return 1 - Fraction(5, 6) ** dice


def shared_roll_chances(sides: Sequence[int], opposed: bool) -> list[SideChances]:
    """Return each side's chances in a shared roll, given how many dice each one throws.

    A standoff is a tie for the most 1s.
    """
    ways_by_ones = [
        [comb(dice, ones) * 5 ** (dice - ones) for ones in range(dice + 1)] for dice in sides
    ]
    return side_chances(ways_by_ones, lambda ones: ones > 0, opposed)
