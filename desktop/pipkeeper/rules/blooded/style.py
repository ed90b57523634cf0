"""Defines the actions that move Style points: handing them over, and compelling an aspect (H8)."""

from pipkeeper.rules.action import Action, LineContent, LineKind
from pipkeeper.rules.blooded.risk_declaration import (
    AspectReference,
    describe_aspect,
    page_words_of_aspects,
)
from pipkeeper.rules.blooded.state import MOST_STYLE, BloodedCampaign
from pipkeeper.rules.refusal import require
from pipkeeper.rules.shared_rolls import page_mentions


def hand_over(
    campaign: BloodedCampaign, giver: int, taker: int, style: int
) -> Action[BloodedCampaign]:
    """Move Style points from one character to another."""
    require(giver != taker, "Style is handed to another character.")
    require(style >= 1, "At least one Style is handed over.")
    giver_name = campaign.character(giver).display_name
    taker_name = campaign.character(taker).display_name
    return Action(
        _add_style(_add_style(campaign, giver, -style), taker, style),
        LineContent(
            LineKind.STYLE, f"{giver_name} hands {style} Style to {taker_name}.", (giver, taker)
        ),
    )


def compel(
    campaign: BloodedCampaign, by: int | None, aspect: AspectReference
) -> Action[BloodedCampaign]:
    """Compel an aspect: the character `by` pays 1 Style, and the aspect's owner gains 1.

    If `by` is None, the GM compels, and nobody pays.
    """
    owner = None if aspect.page else aspect.who
    description = describe_aspect(campaign, aspect)
    require(by != owner, "A compel uses an aspect of someone else.")
    after = campaign if by is None else _add_style(campaign, by, -1)
    after = after if owner is None else _add_style(after, owner, 1)
    if by is None:
        text = f"The GM compels {description}, and its owner gains 1 Style."
    else:
        where = "which leaves play" if owner is None else "to its owner"
        text = (
            f"{campaign.character(by).display_name} compels "
            f"{description}, and pays 1 Style, {where}."
        )
    involved = tuple(who for who in (by, owner) if who is not None)
    return Action(
        after,
        LineContent(
            LineKind.STYLE,
            text,
            involved,
            against=page_mentions(campaign, [aspect.page]),
            page_words=page_words_of_aspects(campaign, [aspect]),
        ),
    )


def _add_style(campaign: BloodedCampaign, who: int, change: int) -> BloodedCampaign:
    """Return the campaign with a character's Style raised or lowered, if that is allowed."""
    character = campaign.character(who)
    style = character.sheet.style + change
    require(
        not character.retired,
        f"{character.display_name} is away, and takes no part until they rejoin.",
    )
    require(style >= 0, f"{character.display_name} has {character.sheet.style} Style.")
    require(style <= MOST_STYLE, f"Style runs from 0 to {MOST_STYLE}.")
    return campaign.with_sheet(who, style=style)
