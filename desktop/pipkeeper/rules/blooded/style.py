"""Defines the actions that move Style points: handing them over, and compelling an aspect (H8)."""

from pipkeeper.i18n import _, ngettext
from pipkeeper.rules.action import Action, LineContent, LineKind
from pipkeeper.rules.blooded.risk_declaration import (
    AspectReference,
    describe_aspect,
    page_words_of_aspects,
)
from pipkeeper.rules.blooded.state import MOST_STYLE, BloodedCampaign
from pipkeeper.rules.party import require_present
from pipkeeper.rules.refusal import require
from pipkeeper.rules.shared_rolls import page_mentions


def hand_over(
    campaign: BloodedCampaign, giver: int, taker: int, style: int
) -> Action[BloodedCampaign]:
    """Move Style points from one character to another."""
    require(giver != taker, _("Style is handed to another character."))
    require(style >= 1, _("At least one Style is handed over."))
    giver_name = campaign.character(giver).display_name
    taker_name = campaign.character(taker).display_name
    return Action(
        _add_style(_add_style(campaign, giver, -style), taker, style),
        LineContent(
            LineKind.STYLE,
            ngettext(
                "{giver} hands {count} Style to {taker}.",
                "{giver} hands {count} Style to {taker}.",
                style,
            ).format(giver=giver_name, count=style, taker=taker_name),
            (giver, taker),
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
    require(by != owner, _("A compel uses an aspect of someone else."))
    after = campaign if by is None else _add_style(campaign, by, -1)
    after = after if owner is None else _add_style(after, owner, 1)
    if by is None:
        text = _("The GM compels {aspect}, and its owner gains 1 Style.").format(aspect=description)
    elif owner is None:
        # Translators: it is the point of Style that leaves play.
        text = _("{name} compels {aspect}, and pays 1 Style, which leaves play.").format(
            name=campaign.character(by).display_name, aspect=description
        )
    else:
        text = _("{name} compels {aspect}, and pays 1 Style, to its owner.").format(
            name=campaign.character(by).display_name, aspect=description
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
    require_present(character)
    require(
        style >= 0,
        ngettext(
            "{name} has {count} Style.", "{name} has {count} Style.", character.sheet.style
        ).format(name=character.display_name, count=character.sheet.style),
    )
    require(style <= MOST_STYLE, _("Style runs from 0 to {most}.").format(most=MOST_STYLE))
    return campaign.with_sheet(who, style=style)
