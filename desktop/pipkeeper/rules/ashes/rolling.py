"""Declaring and throwing a roll, with Knacks, the Edge and helpers (A2 to A9, A24 to A27)."""

from collections.abc import Mapping
from itertools import groupby

from msgspec import Struct

from pipkeeper.rules.action import Action, Entry, Kind
from pipkeeper.rules.ashes.state import (
    MOST_PRIMAL,
    POOLS,
    AshesCampaign,
    AshesCharacter,
    Die,
    Help,
    Knack,
    Pool,
    Roll,
    in_play,
    require_no_open_roll,
)
from pipkeeper.rules.ashes.verdict import judge
from pipkeeper.rules.dice import Faces, Handful
from pipkeeper.rules.gm import quoted
from pipkeeper.rules.prose import counted, listed, sentences
from pipkeeper.rules.refusal import require

PAIN = range(1, 16)
RARE_PAIN = 13
MOST_BREAK = 6


class Declaration(Struct, frozen=True):
    who: int
    pain: int = 1
    add_primal: bool = False
    break_dice: int = 0
    knack: Knack | None = None
    # The GM's minimum, when the Edge is used.
    edge: int | None = None
    helpers: tuple[Help, ...] = ()

    @property
    def raises_primal(self) -> bool:
        return self.add_primal or self.knack == "major"


def planned(campaign: AshesCampaign, declared: Declaration) -> Roll:
    """The roll with every die in place and no face yet, if it is allowed."""
    require_no_open_roll(campaign)
    actor = in_play(campaign, declared.who)
    require(declared.pain in PAIN, "The GM throws 1 to 15 Pain dice.")
    primal, break_dice = _own_dice(actor, declared)
    own = {
        "discipline": actor.sheet.discipline,
        "primal": primal,
        "break": break_dice,
        "pain": declared.pain,
    }
    dice = [Die(pool, 0) for pool in POOLS for _ in range(own[pool])]

    helping = [helper.who for helper in declared.helpers]
    require(len(set(helping)) == len(helping), "Each helper helps in one way.")
    require(sum(h.way == "hit" for h in declared.helpers) <= 1, "Only one helper takes the hit.")
    for helper in declared.helpers:
        dice += _lent_dice(campaign, actor, helper)
    dice.sort(key=lambda die: POOLS.index(die.pool))
    return Roll(
        actor.id, tuple(dice), primal, campaign.house_rules, declared.knack, declared.helpers
    )


def _own_dice(actor: AshesCharacter, declared: Declaration) -> tuple[int, int]:
    sheet = actor.sheet
    if sheet.crashed:
        more = (
            declared.add_primal
            or declared.break_dice
            or declared.knack
            or declared.edge is not None
        )
        require(not more, f"{actor.called} has Crashed, and throws only Discipline.")
        return 0, 0
    primal = sheet.primal + declared.raises_primal
    require(primal <= MOST_PRIMAL, f"Primal is at {MOST_PRIMAL}, and cannot be raised.")
    require(
        declared.knack != "minor" or primal >= 1, "Minor use of a Knack needs Primal 1 or more."
    )
    require(
        0 <= declared.break_dice <= MOST_BREAK,
        f"A roll takes 0 to {MOST_BREAK} temporary Break dice.",
    )
    if declared.edge is not None:
        _require_edge(actor, declared.break_dice, declared.edge)
    return primal, sheet.permanent_break + declared.break_dice


def _require_edge(user: AshesCharacter, dice: int, minimum: int) -> None:
    least = max(minimum, 1)
    require(
        dice >= least,
        f"The Edge of {user.called} needs at least {counted(least, 'Break die', 'Break dice')}.",
    )
    require(dice <= MOST_BREAK, f"An Edge takes {MOST_BREAK} Break dice at most.")


def _lent_dice(campaign: AshesCampaign, actor: AshesCharacter, helper: Help) -> list[Die]:
    require(helper.who != actor.id, "Nobody helps themselves.")
    friend = in_play(campaign, helper.who)
    require(not friend.sheet.crashed, f"{friend.called} has Crashed, and cannot help.")
    if helper.way == "hit":
        return []
    require(not actor.sheet.crashed, f"{actor.called} has Crashed, and cannot be lent dice.")
    if helper.way == "knack":
        require(friend.sheet.primal >= 1, f"{friend.called} has no Primal dice to lend.")
        return [Die("primal", 0, friend.id)] * friend.sheet.primal
    _require_edge(friend, helper.dice, helper.minimum)
    return [Die("break", 0, friend.id)] * helper.dice


def sizes(roll: Roll) -> dict[Pool, int]:
    return {pool: len(roll.faces(pool)) for pool in POOLS}


def roll(
    campaign: AshesCampaign, declared: Declaration, faces: Mapping[Pool, Faces]
) -> Action[AshesCampaign]:
    """In each pool the character's own faces come first, then each helper's."""
    plan = planned(campaign, declared)
    values = [
        f for pool, size in sizes(plan).items() for f in faces.get(pool, Faces()).deal([size])[0]
    ]
    dice = tuple(
        Die(die.pool, face, die.helper) for die, face in zip(plan.dice, values, strict=True)
    )
    thrown = Roll(plan.who, dice, plan.primal, plan.house_rules, plan.knack, plan.helpers)
    after = campaign.with_table(roll=thrown)
    if declared.raises_primal:
        after = after.with_sheet(plan.who, primal=plan.primal)

    handfuls = tuple(
        Handful(
            pool, tuple(die.face for die in own), None if pool == "pain" else helper or plan.who
        )
        for (pool, helper), own in groupby(dice, key=lambda die: (die.pool, die.helper))
    )
    hows = (f"{campaign.character(h.who).called}: {h.how}" for h in plan.helpers if h.how.strip())
    typed = any(own.typed for own in faces.values())
    entry = Entry(
        Kind.ROLL,
        _tell(campaign, declared, thrown),
        thrown.involved,
        handfuls,
        typed,
        quoted(*hows),
    )
    return Action(after, entry)


def roll_in_order(
    campaign: AshesCampaign, declared: Declaration, faces: Faces
) -> Action[AshesCampaign]:
    """The same, from one run of faces, pool after pool."""
    dealt = faces.deal(sizes(planned(campaign, declared)).values())
    return roll(
        campaign,
        declared,
        {p: Faces(own, faces.typed) for p, own in zip(POOLS, dealt, strict=True)},
    )


def _tell(campaign: AshesCampaign, declared: Declaration, thrown: Roll) -> str:
    extras = [
        f"raising Primal to {thrown.primal}" if declared.raises_primal else "",
        f"making {declared.knack} use of a Knack" if declared.knack else "",
        "using their Edge" if declared.edge is not None else "",
        f"taking {declared.break_dice} temporary Break" if declared.break_dice else "",
    ]
    how = listed(filter(None, extras))
    ways = {"knack": "helps with a Knack", "edge": "helps with their Edge", "hit": "takes the hit"}
    verdict = judge(thrown)
    return sentences(
        f"{campaign.character(thrown.who).called} rolls against Pain "
        f"{declared.pain}{how and ', '}{how}.",
        *(
            f"{campaign.character(helper.who).called} {ways[helper.way]}."
            for helper in thrown.helpers
        ),
        f"{verdict.headline}.",
        verdict.reason,
    )
