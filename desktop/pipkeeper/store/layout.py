"""Derives the tables and columns of a campaign file from the types of the campaign's state.

A text, a number or a time is a column of its own, and anything else is a column of JSON. A field of
the campaign that is a tuple of structs with ids gets a table, and a column for their order.
"""

from collections.abc import Mapping
from datetime import datetime
from functools import cache
from typing import Any, get_args, get_origin

import msgspec
from msgspec import Struct, inspect
from msgspec.structs import fields

from pipkeeper.i18n import _
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.store.errors import Damaged

Row = dict[str, Any]

CAMPAIGN = "campaign"
CAMPAIGN_ID = 1
CHARACTERS = "characters"
# Format 1 named this one.
_ORDER_COLUMNS = {CHARACTERS: "party"}


class Column:
    """Converts one field's values to and from the cells of an SQLite column."""

    def __init__(self, name: str, value_type: Any, default: object = msgspec.NODEFAULT) -> None:
        shape = inspect.type_info(value_type)
        self.name = name
        self.default = default
        self.sql_type = int if isinstance(shape, inspect.IntType | inspect.BoolType) else str
        # Of a struct, such as a sheet, the journal keeps only the fields that changed.
        self.is_struct = isinstance(shape, inspect.StructType)
        text_types = inspect.StrType | inspect.LiteralType | inspect.EnumType | inspect.DateTimeType
        self._is_json = self.sql_type is str and not isinstance(shape, text_types)
        self._decoder = msgspec.json.Decoder(value_type, strict=False)

    def to_cell(self, value: object) -> object:
        """Convert a field's value to what SQLite stores."""
        if self._is_json:
            return msgspec.json.encode(value).decode()
        return value.isoformat() if isinstance(value, datetime) else msgspec.to_builtins(value)

    def from_cell(self, cell: object) -> Any:
        """Convert what SQLite stores to the field's value, or raise Damaged."""
        if isinstance(cell, bytes):
            raise Damaged(_("A value of “{name}” is not text.").format(name=self.name))
        try:
            return self._decoder.decode(str(cell) if self._is_json else msgspec.json.encode(cell))
        except (msgspec.MsgspecError, ValueError, RecursionError) as error:
            # Translators: {name} is a column of the file, and {detail} a message, both in English.
            cause = _("A value of “{name}” cannot be read ({detail}).").format(
                name=self.name, detail=error
            )
            raise Damaged(cause) from error


class TableLayout:
    """Describes the columns of one SQLite table, and converts its rows."""

    def __init__(self, name: str, columns: list[Column]) -> None:
        self.name = name
        self.columns = {column.name: column for column in columns}

    @classmethod
    def of(cls, name: str, struct_type: Any) -> "TableLayout":
        """Return the table that has a column for each field of a struct type."""
        return cls(name, [_column(field) for field in fields(struct_type)])

    def values(self, record: Struct) -> Row:
        """Return a struct's fields by column name."""
        return {name: getattr(record, name) for name in self.columns}

    def to_cells(self, values: Mapping[str, object]) -> Row:
        return {name: self.columns[name].to_cell(value) for name, value in values.items()}

    def from_cells(self, cells: Mapping[str, object]) -> Row:
        return {name: column.from_cell(cells[name]) for name, column in self.columns.items()}


class FileLayout:
    """Turns a campaign into rows, by table and id, and back."""

    def __init__(self, rules: AnyRuleset) -> None:
        self.rules = rules
        self.tables: dict[str, TableLayout] = {}
        # By the campaign's field, which names the table: the type of its rows.
        self._row_types: dict[str, Any] = {}
        self._plain_fields: list[str] = []
        columns = [Column("id", int), Column("game", str)]
        for field in fields(rules.campaign_type):
            if row_type := _row_type_of(field.type):
                self._row_types[field.name] = row_type
                self.tables[field.name] = TableLayout.of(field.name, row_type)
                columns.append(Column(_order_column(field.name), tuple[int, ...], ()))
            else:
                self._plain_fields.append(field.name)
                columns.append(_column(field))
        self.tables = {CAMPAIGN: TableLayout(CAMPAIGN, columns), **self.tables}

    def differences(
        self, before: AnyCampaign | None, after: AnyCampaign
    ) -> list[tuple[TableLayout, int, Row | None, Row | None]]:
        """Return each row that differs, with its old and new values, the campaign's row first."""
        rows: list[tuple[TableLayout, int, Row | None, Row | None]] = []
        old_row = self._campaign_row(before) if before else None
        new_row = self._campaign_row(after)
        if old_row != new_row:
            rows.append((self.tables[CAMPAIGN], CAMPAIGN_ID, old_row, new_row))
        for name in self._row_types:
            table = self.tables[name]
            old_records, new_records = _by_id(before, name), _by_id(after, name)
            for key in old_records | new_records:
                old, new = old_records.get(key), new_records.get(key)
                if old is not new and old != new:
                    old_values = table.values(old) if old else None
                    new_values = table.values(new) if new else None
                    rows.append((table, key, old_values, new_values))
        return rows

    def row(self, campaign: AnyCampaign, table: str, key: int) -> Row | None:
        """Return the column values that one row of this campaign would have, or None."""
        if table == CAMPAIGN:
            return self._campaign_row(campaign) if key == CAMPAIGN_ID else None
        record = next((record for record in getattr(campaign, table) if record.id == key), None)
        return self.tables[table].values(record) if record else None

    def assemble(
        self, base: AnyCampaign | None, rows: Mapping[tuple[str, int], Row | None]
    ) -> AnyCampaign:
        """Return `base` with these rows in place of its own. None removes a row."""
        campaign_row = rows.get((CAMPAIGN, CAMPAIGN_ID), base and self._campaign_row(base))
        if not campaign_row or campaign_row["game"] != self.rules.key:
            raise Damaged(_("The campaign's own row is missing."))
        parts = {name: campaign_row[name] for name in self._plain_fields}
        for name, row_type in self._row_types.items():
            given = {
                key: row_type(**row) if row else None
                for (table, key), row in rows.items()
                if table == name
            }
            records = {
                key: record for key, record in (_by_id(base, name) | given).items() if record
            }
            order = campaign_row[_order_column(name)]
            if sorted(order) != sorted(records):
                raise Damaged(
                    _("The list “{order}” and the table “{name}” disagree.").format(
                        order=_order_column(name), name=name
                    )
                )
            parts[name] = tuple(records[key] for key in order)
        campaign: AnyCampaign = get_origin(self.rules.campaign_type)(**parts)
        return campaign

    def _campaign_row(self, campaign: AnyCampaign) -> Row:
        """Return the values of the campaign table's single row."""
        campaign_row: Row = {"id": CAMPAIGN_ID, "game": self.rules.key}
        campaign_row |= {name: getattr(campaign, name) for name in self._plain_fields}
        for name in self._row_types:
            campaign_row[_order_column(name)] = tuple(
                record.id for record in getattr(campaign, name)
            )
        return campaign_row


@cache
def layout_of(rules: AnyRuleset) -> FileLayout:
    """Return the tables and columns of a game's campaign file."""
    return FileLayout(rules)


def _column(field: msgspec.structs.FieldInfo) -> Column:
    """Return the column that stores one field of a struct."""
    factory = field.default_factory
    return Column(field.name, field.type, factory() if callable(factory) else field.default)


def _row_type_of(field_type: Any) -> Any:
    """Return the item type of a field that gets a table of its own, or None."""
    match inspect.type_info(field_type):
        case inspect.VarTupleType(item_type=inspect.StructType(fields=item_fields)):
            if any(field.name == "id" for field in item_fields):
                return get_args(field_type)[0]
    return None


def _order_column(table: str) -> str:
    """Return the name of the campaign's column that lists a table's ids in order."""
    return _ORDER_COLUMNS.get(table, f"{table}_order")


def _by_id(campaign: AnyCampaign | None, table: str) -> dict[int, Any]:
    """Return the campaign's characters, pages or summaries, by id."""
    return {record.id: record for record in getattr(campaign, table)} if campaign else {}
