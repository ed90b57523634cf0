"""Corrects the bonuses and pool of an imported sheet, before it joins a campaign of The Pool."""

from pipkeeper.rules import gm
from pipkeeper.rules.action import Action
from pipkeeper.rules.pool.ruleset import RULES
from pipkeeper.rules.pool.state import PoolCampaign
from pipkeeper.rules.pool.traits import fix_bonuses


def is_new_character(campaign: PoolCampaign, who: int) -> bool:
    """Return whether a character is unplayed, with bonuses paid out of the starting dice.

    That is so when the imported file gave no pool.
    """
    sheet = campaign.character(who).sheet
    dice = sheet.pool + sum(trait.paid for trait in sheet.traits)
    unplayed = sheet.open and not any(trait.fixed for trait in sheet.traits)
    return unplayed and dice == campaign.house_rules.starting_dice


def correct_bonus(campaign: PoolCampaign, who: int, trait_id: int, to: int) -> Action[PoolCampaign]:
    """Set a trait's bonus as a GM correction, at no cost in dice."""
    return gm.correct_figures(campaign, RULES, who, {f"bonus:{trait_id}": to})


def correct_pool(campaign: PoolCampaign, who: int, dice: int) -> Action[PoolCampaign]:
    """Set a character's pool as if the file had given it, so their bonuses count as paid."""
    fixed = campaign.with_character(who, sheet=fix_bonuses(campaign.character(who).sheet))
    return gm.correct_figures(fixed, RULES, who, {"pool": dice})
