"""Other people's aspects, to tag or to compel, and handing Style over (H8)."""

from collections.abc import Container
from functools import partial
from typing import NamedTuple

from pipkeeper.play.offers import Offer, Rule
from pipkeeper.rules.blooded import style
from pipkeeper.rules.blooded.declaring import AspectOf
from pipkeeper.rules.blooded.state import HOUSES, BloodedCampaign
from pipkeeper.rules.prose import one_line, shortened
from pipkeeper.rules.refusal import why_not

_MOST_HANDED_AT_ONCE = 9


class Written(NamedTuple):
    """An aspect as the GM's window lists it, which may give away an unrevealed page."""

    aspect: AspectOf
    label: str
    tag: str = ""
    compel: str = ""


def written(campaign: BloodedCampaign, pages: Container[int] = ()) -> list[list[Written]]:
    """By owner: the party, then those of the GM's cast who are pinned or among `pages`."""
    party = [
        [
            Written(
                AspectOf(c.id, a.id), f"{c.in_brief}: {shortened(a.called, 40)}", a.tag, a.compel
            )
            for a in c.sheet.aspects
        ]
        for c in campaign.characters
        if not c.retired
    ]
    cast = [
        [
            Written(AspectOf(0, place, page.id), f"{page.in_brief}: {shortened(phrase, 40)}")
            for place, phrase in enumerate(page.aspects)
            if one_line(phrase)
        ]
        for page in campaign.notebook
        if page.pinned or page.id in pages
    ]
    return list(filter(None, party + cast))


def compels(campaign: BloodedCampaign, who: int) -> list[list[Offer]]:
    """What this character can compel."""
    return [
        [
            _offer(
                campaign,
                f"Compel {own.label}",
                partial(style.compel, by=who, aspect=own.aspect),
                own.compel,
            )
            for own in owner
        ]
        for owner in written(campaign)
        if owner[0].aspect.who != who
    ]


def compel_by_gm(campaign: BloodedCampaign, who: int, aspect: int) -> Offer:
    rule = partial(style.compel, by=None, aspect=AspectOf(who, aspect))
    effect = "The GM makes them act on this aspect, and they gain 1 Style."
    return _offer(campaign, "GM compels", rule, effect)


def handovers(campaign: BloodedCampaign, who: int) -> dict[int, list[Offer]]:
    """By who would receive it, an offer for each amount."""
    amounts = range(1, min(max(campaign.character(who).sheet.style, 1), _MOST_HANDED_AT_ONCE) + 1)
    return {
        c.id: [
            _offer(campaign, f"{n} Style", partial(style.hand_over, giver=who, taker=c.id, style=n))
            for n in amounts
        ]
        for c in campaign.characters
        if c.id != who and not c.retired
    }


def house_virtue(house: str) -> str:
    """The Virtue that a house prizes, however its name is written; empty for another house."""
    words = house.casefold().split()
    return next((virtue for name, virtue in HOUSES.items() if name.casefold() in words), "")


def _offer(campaign: BloodedCampaign, label: str, rule: Rule, effect: str = "") -> Offer:
    return Offer(label, rule, effect, why_not=why_not(rule, campaign))
