"""Handing Style over, and compelling an aspect (H8)."""

from pipkeeper.rules.action import Action, Entry, Kind
from pipkeeper.rules.blooded.declaring import AspectOf, aspect_told
from pipkeeper.rules.blooded.state import MOST_STYLE, BloodedCampaign
from pipkeeper.rules.refusal import require
from pipkeeper.rules.sharing import mentions


def hand_over(
    campaign: BloodedCampaign, giver: int, taker: int, style: int
) -> Action[BloodedCampaign]:
    require(giver != taker, "Style is handed to another character.")
    require(style >= 1, "At least one Style is handed over.")
    names = [campaign.character(who).called for who in (giver, taker)]
    return Action(
        _gain(_gain(campaign, giver, -style), taker, style),
        Entry(Kind.STYLE, f"{names[0]} hands {style} Style to {names[1]}.", (giver, taker)),
    )


def compel(campaign: BloodedCampaign, by: int | None, aspect: AspectOf) -> Action[BloodedCampaign]:
    """With no `by`, the GM compels."""
    owner, told = None if aspect.page else aspect.who, aspect_told(campaign, aspect)
    require(by != owner, "A compel uses an aspect of someone else.")
    after = campaign if by is None else _gain(campaign, by, -1)
    after = after if owner is None else _gain(after, owner, 1)
    if by is None:
        text = f"The GM compels {told}, and its owner gains 1 Style."
    else:
        where = "which leaves play" if owner is None else "to its owner"
        text = f"{campaign.character(by).called} compels {told}, and pays 1 Style, {where}."
    involved = tuple(who for who in (by, owner) if who is not None)
    return Action(
        after, Entry(Kind.STYLE, text, involved, against=mentions(campaign, [aspect.page]))
    )


def _gain(campaign: BloodedCampaign, who: int, change: int) -> BloodedCampaign:
    character = campaign.character(who)
    style = character.sheet.style + change
    require(not character.retired, f"{character.called} has retired, and takes no more part.")
    require(style >= 0, f"{character.called} has {character.sheet.style} Style.")
    require(style <= MOST_STYLE, f"Style runs from 0 to {MOST_STYLE}.")
    return campaign.with_sheet(who, style=style)
