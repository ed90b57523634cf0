"""Works out the odds of an Ashes roll with the icepool library, to check the app's own odds."""

from fractions import Fraction

import icepool

RANKING = ("discipline", "break", "primal", "pain")


class RollEvaluator(icepool.MultisetEvaluator):
    """Tells icepool which pool dominates an Ashes roll, and whether the roll succeeds."""

    def initial_state(self, order, outcomes, *sizes):
        """Return the state before any die is counted: every pool is level."""
        if order != icepool.Order.Descending:
            raise icepool.UnsupportedOrder
        # Only what decides the result: the pools still tied for the lead, and who is ahead.
        return (0, 1, 2, 3), 0

    def next_state(self, state, order, outcome, *counts):
        """Count the dice that show one face, and update the leading pools and the margin."""
        level, margin = state
        most = max(counts[index] for index in level)
        level = tuple(index for index in level if counts[index] == most)
        if outcome <= 3:
            margin += sum(counts[:3]) - counts[3]
        return level, margin

    def final_outcome(self, state, order, outcomes, *sizes):
        """Return the dominant pool, and whether the roll succeeds."""
        level, margin = state
        return RANKING[level[0]], margin >= 0


def joint_odds(discipline, primal, break_dice, pain):
    """Return the chance of each possible pair of dominant pool and success, by icepool."""
    result = RollEvaluator().evaluate(
        *(icepool.d6.pool(size) for size in (discipline, break_dice, primal, pain))
    )
    return {
        tuple(outcome): Fraction(ways, result.denominator()) for outcome, ways in result.items()
    }


def as_joint(odds):
    """Convert the app's odds to the form that `joint_odds` returns."""
    both = ((True, odds.successes), (False, odds.failures))
    return {
        (pool, won): chance for won, by_pool in both for pool, chance in by_pool.items() if chance
    }
