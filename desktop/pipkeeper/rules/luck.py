"""Tests whether a tally of die faces is what fair dice would give."""

import math
from collections.abc import Sequence

# Below five of each face expected, the test says nothing reliable.
ENOUGH_DICE = 30


def chance_of_tally_this_uneven(counts: Sequence[int]) -> float:
    """Return the chance that fair dice give a tally at least as uneven as this one.

    This is the chi-squared test, with five degrees of freedom.
    """
    expected = sum(counts) / 6
    chi_squared = sum((count - expected) ** 2 for count in counts) / expected
    correction = math.sqrt(2 * chi_squared / math.pi) * math.exp(-chi_squared / 2)
    return math.erfc(math.sqrt(chi_squared / 2)) + correction * (1 + chi_squared / 3)


def usual_deviation(dice: int) -> float:
    """Return how far one face's count may be from its expected value, 19 times in 20."""
    return 2 * math.sqrt(dice * 5 / 36)
