"""The exact odds of The Pool."""

from collections.abc import Sequence
from fractions import Fraction
from math import comb

from pipkeeper.rules.sharing import Prospects, prospects


def success(dice: int) -> Fraction:
    """The chance of at least one 1."""
    return 1 - Fraction(5, 6) ** dice


def shared(sides: Sequence[int], opposed: bool) -> list[Prospects]:
    """For each side's number of dice. A standoff is a tie for the most 1s."""
    ones = [[comb(dice, n) * 5 ** (dice - n) for n in range(dice + 1)] for dice in sides]
    return prospects(ones, lambda thrown: thrown > 0, opposed)
