"""The exact odds of a roll, before any coin is spent."""

from collections.abc import Generator, Sequence
from fractions import Fraction
from itertools import accumulate
from math import comb
from typing import NamedTuple

from pipkeeper.rules.ashes.dominance_count import Dice, by_highest_face, by_next_die
from pipkeeper.rules.ashes.state import POOLS, HouseRules, Knack, Pool, Roll
from pipkeeper.rules.ashes.verdict import RANKING, wins, with_knack
from pipkeeper.rules.sharing import Prospects, prospects


class Question(NamedTuple):
    # Dice thrown in Discipline, Primal, Break and Pain.
    sizes: tuple[int, ...]
    knack: Knack | None = None
    # The character's own, which is what a Knack counts.
    primal: int = 0
    house_rules: HouseRules = HouseRules()

    @classmethod
    def about(cls, roll: Roll) -> "Question":
        sizes = tuple(len(roll.faces(pool)) for pool in POOLS)
        return cls(sizes, roll.knack, roll.primal if roll.knack else 0, roll.house_rules)

    def succeeds(self, hits: int, pain_hits: int) -> bool:
        return wins(with_knack(hits, self.knack, self.primal), pain_hits, self.house_rules)


class Odds(NamedTuple):
    # By the pool that dominates.
    successes: dict[Pool, Fraction]
    failures: dict[Pool, Fraction]

    @property
    def success(self) -> Fraction:
        return sum(self.successes.values(), Fraction())

    def dominates(self, pool: Pool) -> Fraction:
        return self.successes[pool] + self.failures[pool]


def success_against(question: Question, pain: int) -> Fraction:
    """Success alone needs no dominance: every die is a coin toss."""
    own = sum(question.sizes[:3])
    ways = 0
    # By how many successes are needed to beat them, Pain's throws.
    beaten = list(accumulate((comb(pain, hits) for hits in range(pain + 1)), initial=0))
    for hits in range(own + 1):
        total = with_knack(hits, question.knack, question.primal)
        reach = total + wins(total, total, question.house_rules)
        ways += comb(own, hits) * beaten[min(reach, pain + 1)]
    return Fraction(ways, 2 ** (own + pain))


def shared(sides: Sequence[Question], pain: int, opposed: bool) -> list[Prospects]:
    scores = []
    for side in sides:
        own = sum(side.sizes[:3])
        ways = [0] * (own + side.primal + 1)
        for hits in range(own + 1):
            ways[with_knack(hits, side.knack, side.primal)] += comb(own, hits)
        scores.append(ways)

    def beats_pain(score: int) -> Fraction:
        beaten = (n for n in range(pain + 1) if not pain or wins(score, n, sides[0].house_rules))
        return Fraction(sum(comb(pain, hits) for hits in beaten), 2**pain)

    return prospects(scores, beats_pain, opposed)


def odds(question: Question) -> Odds:
    steps = odds_in_steps(question)
    try:
        while True:
            next(steps)
    except StopIteration as finished:
        result: Odds = finished.value
        return result


def odds_in_steps(question: Question) -> Generator[None, None, Odds]:
    """Yields often, so that a window can stay alive while a large roll is worked out."""
    size = dict(zip(POOLS, question.sizes, strict=True))
    thrown = [pool for pool in RANKING if size[pool]]
    pain, own, throws = size["pain"], sum(question.sizes[:3]), 6 ** sum(question.sizes)
    bits: int = throws.bit_length()
    count = by_highest_face if question.house_rules.dominance_ties == "order" else by_next_die

    def coefficient(packed: int, exponent: int) -> int:
        return packed >> exponent * bits & (1 << bits) - 1

    # The player's successes plus Pain's misses: one exponent that says who is ahead, and by what.
    margins = yield from count(
        [Dice(size[p], 0, bits) if p == "pain" else Dice(size[p], bits, 0) for p in thrown], -1
    )
    plain = question._replace(knack=None) if question.knack == "minor" else question
    every = dict.fromkeys(POOLS, 0)
    won = dict.fromkeys(POOLS, 0)
    for pool, packed in zip(thrown, margins, strict=True):
        for margin in range(own + pain + 1):
            ways = coefficient(packed, margin)
            every[pool] += ways
            won[pool] += ways * plain.succeeds(margin, pain)

    if question.knack == "minor":
        # The floor matters only below Primal successes, so those few are counted in full.
        row = pain + 1
        tallied = [Dice(size[p], bits if p == "pain" else bits * row, 0) for p in thrown]
        low = yield from count(tallied, (1 << bits * row * question.primal) - 1)
        saved = [
            hits * row + pain_hits
            for hits in range(question.primal)
            for pain_hits in range(row)
            if question.succeeds(hits, pain_hits) and not plain.succeeds(hits, pain_hits)
        ]
        for pool, packed in zip(thrown, low, strict=True):
            won[pool] += sum(coefficient(packed, exponent) for exponent in saved)

    return Odds(
        {pool: Fraction(won[pool], throws) for pool in POOLS},
        {pool: Fraction(every[pool] - won[pool], throws) for pool in POOLS},
    )
