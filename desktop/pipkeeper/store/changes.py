"""Records what an action changed in a campaign's rows, and applies that forwards or backwards."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct

from pipkeeper.i18n import N_, _
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.roll_record import FigureChange
from pipkeeper.store.errors import Damaged
from pipkeeper.store.layout import CAMPAIGN, FileLayout, Row, TableLayout
from pipkeeper.store.text_edits import Path, TextEdit, edits_between

_NO_MATCH = N_("The campaign no longer holds what that action changed.")


class Change(Struct, frozen=True, omit_defaults=True):
    """Holds one row's changed columns as plain JSON. None stands for no row at all."""

    table: str
    id: int
    before: Row | None
    after: Row | None
    # Long texts are here, and not in `before` and `after`.
    edits: tuple[TextEdit, ...] = ()

    def reversed(self) -> "Change":
        """Return the change that undoes this one."""
        edits = tuple(edit.reversed() for edit in self.edits)
        return Change(self.table, self.id, self.after, self.before, edits)


def changes_between(
    layout: FileLayout, before: AnyCampaign, after: AnyCampaign
) -> tuple[Change, ...]:
    """Return a change for each row that differs between two states of a campaign."""
    return tuple(_change_of_row(*row) for row in layout.differences(before, after))


def figure_changes(changes: Iterable[Change]) -> list[FigureChange]:
    """Return each number and switch that these changes moved on a sheet or on the table."""
    figures = []
    for change in changes:
        who, column = (None, "table") if change.table == CAMPAIGN else (change.id, "sheet")
        before, after = ((side or {}).get(column) for side in (change.before, change.after))
        if isinstance(before, dict) and isinstance(after, dict):
            figures += [
                FigureChange(who, key, before[key], value)
                for key, value in after.items()
                if isinstance(value, int) and isinstance(before.get(key), int)
            ]
    return figures


def reverse_changes(changes: Iterable[Change]) -> list[Change]:
    """Return the changes that undo these changes."""
    return [change.reversed() for change in changes][::-1]


def apply_changes(
    layout: FileLayout, campaign: AnyCampaign, changes: Iterable[Change]
) -> AnyCampaign:
    """Return the campaign with the changes applied. Raise Damaged if one does not fit."""
    # Rows stay plain JSON until the end, because a long past alters each of them many times.
    rows: dict[tuple[str, int], Row | None] = {}
    for change in changes:
        if change.table not in layout.tables:
            raise Damaged(_("There is no table called “{name}”.").format(name=change.table))
        place, table = (change.table, change.id), layout.tables[change.table]
        present = rows[place] if place in rows else _as_json(layout.row(campaign, *place))
        if not _matches(present, change.before):
            raise Damaged(_(_NO_MATCH))
        rows[place] = None if change.after is None else _changed_row(table, present or {}, change)
    typed = {place: row and _typed_row(layout.tables[place[0]], row) for place, row in rows.items()}
    return layout.assemble(campaign, typed)


def _change_of_row(table: TableLayout, key: int, before: Row | None, after: Row | None) -> Change:
    """Return the change between two states of one row, with only the parts that differ."""
    if before is None or after is None:
        whole_row = _as_json(before or after)
        del whole_row["id"]
        if before is None:
            return Change(table.name, key, None, whole_row)
        return Change(table.name, key, whole_row, None)
    old_values: Row = {}
    new_values: Row = {}
    edits: list[TextEdit] = []
    for name, column in table.columns.items():
        if before[name] == after[name]:
            continue
        old, new = _as_json(before[name]), _as_json(after[name])
        parts: list[tuple[Path, Any, Any]] = (
            [((name, field), old[field], new[field]) for field in new] if column.is_struct else []
        )
        for path, old_part, new_part in parts or [((name,), old, new)]:
            if (text_edits := edits_between(path, old_part, new_part)) is not None:
                edits += text_edits
                continue
            for values, part in ((old_values, old_part), (new_values, new_part)):
                holder = values.setdefault(name, {}) if column.is_struct else values
                holder[str(path[-1])] = part
    return Change(table.name, key, old_values, new_values, tuple(edits))


def _changed_row(table: TableLayout, row: Row, change: Change) -> Row:
    """Apply one change to a row of plain JSON, and return the row."""
    for name, value in _as_json(change.after).items():
        if name not in table.columns:
            raise Damaged(_("There is no column called “{name}”.").format(name=name))
        by_field = table.columns[name].is_struct and isinstance(value, dict)
        row[name] = row.get(name, {}) | value if by_field else value
    for edit in change.edits:
        if not edit.apply_to(row):
            raise Damaged(_(_NO_MATCH))
    return row | {"id": change.id}


def _typed_row(table: TableLayout, row: Row) -> Row:
    """Convert a row of plain JSON to the types of its columns."""
    # A row from an older format lacks the columns that have been added since.
    whole = {name: row.get(name, column.default) for name, column in table.columns.items()}
    if msgspec.NODEFAULT in whole.values():
        raise Damaged(_("A row of the table “{name}” is incomplete.").format(name=table.name))
    return table.from_cells(table.to_cells(whole))


def _matches(present: Any, recorded: Any) -> bool:
    """Return whether a value is the recorded one. It may have more fields, from a later format."""
    if isinstance(present, dict) and isinstance(recorded, dict):
        return all(
            key in present and _matches(present[key], value) for key, value in recorded.items()
        )
    if isinstance(present, list) and isinstance(recorded, list):
        return len(present) == len(recorded) and all(map(_matches, present, recorded))
    return bool(present == recorded)


def _as_json(value: object) -> Any:
    """Return a value as plain dictionaries, lists, numbers and text."""
    return msgspec.json.decode(msgspec.json.encode(value))
