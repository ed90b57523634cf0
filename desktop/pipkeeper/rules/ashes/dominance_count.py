"""Counts the throws in which each pool dominates, for the exact odds of Ashes of Gods.

A count is a polynomial: each exponent is a number of successes, and its coefficient is the number
of throws that give it. A polynomial is packed into one integer, with a fixed number of bits for
each coefficient, so that multiplying two of them is a single fast multiplication.

Pools compare by their numbers of 6s, then of 5s, and so on. So the count walks the faces from 6
down, following only the pools still tied for the lead, which have all shown the same number of
dice. A pool that falls behind is summed over at once. Below 4 every die is a success, so from there
on plain numbers are enough.

Throughout, "ways" is a number of throws, and `mask` cuts off exponents that are not needed.
"""

from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from functools import cache
from itertools import accumulate, chain, repeat
from math import comb
from operator import mul
from typing import NamedTuple

# Yields now and then, so that a caller can do other work, and returns a polynomial for each pool.
Counting = Generator[None, None, list[int]]
# The indices of the pools that are still tied for the lead.
TiedPools = tuple[int, ...]


class PoolDice(NamedTuple):
    """Holds a pool's size, and the bits by which a success or a miss shifts a polynomial."""

    size: int
    hit_shift: int
    miss_shift: int

    def ways_up_to(self, face: int, mask: int) -> list[int]:
        """Return, for each number of dice, the ways in which all show this face or less."""
        die = (min(face, 3) << self.hit_shift) + (max(face - 3, 0) << self.miss_shift)
        return list(accumulate(range(self.size), lambda ways, _: ways * die & mask, initial=1))


def by_highest_face(pools: Sequence[PoolDice], mask: int) -> Counting:
    """Count each pool's dominant throws when a tie for the highest face goes by rank.

    The pools must be in ranking order.
    """
    counts = [0] * len(pools)
    below = [0] * len(pools)
    for face in range(1, 7):
        within = [pool.ways_up_to(face, mask)[-1] for pool in pools]
        for index in range(len(pools)):
            ways = within[index] - below[index]
            for other in (*below[:index], *within[index + 1 :]):
                ways = ways * other & mask
            counts[index] += ways
            yield
        below = within
    return counts


def by_next_die(pools: Sequence[PoolDice], mask: int) -> Counting:
    """Count each pool's dominant throws when tied pools compare their next dice."""
    counts = [0] * len(pools)
    # The ways to reach each tie: the pools that are in it, and how many dice each has shown.
    leads = {(tuple(range(len(pools))), 0): 1}
    for face in (6, 5, 4):
        lower = [pool.ways_up_to(face - 1, mask) for pool in pools]
        face_counts: dict[tuple[int, int], _FaceCounts] = {}
        following: dict[tuple[TiedPools, int], int] = defaultdict(int)
        for (tied, shown), ways in leads.items():
            for index in tied:
                if (index, shown) not in face_counts:
                    pool = pools[index]
                    face_counts[index, shown] = _face_counts(
                        lower[index], pool.size - shown, shown, pool.miss_shift, mask
                    )
            won: dict[int, int] = defaultdict(int)
            tied_counts = [face_counts[index, shown] for index in tied]
            for ahead, number, step in _new_leaders(tied_counts, tied, mask):
                if len(ahead) > 1:
                    following[ahead, shown + number] += ways * step & mask
                else:
                    won[ahead[0]] += step
                yield
            for index, step in won.items():
                counts[index] += ways * step & mask
        leads = following

    low = _LowFaces([pool.size for pool in pools])
    for (tied, shown), ways in leads.items():
        tally = sum(
            shown * pools[index].miss_shift + (pools[index].size - shown) * pools[index].hit_shift
            for index in tied
        )
        for index, number in low.wins(tied, shown).items():
            counts[index] += (ways * number) << tally & mask
        yield
    return counts


class _FaceCounts(NamedTuple):
    """Holds one pool's ways, listed by how many of its remaining dice show a given face."""

    # The ways to choose those dice. The pool stays tied, so its other dice are counted later.
    tied: list[int]
    # The ways in which exactly that many show the face, and all its other dice are lower.
    exactly: list[int]
    # The sum of `exactly` over every smaller number of dice.
    fewer: list[int]


def _face_counts(lower: Sequence[int], left: int, shown: int, shift: int, mask: int) -> _FaceCounts:
    """Count a pool's ways for each number of its `left` dice that could show one face."""
    choices = [comb(left, number) for number in range(left + 1)]
    exactly = [
        (ways * lower[left - number]) << (shown + number) * shift & mask
        for number, ways in enumerate(choices)
    ]
    return _FaceCounts(choices, exactly, list(accumulate(exactly, initial=0)))


def _new_leaders(
    face_counts: Sequence[_FaceCounts], tied: TiedPools, mask: int
) -> Iterator[tuple[TiedPools, int, int]]:
    """Yield each way that one face can narrow the tie for the lead.

    Each result is the pools that stay ahead, how many of their dice show the face, and the ways.
    """
    for number in range(max(len(pool_counts.tied) for pool_counts in face_counts)):
        # Built up a pool at a time, so that products are shared. The key is the pools ahead.
        partial: dict[TiedPools, int] = {(): 1}
        for index, pool_counts in zip(tied, face_counts, strict=True):
            behind = pool_counts.fewer[min(number, len(pool_counts.tied))]
            grown = (
                {ahead: ways * behind & mask for ahead, ways in partial.items()} if behind else {}
            )
            if number < len(pool_counts.tied):
                grown.update({(*ahead, index): ways for ahead, ways in partial.items()})
            partial = grown
        partial.pop((), None)
        for ahead, ways in partial.items():
            if len(ahead) == 1:
                ways = ways * face_counts[tied.index(ahead[0])].exactly[number] & mask
            else:
                for index in ahead:
                    ways *= face_counts[tied.index(index)].tied[number]
            yield ahead, number, ways


class _LowFaces:
    """Counts which tied pool dominates when all the remaining dice show 3 or less."""

    def __init__(self, sizes: Sequence[int]) -> None:
        self._sizes = sizes
        self._cache: dict[tuple[TiedPools, int], dict[int, int]] = {}

    def wins(self, tied: TiedPools, shown: int) -> dict[int, int]:
        """Return, for each tied pool, the ways it dominates with no die left above 3."""
        won: dict[int, int] = defaultdict(int)
        face_counts = [_plain_face_counts(self._sizes[index] - shown, 3) for index in tied]
        for ahead, number, ways in _new_leaders(face_counts, tied, -1):
            later = self._wins_by_twos(ahead, shown + number) if len(ahead) > 1 else {ahead[0]: 1}
            for index, more in later.items():
                won[index] += ways * more
        return won

    def _wins_by_twos(self, tied: TiedPools, shown: int) -> dict[int, int]:
        """Return, for each tied pool, the ways it dominates when only 2s and 1s are left.

        The most 2s win, then the most dice, then the first in rank.
        """
        if (tied, shown) not in self._cache:
            order = sorted(tied, key=self._sizes.__getitem__, reverse=True)
            face_counts = [_plain_face_counts(self._sizes[index] - shown, 2) for index in order]
            won = {}
            for place, pool_counts in enumerate(face_counts):
                ways = pool_counts.tied
                for other, rival in enumerate(face_counts):
                    if other != place:
                        # A rival that comes later loses a tie, so it may have as many 2s.
                        first = 1 if other > place else 0
                        beaten = chain(rival.fewer[first:], repeat(rival.fewer[-1]))
                        ways = list(map(mul, ways, beaten))
                won[order[place]] = sum(ways)
            self._cache[tied, shown] = won
        return self._cache[tied, shown]


@cache
def _plain_face_counts(left: int, face: int) -> _FaceCounts:
    """Count a pool's ways for one face as plain numbers, without tracking successes."""
    return _face_counts([(face - 1) ** number for number in range(left + 1)], left, 0, 0, -1)
