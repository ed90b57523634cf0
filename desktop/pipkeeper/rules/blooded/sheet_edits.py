"""Defines the edits to a sheet in Houses of the Blooded: Virtues, Style and aspects (H1)."""

from typing import Any

from msgspec.structs import replace

from pipkeeper.i18n import _, ngettext
from pipkeeper.rules.action import Action, LineContent, LineKind
from pipkeeper.rules.blooded.state import (
    HIGHEST_VIRTUE,
    MOST_ASPECT_DICE,
    MOST_STYLE,
    Aspect,
    BloodedCampaign,
    Virtue,
)
from pipkeeper.rules.blooded.terms import virtue_name
from pipkeeper.rules.refusal import require


def set_virtue(
    campaign: BloodedCampaign, who: int, virtue: Virtue, rating: int
) -> Action[BloodedCampaign]:
    """Set the rating of one of a character's Virtues."""
    require(
        0 <= rating <= HIGHEST_VIRTUE,
        _("A Virtue is rated from 0 to {most}.").format(most=HIGHEST_VIRTUE),
    )
    text = _("{name} has {virtue} {rating}.").format(
        name=campaign.character(who).display_name, virtue=virtue_name(virtue), rating=rating
    )
    change: dict[str, Any] = {virtue: rating}
    return Action(
        campaign.with_sheet(who, **change),
        LineContent(LineKind.EDIT, text, (who,), topic=f"{virtue}:{who}"),
    )


def set_style(campaign: BloodedCampaign, who: int, style: int) -> Action[BloodedCampaign]:
    """Set a character's Style, and record how much they gained or spent."""
    require(0 <= style <= MOST_STYLE, _("Style runs from 0 to {most}.").format(most=MOST_STYLE))
    character = campaign.character(who)
    change = style - character.sheet.style
    if change > 0:
        text = ngettext(
            "{name} gains {count} Style, and has {style}.",
            "{name} gains {count} Style, and has {style}.",
            change,
        ).format(name=character.display_name, count=change, style=style)
    else:
        text = ngettext(
            "{name} spends {count} Style, and has {style}.",
            "{name} spends {count} Style, and has {style}.",
            -change,
        ).format(name=character.display_name, count=-change, style=style)
    return Action(campaign.with_sheet(who, style=style), LineContent(LineKind.STYLE, text, (who,)))


def add_aspect(campaign: BloodedCampaign, who: int) -> Action[BloodedCampaign]:
    """Add a blank aspect to a character's sheet."""
    character = campaign.character(who)
    aspects = character.sheet.aspects
    new = Aspect(
        max((aspect.id for aspect in aspects), default=0) + 1, dice=campaign.house_rules.aspect_dice
    )
    text = _("{name} has a new aspect.").format(name=character.display_name)
    return Action(
        campaign.with_sheet(who, aspects=(*aspects, new)), LineContent(LineKind.EDIT, text, (who,))
    )


def edit_aspect(
    campaign: BloodedCampaign, who: int, aspect_id: int, **changes: Any
) -> Action[BloodedCampaign]:
    """Change some fields of one of a character's aspects."""
    character = campaign.character(who)
    edited = replace(character.sheet.aspect(aspect_id), **changes)
    require(
        0 <= edited.dice <= MOST_ASPECT_DICE,
        _("An aspect gives 0 to {most} dice.").format(most=MOST_ASPECT_DICE),
    )
    aspects = tuple(
        edited if aspect.id == aspect_id else aspect for aspect in character.sheet.aspects
    )
    text = _("An aspect of {name} is edited: “{aspect}”, worth {count}.").format(
        name=character.display_name, aspect=edited.display_phrase, count=edited.dice
    )
    return Action(
        campaign.with_sheet(who, aspects=aspects),
        LineContent(LineKind.EDIT, text, (who,), topic=f"aspect {aspect_id}:{who}"),
    )


def remove_aspect(campaign: BloodedCampaign, who: int, aspect_id: int) -> Action[BloodedCampaign]:
    character = campaign.character(who)
    text = _("{name} loses the aspect “{aspect}”.").format(
        name=character.display_name, aspect=character.sheet.aspect(aspect_id).display_phrase
    )
    aspects = tuple(aspect for aspect in character.sheet.aspects if aspect.id != aspect_id)
    return Action(
        campaign.with_sheet(who, aspects=aspects), LineContent(LineKind.EDIT, text, (who,))
    )
