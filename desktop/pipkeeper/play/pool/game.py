"""Picks the current stage of play in The Pool, and summarises its characters."""

from pipkeeper.play.pool.declaring_stage import DeclaringRoll
from pipkeeper.play.pool.drafts import SESSION_END_STEP
from pipkeeper.play.pool.reward_and_death import DeathStage, RewardStage
from pipkeeper.play.pool.roll_display import STYLES
from pipkeeper.play.pool.session_end import GiftStep, RefreshStep, WordsStep
from pipkeeper.play.situation import Situation
from pipkeeper.play.stage import CharacterStatus, CharacterSummary, GamePlay, Stage
from pipkeeper.rules.pool.state import PoolCampaign, PoolCharacter
from pipkeeper.rules.pool.story_length import words_over
from pipkeeper.rules.prose import count_with_noun, format_dice_count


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
        return CharacterStatus("Dead", out=True)
    over = words_over(character, campaign.house_rules)
    warning = f"{count_with_noun(over, 'word')} too many" if over else ""
    return CharacterStatus(_summary(character).numbers, warning)


def _summary(character: PoolCharacter) -> CharacterSummary:
    """Return a character's pool and traits for the players' screen."""
    sheet = character.sheet
    traits = [f"{sheet.wording(trait)} +{trait.bonus}" for trait in sheet.traits]
    return CharacterSummary(f"{format_dice_count(sheet.pool)} in the pool", traits)


PLAY = GamePlay(
    _current_stage, lambda _: (SESSION_END_STEP.to("refresh"),), _status, _summary, STYLES
)
