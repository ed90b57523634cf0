"""The exact odds of a risk."""

from fractions import Fraction
from functools import cache

from pipkeeper.rules.blooded.state import TARGET
from pipkeeper.rules.dice import SIDES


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
