"""Records a risk as data, and judges it again after its dice are put right."""

from msgspec.structs import replace

from pipkeeper.rules.blooded.state import Risk
from pipkeeper.rules.roll_record import Roller, RollRecord


def record_roll(risk: Risk, earlier: RollRecord | None) -> RollRecord:
    """Return the record of the risk on the table, given its record so far."""
    # A risk that was thrown in format 2 knows its opponents' pages only from its record.
    known_pages = {roller.who: roller.page for roller in earlier.rollers} if earlier else {}
    rollers = []
    for side in risk.sides:
        page = side.page or known_pages.get(side.who, 0)
        name = "" if page else side.opponent
        rollers.append(
            Roller(
                side.who, "no_privilege", (side.handful,), wager=side.wager, page=page, name=name
            )
        )
    return rejudge(RollRecord(tuple(rollers), bool(risk.others), succeeds=risk.succeeds))


def rejudge(record: RollRecord) -> RollRecord:
    """Return the record with the verdicts that its dice give (H4, H7)."""
    first, *others = (
        Risk(
            roller.who,
            tuple(face for dice in roller.dice for face in dice.faces),
            roller.wager,
            reading=next((dice.reading for dice in roller.dice), None),
        )
        for roller in record.rollers
    )
    risk = replace(first, others=tuple(others))
    rollers = tuple(
        replace(
            roller,
            verdict="privilege" if roller.who == risk.privileged_id else "no_privilege",
            prevails=record.opposed and roller.who == risk.privileged_id,
        )
        for roller in record.rollers
    )
    return replace(record, rollers=rollers, succeeds=record.succeeds if risk.ranked_sides else None)
