"""What an action altered, as the journal keeps it, and doing that again in either direction."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct

from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.store.errors import Damaged
from pipkeeper.store.layout import Layout, Row, Table
from pipkeeper.store.text_edits import Path, TextEdit, edits_between

_NO_MATCH = "the campaign no longer holds what that action changed"


class Change(Struct, frozen=True, omit_defaults=True):
    """One row's altered columns, as plain JSON. None stands for no row at all."""

    table: str
    id: int
    before: Row | None
    after: Row | None
    # Long texts are here, and not in `before` and `after`.
    edits: tuple[TextEdit, ...] = ()

    def reversed(self) -> "Change":
        edits = tuple(edit.reversed() for edit in self.edits)
        return Change(self.table, self.id, self.after, self.before, edits)


def changes_between(layout: Layout, before: AnyCampaign, after: AnyCampaign) -> tuple[Change, ...]:
    return tuple(_change(*row) for row in layout.differences(before, after))


def backwards(changes: Iterable[Change]) -> list[Change]:
    return [change.reversed() for change in changes][::-1]


def replayed(layout: Layout, campaign: AnyCampaign, changes: Iterable[Change]) -> AnyCampaign:
    """Raises Damaged unless each change finds the values that it starts from."""
    # Rows stay plain JSON until the end, because a long past alters each of them many times.
    rows: dict[tuple[str, int], Row | None] = {}
    for change in changes:
        if change.table not in layout.tables:
            raise Damaged(f"there is no table called {change.table!r}")
        place, table = (change.table, change.id), layout.tables[change.table]
        present = rows[place] if place in rows else _plain(layout.row(campaign, *place))
        if not _holds(present, change.before):
            raise Damaged(_NO_MATCH)
        rows[place] = None if change.after is None else _altered(table, present or {}, change)
    typed = {place: row and _typed(layout.tables[place[0]], row) for place, row in rows.items()}
    return layout.assembled(campaign, typed)


def _change(table: Table, key: int, before: Row | None, after: Row | None) -> Change:
    if before is None or after is None:
        was, now = (row and _plain(row) for row in (before, after))
        (was or now or {}).pop("id")
        return Change(table.name, key, was, now)
    was, now, edits = {}, {}, []
    for name, column in table.columns.items():
        if before[name] == after[name]:
            continue
        old, new = _plain(before[name]), _plain(after[name])
        parts: list[tuple[Path, Any, Any]] = (
            [((name, field), old[field], new[field]) for field in new] if column.is_struct else []
        )
        for path, first, last in parts or [((name,), old, new)]:
            if (found := edits_between(path, first, last)) is not None:
                edits += found
                continue
            for side, value in ((was, first), (now, last)):
                (side.setdefault(name, {}) if column.is_struct else side)[str(path[-1])] = value
    return Change(table.name, key, was, now, tuple(edits))


def _altered(table: Table, row: Row, change: Change) -> Row:
    for name, value in _plain(change.after).items():
        if name not in table.columns:
            raise Damaged(f"there is no column called {name!r}")
        by_field = table.columns[name].is_struct and isinstance(value, dict)
        row[name] = row.get(name, {}) | value if by_field else value
    for edit in change.edits:
        if not edit.apply_to(row):
            raise Damaged(_NO_MATCH)
    return row | {"id": change.id}


def _typed(table: Table, row: Row) -> Row:
    # A row from an older format lacks the columns that have been added since.
    whole = {name: row.get(name, column.default) for name, column in table.columns.items()}
    if msgspec.NODEFAULT in whole.values():
        raise Damaged(f"a row of {table.name} is incomplete")
    return table.from_cells(table.to_cells(whole))


def _holds(present: Any, recorded: Any) -> bool:
    """What is present may have more fields, which a later format has added."""
    if isinstance(present, dict) and isinstance(recorded, dict):
        return all(key in present and _holds(present[key], own) for key, own in recorded.items())
    if isinstance(present, list) and isinstance(recorded, list):
        return len(present) == len(recorded) and all(map(_holds, present, recorded))
    return bool(present == recorded)


def _plain(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))
