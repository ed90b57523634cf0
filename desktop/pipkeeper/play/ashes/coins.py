"""Lists the ways to spend Loss and Redemption coins now, and what each would change."""

from functools import partial
from typing import NamedTuple

from pipkeeper.i18n.lists import join_list
from pipkeeper.labels.ashes.warnings import DANGER_NOUNS
from pipkeeper.play.offers import Offer, Rule
from pipkeeper.rules.ashes import coffers, consequences
from pipkeeper.rules.ashes.settlement import dominance_dangers
from pipkeeper.rules.ashes.state import BURDENS, POOLS, AshesCampaign, Roll, require_open_roll
from pipkeeper.rules.ashes.verdict import judge, outcomes, pays_loss
from pipkeeper.rules.prose import count_with_noun
from pipkeeper.rules.refusal import Refusal


class CoinOffers(NamedTuple):
    """Holds the offers to spend coins from one coffer, under a heading."""

    heading: str
    useful: list[Offer]
    # Allowed, but they would change nothing.
    idle: list[Offer]
    # What more coins would buy, with its price.
    out_of_reach: str = ""
    coffer: str = "Redemption"


class _Spend(NamedTuple):
    """Describes one way to spend coins, which may or may not be allowed now."""

    label: str
    rule: Rule
    # Its effect on the sheet, apart from any effect on the open roll.
    direct: str = ""
    price: int = 1


def loss_spends(campaign: AshesCampaign) -> CoinOffers:
    """Return the ways in which the GM can spend Loss on the open roll."""
    roll = require_open_roll(campaign)
    spends = []
    targets = [(side.who, pool) for side in roll.sides for pool in POOLS[:3]]
    for who, pool in (*targets, (roll.who, POOLS[3])):
        owner = f"{campaign.character(who).short_name}'s " if roll.others and pool != "pain" else ""
        for verb, rule in (
            ("Add a 6 to", coffers.add_six),
            ("Remove a 6 from", coffers.remove_six),
        ):
            spends.append(
                _Spend(f"{verb} {owner}{pool.title()}", partial(rule, pool=pool, who=who))
            )
    return _offer_spends(campaign, "The GM may spend Loss", spends)._replace(coffer="Loss")


def redemption_spends(
    campaign: AshesCampaign, who: int, heading: str, *, for_roll: bool
) -> CoinOffers:
    """Return the ways in which a character can spend Redemption.

    With `for_roll`, spends that do not alter the open roll are left out, unless this character is
    its only roller.
    """
    sheet = campaign.character(who).sheet
    roll = campaign.table.open_roll
    spends = [_Spend("Add a 1 to Discipline", partial(coffers.add_one, who=who))]
    for burden in BURDENS:
        if burden == "primal":
            label, level = "Lower Primal", sheet.primal
        else:
            label, level = f"Uncheck {burden.title()}", sheet.checked(burden)
        ease = partial(coffers.spend_on_relief, who=who, burden=burden)
        spends.append(_Spend(label, ease, f"from {level} to {level - 1}"))
    price = coffers.restore_discipline_price(sheet.discipline)
    mend = partial(coffers.restore_discipline, who=who)
    spends.append(_Spend("Mend a Break", mend, f"Discipline becomes {sheet.discipline + 1}", price))

    coins = campaign.table.redemption
    with_enough_coins = campaign.with_table(redemption=coins + price)
    tried = [(spend, _effects_on_roll(with_enough_coins, spend)) for spend in spends]
    possible = [(spend, changes) for spend, changes in tried if changes is not None]
    is_brief = for_roll and roll is not None and (bool(roll.others) or roll.who != who)
    wanted = [spend for spend, changes in possible if changes or not is_brief]
    offers = _offer_spends(campaign, heading, wanted)

    too_costly = join_list(
        f"{spend.label} ({count_with_noun(spend.price, 'coin')})"
        for spend, changes in possible
        if spend.price > coins and (changes or not for_roll)
    )
    if not too_costly or (for_roll and roll and roll.others):
        return offers
    name = campaign.character(who).short_name
    return offers._replace(out_of_reach=f"With more Redemption, {name} could choose: {too_costly}.")


def spends_on_sheet(campaign: AshesCampaign, who: int) -> CoinOffers:
    """Return the Redemption spends to show on a character's sheet.

    There are none while they alone have a roll open, because their spends are then under the tray.
    """
    roll = campaign.table.open_roll
    if roll and roll.who == who and not roll.others:
        return CoinOffers("", [], [])
    return redemption_spends(campaign, who, "Spend Redemption", for_roll=False)


def _offer_spends(campaign: AshesCampaign, heading: str, spends: list[_Spend]) -> CoinOffers:
    """Return offers for the spends that are allowed, split by whether they change anything."""
    useful, idle = [], []
    for spend in spends:
        changes = _effects_on_roll(campaign, spend)
        if changes is None:
            continue
        label = f"{spend.label}, for {spend.price} coins" if spend.price > 1 else spend.label
        effect = "; ".join(filter(None, (spend.direct, join_list(changes))))
        if effect:
            useful.append(Offer(label, spend.rule, effect))
        else:
            idle.append(Offer(label, spend.rule, "changes nothing"))
    return CoinOffers(heading, useful, idle)


def _effects_on_roll(before: AshesCampaign, spend: _Spend) -> list[str] | None:
    """Return phrases that say how a spend changes the open roll, or None if it is refused."""
    try:
        after: AshesCampaign = spend.rule(before).campaign
    except Refusal:
        return None
    old, new = before.table.open_roll, after.table.open_roll
    if old is None or new is None:
        return []
    old_outcomes, new_outcomes = outcomes(old), outcomes(new)
    changes, new_scores = [], []
    is_same_pool = True
    for side, changed in zip(old.sides, new.sides, strict=True):
        old_verdict, new_verdict = judge(side), judge(changed)
        name = before.character(side.who).short_name
        whose = f" for {name}" if old.others else ""
        if new_outcomes[side.who] != old_outcomes[side.who]:
            changes.append(f"turns this into a {new_outcomes[side.who]}{whose}")
        if new_verdict.dominant != old_verdict.dominant:
            earns_nothing = new_verdict.dominant == "pain" and not pays_loss(new)
            unpaid = ", but earns no Loss" if earns_nothing else ""
            changes.append(f"makes {new_verdict.dominant.title()} dominate{whose}{unpaid}")
            is_same_pool = False
        if new_verdict.successes != old_verdict.successes:
            score = (
                count_with_noun(new_verdict.successes, "success", "successes")
                if whose
                else f"{new_verdict.successes} against {new_verdict.pain_successes}"
            )
            new_scores.append(f"{score}; the result stands")
    if is_same_pool and pays_loss(old) != pays_loss(new):
        changes.append("stops Pain's coin" if pays_loss(old) else "brings Pain's coin")
    old_dangers, new_dangers = _dangers_by_character(before, old), _dangers_by_character(after, new)
    averted = (danger for who, danger in old_dangers.items() if new_dangers.get(who) != danger)
    brought = (danger for who, danger in new_dangers.items() if who not in old_dangers)
    changes += [f"averts {DANGER_NOUNS[danger]}" for danger in dict.fromkeys(averted)]
    changes += [f"brings {DANGER_NOUNS[danger]}" for danger in dict.fromkeys(brought)]
    return changes or new_scores


def _dangers_by_character(campaign: AshesCampaign, roll: Roll) -> dict[int, consequences.Danger]:
    """Return the danger that the roll's dominant pools bring to each character, by id."""
    return {
        who: danger
        for side in roll.sides
        for who, danger in dominance_dangers(campaign, side, judge(side).dominant).items()
    }
