"""Picks the current stage of play in The Pool, and summarises its characters."""

from pipkeeper.i18n import _, ngettext
from pipkeeper.play.pool.declaring_stage import DeclaringRoll
from pipkeeper.play.pool.drafts import SESSION_END_STEP
from pipkeeper.play.pool.reward_and_death import DeathStage, RewardStage
from pipkeeper.play.pool.roll_display import STYLES
from pipkeeper.play.pool.session_end import GiftStep, RefreshStep, WordsStep
from pipkeeper.play.situation import Situation
from pipkeeper.play.stage import CharacterStatus, CharacterSummary, GamePlay, Stage
from pipkeeper.rules.pool.state import PoolCampaign, PoolCharacter
from pipkeeper.rules.pool.story_length import words_over


def _current_stage(situation: Situation[PoolCampaign]) -> Stage[PoolCampaign]:
    table = situation.campaign.table
    step = situation.drafts[SESSION_END_STEP]
    if thrown := table.open_roll:
        return (
            RewardStage(situation, thrown)
            if thrown.waiting == "reward"
            else DeathStage(situation, thrown)
        )
    if step == "refresh":
        return RefreshStep(situation)
    if step and table.gifts_open:
        return GiftStep(situation) if step == "gifts" else WordsStep(situation)
    return DeclaringRoll(situation)


def _status(campaign: PoolCampaign, character: PoolCharacter) -> CharacterStatus:
    """Return a character's pool, and any excess of words, for the party list."""
    if character.sheet.dead:
        # Translators: under a name in the party. It must suit any gender; a noun will do.
        return CharacterStatus(_("Dead"), out=True)
    over = words_over(character, campaign.house_rules)
    warning = (
        ngettext("{count} word too many", "{count} words too many", over).format(count=over)
        if over
        else ""
    )
    return CharacterStatus(_summary(character).numbers, warning)


def _summary(character: PoolCharacter) -> CharacterSummary:
    """Return a character's pool and traits for the players' screen."""
    sheet = character.sheet
    traits = [f"{sheet.wording(trait)} +{trait.bonus}" for trait in sheet.traits]
    pool = ngettext("{count} die in the pool", "{count} dice in the pool", sheet.pool).format(
        count=sheet.pool
    )
    return CharacterSummary(pool, traits)


PLAY = GamePlay(
    _current_stage, lambda _situation: (SESSION_END_STEP.to("refresh"),), _status, _summary, STYLES
)
