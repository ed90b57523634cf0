"""The coins that can be spent now, and what each would change."""

from functools import partial
from typing import NamedTuple

from pipkeeper.play.offers import Offer, Rule
from pipkeeper.rules.ashes import coffers, strain
from pipkeeper.rules.ashes.settling import dangers
from pipkeeper.rules.ashes.state import BURDENS, POOLS, AshesCampaign, Roll, open_roll
from pipkeeper.rules.ashes.verdict import judge, outcomes, pays_loss
from pipkeeper.rules.prose import counted, listed
from pipkeeper.rules.refusal import Refusal


class Spends(NamedTuple):
    heading: str
    useful: list[Offer]
    # Allowed, but they would change nothing.
    idle: list[Offer]
    # What more coins would buy, with its price.
    out_of_reach: str = ""
    coffer: str = "Redemption"


class _Spend(NamedTuple):
    label: str
    rule: Rule
    # What it does to a sheet, whatever it does to the open roll.
    direct: str = ""
    price: int = 1


def loss(campaign: AshesCampaign) -> Spends:
    roll, spends = open_roll(campaign), []
    targets = [(side.who, pool) for side in roll.sides for pool in POOLS[:3]]
    for who, pool in (*targets, (roll.who, POOLS[3])):
        owner = f"{campaign.character(who).in_brief}'s " if roll.others and pool != "pain" else ""
        for deed, rule in (
            ("Add a 6 to", coffers.add_six),
            ("Remove a 6 from", coffers.remove_six),
        ):
            spends.append(
                _Spend(f"{deed} {owner}{pool.title()}", partial(rule, pool=pool, who=who))
            )
    return _allowed(campaign, "The GM may spend Loss", spends)._replace(coffer="Loss")


def redemption(campaign: AshesCampaign, who: int, heading: str, *, for_roll: bool) -> Spends:
    """With `for_roll`, only spends that alter it count, unless they are a lone roller's own."""
    sheet, roll = campaign.character(who).sheet, campaign.table.open_roll
    spends = [_Spend("Add a 1 to Discipline", partial(coffers.add_one, who=who))]
    for burden in BURDENS:
        label, now = (
            ("Lower Primal", sheet.primal)
            if burden == "primal"
            else (f"Uncheck {burden.title()}", sheet.checked(burden))
        )
        ease = partial(coffers.ease, who=who, burden=burden)
        spends.append(_Spend(label, ease, f"from {now} to {now - 1}"))
    price, mend = coffers.mending_price(sheet.discipline), partial(coffers.mend, who=who)
    spends.append(_Spend("Mend a Break", mend, f"Discipline becomes {sheet.discipline + 1}", price))

    held, name = campaign.table.redemption, campaign.character(who).in_brief
    rich = campaign.with_table(redemption=held + price)
    possible = [(spend, found) for spend in spends if (found := _tried(rich, spend)) is not None]
    is_brief = for_roll and roll is not None and (bool(roll.others) or roll.who != who)
    dear = listed(
        f"{spend.label} ({counted(spend.price, 'coin')})"
        for spend, changes in possible
        if spend.price > held and (changes or not for_roll)
    )
    wanted = [spend for spend, changes in possible if changes or not is_brief]
    dear = "" if for_roll and roll and roll.others else dear
    lacking = dear and f"With more Redemption, {name} could choose: {dear}."
    return _allowed(campaign, heading, wanted)._replace(out_of_reach=lacking)


def on_sheet(campaign: AshesCampaign, who: int) -> Spends:
    """A lone roller's own spends are under the tray while their roll is open."""
    roll = campaign.table.open_roll
    if roll and roll.who == who and not roll.others:
        return Spends("", [], [])
    return redemption(campaign, who, "Spend Redemption", for_roll=False)


def _allowed(campaign: AshesCampaign, heading: str, spends: list[_Spend]) -> Spends:
    found = Spends(heading, [], [])
    for spend in spends:
        if (changes := _tried(campaign, spend)) is not None:
            label = spend.label + f", for {spend.price} coins" * (spend.price > 1)
            effect = "; ".join(filter(None, (spend.direct, listed(changes))))
            offer = Offer(label, spend.rule, effect or "changes nothing")
            (found.useful if effect else found.idle).append(offer)
    return found


def _tried(before: AshesCampaign, spend: _Spend) -> list[str] | None:
    """What a spend does to the open roll's result. None if it is not allowed."""
    try:
        after: AshesCampaign = spend.rule(before).campaign
    except Refusal:
        return None
    old, new = before.table.open_roll, after.table.open_roll
    if old is None or new is None:
        return []
    ends, new_ends = outcomes(old), outcomes(new)
    changes, counts, is_same_pool = [], [], True
    for side, changed in zip(old.sides, new.sides, strict=True):
        was, now, name = judge(side), judge(changed), before.character(side.who).in_brief
        whose = f" for {name}" * bool(old.others)
        if new_ends[side.who] != ends[side.who]:
            changes.append(f"turns this into a {new_ends[side.who]}{whose}")
        if now.dominant != was.dominant:
            unpaid = ", but earns no Loss" * (now.dominant == "pain" and not pays_loss(new))
            changes.append(f"makes {now.dominant.title()} dominate{whose}{unpaid}")
            is_same_pool = False
        if now.successes != was.successes:
            score = (
                counted(now.successes, "success", "successes")
                if whose
                else f"{now.successes} against {now.pain_successes}"
            )
            counts.append(f"{score}; the result stands")
    if is_same_pool and pays_loss(old) != pays_loss(new):
        changes.append("stops Pain's coin" if pays_loss(old) else "brings Pain's coin")
    feared, coming = _dangers(before, old), _dangers(after, new)
    averted = (danger for who, danger in feared.items() if coming.get(who) != danger)
    brought = (danger for who, danger in coming.items() if who not in feared)
    changes += [f"averts {strain.FATES[danger]}" for danger in dict.fromkeys(averted)]
    changes += [f"brings {strain.FATES[danger]}" for danger in dict.fromkeys(brought)]
    return changes or counts


def _dangers(campaign: AshesCampaign, roll: Roll) -> dict[int, strain.Danger]:
    return {
        who: danger
        for side in roll.sides
        for who, danger in dangers(campaign, side, judge(side).dominant).items()
    }
