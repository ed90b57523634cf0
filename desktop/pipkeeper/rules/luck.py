"""Whether a tally of faces is what fair dice would give."""

import math
from collections.abc import Sequence

# Below five of each face expected, the test says nothing reliable.
ENOUGH_DICE = 30


def as_uneven(counts: Sequence[int]) -> float:
    """How often fair dice are at least this uneven: chi-squared, with five degrees of freedom."""
    expected = sum(counts) / 6
    score = sum((count - expected) ** 2 for count in counts) / expected
    return math.erfc(math.sqrt(score / 2)) + math.sqrt(2 * score / math.pi) * math.exp(
        -score / 2
    ) * (1 + score / 3)


def usual_spread(dice: int) -> float:
    """About 19 times in 20, one face's count is within this of what is expected."""
    return 2 * math.sqrt(dice * 5 / 36)
