"""Actions on characters that are the same in every game."""

import re
from collections.abc import Sequence
from typing import Any, Literal

from msgspec.structs import replace

from pipkeeper.rules.action import Action, Entry, Kind
from pipkeeper.rules.campaign import AnyCampaign, AnyCharacter, Character
from pipkeeper.rules.prose import listed, storable
from pipkeeper.rules.refusal import require, why_not
from pipkeeper.rules.ruleset import AnyRuleset

Detail = Literal["name", "player", "notes"]

# What can happen to a character who has not yet taken part in the story.
PREPARATIONS = (
    Kind.EDIT,
    Kind.PARTY,
    Kind.BONUS,
    Kind.STYLE,
    Kind.CORRECTION,
    Kind.SESSION,
    Kind.TAKE_BACK,
)


def next_id(campaign: AnyCampaign) -> int:
    return max([campaign.highest_deleted_character, *(c.id for c in campaign.characters)]) + 1


def why_out(rules: AnyRuleset, character: AnyCharacter) -> str:
    """A word such as "Retired". Empty for a character who is in play."""
    return rules.fate(character.sheet) or "Retired" * character.retired


def by_standing(
    campaign: AnyCampaign, rules: AnyRuleset
) -> tuple[list[AnyCharacter], list[AnyCharacter]]:
    """Those who are in play, and those who are out of it."""
    out = {c.id: c for c in campaign.characters if why_out(rules, c)}
    return [c for c in campaign.characters if c.id not in out], list(out.values())


def joining(*names: str) -> str:
    verb = "joins" if len(names) == 1 else "join"
    return f"{listed(name.strip() or 'A new character' for name in names)} {verb} the party."


def create(campaign: AnyCampaign, rules: AnyRuleset, name: str = "") -> Action[AnyCampaign]:
    new = Character(id=next_id(campaign), name=name, sheet=rules.new_sheet(campaign.house_rules))
    return Action(
        replace(campaign, characters=(*campaign.characters, new)),
        Entry(Kind.PARTY, joining(name), (new.id,)),
    )


def welcome(campaign: AnyCampaign, arrivals: Sequence[AnyCharacter]) -> Action[AnyCampaign]:
    """Add finished characters, each under a new id and a name that nobody here has."""
    require(arrivals, "There is no character to add.")
    known = len(campaign.characters)
    for arrival in arrivals:
        new = replace(arrival, id=next_id(campaign), name=_free_name(campaign, arrival.name))
        campaign = replace(campaign, characters=(*campaign.characters, new))
    added = campaign.characters[known:]
    text = joining(*(new.called for new in added))
    return Action(campaign, Entry(Kind.PARTY, text, tuple(new.id for new in added)))


def _free_name(campaign: AnyCampaign, name: str) -> str:
    taken = {character.name.casefold() for character in campaign.characters}
    free, number, stem = name, 1, re.sub(r" \(\d+\)$", "", name)
    while name and free.casefold() in taken:
        number += 1
        free = f"{stem} ({number})"
    return free


def duplicate(campaign: AnyCampaign, who: int) -> Action[AnyCampaign]:
    original = campaign.character(who)
    after, entry = welcome(campaign, [replace(original, retired=False)])
    text = f"{after.characters[-1].called} joins the party, as a copy of {original.called}."
    return Action(after, replace(entry, text=text))


def describe(campaign: AnyCampaign, who: int, detail: Detail, text: str) -> Action[AnyCampaign]:
    change: dict[str, Any] = {detail: storable(text)}
    after = campaign.with_character(who, **change)
    character = after.character(who)
    sentence = {
        "name": f"A character is named {character.called}.",
        "player": f"{character.called} is played by {character.player.strip() or 'nobody'}.",
        "notes": f"The notes on {character.called} are edited.",
    }[detail]
    return Action(after, Entry(Kind.EDIT, sentence, (who,), topic=f"{detail}:{who}"))


def write_on_sheet(campaign: AnyCampaign, who: int, field: str, text: str) -> Action[AnyCampaign]:
    """For a sheet's free text, which no rule reads."""
    sentence = f"The sheet of {campaign.character(who).called} is edited."
    return Action(
        campaign.with_sheet(who, **{field: storable(text)}),
        Entry(Kind.EDIT, sentence, (who,), topic=f"sheet:{who}"),
    )


def set_portrait(campaign: AnyCampaign, who: int, portrait: str) -> Action[AnyCampaign]:
    name = campaign.character(who).called
    text = f"{name} has a new portrait." if portrait else f"The portrait of {name} is removed."
    return Action(campaign.with_character(who, portrait=portrait), Entry(Kind.EDIT, text, (who,)))


def move(campaign: AnyCampaign, who: int, place: int) -> Action[AnyCampaign]:
    character = campaign.character(who)
    require(place >= 0, f"{character.called} is already first.")
    require(place < len(campaign.characters), f"{character.called} is already last.")
    order = [other for other in campaign.characters if other.id != who]
    order.insert(place, character)
    text = f"{character.called} moves to place {place + 1} in the party."
    return Action(
        replace(campaign, characters=tuple(order)),
        Entry(Kind.EDIT, text, (who,), topic=f"move:{who}"),
    )


def retire(
    campaign: AnyCampaign, rules: AnyRuleset, who: int, retired: bool
) -> Action[AnyCampaign]:
    require(not rules.roll_is_open(campaign), "Finish the open roll first.")
    name = campaign.character(who).called
    text = f"{name} retires from the story." if retired else f"{name} returns to the story."
    return Action(campaign.with_character(who, retired=retired), Entry(Kind.PARTY, text, (who,)))


def delete(
    campaign: AnyCampaign, rules: AnyRuleset, who: int, has_taken_part: bool
) -> Action[AnyCampaign]:
    name = campaign.character(who).called
    require(not has_taken_part, f"{name} has taken part in the story. They can retire instead.")
    after = replace(
        campaign,
        characters=tuple(c for c in campaign.characters if c.id != who),
        highest_deleted_character=max(campaign.highest_deleted_character, who),
    )
    # A throw between sessions names everyone, whether or not they have played.
    if why_not(rules.check_table, after):
        require(not rules.roll_is_open(campaign), "Finish the open roll first.")
        after = rules.without_roll(after)
    return Action(after, Entry(Kind.EDIT, f"{name} is deleted.", (who,)))


def neighbour(campaign: AnyCampaign, rules: AnyRuleset, who: int, by: int) -> int:
    """The place of whoever is listed next above or below, or else one that is off the list."""
    (group,) = ([c.id for c in g] for g in by_standing(campaign, rules) if campaign.find(who) in g)
    at = group.index(who) + by
    if 0 <= at < len(group):
        return [character.id for character in campaign.characters].index(group[at])
    return -1 if at < 0 else len(campaign.characters)
