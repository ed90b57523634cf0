"""Records a roll of Ashes of Gods as data, and judges it again after its dice are put right."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import cast

from msgspec.structs import replace

from pipkeeper.i18n import _
from pipkeeper.rules.ashes.settlement import who_suffers
from pipkeeper.rules.ashes.state import POOLS, Die, Pool, Roll
from pipkeeper.rules.ashes.verdict import judge, outcomes
from pipkeeper.rules.dice import Handful
from pipkeeper.rules.refusal import require
from pipkeeper.rules.roll_record import FigureChange, FigureId, Roller, RollRecord, TurningPoint


def record_roll(roll: Roll, changes: Sequence[FigureChange]) -> RollRecord:
    """Return the record of the roll on the table. `changes` are those of its latest line."""
    results = outcomes(roll)
    rollers = tuple(
        Roller(
            side.who,
            results[side.who],
            _handfuls((die for die in side.dice if die.pool != "pain"), side.who),
            prevails=roll.opposed and results[side.who] == "success",
            dominant=judge(side).dominant,
        )
        for side in roll.sides
    )
    pain = _handfuls((die for die in roll.dice if die.pool == "pain"), None)
    points = tuple(_turning_points(changes)) if roll.settled else ()
    return RollRecord(rollers, roll.opposed, pain, turning_points=points)


def rejudge(record: RollRecord, roll: Roll) -> RollRecord:
    """Return the record with the verdicts that its dice give, by the Knack and ties of `roll`."""
    sides = []
    for roller in record.rollers:
        dice = tuple(
            Die(cast(Pool, handful.kind), face)
            for handful in (*roller.dice, *record.opposition)
            for face in handful.faces
        )
        require(any(die.pool == "discipline" for die in dice), _("A roll needs a Discipline die."))
        sides.append(replace(roll.side(roller.who), dice=dice))
    judged = record_roll(roll.with_sides(sides), ())
    rollers = tuple(
        replace(new, dice=old.dice) for new, old in zip(judged.rollers, record.rollers, strict=True)
    )
    return replace(record, rollers=rollers)


def usual_effects(record: RollRecord, roll: Roll) -> dict[FigureId, int]:
    """Return what dominance does where nobody has a choice to make (A12, A14, A30)."""
    effects: dict[FigureId, int] = {}
    for roller in record.rollers:
        if roller.dominant == "pain":
            effects[None, "loss"] = 1
        elif roller.dominant == "primal":
            for who in who_suffers(roll.side(roller.who), "primal"):
                effects[who, "primal"] = 1
    return effects


def _handfuls(dice: Iterable[Die], owner: int | None) -> tuple[Handful, ...]:
    """Group dice by pool and helper, as coins have left them."""
    counted = sorted(
        (die for die in dice if not die.removed), key=lambda die: POOLS.index(die.pool)
    )
    return tuple(
        Handful(pool, tuple(die.face for die in group), helper or owner)
        for (pool, helper), group in groupby(counted, lambda die: (die.pool, die.helper))
    )


def _turning_points(changes: Sequence[FigureChange]) -> Iterator[TurningPoint]:
    """Yield each Crash and Snap, from what settling did to the sheets."""
    for who, key, before, after in changes:
        if who is not None and key == "crashes" and after > before:
            yield TurningPoint("crash", who)
        elif who is not None and key == "discipline" and after < before:
            yield TurningPoint("snap" if after else "broken", who)
