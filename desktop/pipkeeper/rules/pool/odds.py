"""The exact odds of The Pool."""

from fractions import Fraction


def success(dice: int) -> Fraction:
    """The chance of at least one 1."""
    return 1 - Fraction(5, 6) ** dice
