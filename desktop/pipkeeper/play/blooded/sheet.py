"""Works out what a character's sheet shows and offers in Houses of the Blooded."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from pipkeeper.i18n import N_, _
from pipkeeper.i18n.lists import with_label
from pipkeeper.play.blooded import aspects
from pipkeeper.play.blooded.virtue_uses import describe_house, describe_use
from pipkeeper.play.offers import MOST_LISTED, Offer, truncated_list_note
from pipkeeper.play.sheet import SheetNumber, SheetText, free_text
from pipkeeper.play.situation import Situation
from pipkeeper.rules.blooded import sheet_edits
from pipkeeper.rules.blooded.state import (
    HIGHEST_VIRTUE,
    HOUSES,
    MOST_ASPECT_DICE,
    MOST_STYLE,
    VIRTUES,
    Aspect,
    BloodedCampaign,
    Sheet,
    Virtue,
)
from pipkeeper.rules.blooded.terms import house_name
from pipkeeper.rules.prose import join_sentences

_NOTE_NAMES = {
    # Translators: read aloud for the note on when an aspect is invoked. {number} is its place.
    "invoke": N_("Invoke aspect {number}"),
    "tag": N_("Tag aspect {number}"),
    "compel": N_("Compel aspect {number}"),
}
_USUAL_START = N_("The usual start is 4, 3, 3, 2, 2 and 0, with one more on the house's Virtue.")
_USUAL_TOTAL = 15


class VirtueAdvice(NamedTuple):
    """Holds the advice on a new character's Virtues."""

    # Its second line is blank until the house is one of the six, so that its height never changes.
    text: str
    is_needed: bool


class ShownAspect(NamedTuple):
    """Holds one aspect on a sheet: its phrase, dice and notes, and what can be done with it."""

    phrase: SheetText
    dice: SheetNumber
    # By "invoke", "tag" and "compel".
    notes: Mapping[str, SheetText]
    remove: Offer
    # None in an import's preview.
    compel: Offer | None


class ShownSheet(NamedTuple):
    """Holds everything that a sheet shows and offers in Houses of the Blooded."""

    style: SheetNumber
    house: SheetText
    meaning: SheetText
    virtues: Mapping[Virtue, SheetNumber]
    # Empty once the Virtues add up to the usual start.
    virtue_advice: VirtueAdvice
    aspects: Sequence[ShownAspect]
    # Empty unless there are too many aspects to list.
    not_listed: str
    add_aspect: Offer


class StyleSpends(NamedTuple):
    """Holds the ways to spend Style: handing it over, and compelling other people's aspects."""

    # For each character who could receive it, a title and an offer for each amount.
    handovers: Sequence[tuple[str, Sequence[Offer]]]
    # Grouped by the aspects' owner.
    compels: Sequence[Sequence[Offer]]


def shown_sheet(situation: Situation[BloodedCampaign], in_play: bool = True) -> ShownSheet:
    """Return the selected character's sheet. One in an import's preview is not `in_play`."""
    campaign = situation.campaign
    character = campaign.character(situation.selected or 0)
    who, sheet = character.id, character.sheet

    def rating(virtue: Virtue) -> SheetNumber:
        return SheetNumber(
            sheet.rating(virtue),
            HIGHEST_VIRTUE,
            lambda saved, value: sheet_edits.set_virtue(saved, who, virtue, value),
        )

    return ShownSheet(
        style=SheetNumber(
            sheet.style, MOST_STYLE, lambda saved, style: sheet_edits.set_style(saved, who, style)
        ),
        house=free_text(character, "house"),
        meaning=free_text(character, "meaning"),
        virtues={virtue: rating(virtue) for virtue in VIRTUES},
        virtue_advice=_virtue_advice(sheet),
        aspects=[
            _shown_aspect(campaign, who, aspect, position, in_play)
            for position, aspect in enumerate(sheet.aspects[:MOST_LISTED], 1)
        ],
        not_listed=truncated_list_note(len(sheet.aspects), "aspects"),
        add_aspect=Offer(_("+ Aspect"), partial(sheet_edits.add_aspect, who=who)),
    )


def style_spends(situation: Situation[BloodedCampaign]) -> StyleSpends:
    """Return the ways for the selected character to spend Style. Each one's rule is tried."""
    campaign = situation.campaign
    who = situation.selected or 0
    handovers = [
        # Translators: a menu whose items are amounts of Style.
        (_("Hand to {name}").format(name=campaign.character(receiver).short_name), offers)
        for receiver, offers in aspects.handover_offers(campaign, who).items()
    ]
    return StyleSpends(handovers, aspects.compel_offers(campaign, who))


def house_labels() -> dict[str, str]:
    """Return, by the name of each house, a menu label that names the Virtue that it prizes."""
    return {house_name(house): describe_house(house) for house in HOUSES}


def virtue_hint(virtue: Virtue) -> str:
    """Return the tooltip that says what a Virtue is used for."""
    return join_sentences(describe_use(virtue), _("In a risk, it adds its rating in dice."))


def _virtue_advice(sheet: Sheet) -> VirtueAdvice:
    """Return the usual starting Virtues, and whether the sheet's Virtues add up to less."""
    prized = aspects.prized_virtue_name(sheet.house)
    which = _("For this house, that is {virtue}.").format(virtue=prized) if prized else ""
    return VirtueAdvice(
        "\n".join((_(_USUAL_START), which or " ")), sum(map(sheet.rating, VIRTUES)) < _USUAL_TOTAL
    )


def _shown_aspect(
    campaign: BloodedCampaign, who: int, aspect: Aspect, position: int, in_play: bool
) -> ShownAspect:
    """Return one aspect's fields and offers. Its `position` on the sheet is counted from 1."""

    def text_field(field: str, name: str) -> SheetText:
        return SheetText(
            getattr(aspect, field),
            f"{field}:{who}:{aspect.id}",
            lambda saved, text: sheet_edits.edit_aspect(saved, who, aspect.id, **{field: text}),
            name,
        )

    compel = None
    if in_play:
        compel = aspects.compel_by_gm(campaign, who, aspect.id)
        compel = compel._replace(label=with_label(compel.label, aspect.display_phrase))
    return ShownAspect(
        phrase=text_field("phrase", _("Aspect {number}").format(number=position)),
        dice=SheetNumber(
            aspect.dice,
            MOST_ASPECT_DICE,
            lambda saved, dice: sheet_edits.edit_aspect(saved, who, aspect.id, dice=dice),
            f"dice:{who}:{aspect.id}",
            _("Dice of aspect {number}").format(number=position),
        ),
        notes={
            note: text_field(note, _(name).format(number=position))
            for note, name in _NOTE_NAMES.items()
        },
        remove=Offer(
            _("Remove the aspect {aspect}").format(aspect=aspect.display_phrase),
            partial(sheet_edits.remove_aspect, who=who, aspect_id=aspect.id),
        ),
        compel=compel,
    )
