"""Works out what every game's character sheet shows, and what the Character menu offers."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from pipkeeper.i18n import N_, _, pgettext
from pipkeeper.play.drafts import SELECTED, Draft, DraftUpdates
from pipkeeper.play.offers import Offer, Option, Rule
from pipkeeper.play.situation import AnySituation
from pipkeeper.play.teaching import MAKING, begin_making
from pipkeeper.rules import party
from pipkeeper.rules.action import Action
from pipkeeper.rules.campaign import AnyCampaign, AnyCharacter
from pipkeeper.rules.refusal import why_not
from pipkeeper.rules.ruleset import AnyRuleset

# The last press of Edit or Done: on whose sheet, in which session, and whether it was Edit.
EDITING: Draft[tuple[int, int, bool]] = Draft(
    "editing", tuple[int, int, bool], (0, 0, False), is_work=False
)
NO_CHARACTER = N_("Make a character first.")


class SheetText(NamedTuple):
    """Holds a text on a sheet that can be typed into, and the rule that stores what is typed."""

    text: str
    # Typing that waits to be saved is replaced by later typing with the same key.
    field_key: str
    rule: Callable[[Any, str], Action[Any]]
    # For a screen reader, if the field's name depends on the sheet.
    name: str = ""


class SheetNumber(NamedTuple):
    """Holds a number on a sheet, from 0 to `highest`, and the rule that sets it."""

    value: int
    highest: int
    rule: Callable[[Any, int], Action[Any]]
    # With a key, a change is saved shortly, as typing is. Without one, it is saved at once.
    field_key: str = ""
    # For a screen reader, if the number's name depends on the sheet.
    name: str = ""


class ShownCharacter(NamedTuple):
    """Holds the parts of a sheet that every game has: name, player, portrait and notes."""

    character: AnyCharacter
    name: SheetText
    player: SheetText
    notes: SheetText
    # Empty unless the character has retired.
    retirement: str
    # Whether any session has ended.
    has_history: bool
    # Takes the key of a stored picture.
    set_portrait: Callable[[Any, str], Action[Any]]
    # None if there is no portrait.
    remove_portrait: Offer | None


def shown_character(situation: AnySituation) -> ShownCharacter | None:
    """Return the common parts of the selected character's sheet, or None if there is nobody."""
    character = situation.campaign.find_character(situation.selected)
    if character is None:
        return None
    who = character.id

    def detail_text(detail: party.Detail) -> SheetText:
        return SheetText(
            getattr(character, detail),
            f"{detail}:{who}",
            lambda campaign, text: party.set_detail(campaign, who, detail, text),
        )

    removal = Offer(_("Remove the portrait"), partial(party.set_portrait, who=who, portrait=""))
    return ShownCharacter(
        character,
        name=detail_text("name"),
        player=detail_text("player"),
        notes=detail_text("notes"),
        retirement=_away_note() if character.retired else "",
        has_history=situation.campaign.session > 1,
        set_portrait=lambda campaign, key: party.set_portrait(campaign, who, key),
        remove_portrait=removal if character.portrait else None,
    )


def _away_note() -> str:
    """Return what the sheet says of a character who is out of the party."""
    return _("Away. Press {button}, beside their name in the party, to bring them back.").format(
        button=_("Rejoin")
    )


def is_being_made(situation: AnySituation) -> bool:
    """Return whether the selected character is new, and has not yet taken part in play.

    For a new character, this may read the whole journal.
    """
    who, story = situation.selected or 0, situation.story
    return who in situation.drafts[MAKING] and not (story and story.has_taken_part(who))


def edit_option(situation: AnySituation, is_open: bool, is_new: bool) -> Option:
    """Return the selected sheet's Edit or Done button. It is `chosen` while the sheet is edited.

    Until that is pressed, a sheet is edited if it is new or if the rules hold it open.
    """
    who, session = situation.selected or 0, situation.campaign.session
    pressed_on, pressed_in, was_edit = situation.drafts[EDITING]
    is_editing = was_edit if (pressed_on, pressed_in) == (who, session) else is_open or is_new
    if not is_editing:
        update = EDITING.cleared if is_open else EDITING.to((who, session, True))
        return Option(
            pgettext("button", "Edit"), (update,), hint=_("Change what is written on this sheet.")
        )
    updates = (
        EDITING.to((who, session, False)) if is_open else EDITING.cleared,
        MAKING.to(tuple(other for other in situation.drafts[MAKING] if other != who)),
    )
    return Option(
        pgettext("button", "Done"), updates, chosen=True, hint=_("Go back to reading this sheet.")
    )


def stop_editing(situation: AnySituation, rollers: Sequence[int]) -> DraftUpdates:
    """Return the updates that put a sheet back to being read, if it is one of these rollers'."""
    return (EDITING.cleared,) if situation.drafts[EDITING][0] in rollers else ()


def free_text(character: AnyCharacter, field: str) -> SheetText:
    """Return a text field of a game's sheet that no rule reads, such as a concept or a house."""
    who = character.id
    return SheetText(
        getattr(character.sheet, field),
        f"{field}:{who}",
        lambda campaign, text: party.write_on_sheet(campaign, who, field, text),
    )


def offer_new_character(situation: AnySituation, rules: AnyRuleset) -> Offer:
    """Offer to add a blank character, select them, and open the guide to making them."""
    who = party.next_character_id(situation.campaign)
    updates = (SELECTED.to(who), *begin_making(situation, who))
    return Offer(_("New character"), partial(party.create, rules=rules), updates=updates)


def offer_duplicate(situation: AnySituation) -> Offer:
    """Offer to copy the selected character, and to select the copy."""
    who = situation.selected
    return Offer(
        pgettext("button", "Duplicate"),
        partial(party.duplicate, who=who or 0),
        updates=(SELECTED.to(party.next_character_id(situation.campaign)),),
        why_not=_(NO_CHARACTER) if who is None else "",
    )


def offer_move(situation: AnySituation, rules: AnyRuleset, by: int) -> Offer:
    """Offer to move the selected character up (-1) or down (1) the party list."""
    who = situation.selected or 0

    def move(campaign: AnyCampaign) -> Action[AnyCampaign]:
        return party.move(campaign, who, party.neighbour_place(campaign, rules, who, by))

    return Offer(
        _("Move up") if by < 0 else _("Move down"), move, why_not=_refusal(situation, move)
    )


def offer_retirement(situation: AnySituation, rules: AnyRuleset) -> Offer:
    """Offer to retire the selected character, or to bring back one who has retired."""
    who = situation.selected or 0

    def toggle(campaign: AnyCampaign) -> Action[AnyCampaign]:
        return party.retire(campaign, rules, who, not campaign.character(who).retired)

    return Offer(_("Retire from the story"), toggle, why_not=_refusal(situation, toggle))


def offer_deletion(situation: AnySituation, rules: AnyRuleset, listed_ids: Sequence[int]) -> Offer:
    """Offer to delete the selected character, and to select the one who is listed above them.

    Its `effect` is the notice to show afterwards. The rule is not tried here, because that may
    read the whole journal: ask `why_not_delete`.
    """
    who = situation.selected or 0
    above = listed_ids[max(listed_ids.index(who) - 1, 0)]
    return Offer(
        _("Delete this character"),
        _deletion_rule(situation, rules),
        # Translators: avoid the character's gender, as in "Deleted: {name}."
        _("{name} is deleted. Undo brings them back.").format(
            name=situation.campaign.character(who).display_name
        ),
        (SELECTED.to(above),),
    )


def why_not_delete(situation: AnySituation, rules: AnyRuleset) -> str:
    """Return why the selected character cannot be deleted. This may read the whole journal."""
    return _refusal(situation, _deletion_rule(situation, rules))


def _deletion_rule(situation: AnySituation, rules: AnyRuleset) -> Rule:
    """Return the rule that deletes the selected character, unless they have played."""
    who = situation.selected or 0
    story = situation.story

    def delete(campaign: AnyCampaign) -> Action[AnyCampaign]:
        has_taken_part = story is not None and story.has_taken_part(who)
        return party.delete(campaign, rules, who, has_taken_part)

    return delete


def _refusal(situation: AnySituation, rule: Rule) -> str:
    """Return why a rule about the selected character is not allowed, or an empty text."""
    return _(NO_CHARACTER) if situation.selected is None else why_not(rule, situation.campaign)
