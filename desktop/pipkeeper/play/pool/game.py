"""Which stage of The Pool it is, and a character at a glance."""

from pipkeeper.play.pool.choices import Death, Reward
from pipkeeper.play.pool.declaring import DeclaringRoll
from pipkeeper.play.pool.dice import STYLES
from pipkeeper.play.pool.drafts import STEP
from pipkeeper.play.pool.session_end import GiftStep, RefreshStep, WordsStep
from pipkeeper.play.situation import Situation
from pipkeeper.play.stage import GamePlay, Glance, Stage, Standing
from pipkeeper.rules.pool.length import words_over
from pipkeeper.rules.pool.state import PoolCampaign, PoolCharacter
from pipkeeper.rules.prose import counted, dice


def _stage(situation: Situation[PoolCampaign]) -> Stage[PoolCampaign]:
    table, step = situation.campaign.table, situation.drafts[STEP]
    if thrown := table.open_roll:
        return (Reward if thrown.waiting == "reward" else Death)(situation, thrown)
    if step == "refresh":
        return RefreshStep(situation)
    if step and table.gifts_open:
        return (GiftStep if step == "gifts" else WordsStep)(situation)
    return DeclaringRoll(situation)


def _standing(campaign: PoolCampaign, character: PoolCharacter) -> Standing:
    if character.sheet.dead:
        return Standing("Dead", out=True)
    over = words_over(character, campaign.house_rules)
    return Standing(_glance(character).numbers, f"{counted(over, 'word')} too many" * bool(over))


def _glance(character: PoolCharacter) -> Glance:
    sheet = character.sheet
    traits = [f"{sheet.wording(trait)} +{trait.bonus}" for trait in sheet.traits]
    return Glance(f"{dice(sheet.pool)} in the pool", traits)


PLAY = GamePlay(_stage, lambda _: (STEP.to("refresh"),), _standing, _glance, STYLES)
