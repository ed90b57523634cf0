"""Ends a session of The Pool, refreshes the pools, and lets players give dice (P15 to P17)."""

from msgspec.structs import replace

from pipkeeper.i18n import _, ngettext
from pipkeeper.rules.action import Action, LineContent, LineKind
from pipkeeper.rules.dice import Faces, Handful
from pipkeeper.rules.pool.state import (
    CharacterDice,
    PoolCampaign,
    PoolCharacter,
    Refresh,
    add_dice,
    characters_in_play,
    require_dice,
    require_in_play,
    require_no_open_roll,
)
from pipkeeper.rules.pool.traits import fix_bonuses
from pipkeeper.rules.prose import join_sentences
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
    gain_without_dice = REFRESH_LIMIT if campaign.house_rules.refresh == "to_nine" else 0
    after = campaign
    pools = []
    for character in characters_in_play(campaign):
        sheet = character.sheet
        gain = thrown[character.id][0] if thrown else gain_without_dice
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
            _("Session {session} ends.").format(session=campaign.session),
            describe_refresh(campaign, refresh),
            ngettext(
                "Each may write {count} more word.", "Each may write {count} more words.", NEW_WORDS
            ).format(count=NEW_WORDS)
            if pools
            else "",
        ),
        tuple(who for who, *_pool in pools),
        tuple(Handful("refresh", refresh_faces, who) for who, refresh_faces in thrown.items()),
        faces.typed,
    )
    after = replace(after, session=campaign.session + 1)
    return Action(after.with_table(roll=refresh, gifts_open=True), line)


def describe_refresh(campaign: PoolCampaign, refresh: Refresh) -> str:
    """Return sentences that tell how each pool changed between sessions."""
    sentences = []
    for who, before, after in refresh.pools:
        name = campaign.character(who).display_name
        if after == before:
            sentences.append(
                ngettext(
                    "{name} stays at {count} die.", "{name} stays at {count} dice.", after
                ).format(name=name, count=after)
            )
        else:
            sentences.append(
                ngettext(
                    "{name} goes from {before} to {count} die.",
                    "{name} goes from {before} to {count} dice.",
                    after,
                ).format(name=name, before=before, count=after)
            )
    return join_sentences(*sentences)


def give_dice(campaign: PoolCampaign, giver: int, taker: int, number: int) -> Action[PoolCampaign]:
    """Move dice from one character's pool to another's, between sessions."""
    require(
        campaign.table.gifts_open, _("Dice are given between a session's end and the next roll.")
    )
    source, target = require_in_play(campaign, giver), require_in_play(campaign, taker)
    require(giver != taker, _("A gift goes to another character."))
    require(number >= 1, _("A gift is at least one die."))
    require_dice(source, number)
    return Action(
        add_dice(add_dice(campaign, giver, -number), taker, number),
        LineContent(
            LineKind.GIFT,
            ngettext(
                "{giver} gives {count} die to {taker}.",
                "{giver} gives {count} dice to {taker}.",
                number,
            ).format(giver=source.display_name, count=number, taker=target.display_name),
            (giver, taker),
        ),
    )
