"""Holds the checks and exact odds that every game uses for a roll with several sides (G6)."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import accumulate
from math import prod
from typing import NamedTuple

from pipkeeper.i18n import _
from pipkeeper.rules.action import PageMention
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.refusal import Refusal, require


class SideChances(NamedTuple):
    """Holds one side's chances of winning, tying and failing in a shared roll."""

    prevails: Fraction
    standoff: Fraction
    fails: Fraction


def require_two_sides(sides: Sequence[object]) -> None:
    """Refuse a shared roll that has fewer than two sides."""
    require(len(sides) >= 2, _("A shared roll has two sides or more."))


def require_each_once(campaign: AnyCampaign, taking_part: Iterable[int]) -> None:
    """Refuse a roll in which anyone takes part more than once."""
    seen = set()
    for who in taking_part:
        if who in seen:
            character = campaign.find_character(who)
            raise Refusal(
                _("{name} can take part in a roll only once.").format(name=character.display_name)
                if character
                else _("Each side can take part in a roll only once.")
            )
        seen.add(who)


def page_mentions(campaign: AnyCampaign, page_ids: Iterable[int]) -> tuple[PageMention, ...]:
    """Return a journal reference to each of these notebook pages that exists, without repeats."""
    pages = filter(None, map(campaign.find_page, dict.fromkeys(page_ids)))
    return tuple(PageMention(page.id, page.display_title) for page in pages)


def side_chances(
    scores: Sequence[Sequence[int]], suffices: Callable[[int], Fraction | bool], opposed: bool
) -> list[SideChances]:
    """Return each side's chances in a shared roll. If it is opposed, the highest score wins.

    `scores` has, for each side, the number of ways to throw a score of 0, 1, 2 and so on.
    `suffices` gives the chance that a score would succeed if nobody else were rolling.
    """
    # For each side and each score, the ways to throw less than that score.
    ways_below = [list(accumulate(ways, initial=0)) for ways in scores]
    chances = []
    for side, ways_by_score in enumerate(scores):
        rivals = [ways for other, ways in enumerate(ways_below) if other != side and opposed]
        wins = Fraction()
        wins_or_ties = Fraction()
        for score, ways in enumerate(ways_by_score):
            if weight := ways * suffices(score):
                wins += weight * prod(rival[min(score, len(rival) - 1)] for rival in rivals)
                wins_or_ties += weight * prod(
                    rival[min(score + 1, len(rival) - 1)] for rival in rivals
                )
        throws = sum(ways_by_score) * prod(rival[-1] for rival in rivals)
        ties = wins_or_ties - wins
        chances.append(SideChances(wins / throws, ties / throws, 1 - wins_or_ties / throws))
    return chances
