"""Records a roll of The Pool as data, and judges it again after its dice are put right."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from pipkeeper.rules.dice import Handful
from pipkeeper.rules.pool.state import Rage, Roll, SharedRoll
from pipkeeper.rules.roll_record import FigureId, Roller, RollRecord, TurningPoint


def record_roll(throw: object, earlier: RollRecord | None) -> RollRecord | None:
    """Return the record of the throw on the table, given the roll's record so far."""
    if isinstance(throw, Rage):
        # A lone roller's rage takes the place of their roll on the table.
        return _with_rage(earlier, throw) if earlier else None
    if isinstance(throw, Roll):
        throw = SharedRoll((throw,))
    if not isinstance(throw, SharedRoll):
        return None
    rage_dice = {roller.who: roller.rage_dice for roller in earlier.rollers} if earlier else {}
    rollers = tuple(
        Roller(roll.who, "failure", tuple(_handfuls(roll)), rage_dice=rage_dice.get(roll.who, ()))
        for roll in throw.rolls
    )
    points = list(earlier.turning_points) if earlier else []
    for roll in throw.rolls:
        if roll.ending == "monologue" or roll.ending == "death":
            points.append(TurningPoint(roll.ending, roll.who))
    record = rejudge(
        RollRecord(rollers, throw.opposed, turning_points=tuple(dict.fromkeys(points)))
    )
    return _with_rage(record, throw.rage) if throw.rage else record


def rejudge(record: RollRecord) -> RollRecord:
    """Return the record with the verdicts that its dice give (P9, P18)."""
    ones = {
        roller.who: sum(
            handful.reading.figure if handful.reading else handful.faces.count(1)
            for handful in roller.dice
        )
        for roller in record.rollers
    }
    leaders = [who for who, count in ones.items() if count == max(1, *ones.values())]
    rollers = tuple(
        replace(
            roller,
            verdict="success" if ones[roller.who] else "failure",
            prevails=record.opposed and leaders == [roller.who],
        )
        for roller in record.rollers
    )
    points = tuple(
        point for point in record.turning_points if point.kind != "monologue" or ones[point.who]
    )
    return replace(record, rollers=rollers, turning_points=points)


def usual_effects(record: RollRecord) -> dict[FigureId, int]:
    """Return what the verdicts do to each pool: a die as a reward, or a lost wager (P10, P11)."""
    effects: dict[FigureId, int] = {}
    for roller in record.rollers:
        if roller.verdict == "failure":
            wager = sum(map(_wagered, roller.dice))
            effects[roller.who, "pool"] = -wager
        elif TurningPoint("monologue", roller.who) not in record.turning_points:
            effects[roller.who, "pool"] = 1
    return effects


def _wagered(handful: Handful) -> int:
    """Return how many of these dice were wagered."""
    if handful.reading:
        return handful.reading.count_of("wager")
    return handful.count if handful.kind == "wager" else 0


def _handfuls(roll: Roll) -> Iterator[Handful]:
    """Yield a roller's dice: the GM's, each trait's, and the wager, even if that is empty."""
    if roll.reading:
        yield Handful("roll", (), roll.who, reading=roll.reading)
        return
    yield Handful("gm", roll.gm_faces, roll.who)
    faces = iter(roll.trait_faces)
    for wording, bonus in roll.traits:
        yield Handful("trait", tuple(islice(faces, bonus)), roll.who, source=wording)
    # Formats 1 and 2 did not keep which trait gave which dice.
    if unnamed := tuple(faces):
        yield Handful("trait", unnamed, roll.who)
    yield Handful("wager", roll.wager_faces, roll.who)


def _with_rage(record: RollRecord, rage: Rage) -> RollRecord:
    """Return the record with a rage's dice, and with the survival or death that it brought."""
    point = TurningPoint("rage_and_survival" if rage.success else "rage_and_death", rage.who)
    # A die that is put right can turn one fate into the other.
    other = TurningPoint("rage_and_death" if rage.success else "rage_and_survival", rage.who)
    points = (point if earlier == other else earlier for earlier in record.turning_points)
    return replace(
        record,
        rollers=tuple(
            replace(roller, rage_dice=rage.handfuls) if roller.who == rage.who else roller
            for roller in record.rollers
        ),
        turning_points=tuple(dict.fromkeys((*points, point))),
    )
