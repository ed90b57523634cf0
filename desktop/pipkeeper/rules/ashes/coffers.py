"""Spending Loss and Redemption, and what each spend would change (A19 to A22)."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from pipkeeper.rules.action import Action, Entry, Kind
from pipkeeper.rules.ashes import strain
from pipkeeper.rules.ashes.settling import dangers
from pipkeeper.rules.ashes.state import (
    BURDENS,
    POOLS,
    AshesCampaign,
    Burden,
    Die,
    Pool,
    Roll,
    in_play,
    open_roll,
)
from pipkeeper.rules.ashes.verdict import judge, pays_loss
from pipkeeper.rules.prose import counted, listed
from pipkeeper.rules.refusal import Refusal, require

Spend = Callable[[AshesCampaign], Action[AshesCampaign]]
NO_CHANGE = "changes nothing"


class Offer(NamedTuple):
    label: str
    effect: str
    spend: Spend
    # It alters how the open roll comes out.
    tells: bool


def add_six(campaign: AshesCampaign, pool: Pool) -> Action[AshesCampaign]:
    dice = (*open_roll(campaign).dice, Die(pool, 6, coin="loss"))
    return _spend_loss(campaign, pool, dice, f"add a 6 to {pool.title()}")


def remove_six(campaign: AshesCampaign, pool: Pool) -> Action[AshesCampaign]:
    dice = list(open_roll(campaign).dice)
    sixes = [
        at for at, die in enumerate(dice) if (die.pool, die.face, die.removed) == (pool, 6, False)
    ]
    require(sixes, f"{pool.title()} has no 6 to remove.")
    dice[sixes[-1]] = replace(dice[sixes[-1]], removed=True)
    return _spend_loss(campaign, pool, tuple(dice), f"remove a 6 from {pool.title()}")


def _spend_loss(
    campaign: AshesCampaign, pool: Pool, dice: tuple[Die, ...], deed: str
) -> Action[AshesCampaign]:
    roll, table = open_roll(campaign), campaign.table
    require(table.loss > 0, "The Loss coffer is empty.")
    require(roll.in_play(pool), f"{pool.title()} threw no dice, so it is not in play.")
    changed = replace(roll, dice=dice)
    return Action(
        campaign.with_table(loss=table.loss - 1, redemption=table.redemption + 1, roll=changed),
        Entry(
            Kind.COIN,
            f"The GM spends a Loss coin to {deed}, and it moves to Redemption. {_now(changed)}",
            (roll.who,),
        ),
    )


def add_one(campaign: AshesCampaign, who: int) -> Action[AshesCampaign]:
    roll, name = open_roll(campaign), in_play(campaign, who).called
    require(roll.who == who, "A 1 can be added only to your own roll.")
    changed = replace(roll, dice=(*roll.dice, Die("discipline", 1, coin="redemption")))
    text = f"{name} spends a Redemption coin to add a 1 to Discipline. {_now(changed)}"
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


def _now(roll: Roll) -> str:
    verdict = judge(roll)
    return f"Now: {verdict.headline}. {verdict.reason}"


def loss_offers(campaign: AshesCampaign) -> list[Offer]:
    spends: list[tuple[str, str, Spend]] = []
    for pool in POOLS:
        spends.append((f"Add a 6 to {pool.title()}", "", partial(add_six, pool=pool)))
        spends.append((f"Remove a 6 from {pool.title()}", "", partial(remove_six, pool=pool)))
    return _allowed(campaign, spends)


def redemption_offers(campaign: AshesCampaign, who: int) -> list[Offer]:
    sheet = campaign.character(who).sheet
    spends: list[tuple[str, str, Spend]] = [
        ("Add a 1 to Discipline", "", partial(add_one, who=who))
    ]
    for burden in BURDENS:
        label, now = (
            ("Lower Primal", sheet.primal)
            if burden == "primal"
            else (f"Uncheck {burden.title()}", sheet.checked(burden))
        )
        spends.append((label, f"from {now} to {now - 1}", partial(ease, who=who, burden=burden)))
    label = f"Mend a Break, for {mending_price(sheet.discipline)} coins"
    spends.append((label, f"Discipline becomes {sheet.discipline + 1}", partial(mend, who=who)))
    return _allowed(campaign, spends)


def _allowed(campaign: AshesCampaign, spends: list[tuple[str, str, Spend]]) -> list[Offer]:
    offers = []
    for label, direct, spend in spends:
        try:
            after = spend(campaign).campaign
        except Refusal:
            continue
        changes = listed(_changes(campaign, after))
        offers.append(
            Offer(
                label, "; ".join(filter(None, (direct, changes))) or NO_CHANGE, spend, bool(changes)
            )
        )
    return offers


def _changes(before: AshesCampaign, after: AshesCampaign) -> list[str]:
    """What a spend does to the open roll's result."""
    old, new = before.table.open_roll, after.table.open_roll
    if old is None or new is None:
        return []
    was, now = judge(old), judge(new)
    changes = []
    if now.success != was.success:
        changes.append(f"turns this into a {'success' if now.success else 'failure'}")
    if now.dominant != was.dominant:
        unpaid = ", but earns no Loss" if now.dominant == "pain" and not pays_loss(new) else ""
        changes.append(f"makes {now.dominant.title()} dominate{unpaid}")
    elif pays_loss(old) != pays_loss(new):
        changes.append("stops Pain's coin")
    feared, coming = dangers(before, old, was.dominant), dangers(after, new, now.dominant)
    changes += [
        f"averts {strain.FATES[d]}"
        for d in dict.fromkeys(d for who, d in feared.items() if coming.get(who) != d)
    ]
    changes += [
        f"brings {strain.FATES[d]}"
        for d in dict.fromkeys(d for who, d in coming.items() if who not in feared)
    ]
    if not changes and now.successes != was.successes:
        changes.append(f"{now.successes} against {now.pain_successes}; the result stands")
    return changes
