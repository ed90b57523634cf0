"""The four pools in the tray, and the verdict under them."""

from pipkeeper.play.spread import Die, DieStyle, Group, Spread
from pipkeeper.rules.ashes.state import POOLS, AshesCampaign, Pool, Roll
from pipkeeper.rules.ashes.verdict import is_success, judge
from pipkeeper.rules.prose import counted, sentences
from pipkeeper.ui.campaign.panels import Scene

# From light to dark, so that they differ in greyscale too.
STYLES = {
    "discipline": DieStyle("Discipline", "#f6efdd", "#221d18"),
    "primal": DieStyle("Primal", "#e5a02d", "#2a1704", "triangle"),
    "break": DieStyle("Break", "#9a35b0", "#ffffff", "diamond"),
    "pain": DieStyle("Pain", "#26242b", "#ff9a85", "square"),
}


def _dice(campaign: AshesCampaign, roll: Roll, pool: Pool) -> list[Die]:
    return [
        Die(
            f"{pool}:{index}",
            STYLES[pool],
            die.face,
            ringed=bool(die.face) and is_success(die.face),
            coin="removed" if die.removed else "added" if die.coin else "",
            owner=campaign.character(die.helper).called if die.helper else "",
        )
        for index, die in enumerate(die for die in roll.dice if die.pool == pool)
    ]


def planned_spread(campaign: AshesCampaign, plan: Roll) -> Spread:
    pools = ((pool, tuple(_dice(campaign, plan, pool))) for pool in POOLS)
    return Spread(tuple(Group(pool.title(), dice) for pool, dice in pools), stacked=True)


def thrown_scene(campaign: AshesCampaign, roll: Roll) -> Scene:
    verdict, groups = judge(roll), []
    for pool in POOLS:
        dice = sorted(
            _dice(campaign, roll, pool), key=lambda die: (die.coin == "removed", -die.face)
        )
        leading = pool == verdict.dominant
        if leading and roll.faces(pool):
            dice[verdict.deciding_die] = dice[verdict.deciding_die]._replace(crowned=True)
        hits = counted(sum(die.ringed for die in dice), "success", "successes")
        groups.append(Group(pool.title(), tuple(dice), leading, hits))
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
    return Scene(
        Spread(tuple(groups), stacked=True),
        f"{verdict.headline}, for {campaign.character(roll.who).called}",
        sentences(verdict.reason, *fallen),
        "good" if verdict.success else "bad",
    )
