"""The joint odds of an Ashes roll by icepool, written from the rules alone, as a second opinion."""

from fractions import Fraction

import icepool

RANKING = ("discipline", "break", "primal", "pain")


class Roll(icepool.MultisetEvaluator):
    def initial_state(self, order, outcomes, *sizes):
        if order != icepool.Order.Descending:
            raise icepool.UnsupportedOrder
        # Only what decides the result: the pools still tied for the lead, and who is ahead.
        return (0, 1, 2, 3), 0

    def next_state(self, state, order, outcome, *counts):
        level, margin = state
        most = max(counts[index] for index in level)
        level = tuple(index for index in level if counts[index] == most)
        if outcome <= 3:
            margin += sum(counts[:3]) - counts[3]
        return level, margin

    def final_outcome(self, state, order, outcomes, *sizes):
        level, margin = state
        return RANKING[level[0]], margin >= 0


def joint_odds(discipline, primal, break_dice, pain):
    """(dominant pool, success) -> chance, for those that can happen."""
    result = Roll().evaluate(*(icepool.d6.pool(n) for n in (discipline, break_dice, primal, pain)))
    return {
        tuple(outcome): Fraction(ways, result.denominator()) for outcome, ways in result.items()
    }


def as_joint(odds):
    both = ((True, odds.successes), (False, odds.failures))
    return {(pool, won): chance for won, own in both for pool, chance in own.items() if chance}
