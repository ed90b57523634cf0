"""Defines the actions on characters that every game shares, such as create, retire and delete."""

import re
from collections.abc import Sequence
from typing import Any, Literal

from msgspec.structs import replace

from pipkeeper.i18n import N_, _, ngettext
from pipkeeper.i18n.lists import join_list
from pipkeeper.rules.action import Action, LineContent, LineKind
from pipkeeper.rules.campaign import AnyCampaign, AnyCharacter, Character
from pipkeeper.rules.prose import storable_text
from pipkeeper.rules.refusal import require, why_not
from pipkeeper.rules.ruleset import AnyRuleset

Detail = Literal["name", "player", "notes"]

# The status of a character who sits out or has retired. Both are stored as `retired`.
# Translators: the status of a character of any gender, whose player is not at the table.
AWAY = N_("Away")
# How the topic begins of each line that says who is at the table, which is no part of the story.
ATTENDANCE = "attendance:"

# The kinds of journal line that do not count as taking part in the story.
PREPARATION_KINDS = (
    LineKind.EDIT,
    LineKind.PARTY,
    LineKind.BONUS,
    LineKind.STYLE,
    LineKind.CORRECTION,
    LineKind.SESSION,
    LineKind.TAKE_BACK,
)


def next_character_id(campaign: AnyCampaign) -> int:
    """Return an id for a new character, higher than that of any present or deleted one."""
    return (
        max(
            [
                campaign.highest_deleted_character,
                *(character.id for character in campaign.characters),
            ]
        )
        + 1
    )


def why_out_of_play(rules: AnyRuleset, character: AnyCharacter) -> str:
    """Return why a character is out of play, such as "Away", or "" if they are in play."""
    if fate := rules.fate(character.sheet):
        return fate
    return _(AWAY) if character.retired else ""


def require_present(character: AnyCharacter) -> None:
    """Refuse if a character sits out or has retired."""
    require(
        not character.retired,
        # Translators: word it so that it fits a character of any gender.
        _("{name} is away, and takes no part until they rejoin.").format(
            name=character.display_name
        ),
    )


def split_by_in_play(
    campaign: AnyCampaign, rules: AnyRuleset
) -> tuple[list[AnyCharacter], list[AnyCharacter]]:
    """Split the characters into those who are in play and those who are out of it."""
    in_play = [
        character for character in campaign.characters if not why_out_of_play(rules, character)
    ]
    out_of_play = [
        character for character in campaign.characters if why_out_of_play(rules, character)
    ]
    return in_play, out_of_play


def describe_joining(*names: str) -> str:
    """Return the sentence that says that these characters join the party."""
    if len(names) == 1 and not names[0].strip():
        return _("A new character joins the party.")
    listed = join_list(name.strip() or _("A new character") for name in names)
    return ngettext("{names} joins the party.", "{names} join the party.", len(names)).format(
        names=listed
    )


def create(campaign: AnyCampaign, rules: AnyRuleset, name: str = "") -> Action[AnyCampaign]:
    """Add a character with a blank sheet to the party."""
    new = Character(
        id=next_character_id(campaign), name=name, sheet=rules.new_sheet(campaign.house_rules)
    )
    return Action(
        replace(campaign, characters=(*campaign.characters, new)),
        LineContent(LineKind.PARTY, describe_joining(name), (new.id,)),
    )


def add_characters(
    campaign: AnyCampaign, characters: Sequence[AnyCharacter]
) -> Action[AnyCampaign]:
    """Add finished characters to the party, each with a new id and a name that is not in use."""
    require(characters, _("There is no character to add."))
    count_before = len(campaign.characters)
    for character in characters:
        new = replace(
            character, id=next_character_id(campaign), name=_unused_name(campaign, character.name)
        )
        campaign = replace(campaign, characters=(*campaign.characters, new))
    added = campaign.characters[count_before:]
    text = describe_joining(*(new.display_name for new in added))
    return Action(campaign, LineContent(LineKind.PARTY, text, tuple(new.id for new in added)))


def _unused_name(campaign: AnyCampaign, name: str) -> str:
    """Return the name, with a number such as "(2)" added if a character already has it."""
    taken = {character.name.casefold() for character in campaign.characters}
    stem = re.sub(r" \(\d+\)$", "", name)
    candidate = name
    number = 1
    while name and candidate.casefold() in taken:
        number += 1
        candidate = f"{stem} ({number})"
    return candidate


def duplicate(campaign: AnyCampaign, who: int) -> Action[AnyCampaign]:
    """Add a copy of a character to the party."""
    original = campaign.character(who)
    after, line = add_characters(campaign, [replace(original, retired=False)])
    text = _("{name} joins the party, as a copy of {original}.").format(
        name=after.characters[-1].display_name, original=original.display_name
    )
    return Action(after, replace(line, text=text))


def set_detail(campaign: AnyCampaign, who: int, detail: Detail, text: str) -> Action[AnyCampaign]:
    """Set a character's name, player or notes."""
    change: dict[str, Any] = {detail: storable_text(text)}
    after = campaign.with_character(who, **change)
    character = after.character(who)
    sentence = {
        "name": _("A character is named {name}.").format(name=character.display_name),
        # Translators: word it so that it fits a character of any gender.
        "player": _("{name} is played by {player}.").format(
            name=character.display_name, player=character.player.strip()
        )
        if character.player.strip()
        else _("{name} is played by nobody.").format(name=character.display_name),
        "notes": _("The notes on {name} are edited.").format(name=character.display_name),
    }[detail]
    return Action(after, LineContent(LineKind.EDIT, sentence, (who,), topic=f"{detail}:{who}"))


def write_on_sheet(campaign: AnyCampaign, who: int, field: str, text: str) -> Action[AnyCampaign]:
    """Set one of a sheet's free-text fields, which no rule reads."""
    sentence = _("The sheet of {name} is edited.").format(name=campaign.character(who).display_name)
    return Action(
        campaign.with_sheet(who, **{field: storable_text(text)}),
        LineContent(LineKind.EDIT, sentence, (who,), topic=f"sheet:{who}"),
    )


def set_portrait(campaign: AnyCampaign, who: int, portrait: str) -> Action[AnyCampaign]:
    """Set a character's portrait, or remove it if `portrait` is empty."""
    name = campaign.character(who).display_name
    text = (
        _("{name} has a new portrait.").format(name=name)
        if portrait
        else _("The portrait of {name} is removed.").format(name=name)
    )
    return Action(
        campaign.with_character(who, portrait=portrait), LineContent(LineKind.EDIT, text, (who,))
    )


def move(campaign: AnyCampaign, who: int, place: int) -> Action[AnyCampaign]:
    """Move a character to another place in the party's order, counting from 0."""
    character = campaign.character(who)
    require(place >= 0, _("{name} is already first.").format(name=character.display_name))
    require(
        place < len(campaign.characters),
        _("{name} is already last.").format(name=character.display_name),
    )
    order = [other for other in campaign.characters if other.id != who]
    order.insert(place, character)
    text = _("{name} moves to place {place} in the party.").format(
        name=character.display_name, place=place + 1
    )
    return Action(
        replace(campaign, characters=tuple(order)),
        LineContent(LineKind.EDIT, text, (who,), topic=f"move:{who}"),
    )


def retire(
    campaign: AnyCampaign, rules: AnyRuleset, who: int, retired: bool
) -> Action[AnyCampaign]:
    """Retire a character from the story, or bring them back."""
    require(not rules.roll_is_open(campaign), _("Finish the open roll first."))
    name = campaign.character(who).display_name
    text = (
        _("{name} retires from the story.").format(name=name)
        if retired
        else _("{name} returns to the story.").format(name=name)
    )
    return Action(
        campaign.with_character(who, retired=retired), LineContent(LineKind.PARTY, text, (who,))
    )


def set_away(campaign: AnyCampaign, rules: AnyRuleset, who: int, away: bool) -> Action[AnyCampaign]:
    """Take a character out of the party while their player is away, or put them back."""
    after = retire(campaign, rules, who, away).campaign
    name = campaign.character(who).display_name
    # Translators: word it so that it fits a character of any gender.
    text = (
        _("{name} is away, and sits out.").format(name=name)
        if away
        else _("{name} rejoins the party.").format(name=name)
    )
    # Each coming and going has a topic of its own, so that no two are merged into one line.
    topic = f"{ATTENDANCE}{who}:{'away' if away else 'back'}"
    return Action(after, LineContent(LineKind.PARTY, text, (who,), topic=topic))


def delete(
    campaign: AnyCampaign, rules: AnyRuleset, who: int, has_taken_part: bool
) -> Action[AnyCampaign]:
    """Delete a character, refusing if they have already taken part in the story."""
    name = campaign.character(who).display_name
    require(
        not has_taken_part,
        _("{name} has taken part in the story. They can retire instead.").format(name=name),
    )
    after = replace(
        campaign,
        characters=tuple(character for character in campaign.characters if character.id != who),
        highest_deleted_character=max(campaign.highest_deleted_character, who),
    )
    # A throw between sessions names everyone, whether or not they have played.
    if why_not(rules.check_table, after):
        require(not rules.roll_is_open(campaign), _("Finish the open roll first."))
        after = rules.without_roll(after)
    # Translators: word it so that it fits a character of any gender.
    text = _("{name} is deleted.").format(name=name)
    return Action(after, LineContent(LineKind.EDIT, text, (who,)))


def neighbour_place(campaign: AnyCampaign, rules: AnyRuleset, who: int, by: int) -> int:
    """Return the place in the party of the character listed just above or below this one.

    `by` is -1 or 1. Those in play and those out of it are listed apart. If nobody is there, return
    a place outside the party, which `move` refuses.
    """
    (group,) = (
        group
        for group in split_by_in_play(campaign, rules)
        if campaign.find_character(who) in group
    )
    group_ids = [character.id for character in group]
    index = group_ids.index(who) + by
    if index < 0:
        return -1
    if index >= len(group_ids):
        return len(campaign.characters)
    return [character.id for character in campaign.characters].index(group_ids[index])
