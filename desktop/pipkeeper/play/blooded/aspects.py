"""Lists the aspects that can be tagged or compelled, and offers to hand over Style (H8)."""

import re
from collections.abc import Container
from functools import partial
from typing import NamedTuple

from pipkeeper.i18n import _, ngettext
from pipkeeper.i18n.languages import in_every_language
from pipkeeper.i18n.lists import with_label
from pipkeeper.play.offers import Offer, Rule
from pipkeeper.rules.blooded import style
from pipkeeper.rules.blooded.risk_declaration import AspectReference
from pipkeeper.rules.blooded.state import HOUSES, BloodedCampaign
from pipkeeper.rules.blooded.terms import house_name, virtue_name
from pipkeeper.rules.prose import one_line, shortened
from pipkeeper.rules.refusal import why_not

_MOST_HANDED_AT_ONCE = 9


class ListedAspect(NamedTuple):
    """Holds an aspect as the GM's window lists it. Its label may name an unrevealed page."""

    aspect: AspectReference
    label: str
    tag: str = ""
    compel: str = ""


def aspects_by_owner(
    campaign: BloodedCampaign, pages: Container[int] = ()
) -> list[list[ListedAspect]]:
    """Return the aspects in play, as a list for each owner.

    The party comes first, then the notebook pages that are pinned or whose ids are in `pages`.
    """
    party = [
        [
            ListedAspect(
                AspectReference(character.id, aspect.id),
                with_label(character.short_name, shortened(aspect.display_phrase, 40)),
                aspect.tag,
                aspect.compel,
            )
            for aspect in character.sheet.aspects
        ]
        for character in campaign.characters
        if not character.retired
    ]
    cast = [
        [
            ListedAspect(
                AspectReference(0, index, page.id),
                with_label(page.short_title, shortened(phrase, 40)),
            )
            for index, phrase in enumerate(page.aspects)
            if one_line(phrase)
        ]
        for page in campaign.notebook
        if page.pinned or page.id in pages
    ]
    return list(filter(None, party + cast))


def compel_offers(campaign: BloodedCampaign, who: int) -> list[list[Offer]]:
    """Return this character's offers to compel others' aspects, as a list for each owner."""
    return [
        [
            _checked_offer(
                campaign,
                # Translators: {aspect} is an owner and an aspect, as in "Taddeo: Proud".
                _("Compel {aspect}").format(aspect=listed.label),
                partial(style.compel, by=who, aspect=listed.aspect),
                listed.compel,
            )
            for listed in owner_aspects
        ]
        for owner_aspects in aspects_by_owner(campaign)
        if owner_aspects[0].aspect.who != who
    ]


def compel_by_gm(campaign: BloodedCampaign, who: int, aspect: int) -> Offer:
    """Return the offer with which the GM compels one of a character's aspects."""
    rule = partial(style.compel, by=None, aspect=AspectReference(who, aspect))
    effect = _("The GM makes them act on this aspect, and they gain 1 Style.")
    return _checked_offer(campaign, _("GM compels"), rule, effect)


def handover_offers(campaign: BloodedCampaign, who: int) -> dict[int, list[Offer]]:
    """Return the offers to hand over Style: one for each amount, by the receiver's id."""
    most = min(max(campaign.character(who).sheet.style, 1), _MOST_HANDED_AT_ONCE)
    amounts = range(1, most + 1)
    return {
        receiver.id: [
            _checked_offer(
                campaign,
                ngettext("{count} Style", "{count} Style", amount).format(count=amount),
                partial(style.hand_over, giver=who, taker=receiver.id, style=amount),
            )
            for amount in amounts
        ]
        for receiver in campaign.characters
        if receiver.id != who and not receiver.retired
    }


def prized_virtue_name(house: str) -> str:
    """Return the name of the Virtue that a house prizes, or "" if the text names none of the six.

    The house may have been written in any of the app's languages.
    """
    for key, virtue in HOUSES.items():
        names = "|".join(map(re.escape, (house_name(key), *in_every_language("noble house", key))))
        if re.search(rf"\b({names})\b", house, re.IGNORECASE):
            return virtue_name(virtue)
    return ""


def _checked_offer(campaign: BloodedCampaign, label: str, rule: Rule, effect: str = "") -> Offer:
    """Return an offer for a rule, with the reason if the rule would be refused."""
    return Offer(label, rule, effect, why_not=why_not(rule, campaign))
