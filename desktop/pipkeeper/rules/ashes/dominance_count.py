"""Counting, for each pool, the throws in which it dominates, sorted by their successes.

A count is a polynomial whose exponents tally successes. Each is packed into one integer, a
coefficient to every so many bits, so that multiplying two is a single fast multiplication.

Pools compare as their numbers of 6s, then of 5s, and so on. So the count walks the faces from 6
down, following only the pools still level for the lead, which have all shown as many dice. A pool
that falls behind is summed over at once. Below 4 every die is a success, so from there on plain
numbers are enough.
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
Level = tuple[int, ...]


class Dice(NamedTuple):
    """A pool, and the bits by which one die's success or miss shifts a packed polynomial."""

    size: int
    hit: int
    miss: int

    def up_to(self, face: int, keep: int) -> list[int]:
        """For each number of dice, their ways of showing this face or less."""
        die = (min(face, 3) << self.hit) + (max(face - 3, 0) << self.miss)
        return list(accumulate(range(self.size), lambda ways, _: ways * die & keep, initial=1))


def by_highest_face(pools: Sequence[Dice], keep: int) -> Counting:
    """Pools are in ranking order. `keep` masks off exponents that the caller does not need."""
    counts = [0] * len(pools)
    below = [0] * len(pools)
    for face in range(1, 7):
        within = [pool.up_to(face, keep)[-1] for pool in pools]
        for index in range(len(pools)):
            ways = within[index] - below[index]
            for other in (*below[:index], *within[index + 1 :]):
                ways = ways * other & keep
            counts[index] += ways
            yield
        below = within
    return counts


def by_next_die(pools: Sequence[Dice], keep: int) -> Counting:
    counts = [0] * len(pools)
    leads = {(tuple(range(len(pools))), 0): 1}
    for face in (6, 5, 4):
        lower = [pool.up_to(face - 1, keep) for pool in pools]
        shares: dict[tuple[int, int], _Share] = {}
        following: dict[tuple[Level, int], int] = defaultdict(int)
        for (level, shown), ways in leads.items():
            for index in level:
                if (index, shown) not in shares:
                    pool = pools[index]
                    shares[index, shown] = _share(
                        lower[index], pool.size - shown, shown, pool.miss, keep
                    )
            won: dict[int, int] = defaultdict(int)
            for ahead, number, step in _splits([shares[i, shown] for i in level], level, keep):
                if len(ahead) > 1:
                    following[ahead, shown + number] += ways * step & keep
                else:
                    won[ahead[0]] += step
                yield
            for index, step in won.items():
                counts[index] += ways * step & keep
        leads = following

    low = _LowFaces([pool.size for pool in pools])
    for (level, shown), ways in leads.items():
        tally = sum(shown * pools[i].miss + (pools[i].size - shown) * pools[i].hit for i in level)
        for index, number in low.wins(level, shown).items():
            counts[index] += (ways * number) << tally & keep
        yield
    return counts


class _Share(NamedTuple):
    """One pool's ways, each by how many of its remaining dice show the face in question."""

    # Only choosing which dice those are: the pool stays level, and the rest come later.
    level: list[int]
    # With all of its other dice lower.
    exactly: list[int]
    # The same, summed over every smaller number.
    fewer: list[int]


def _share(lower: Sequence[int], left: int, shown: int, shift: int, keep: int) -> _Share:
    choices = [comb(left, number) for number in range(left + 1)]
    exactly = [
        (ways * lower[left - n]) << (shown + n) * shift & keep for n, ways in enumerate(choices)
    ]
    return _Share(choices, exactly, list(accumulate(exactly, initial=0)))


def _splits(shares: Sequence[_Share], level: Level, keep: int) -> Iterator[tuple[Level, int, int]]:
    """Each way the lead can narrow at one face: who stays ahead, on how many dice, in what ways."""
    for number in range(max(len(share.level) for share in shares)):
        # Built up a pool at a time, so that products are shared. The pools ahead, as the key.
        partial: dict[Level, int] = {(): 1}
        for index, share in zip(level, shares, strict=True):
            behind = share.fewer[min(number, len(share.level))]
            grown = (
                {ahead: ways * behind & keep for ahead, ways in partial.items()} if behind else {}
            )
            if number < len(share.level):
                grown.update({(*ahead, index): ways for ahead, ways in partial.items()})
            partial = grown
        partial.pop((), None)
        for ahead, ways in partial.items():
            if len(ahead) == 1:
                ways = ways * shares[level.index(ahead[0])].exactly[number] & keep
            else:
                for index in ahead:
                    ways *= shares[level.index(index)].level[number]
            yield ahead, number, ways


class _LowFaces:
    def __init__(self, sizes: Sequence[int]) -> None:
        self._sizes = sizes
        self._known: dict[tuple[Level, int], dict[int, int]] = {}

    def wins(self, level: Level, shown: int) -> dict[int, int]:
        """For each pool still level, the ways it dominates with no die left above 3."""
        won: dict[int, int] = defaultdict(int)
        shares = [_plain_share(self._sizes[index] - shown, 3) for index in level]
        for ahead, number, ways in _splits(shares, level, -1):
            later = self._by_twos(ahead, shown + number) if ahead[1:] else {ahead[0]: 1}
            for index, more in later.items():
                won[index] += ways * more
        return won

    def _by_twos(self, level: Level, shown: int) -> dict[int, int]:
        """Only 2s and 1s are left. The most 2s win, then the most dice, then the first in rank."""
        if (level, shown) not in self._known:
            order = sorted(level, key=self._sizes.__getitem__, reverse=True)
            shares = [_plain_share(self._sizes[index] - shown, 2) for index in order]
            won = self._known[level, shown] = {}
            for place, own in enumerate(shares):
                ways = own.level
                for other, rival in enumerate(shares):
                    if other != place:
                        # A rival that comes later loses a tie, so it may have as many 2s.
                        beaten = chain(rival.fewer[other > place :], repeat(rival.fewer[-1]))
                        ways = list(map(mul, ways, beaten))
                won[order[place]] = sum(ways)
        return self._known[level, shown]


@cache
def _plain_share(left: int, face: int) -> _Share:
    return _share([(face - 1) ** number for number in range(left + 1)], left, 0, 0, -1)
