"""Which tables and columns hold a campaign. They follow from the fields of the state's own types.

A text, a number or a time is a column of its own, and anything else is a column of JSON. A field
of the campaign that is a tuple of structs with ids gets a table, and a column for their order.
"""

from collections.abc import Mapping
from datetime import datetime
from functools import cache
from typing import Any, get_args, get_origin

import msgspec
from msgspec import Struct, inspect
from msgspec.structs import fields

from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.store.errors import Damaged

Row = dict[str, Any]

CAMPAIGN, CAMPAIGN_ID = "campaign", 1
# Format 1 named this one.
_ORDER_COLUMNS = {"characters": "party"}


class Column:
    def __init__(self, name: str, kind: Any, default: object = msgspec.NODEFAULT) -> None:
        shape = inspect.type_info(kind)
        self.name = name
        self.default = default
        self.sql_type = int if isinstance(shape, inspect.IntType | inspect.BoolType) else str
        # Of a struct, such as a sheet, the journal keeps only the fields that changed.
        self.is_struct = isinstance(shape, inspect.StructType)
        words = inspect.StrType | inspect.LiteralType | inspect.EnumType | inspect.DateTimeType
        self._is_json = self.sql_type is str and not isinstance(shape, words)
        self._decoder = msgspec.json.Decoder(kind, strict=False)

    def to_cell(self, value: object) -> object:
        if self._is_json:
            return msgspec.json.encode(value).decode()
        return value.isoformat() if isinstance(value, datetime) else msgspec.to_builtins(value)

    def from_cell(self, cell: object) -> Any:
        try:
            if isinstance(cell, bytes):
                raise ValueError("it is not text")
            return self._decoder.decode(str(cell) if self._is_json else msgspec.json.encode(cell))
        except (msgspec.MsgspecError, ValueError, RecursionError) as error:
            raise Damaged(f"{self.name}: {error}") from error


class Table:
    def __init__(self, name: str, columns: list[Column]) -> None:
        self.name = name
        self.columns = {column.name: column for column in columns}

    @classmethod
    def of(cls, name: str, kind: Any) -> "Table":
        return cls(name, [_column(field) for field in fields(kind)])

    def values(self, thing: Struct) -> Row:
        return {name: getattr(thing, name) for name in self.columns}

    def to_cells(self, values: Mapping[str, object]) -> Row:
        return {name: self.columns[name].to_cell(value) for name, value in values.items()}

    def from_cells(self, cells: Mapping[str, object]) -> Row:
        return {name: column.from_cell(cells[name]) for name, column in self.columns.items()}


class Layout:
    """Turns a campaign into rows, by table and id, and back."""

    def __init__(self, rules: AnyRuleset) -> None:
        self._rules = rules
        self.tables: dict[str, Table] = {}
        # By the campaign's field, which names the table: the type of its rows.
        self._kinds: dict[str, Any] = {}
        self._plain: list[str] = []
        columns = [Column("id", int), Column("game", str)]
        for field in fields(rules.campaign_type):
            if kind := _kind_of_row(field.type):
                self._kinds[field.name] = kind
                self.tables[field.name] = Table.of(field.name, kind)
                columns.append(Column(_order_column(field.name), tuple[int, ...], ()))
            else:
                self._plain.append(field.name)
                columns.append(_column(field))
        self.tables = {CAMPAIGN: Table(CAMPAIGN, columns), **self.tables}

    def differences(
        self, before: AnyCampaign | None, after: AnyCampaign
    ) -> list[tuple[Table, int, Row | None, Row | None]]:
        """Each row that differs, as it was and as it is. The campaign's own comes first."""
        rows: list[tuple[Table, int, Row | None, Row | None]] = []
        first, last = self._head(before) if before else None, self._head(after)
        if first != last:
            rows.append((self.tables[CAMPAIGN], CAMPAIGN_ID, first, last))
        for name in self._kinds:
            table, (old, new) = self.tables[name], (_by_id(c, name) for c in (before, after))
            for key in old | new:
                was, now = old.get(key), new.get(key)
                if was is not now and was != now:
                    rows.append((table, key, was and table.values(was), now and table.values(now)))
        return rows

    def row(self, campaign: AnyCampaign, table: str, key: int) -> Row | None:
        if table == CAMPAIGN:
            return self._head(campaign) if key == CAMPAIGN_ID else None
        thing = next((thing for thing in getattr(campaign, table) if thing.id == key), None)
        return thing and self.tables[table].values(thing)

    def assembled(
        self, base: AnyCampaign | None, rows: Mapping[tuple[str, int], Row | None]
    ) -> AnyCampaign:
        """`base` with these rows in place of its own. None removes a row."""
        head = rows.get((CAMPAIGN, CAMPAIGN_ID), base and self._head(base))
        if not head or head["game"] != self._rules.key:
            raise Damaged("the campaign's own row is missing")
        parts = {name: head[name] for name in self._plain}
        for name, kind in self._kinds.items():
            given = {key: row and kind(**row) for (own, key), row in rows.items() if own == name}
            things = {key: thing for key, thing in (_by_id(base, name) | given).items() if thing}
            order = head[_order_column(name)]
            if sorted(order) != sorted(things):
                raise Damaged(f"the {_order_column(name)} list and the {name} disagree")
            parts[name] = tuple(things[key] for key in order)
        campaign: AnyCampaign = get_origin(self._rules.campaign_type)(**parts)
        return campaign

    def _head(self, campaign: AnyCampaign) -> Row:
        head: Row = {"id": CAMPAIGN_ID, "game": self._rules.key}
        head |= {name: getattr(campaign, name) for name in self._plain}
        for name in self._kinds:
            head[_order_column(name)] = tuple(thing.id for thing in getattr(campaign, name))
        return head


@cache
def layout_of(rules: AnyRuleset) -> Layout:
    return Layout(rules)


def _column(field: msgspec.structs.FieldInfo) -> Column:
    factory = field.default_factory
    return Column(field.name, field.type, factory() if callable(factory) else field.default)


def _kind_of_row(kind: Any) -> Any:
    match inspect.type_info(kind):
        case inspect.VarTupleType(item_type=inspect.StructType(fields=own)):
            if any(field.name == "id" for field in own):
                return get_args(kind)[0]
    return None


def _order_column(table: str) -> str:
    return _ORDER_COLUMNS.get(table, f"{table}_order")


def _by_id(campaign: AnyCampaign | None, table: str) -> dict[int, Any]:
    return {thing.id: thing for thing in getattr(campaign, table)} if campaign else {}
