"""Works out the exact odds of a roll in Ashes of Gods, before any coin is spent."""

from collections.abc import Generator, Sequence
from fractions import Fraction
from itertools import accumulate
from math import comb
from typing import NamedTuple

from pipkeeper.rules.ashes.dominance_count import PoolDice, by_highest_face, by_next_die
from pipkeeper.rules.ashes.state import POOLS, HouseRules, Knack, Pool, Roll
from pipkeeper.rules.ashes.verdict import RANKING, wins, with_knack
from pipkeeper.rules.shared_rolls import SideChances, side_chances


class OddsQuestion(NamedTuple):
    """Holds everything that a roll's odds depend on: pool sizes, Knack and house rules."""

    # Dice thrown in Discipline, Primal, Break and Pain.
    sizes: tuple[int, ...]
    knack: Knack | None = None
    # The character's own Primal, without lent dice. This is what a Knack counts.
    primal: int = 0
    house_rules: HouseRules = HouseRules()

    @classmethod
    def for_roll(cls, roll: Roll) -> "OddsQuestion":
        """Return the question for the odds of this roll."""
        sizes = tuple(len(roll.faces(pool)) for pool in POOLS)
        return cls(sizes, roll.knack, roll.primal if roll.knack else 0, roll.house_rules)

    def succeeds(self, hits: int, pain_hits: int) -> bool:
        """Return whether the player wins with these numbers of successes, after any Knack."""
        return wins(with_knack(hits, self.knack, self.primal), pain_hits, self.house_rules)


class Odds(NamedTuple):
    """Holds the chances of success and of failure, for each pool that may dominate."""

    # By the pool that dominates.
    successes: dict[Pool, Fraction]
    failures: dict[Pool, Fraction]

    @property
    def success(self) -> Fraction:
        """Return the chance of success, whichever pool dominates."""
        return sum(self.successes.values(), Fraction())

    def dominates(self, pool: Pool) -> Fraction:
        """Return the chance that this pool dominates, whether the roll succeeds or fails."""
        return self.successes[pool] + self.failures[pool]


def success_chance_against(question: OddsQuestion, pain: int) -> Fraction:
    """Return the chance of success against this many Pain dice.

    This is quick: it ignores dominance, so each die is a coin toss.
    """
    player_dice = sum(question.sizes[:3])
    ways = 0
    # For each number, the ways in which Pain throws fewer successes than that.
    beaten = list(accumulate((comb(pain, hits) for hits in range(pain + 1)), initial=0))
    for hits in range(player_dice + 1):
        total = with_knack(hits, question.knack, question.primal)
        wins_tie = wins(total, total, question.house_rules)
        reach = total + 1 if wins_tie else total
        ways += comb(player_dice, hits) * beaten[min(reach, pain + 1)]
    return Fraction(ways, 2 ** (player_dice + pain))


def shared_roll_chances(
    sides: Sequence[OddsQuestion], pain: int, opposed: bool
) -> list[SideChances]:
    """Return each roller's chances of winning, tying and failing in a shared roll."""
    scores = []
    for side in sides:
        player_dice = sum(side.sizes[:3])
        ways = [0] * (player_dice + side.primal + 1)
        for hits in range(player_dice + 1):
            ways[with_knack(hits, side.knack, side.primal)] += comb(player_dice, hits)
        scores.append(ways)

    def beats_pain(score: int) -> Fraction:
        """Return the chance that this many successes win against the Pain dice."""
        beaten = (
            hits for hits in range(pain + 1) if not pain or wins(score, hits, sides[0].house_rules)
        )
        return Fraction(sum(comb(pain, hits) for hits in beaten), 2**pain)

    return side_chances(scores, beats_pain, opposed)


def exact_odds(question: OddsQuestion) -> Odds:
    """Return the exact odds of a roll, worked out in one go."""
    steps = odds_in_steps(question)
    try:
        while True:
            next(steps)
    except StopIteration as finished:
        result: Odds = finished.value
        return result


def odds_in_steps(question: OddsQuestion) -> Generator[None, None, Odds]:
    """Work out a roll's odds, yielding often so that the window stays responsive."""
    size = dict(zip(POOLS, question.sizes, strict=True))
    thrown = [pool for pool in RANKING if size[pool]]
    pain = size["pain"]
    player_dice = sum(question.sizes[:3])
    throws = 6 ** sum(question.sizes)
    bits: int = throws.bit_length()
    count = by_highest_face if question.house_rules.dominance_ties == "order" else by_next_die

    def coefficient(packed: int, exponent: int) -> int:
        """Return one coefficient of a polynomial that is packed into an integer."""
        return (packed >> (exponent * bits)) & ((1 << bits) - 1)

    # The player's successes plus Pain's misses: one exponent that says who is ahead, and by what.
    margins = yield from count(
        [
            PoolDice(size[pool], 0, bits) if pool == "pain" else PoolDice(size[pool], bits, 0)
            for pool in thrown
        ],
        -1,
    )
    without_minor_knack = question._replace(knack=None) if question.knack == "minor" else question
    all_ways = dict.fromkeys(POOLS, 0)
    winning_ways = dict.fromkeys(POOLS, 0)
    for pool, packed in zip(thrown, margins, strict=True):
        for margin in range(player_dice + pain + 1):
            ways = coefficient(packed, margin)
            all_ways[pool] += ways
            if without_minor_knack.succeeds(margin, pain):
                winning_ways[pool] += ways

    if question.knack == "minor":
        # A minor Knack matters only with fewer successes than Primal, so count those throws apart.
        row = pain + 1
        tallied = [
            PoolDice(size[pool], bits if pool == "pain" else bits * row, 0) for pool in thrown
        ]
        low = yield from count(tallied, (1 << bits * row * question.primal) - 1)
        saved_by_knack = [
            hits * row + pain_hits
            for hits in range(question.primal)
            for pain_hits in range(row)
            if question.succeeds(hits, pain_hits)
            and not without_minor_knack.succeeds(hits, pain_hits)
        ]
        for pool, packed in zip(thrown, low, strict=True):
            winning_ways[pool] += sum(coefficient(packed, exponent) for exponent in saved_by_knack)

    return Odds(
        {pool: Fraction(winning_ways[pool], throws) for pool in POOLS},
        {pool: Fraction(all_ways[pool] - winning_ways[pool], throws) for pool in POOLS},
    )
