"""The joint odds of an Ashes roll by icepool, written from the rules alone, as a second opinion."""

from fractions import Fraction

import icepool

RANKING = ("discipline", "break", "primal", "pain")


class Roll(icepool.MultisetEvaluator):
    def initial_state(self, order, outcomes, *sizes):
        if order != icepool.Order.Descending:
            raise icepool.UnsupportedOrder
        return (0, 1, 2, 3), 0, 0

    def next_state(self, state, order, outcome, *counts):
        level, hits, pain_hits = state
        most = max(counts[index] for index in level)
        level = tuple(index for index in level if counts[index] == most)
        if outcome <= 3:
            hits, pain_hits = hits + sum(counts[:3]), pain_hits + counts[3]
        return level, hits, pain_hits

    def final_outcome(self, state, order, outcomes, *sizes):
        level, hits, pain_hits = state
        return RANKING[level[0]], hits >= pain_hits


def joint_odds(discipline, primal, break_dice, pain):
    """(dominant pool, success) -> chance, for those that can happen."""
    result = Roll().evaluate(*(icepool.d6.pool(n) for n in (discipline, break_dice, primal, pain)))
    return {
        tuple(outcome): Fraction(ways, result.denominator()) for outcome, ways in result.items()
    }


def as_joint(odds):
    both = ((True, odds.successes), (False, odds.failures))
    return {(pool, won): chance for won, own in both for pool, chance in own.items() if chance}
