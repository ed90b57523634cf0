"""Throwing a roll, by one roller or several, and putting a face right (A28, A29)."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from msgspec.structs import replace

from pipkeeper.rules.action import Action, Entry, Kind
from pipkeeper.rules.ashes.declaring import Declaration, planned_together, sizes
from pipkeeper.rules.ashes.state import (
    POOLS,
    AshesCampaign,
    AshesCharacter,
    Die,
    Pool,
    Roll,
    open_roll,
)
from pipkeeper.rules.ashes.verdict import told
from pipkeeper.rules.dice import Faces, Handful, with_face
from pipkeeper.rules.gm import quoted
from pipkeeper.rules.prose import listed, sentences
from pipkeeper.rules.refusal import require
from pipkeeper.rules.sharing import mentions, require_sides


def roll(
    campaign: AshesCampaign, declared: Declaration, faces: Mapping[Pool, Faces]
) -> Action[AshesCampaign]:
    """In each pool the character's own faces come first, then each helper's."""
    return _throw(campaign, [declared], False, [faces])


def share(
    campaign: AshesCampaign,
    sides: Sequence[Declaration],
    opposed: bool,
    faces: Sequence[Mapping[Pool, Faces]],
) -> Action[AshesCampaign]:
    """Pain's faces are among the first side's."""
    require_sides(sides)
    return _throw(campaign, sides, opposed, faces)


def roll_in_order(
    campaign: AshesCampaign, sides: Sequence[Declaration], opposed: bool, faces: Faces
) -> Action[AshesCampaign]:
    """For one roller or several, from one run of faces: roller after roller, and then Pain."""
    plans = planned_together(campaign, sides, opposed).sides
    places = [(at, pool) for at in range(len(sides)) for pool in POOLS[:3]] + [(0, POOLS[3])]
    dealt = faces.deal(sizes(plans[at])[pool] for at, pool in places)
    by_side: list[dict[Pool, Faces]] = [{} for _ in sides]
    for (at, pool), own in zip(places, dealt, strict=True):
        by_side[at][pool] = Faces(own, faces.typed)
    if len(sides) == 1 and not opposed:
        return roll(campaign, sides[0], by_side[0])
    return share(campaign, sides, opposed, by_side)


def _throw(
    campaign: AshesCampaign,
    sides: Sequence[Declaration],
    opposed: bool,
    faces: Sequence[Mapping[Pool, Faces]],
) -> Action[AshesCampaign]:
    plan, after, parts = planned_together(campaign, sides, opposed), campaign, []
    for declared, side, given in zip(sides, plan.sides, faces, strict=True):
        own = {**given, "pain": faces[0].get("pain", Faces())}
        values = [f for pool, n in sizes(side).items() for f in own.get(pool, Faces()).deal([n])[0]]
        dice = tuple(replace(die, face=face) for die, face in zip(side.dice, values, strict=True))
        parts.append(replace(side, dice=dice))
        if declared.raises_primal:
            after = after.with_sheet(side.who, primal=side.primal)
    thrown = plan.with_sides(parts)
    helpers = [helper for side in sides for helper in side.helpers if helper.how.strip()]
    entry = Entry(
        Kind.ROLL,
        _tell(campaign, sides, thrown),
        thrown.involved,
        _handfuls(thrown),
        any(own.typed for given in faces for own in given.values()),
        quoted(*(f"{campaign.character(helper.who).called}: {helper.how}" for helper in helpers)),
        stakes=thrown.stakes,
        against=mentions(campaign, [sides[0].against]),
    )
    return Action(after.with_table(roll=thrown), entry)


def _thrown(side: Roll) -> list[Die]:
    return [die for die in side.dice if not die.coin]


def _handfuls(thrown: Roll) -> tuple[Handful, ...]:
    own = (
        Handful(pool, tuple(die.face for die in dice), helper or side.who)
        for side in thrown.sides
        for (pool, helper), dice in groupby(_thrown(side), key=lambda die: (die.pool, die.helper))
        if pool != "pain"
    )
    pain = tuple(die.face for die in _thrown(thrown) if die.pool == "pain")
    return (*own, Handful("pain", pain)) if pain else tuple(own)


def _tell(campaign: AshesCampaign, sides: Sequence[Declaration], thrown: Roll) -> str:
    names = [campaign.character(side.who).called for side in sides]
    pain = f"Pain {sides[0].pain}" if sides[0].pain else "no Pain"
    hows = [_how(campaign.character(side.who), side) for side in sides]
    if len(sides) == 1:
        opening = [f"{names[0]} rolls against {pain}{hows[0] and ', '}{hows[0]}."]
    else:
        way = "against each other, with" if thrown.opposed else "together against"
        opening = [f"{listed(names)} roll {way} {pain}."]
        opening += [f"{name} is {how}." for name, how in zip(names, hows, strict=True) if how]
    ways = {
        "knack": "helps{} with a Knack",
        "edge": "helps{} with their Edge",
        "hit": "takes the hit{}",
    }
    helping = (
        f"{campaign.character(helper.who).called} "
        + ways[helper.way].format(f"{' for' * (helper.way == 'hit')} {name}" * (len(sides) > 1))
        + "."
        for name, side in zip(names, sides, strict=True)
        for helper in side.helpers
    )
    return sentences(*opening, *helping, told(campaign, thrown))


def _how(actor: AshesCharacter, declared: Declaration) -> str:
    named = dict(enumerate(actor.sheet.knacks, 1)).get(declared.which_knack)
    knack = f"the Knack “{named}”" if named else "a Knack"
    extras = [
        f"raising Primal to {actor.sheet.primal + 1}" if declared.raises_primal else "",
        f"making {declared.knack} use of {knack}" if declared.knack else "",
        "using their Edge" if declared.edge is not None else "",
        f"taking {declared.break_dice} temporary Break" if declared.break_dice else "",
    ]
    return listed(filter(None, extras))


def correct_face(
    campaign: AshesCampaign, who: int, pool: Pool, index: int, face: int
) -> Action[AshesCampaign]:
    """`index` counts within the pool, in the order thrown. Pain is put right for everyone."""
    roll = open_roll(campaign)
    old = [die for die in roll.side(who).dice if die.pool == pool and not die.coin]
    with_face(tuple(die.face for die in old), index, face)
    require(not old[index].removed, "A coin has removed that die. Undo the coin first.")

    def corrected(side: Roll) -> Roll:
        if pool != "pain" and side.who != who:
            return side
        place = [at for at, die in enumerate(side.dice) if die.pool == pool][index]
        dice = (*side.dice[:place], replace(old[index], face=face), *side.dice[place + 1 :])
        return replace(side, dice=dice)

    changed = roll.with_sides(list(map(corrected, roll.sides)))
    owner = "" if pool == "pain" else f" of {campaign.character(who).called}"
    text = (
        f"A {pool.title()} die{owner} is put right: it shows {face}, not {old[index].face}. "
        f"Now: {told(campaign, changed)}"
    )
    return Action(
        campaign.with_table(roll=changed), Entry(Kind.FACE, text, (who,), _handfuls(changed))
    )
