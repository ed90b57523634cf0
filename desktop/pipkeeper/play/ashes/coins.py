"""Lists the ways to spend Loss and Redemption coins now, and what each would change."""

from functools import partial
from typing import NamedTuple

from pipkeeper.i18n import _, ngettext
from pipkeeper.i18n.lists import join_list
from pipkeeper.play.ashes import danger_wording
from pipkeeper.play.offers import Offer, Rule
from pipkeeper.rules.ashes import coffers, consequences
from pipkeeper.rules.ashes.settlement import dominance_dangers
from pipkeeper.rules.ashes.state import BURDENS, POOLS, AshesCampaign, Pool, Roll, require_open_roll
from pipkeeper.rules.ashes.terms import coffer_name, pool_name, response_name
from pipkeeper.rules.ashes.verdict import RollOutcome, Verdict, judge, outcomes, pays_loss
from pipkeeper.rules.refusal import Refusal


class CoinOffers(NamedTuple):
    """Holds the offers to spend coins from one coffer, under a heading."""

    heading: str
    useful: list[Offer]
    # Allowed, but they would change nothing.
    idle: list[Offer]
    # What more coins would buy, with its price.
    out_of_reach: str = ""
    coffer_key: str = "redemption"

    @property
    def coffer(self) -> str:
        """Return the name of the coffer that the coins come from."""
        return coffer_name(self.coffer_key)


class _Spend(NamedTuple):
    """Describes one way to spend coins, which may or may not be allowed now."""

    label: str
    rule: Rule
    # Its effect on the sheet, apart from any effect on the open roll.
    direct: str = ""
    price: int = 1


def add_six_label(pool: Pool, owner: str = "") -> str:
    """Return the label of the spend that adds a 6 to a pool, which may name its owner."""
    if owner:
        return _("Add a 6 to {name}'s {pool}").format(name=owner, pool=pool_name(pool))
    return _("Add a 6 to {pool}").format(pool=pool_name(pool))


def _remove_six_label(pool: Pool, owner: str) -> str:
    """Return the label of the spend that removes a 6 from a pool, which may name its owner."""
    if owner:
        return _("Remove a 6 from {name}'s {pool}").format(name=owner, pool=pool_name(pool))
    return _("Remove a 6 from {pool}").format(pool=pool_name(pool))


def loss_spends(campaign: AshesCampaign) -> CoinOffers:
    """Return the ways in which the GM can spend Loss on the open roll."""
    roll = require_open_roll(campaign)
    spends = []
    targets = [(side.who, pool) for side in roll.sides for pool in POOLS[:3]]
    for who, pool in (*targets, (roll.who, POOLS[3])):
        owner = campaign.character(who).short_name if roll.others and pool != "pain" else ""
        spends += [
            _Spend(add_six_label(pool, owner), partial(coffers.add_six, pool=pool, who=who)),
            _Spend(_remove_six_label(pool, owner), partial(coffers.remove_six, pool=pool, who=who)),
        ]
    return _offer_spends(campaign, _("The GM may spend Loss"), spends)._replace(coffer_key="loss")


def redemption_spends(
    campaign: AshesCampaign, who: int, heading: str, *, for_roll: bool
) -> CoinOffers:
    """Return the ways in which a character can spend Redemption.

    With `for_roll`, spends that do not alter the open roll are left out, unless this character is
    its only roller.
    """
    sheet = campaign.character(who).sheet
    roll = campaign.table.open_roll
    spends = [_Spend(_("Add a 1 to Discipline"), partial(coffers.add_one, who=who))]
    for burden in BURDENS:
        if burden == "primal":
            label, level = _("Lower Primal"), sheet.primal
        else:
            label, level = (
                _("Uncheck {response}").format(response=response_name(burden)),
                sheet.checked(burden),
            )
        ease = partial(coffers.spend_on_relief, who=who, burden=burden)
        # Translators: what spending a coin does to a number on the sheet.
        change = _("from {before} to {after}").format(before=level, after=level - 1)
        spends.append(_Spend(label, ease, change))
    price = coffers.restore_discipline_price(sheet.discipline)
    mend = partial(coffers.restore_discipline, who=who)
    mended = _("Discipline becomes {number}").format(number=sheet.discipline + 1)
    spends.append(_Spend(_("Mend a Break"), mend, mended, price))

    coins = campaign.table.redemption
    with_enough_coins = campaign.with_table(redemption=coins + price)
    tried = [(spend, _effects_on_roll(with_enough_coins, spend)) for spend in spends]
    possible = [(spend, changes) for spend, changes in tried if changes is not None]
    is_brief = for_roll and roll is not None and (bool(roll.others) or roll.who != who)
    wanted = [spend for spend, changes in possible if changes or not is_brief]
    offers = _offer_spends(campaign, heading, wanted)

    too_costly = join_list(
        # Translators: {button} is the label of a way to spend coins.
        ngettext("{button} ({count} coin)", "{button} ({count} coins)", spend.price).format(
            button=spend.label, count=spend.price
        )
        for spend, changes in possible
        if spend.price > coins and (changes or not for_roll)
    )
    if not too_costly or (for_roll and roll and roll.others):
        return offers
    name = campaign.character(who).short_name
    advice = _("With more Redemption, {name} could choose: {buttons}.").format(
        name=name, buttons=too_costly
    )
    return offers._replace(out_of_reach=advice)


def spends_on_sheet(campaign: AshesCampaign, who: int) -> CoinOffers:
    """Return the Redemption spends to show on a character's sheet.

    There are none while they alone have a roll open, because their spends are then under the tray.
    """
    roll = campaign.table.open_roll
    if roll and roll.who == who and not roll.others:
        return CoinOffers("", [], [])
    return redemption_spends(campaign, who, _("Spend Redemption"), for_roll=False)


def _offer_spends(campaign: AshesCampaign, heading: str, spends: list[_Spend]) -> CoinOffers:
    """Return offers for the spends that are allowed, split by whether they change anything."""
    useful, idle = [], []
    for spend in spends:
        changes = _effects_on_roll(campaign, spend)
        if changes is None:
            continue
        label = spend.label
        if spend.price > 1:
            # Translators: {button} is the label of a way to spend coins, such as "Mend a Break".
            label = ngettext(
                "{button}, for {count} coin", "{button}, for {count} coins", spend.price
            ).format(button=label, count=spend.price)
        effect = " · ".join(filter(None, (spend.direct, *changes)))
        if effect:
            useful.append(Offer(label, spend.rule, effect))
        else:
            idle.append(Offer(label, spend.rule, _("changes nothing")))
    return CoinOffers(heading, useful, idle)


def _effects_on_roll(before: AshesCampaign, spend: _Spend) -> list[str] | None:
    """Return labels that say how a spend changes the open roll, or None if it is refused."""
    try:
        after: AshesCampaign = spend.rule(before).campaign
    except Refusal:
        return None
    old, new = before.table.open_roll, after.table.open_roll
    if old is None or new is None:
        return []
    old_outcomes, new_outcomes = outcomes(old), outcomes(new)
    new_scores = []
    # Those to whom the same thing happens are named together.
    by_outcome: dict[RollOutcome, list[str]] = {}
    by_pool: dict[Pool, list[str]] = {}
    for side, changed in zip(old.sides, new.sides, strict=True):
        old_verdict, new_verdict = judge(side), judge(changed)
        name = before.character(side.who).short_name if old.others else ""
        if new_outcomes[side.who] != old_outcomes[side.who]:
            by_outcome.setdefault(new_outcomes[side.who], []).append(name)
        if new_verdict.dominant != old_verdict.dominant:
            by_pool.setdefault(new_verdict.dominant, []).append(name)
        if new_verdict.successes != old_verdict.successes:
            new_scores.append(_new_score_label(new_verdict, bool(old.others)))
    changes = [_new_outcome_label(result, join_list(names)) for result, names in by_outcome.items()]
    changes += [
        _new_dominance_label(pool, join_list(names), pays_loss(new))
        for pool, names in by_pool.items()
    ]
    if not by_pool and pays_loss(old) != pays_loss(new):
        # Translators: what spending a coin does. Pain's coin is the one that Loss would gain.
        changes.append(_("stops Pain's coin") if pays_loss(old) else _("brings Pain's coin"))
    old_dangers, new_dangers = _dangers_by_character(before, old), _dangers_by_character(after, new)
    averted = (danger for who, danger in old_dangers.items() if new_dangers.get(who) != danger)
    brought = (danger for who, danger in new_dangers.items() if who not in old_dangers)
    changes += [danger_wording.averted_label(danger) for danger in dict.fromkeys(averted)]
    changes += [danger_wording.brought_label(danger) for danger in dict.fromkeys(brought)]
    return changes or new_scores


def _new_outcome_label(outcome: RollOutcome, name: str) -> str:
    """Return the effect of a coin that changes a result. A lone roller has no `name`."""
    if name:
        # Translators: {name} may be a list of names.
        return {
            "success": _("turns this into a success for {name}").format(name=name),
            "failure": _("turns this into a failure for {name}").format(name=name),
            "standoff": _("turns this into a standoff for {name}").format(name=name),
        }[outcome]
    # Translators: what spending a coin does to the roll.
    return (
        _("turns this into a success") if outcome == "success" else _("turns this into a failure")
    )


def _new_dominance_label(dominant: Pool, name: str, earns_loss: bool) -> str:
    """Return the effect of a coin that makes a pool dominate. A lone roller has no `name`."""
    if dominant == "pain" and not earns_loss:
        if name:
            return _("makes Pain dominate for {name}, but earns no Loss").format(name=name)
        return _("makes Pain dominate, but earns no Loss")
    if name:
        return _("makes {pool} dominate for {name}").format(pool=pool_name(dominant), name=name)
    # Translators: what spending a coin does to the roll.
    return _("makes {pool} dominate").format(pool=pool_name(dominant))


def _new_score_label(verdict: Verdict, is_shared: bool) -> str:
    """Return the effect of a coin that changes only the number of successes."""
    count = verdict.successes
    if is_shared:
        return ngettext(
            "{count} success; the result stands", "{count} successes; the result stands", count
        ).format(count=count)
    # Translators: {own} and {pain} are the successes of the character and of Pain.
    return _("{own} against {pain}; the result stands").format(
        own=count, pain=verdict.pain_successes
    )


def _dangers_by_character(campaign: AshesCampaign, roll: Roll) -> dict[int, consequences.Danger]:
    """Return the danger that the roll's dominant pools bring to each character, by id."""
    return {
        who: danger
        for side in roll.sides
        for who, danger in dominance_dangers(campaign, side, judge(side).dominant).items()
    }
