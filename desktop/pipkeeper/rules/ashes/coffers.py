"""Defines the ways to spend coins from the Loss and Redemption coffers (A19 to A22, A30)."""

from collections.abc import Callable

from msgspec.structs import replace

from pipkeeper.rules.action import Action, LineContent, LineKind
from pipkeeper.rules.ashes import consequences
from pipkeeper.rules.ashes.state import (
    AshesCampaign,
    Burden,
    Die,
    Pool,
    require_in_play,
    require_open_roll,
)
from pipkeeper.rules.ashes.verdict import describe_result
from pipkeeper.rules.prose import count_with_noun
from pipkeeper.rules.refusal import require

Dice = tuple[Die, ...]


def add_six(campaign: AshesCampaign, pool: Pool, who: int | None = None) -> Action[AshesCampaign]:
    """Spend a Loss coin to add a 6 to a pool of the open roll.

    In a shared roll, `who` says whose pool it is. Pain is everyone's.
    """
    added = Die(pool, 6, coin="loss")
    return _spend_loss(campaign, pool, who, lambda dice: (*dice, added), "add a 6 to")


def remove_six(
    campaign: AshesCampaign, pool: Pool, who: int | None = None
) -> Action[AshesCampaign]:
    """Spend a Loss coin to remove a 6 from a pool of the open roll."""

    def without_last_six(dice: Dice) -> Dice:
        sixes = [
            index
            for index, die in enumerate(dice)
            if die.pool == pool and die.face == 6 and not die.removed
        ]
        require(sixes, f"{pool.title()} has no 6 to remove.")
        last = sixes[-1]
        return (*dice[:last], replace(dice[last], removed=True), *dice[last + 1 :])

    return _spend_loss(campaign, pool, who, without_last_six, "remove a 6 from")


def _spend_loss(
    campaign: AshesCampaign,
    pool: Pool,
    who: int | None,
    alter: Callable[[Dice], Dice],
    purpose: str,
) -> Action[AshesCampaign]:
    """Apply `alter` to the dice of the open roll, and move a coin from Loss to Redemption."""
    roll = require_open_roll(campaign)
    table = campaign.table
    require(who is not None or pool == "pain" or not roll.others, "Say whose pool it is.")
    target = roll.side(roll.who if who is None or pool == "pain" else who)
    affected = [side.who for side in roll.sides if pool == "pain" or side.who == target.who]
    changed = roll.with_sides(
        [
            replace(side, dice=alter(side.dice)) if side.who in affected else side
            for side in roll.sides
        ]
    )
    require(table.loss > 0, "The Loss coffer is empty.")
    require(target.was_thrown(pool), f"{pool.title()} threw no dice, so it is not in play.")
    owner = (
        f"{campaign.character(target.who).display_name}'s "
        if roll.others and pool != "pain"
        else ""
    )
    text = (
        f"The GM spends a Loss coin to {purpose} {owner}{pool.title()}, and it moves to "
        f"Redemption. Now: {describe_result(campaign, changed)}"
    )
    return Action(
        campaign.with_table(loss=table.loss - 1, redemption=table.redemption + 1, roll=changed),
        LineContent(LineKind.COIN, text, tuple(affected)),
    )


def add_one(campaign: AshesCampaign, who: int) -> Action[AshesCampaign]:
    """Spend a Redemption coin to add a 1 to a roller's Discipline pool."""
    roll = require_open_roll(campaign)
    name = require_in_play(campaign, who).display_name
    require(any(side.who == who for side in roll.sides), "A 1 can be added only to your own roll.")
    added = Die("discipline", 1, coin="redemption")
    changed = roll.with_sides(
        [
            replace(side, dice=(*side.dice, added)) if side.who == who else side
            for side in roll.sides
        ]
    )
    text = (
        f"{name} spends a Redemption coin to add a 1 to Discipline. "
        f"Now: {describe_result(campaign, changed)}"
    )
    return Action(
        _pay_redemption(campaign, 1).with_table(roll=changed),
        LineContent(LineKind.COIN, text, (who,)),
    )


def spend_on_relief(campaign: AshesCampaign, who: int, burden: Burden) -> Action[AshesCampaign]:
    """Spend a Redemption coin to lower a character's Primal by 1, or to uncheck a response."""
    character = require_in_play(campaign, who)
    result = consequences.apply_relief(character, burden)
    assert result.sheet is not None
    return Action(
        _pay_redemption(campaign, 1).with_character(who, sheet=result.sheet),
        LineContent(
            LineKind.COIN,
            f"{character.display_name} spends a Redemption coin. {result.text}",
            (who,),
        ),
    )


def restore_discipline_price(discipline: int) -> int:
    """Return how many Redemption coins it costs to win back one Discipline."""
    return 5 - discipline


def restore_discipline(campaign: AshesCampaign, who: int) -> Action[AshesCampaign]:
    """Spend Redemption coins to turn one permanent Break back into Discipline."""
    character = require_in_play(campaign, who)
    require(
        character.sheet.permanent_break > 0, f"{character.display_name} has no permanent Break."
    )
    discipline = character.sheet.discipline
    price = restore_discipline_price(discipline)
    text = (
        f"{character.display_name} spends {price} Redemption "
        "coins, and one permanent Break turns back "
        f"into Discipline, making {discipline + 1}."
    )
    return Action(
        _pay_redemption(campaign, price).with_sheet(who, discipline=discipline + 1),
        LineContent(LineKind.COIN, text, (who,)),
    )


def _pay_redemption(campaign: AshesCampaign, coins: int) -> AshesCampaign:
    """Return the campaign with these coins taken from Redemption, or refuse if it has too few."""
    available = campaign.table.redemption
    require(
        coins <= available,
        f"This takes {count_with_noun(coins, 'Redemption coin')}, "
        f"and the coffer holds {available}.",
    )
    return campaign.with_table(redemption=available - coins)
