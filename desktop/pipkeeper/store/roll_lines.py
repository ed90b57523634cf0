"""Ties each line of a roll to the roll's first line, and gives it the roll's record."""

from msgspec.structs import replace

from pipkeeper.rules.action import LineKind
from pipkeeper.rules.roll_record import RollRecord
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.store.changes import figure_changes
from pipkeeper.store.journal_line import ROLL_PARTS, JournalLine


def continues_roll(kind: LineKind, roll_was_open: bool) -> bool:
    """Return whether a line belongs to the roll on the table. A coin does only while it is open."""
    return roll_was_open if kind == LineKind.COIN else kind in ROLL_PARTS


def with_record(
    line: JournalLine, rules: AnyRuleset, throw: object, roll_id: int, earlier: RollRecord | None
) -> JournalLine:
    """Return a line that names its roll, with the record of the `throw` that it left."""
    record = rules.record_roll(throw, earlier, figure_changes(line.changes)) if throw else None
    return replace(line, roll=roll_id, record=record)
