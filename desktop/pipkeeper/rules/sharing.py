"""What shared rolls have in common in every game (G6), and the exact odds of their sides."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import accumulate
from math import prod
from typing import NamedTuple

from pipkeeper.rules.action import Mention
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.refusal import require


class Prospects(NamedTuple):
    prevails: Fraction
    standoff: Fraction
    fails: Fraction


def require_sides(sides: Sequence[object]) -> None:
    require(len(sides) >= 2, "A shared roll has two sides or more.")


def require_once(campaign: AnyCampaign, taking_part: Iterable[int]) -> None:
    seen = set()
    for who in taking_part:
        name = character.called if (character := campaign.find(who)) else "Each side"
        require(who not in seen, f"{name} can take part in a roll only once.")
        seen.add(who)


def mentions(campaign: AnyCampaign, pages: Iterable[int]) -> tuple[Mention, ...]:
    found = filter(None, map(campaign.page, dict.fromkeys(pages)))
    return tuple(Mention(page.id, page.called) for page in found)


def prospects(
    scores: Sequence[Sequence[int]], suffices: Callable[[int], Fraction | bool], opposed: bool
) -> list[Prospects]:
    """`scores` has each side's ways of throwing 0, 1, 2 and so on, and the highest prevails.

    `suffices` is the chance that a score would succeed if nobody else were rolling.
    """
    below = [list(accumulate(ways, initial=0)) for ways in scores]
    found = []
    for side, own in enumerate(scores):
        rivals = [ways for other, ways in enumerate(below) if other != side and opposed]
        ahead = level = Fraction()
        for score, ways in enumerate(own):
            if weight := ways * suffices(score):
                ahead += weight * prod(rival[min(score, len(rival) - 1)] for rival in rivals)
                level += weight * prod(rival[min(score + 1, len(rival) - 1)] for rival in rivals)
        throws = sum(own) * prod(rival[-1] for rival in rivals)
        found.append(Prospects(ahead / throws, (level - ahead) / throws, 1 - level / throws))
    return found
