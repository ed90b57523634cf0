"""Spending Loss and Redemption (A19 to A22, A30)."""

from collections.abc import Callable

from msgspec.structs import replace

from pipkeeper.rules.action import Action, Entry, Kind
from pipkeeper.rules.ashes import strain
from pipkeeper.rules.ashes.state import (
    AshesCampaign,
    Burden,
    Die,
    Pool,
    in_play,
    open_roll,
)
from pipkeeper.rules.ashes.verdict import told
from pipkeeper.rules.prose import counted
from pipkeeper.rules.refusal import require

Dice = tuple[Die, ...]


def add_six(campaign: AshesCampaign, pool: Pool, who: int | None = None) -> Action[AshesCampaign]:
    """`who` says whose pool it is, in a shared roll. Pain is everyone's."""
    added = Die(pool, 6, coin="loss")
    return _spend_loss(campaign, pool, who, lambda dice: (*dice, added), "add a 6 to")


def remove_six(
    campaign: AshesCampaign, pool: Pool, who: int | None = None
) -> Action[AshesCampaign]:
    def without(dice: Dice) -> Dice:
        sixes = [at for at, d in enumerate(dice) if (d.pool, d.face, d.removed) == (pool, 6, False)]
        require(sixes, f"{pool.title()} has no 6 to remove.")
        last = sixes[-1]
        return (*dice[:last], replace(dice[last], removed=True), *dice[last + 1 :])

    return _spend_loss(campaign, pool, who, without, "remove a 6 from")


def _spend_loss(
    campaign: AshesCampaign, pool: Pool, who: int | None, alter: Callable[[Dice], Dice], deed: str
) -> Action[AshesCampaign]:
    roll, table = open_roll(campaign), campaign.table
    require(who is not None or pool == "pain" or not roll.others, "Say whose pool it is.")
    own = roll.side(roll.who if who is None or pool == "pain" else who)
    touched = [side.who for side in roll.sides if pool == "pain" or side.who == own.who]
    changed = roll.with_sides(
        [replace(s, dice=alter(s.dice)) if s.who in touched else s for s in roll.sides]
    )
    require(table.loss > 0, "The Loss coffer is empty.")
    require(own.in_play(pool), f"{pool.title()} threw no dice, so it is not in play.")
    owner = f"{campaign.character(own.who).called}'s " if roll.others and pool != "pain" else ""
    text = (
        f"The GM spends a Loss coin to {deed} {owner}{pool.title()}, and it moves to Redemption. "
        f"Now: {told(campaign, changed)}"
    )
    return Action(
        campaign.with_table(loss=table.loss - 1, redemption=table.redemption + 1, roll=changed),
        Entry(Kind.COIN, text, tuple(touched)),
    )


def add_one(campaign: AshesCampaign, who: int) -> Action[AshesCampaign]:
    roll, name = open_roll(campaign), in_play(campaign, who).called
    require(any(s.who == who for s in roll.sides), "A 1 can be added only to your own roll.")
    one = Die("discipline", 1, coin="redemption")
    changed = roll.with_sides(
        [replace(side, dice=(*side.dice, one)) if side.who == who else side for side in roll.sides]
    )
    text = (
        f"{name} spends a Redemption coin to add a 1 to Discipline. Now: {told(campaign, changed)}"
    )
    return Action(_redeemed(campaign, 1).with_table(roll=changed), Entry(Kind.COIN, text, (who,)))


def ease(campaign: AshesCampaign, who: int, burden: Burden) -> Action[AshesCampaign]:
    character = in_play(campaign, who)
    result = strain.ease(character, burden)
    assert result.sheet is not None
    return Action(
        _redeemed(campaign, 1).with_character(who, sheet=result.sheet),
        Entry(Kind.COIN, f"{character.called} spends a Redemption coin. {result.text}", (who,)),
    )


def mending_price(discipline: int) -> int:
    return 5 - discipline


def mend(campaign: AshesCampaign, who: int) -> Action[AshesCampaign]:
    character = in_play(campaign, who)
    require(character.sheet.permanent_break > 0, f"{character.called} has no permanent Break.")
    discipline = character.sheet.discipline
    price = mending_price(discipline)
    text = (
        f"{character.called} spends {price} Redemption coins, and one permanent Break turns back "
        f"into Discipline, making {discipline + 1}."
    )
    return Action(
        _redeemed(campaign, price).with_sheet(who, discipline=discipline + 1),
        Entry(Kind.COIN, text, (who,)),
    )


def _redeemed(campaign: AshesCampaign, coins: int) -> AshesCampaign:
    held = campaign.table.redemption
    require(
        coins <= held,
        f"This takes {counted(coins, 'Redemption coin')}, and the coffer holds {held}.",
    )
    return campaign.with_table(redemption=held - coins)
