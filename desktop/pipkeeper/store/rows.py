"""A campaign as rows, and the changes between two states of it."""

from collections.abc import Iterable, Mapping, Sequence
from sqlite3 import Connection
from typing import Any, Literal

import msgspec
from msgspec import Struct

from pipkeeper.rules.campaign import AnyCampaign, AnyCharacter
from pipkeeper.rules.ruleset import AnyRuleset

Row = dict[str, Any]
Table = Literal["campaign", "characters"]

_JSON_COLUMNS = {"party", "house_rules", "table", "sheet", "who", "dice", "quotes", "changes"}
_COLUMNS = {
    "campaign": {"name", "session", "party", "house_rules", "table"},
    "characters": {"name", "player", "portrait", "notes", "retired", "sheet"},
}


class Change(Struct, frozen=True):
    """What an action altered in one row. None stands for no row at all.

    Of a column that holds an object, such as a sheet, it has only the altered fields.
    """

    table: Table
    id: int
    before: Row | None
    after: Row | None

    def reversed(self) -> "Change":
        return Change(self.table, self.id, self.after, self.before)

    def followed_by(self, later: "Change") -> "Change":
        """For two edits of one row: the first value of each field and the last are what count."""
        return Change(
            self.table,
            self.id,
            _overlaid(later.before or {}, self.before or {}),
            _overlaid(self.after or {}, later.after or {}),
        )


def encoded(row: Mapping[str, object]) -> Row:
    return {
        column: msgspec.json.encode(value).decode() if column in _JSON_COLUMNS else value
        for column, value in row.items()
    }


def _decoded(row: Mapping[str, Any]) -> Row:
    return {
        column: msgspec.json.decode(str(value)) if column in _JSON_COLUMNS else value
        for column, value in row.items()
    }


def select(database: Connection, query: str, values: Sequence[object] = ()) -> list[Row]:
    """Fetched at once: a cursor left half read would hold a lock on the file."""
    found = database.execute(query, values)
    columns = [description[0] for description in found.description]
    return [_decoded(dict(zip(columns, row, strict=True))) for row in found.fetchall()]


def insert(database: Connection, table: str, row: Mapping[str, object]) -> None:
    # Plain SQL: sqlite-utils' insert() looks the table up every time, and creates a missing one.
    columns = ", ".join(f'"{column}"' for column in row)
    marks = ", ".join("?" * len(row))
    database.execute(f"INSERT INTO {table} ({columns}) VALUES ({marks})", [*encoded(row).values()])


def update(database: Connection, table: str, key: int, row: Mapping[str, object]) -> None:
    columns = ", ".join(f'"{column}" = ?' for column in row)
    database.execute(f"UPDATE {table} SET {columns} WHERE id = ?", [*encoded(row).values(), key])


def campaign_row(campaign: AnyCampaign) -> Row:
    return {
        "name": campaign.name,
        "session": campaign.session,
        "party": [character.id for character in campaign.characters],
        "house_rules": msgspec.to_builtins(campaign.house_rules),
        "table": msgspec.to_builtins(campaign.table),
    }


def character_row(character: AnyCharacter) -> Row:
    row: Row = msgspec.to_builtins(character)
    del row["id"]
    return row


def changes_between(before: AnyCampaign, after: AnyCampaign) -> list[Change]:
    changes = [_change("campaign", 1, campaign_row(before), campaign_row(after))]
    old = {character.id: character for character in before.characters}
    new = {character.id: character for character in after.characters}
    for who in old | new:
        was, now = old.get(who), new.get(who)
        if was != now:
            rows = [None if state is None else character_row(state) for state in (was, now)]
            changes.append(_change("characters", who, *rows))
    return [change for change in changes if change.before != change.after]


def _change(table: Table, key: int, before: Row | None, after: Row | None) -> Change:
    if before is None or after is None:
        return Change(table, key, before, after)
    return Change(table, key, _differing(before, after), _differing(after, before))


def _differing(row: Row, other: Row) -> Row:
    return {
        column: {field: own for field, own in value.items() if own != other[column][field]}
        if isinstance(value, dict)
        else value
        for column, value in row.items()
        if value != other[column]
    }


def _overlaid(row: Row, over: Row) -> Row:
    return row | {
        column: row[column] | value
        if isinstance(value, dict) and isinstance(row.get(column), dict)
        else value
        for column, value in over.items()
    }


def apply(database: Connection, changes: Iterable[Change]) -> None:
    for change in changes:
        # Column names go into SQL, and a journal may have come from someone else's file.
        if unknown := set(change.after or ()) - _COLUMNS[change.table]:
            raise msgspec.ValidationError(f"the journal names an unknown column, {min(unknown)!r}")
        if change.after is None:
            database.execute(f"DELETE FROM {change.table} WHERE id = ?", [change.id])
        elif change.before is None:
            insert(database, change.table, {"id": change.id, **change.after})
        elif change.after:
            columns = ", ".join(f'"{column}"' for column in change.after)
            query = f"SELECT {columns} FROM {change.table} WHERE id = ?"
            for row in select(database, query, [change.id]):
                update(database, change.table, change.id, _overlaid(row, change.after))


def load(database: Connection, rules: AnyRuleset) -> AnyCampaign:
    """Read the campaign, checking its shape but not its legality."""
    heads = select(database, "SELECT * FROM campaign")
    characters = {row.get("id", 0): row for row in select(database, "SELECT * FROM characters")}
    if not heads or "party" not in heads[0]:
        raise msgspec.ValidationError("the campaign's own row is missing")
    party = msgspec.convert(heads[0]["party"], list[int])
    if sorted(party) != sorted(characters):
        raise msgspec.ValidationError("the party list and the characters disagree")
    whole = {**heads[0], "characters": [characters[who] for who in party]}
    campaign: AnyCampaign = msgspec.convert(whole, rules.campaign_type, strict=False)
    return campaign
