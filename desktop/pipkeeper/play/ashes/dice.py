"""The pools in the tray, and the verdict under them."""

from pipkeeper.play.offers import Display
from pipkeeper.play.spread import Die, DieStyle, Group, Spread, highest_first, stakes_told
from pipkeeper.rules.ashes.state import POOLS, AshesCampaign, Pool, Roll
from pipkeeper.rules.ashes.verdict import Outcome, is_success, judge, outcomes
from pipkeeper.rules.prose import counted, listed, sentences

# From light to dark, so that they differ in greyscale too.
STYLES = {
    "discipline": DieStyle("Discipline", "#f6efdd", "#221d18"),
    "primal": DieStyle("Primal", "#e5a02d", "#2a1704", "triangle"),
    "break": DieStyle("Break", "#9a35b0", "#ffffff", "diamond"),
    "pain": DieStyle("Pain", "#26242b", "#ff9a85", "square"),
}


def die_key(side: Roll, pool: Pool, index: int) -> str:
    return f"{pool}:{index}" if pool == "pain" else f"{side.who}:{pool}:{index}"


def _dice(campaign: AshesCampaign, side: Roll, pool: Pool, crown: bool = True) -> tuple[Die, ...]:
    dice = [
        Die(
            die_key(side, pool, index),
            STYLES[pool],
            die.face,
            ringed=bool(die.face) and is_success(die.face),
            coin="removed" if die.removed else "added" if die.coin else "",
            owner=campaign.character(die.helper).called if die.helper else "",
        )
        for index, die in enumerate(die for die in side.dice if die.pool == pool)
    ]
    lenders = list(dict.fromkeys(die.owner for die in dice))
    dice = list(highest_first(dice))
    if crown and any(side.faces(pool)) and (verdict := judge(side)).dominant == pool:
        dice[verdict.deciding_die] = dice[verdict.deciding_die]._replace(crowned=True)
    # Each lender's dice stay together, under one label.
    return tuple(sorted(dice, key=lambda die: lenders.index(die.owner)))


def _successes(number: int) -> str:
    return counted(number, "success", "successes")


def spread_of(campaign: AshesCampaign, roll: Roll) -> Spread:
    """A line for each pool or, in a shared roll, for each roller and for Pain."""
    is_thrown, groups = all(die.face for die in roll.dice), []
    for side in roll.sides if roll.others else ():
        dice = tuple(die for pool in POOLS[:3] for die in _dice(campaign, side, pool))
        group = Group(campaign.character(side.who).in_brief, dice)
        if is_thrown:
            won = outcomes(roll)[side.who] == "success"
            group = group._replace(leading=won, note=_successes(judge(side).successes))
        groups.append(group)
    for pool in POOLS[3:] if roll.others else POOLS:
        dice = _dice(campaign, roll, pool, crown=not roll.others)
        group = Group(pool.title(), dice)
        if is_thrown:
            leading = any(pool == judge(side).dominant for side in roll.sides)
            group = group._replace(leading=leading, note=_successes(sum(d.ringed for d in dice)))
        groups.append(group)
    words = stakes_told(roll.stakes) if is_thrown and not roll.others else ""
    return Spread(tuple(groups), stacked=True, words=words)


def thrown_display(campaign: AshesCampaign, roll: Roll) -> Display:
    fallen = [
        f"{character.in_brief} {fate}."
        for character in map(campaign.character, roll.involved if roll.settled else ())
        for fate, befell in (
            ("is Broken", character.sheet.broken),
            ("has Crashed", character.sheet.crashed and not character.sheet.broken),
            ("has Snapped", character.id in roll.snapped),
        )
        if befell
    ]
    verdict, ends = judge(roll), outcomes(roll).values()
    headline, reason = (
        _compared(campaign, roll)
        if roll.others
        else (f"{verdict.headline}, for {campaign.character(roll.who).called}", verdict.reason)
    )
    return Display(
        spread_of(campaign, roll),
        headline,
        sentences(reason, *fallen),
        "good" if "success" in ends else "" if "standoff" in ends else "bad",
        pending=not roll.settled,
    )


def _compared(campaign: AshesCampaign, roll: Roll) -> tuple[str, str]:
    ends = outcomes(roll)

    def named(outcome: Outcome) -> list[str]:
        return [campaign.character(who).in_brief for who, end in ends.items() if end == outcome]

    winners, level = named("success"), named("standoff")
    scores = listed(
        f"{judge(side).successes} for {campaign.character(side.who).in_brief}"
        for side in roll.sides
    )
    pain = f", against Pain's {judge(roll).pain_successes}" * roll.in_play("pain")
    why = f"Successes: {scores}{pain}."
    if level:
        return "A standoff", f"{why} {listed(level)} are level, so their goals do not move."
    if not winners:
        return "Everyone fails", f"{why} Pain beats them all."
    if roll.opposed:
        return f"{winners[0]} prevails", f"{why} The most successes prevail."
    if len(winners) == len(ends):
        return "Everyone succeeds", why
    if len(winners) == 1:
        return f"Only {winners[0]} succeeds", why
    return f"{len(winners)} of {len(ends)} succeed", why
