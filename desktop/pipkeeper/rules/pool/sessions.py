"""Ends a session of The Pool, refreshes the pools, and lets players give dice (P15 to P17)."""

from msgspec.structs import replace

from pipkeeper.i18n.lists import join_list
from pipkeeper.rules.action import Action, LineContent, LineKind
from pipkeeper.rules.dice import Faces, Handful
from pipkeeper.rules.pool.state import (
    CharacterDice,
    PoolCampaign,
    PoolCharacter,
    Refresh,
    add_dice,
    characters_in_play,
    require_in_play,
    require_no_open_roll,
)
from pipkeeper.rules.pool.traits import fix_bonuses
from pipkeeper.rules.prose import format_dice_count, join_sentences
from pipkeeper.rules.refusal import require

REFRESH_LIMIT = 9
NEW_WORDS = 15


def refresh_rollers(campaign: PoolCampaign) -> list[PoolCharacter]:
    """Return the characters who throw a refresh die, in the order that faces are dealt."""
    require_no_open_roll(campaign)
    return characters_in_play(campaign) if campaign.house_rules.refresh == "d6" else []


def end_session(campaign: PoolCampaign, faces: Faces) -> Action[PoolCampaign]:
    """End the session: refresh each pool, allow more words, and open bonuses and gifts."""
    rollers = [character.id for character in refresh_rollers(campaign)]
    thrown = dict(zip(rollers, faces.deal([1] * len(rollers)), strict=True))
    after = campaign
    pools = []
    for character in characters_in_play(campaign):
        sheet = character.sheet
        gain = thrown[character.id][0] if thrown else REFRESH_LIMIT
        pool = max(sheet.pool, min(sheet.pool + gain, REFRESH_LIMIT))
        pools.append((character.id, sheet.pool, pool))
        refreshed = replace(
            fix_bonuses(sheet),
            pool=pool,
            open=True,
            words_allowed=sheet.words_allowed + NEW_WORDS,
            earlier_description=sheet.description,
        )
        after = after.with_character(character.id, sheet=refreshed)

    refresh = Refresh(
        tuple(CharacterDice(who, refresh_faces) for who, refresh_faces in thrown.items()),
        tuple(pools),
    )
    line = LineContent(
        LineKind.SESSION,
        join_sentences(
            f"Session {campaign.session} ends.",
            describe_refresh(campaign, refresh),
            f"Each may write {NEW_WORDS} more words." if pools else "",
        ),
        tuple(who for who, _, _ in pools),
        tuple(Handful("refresh", refresh_faces, who) for who, refresh_faces in thrown.items()),
        faces.typed,
    )
    after = replace(after, session=campaign.session + 1)
    return Action(after.with_table(roll=refresh, gifts_open=True), line)


def describe_refresh(campaign: PoolCampaign, refresh: Refresh) -> str:
    """Return a sentence that tells how each pool changed between sessions."""
    changes = [
        f"{campaign.character(who).display_name} "
        + (
            f"goes from {before} to {format_dice_count(after)}"
            if after != before
            else f"stays at {format_dice_count(after)}"
        )
        for who, before, after in refresh.pools
    ]
    return f"{join_list(changes)}." if changes else ""


def give_dice(campaign: PoolCampaign, giver: int, taker: int, number: int) -> Action[PoolCampaign]:
    """Move dice from one character's pool to another's, between sessions."""
    require(campaign.table.gifts_open, "Dice are given between a session's end and the next roll.")
    source, target = require_in_play(campaign, giver), require_in_play(campaign, taker)
    require(giver != taker, "A gift goes to another character.")
    require(number >= 1, "A gift is at least one die.")
    require(
        number <= source.sheet.pool,
        f"{source.display_name} has {format_dice_count(source.sheet.pool)}.",
    )
    return Action(
        add_dice(add_dice(campaign, giver, -number), taker, number),
        LineContent(
            LineKind.GIFT,
            f"{source.display_name} gives {format_dice_count(number)} to {target.display_name}.",
            (giver, taker),
        ),
    )
