"""Giving a new file its tables, and bringing one of an older format up to date."""

import uuid
import zlib
from collections.abc import Container, Iterable
from functools import cache

import msgspec
from sqlite_utils import Database, Migrations

from pipkeeper.store import header
from pipkeeper.store.errors import Damaged
from pipkeeper.store.journal import JOURNAL
from pipkeeper.store.layout import Layout, Table

# Every opening checks every page, and larger pages are fewer.
_PAGE_BYTES = 8192
_FORMAT_1_TABLES = ("campaign", "characters", "portraits", "drafts", "journal")


@cache
def steps_for(layout: Layout) -> Migrations:
    """A step that moves or rewrites data goes here, by hand. Additions need none."""
    steps, declared = Migrations("pipkeeper"), _declared(layout)

    @steps()
    def pictures_drafts_and_identity(database: Database) -> None:
        for name, columns in (
            ("portraits", {"id": str, "image": bytes}),
            ("drafts", {"id": str, "value": str}),
            ("identity", {"id": str}),
        ):
            database.table(name).create(columns, pk="id", not_null=columns, if_not_exists=True)
        database.table("identity").insert({"id": uuid.uuid4().hex})

    # Named after the columns, so that it is due again whenever the state's types gain a field.
    columns = repr([(table.name, *table.columns) for table in declared])

    @steps(name=f"declared_columns_{zlib.crc32(columns.encode()):08x}")
    def declared_columns(database: Database) -> None:
        for table in declared:
            _add_missing(database, table)
        for indexed in ("status", "kind", "session", "refers_to"):
            database.table(JOURNAL.name).create_index([indexed], if_not_exists=True)

    return steps


def create_tables(database: Database, layout: Layout) -> None:
    database.execute(f"PRAGMA page_size = {_PAGE_BYTES}")
    database.execute(f"PRAGMA application_id = {header.APPLICATION_ID}")
    _migrate(database, layout)


def is_older(database: Database, layout: Layout) -> bool:
    """The header has refused a newer file by now: `Migrations` would accept one."""
    (version,) = database.execute("PRAGMA user_version").fetchone()
    return version < header.FORMAT_VERSION or bool(steps_for(layout).pending(database))


def upgrade(database: Database, layout: Layout) -> None:
    """Call it inside a transaction, so that all of the steps are taken or none."""
    # A table that is missing must not be made afresh, and pass for an empty one.
    _require("", _FORMAT_1_TABLES, database.table_names())
    _migrate(database, layout)


def check_tables(database: Database, layout: Layout) -> None:
    """Asked at each opening: sqlite-utils reads a missing table as empty, and then creates it."""
    _require("", [*_FORMAT_1_TABLES, *layout.tables], database.table_names())
    for table in _declared(layout):
        _require(f"{table.name}.", table.columns, database.table(table.name).columns_dict)


def identity_of(database: Database) -> str:
    """What tells this campaign from another of the same name. Format 1 has none."""
    return next((str(row["id"]) for row in list(database.table("identity").rows)), "")


def _migrate(database: Database, layout: Layout) -> None:
    steps_for(layout).apply(database)
    database.execute(f"PRAGMA user_version = {header.FORMAT_VERSION}")


def _declared(layout: Layout) -> list[Table]:
    return [*layout.tables.values(), JOURNAL]


def _add_missing(database: Database, declared: Table) -> None:
    table = database.table(declared.name)
    types = {name: column.sql_type for name, column in declared.columns.items()}
    present = table.create(types, pk="id", not_null=types, if_not_exists=True).columns_dict
    for name, column in declared.columns.items():
        if name not in present and column.default is not msgspec.NODEFAULT:
            cell = column.to_cell(column.default)
            # Unquoted, JSON's null would be taken for SQL's.
            default = database.quote(cell) if isinstance(cell, str) else cell
            table.add_column(name, column.sql_type, not_null_default=default)


def _require(prefix: str, wanted: Iterable[str], present: Container[str]) -> None:
    for name in wanted:
        if name not in present:
            raise Damaged(f"{prefix}{name} is missing")
