"""Picks the current stage of play in The Pool, and summarises its characters."""

from pipkeeper.play.pool.choices import Death, Reward
from pipkeeper.play.pool.declaring import DeclaringRoll
from pipkeeper.play.pool.dice import STYLES
from pipkeeper.play.pool.drafts import STEP
from pipkeeper.play.pool.session_end import GiftStep, RefreshStep, WordsStep
from pipkeeper.play.situation import Situation
from pipkeeper.play.stage import CharacterSummary, GamePlay, Stage, Standing
from pipkeeper.rules.pool.length import words_over
from pipkeeper.rules.pool.state import PoolCampaign, PoolCharacter
from pipkeeper.rules.prose import counted, dice


def _current_stage(situation: Situation[PoolCampaign]) -> Stage[PoolCampaign]:
    table = situation.campaign.table
    step = situation.drafts[STEP]
    if thrown := table.open_roll:
        return Reward(situation, thrown) if thrown.waiting == "reward" else Death(situation, thrown)
    if step == "refresh":
        return RefreshStep(situation)
    if step and table.gifts_open:
        return GiftStep(situation) if step == "gifts" else WordsStep(situation)
    return DeclaringRoll(situation)


def _status(campaign: PoolCampaign, character: PoolCharacter) -> Standing:
    """Return a character's pool, and any excess of words, for the party list."""
    if character.sheet.dead:
        return Standing("Dead", out=True)
    over = words_over(character, campaign.house_rules)
    warning = f"{counted(over, 'word')} too many" if over else ""
    return Standing(_summary(character).numbers, warning)


def _summary(character: PoolCharacter) -> CharacterSummary:
    """Return a character's pool and traits for the players' screen."""
    sheet = character.sheet
    traits = [f"{sheet.wording(trait)} +{trait.bonus}" for trait in sheet.traits]
    return CharacterSummary(f"{dice(sheet.pool)} in the pool", traits)


PLAY = GamePlay(_current_stage, lambda _: (STEP.to("refresh"),), _status, _summary, STYLES)
