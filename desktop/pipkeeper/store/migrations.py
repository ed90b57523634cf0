"""Creates a new file's tables, and upgrades a file of an older format."""

import uuid
import zlib
from collections.abc import Container, Iterable
from functools import cache
from pathlib import Path

import msgspec
from sqlite_utils import Database, Migrations

from pipkeeper.i18n import _
from pipkeeper.rules.action import PageMention
from pipkeeper.rules.prose import one_line
from pipkeeper.store import header
from pipkeeper.store.errors import Damaged
from pipkeeper.store.format_2 import with_roll_data
from pipkeeper.store.journal import JOURNAL, Journal
from pipkeeper.store.layout import FileLayout, TableLayout

# Every opening checks every page, and larger pages are fewer.
_PAGE_BYTES = 8192
_FORMAT_1_TABLES = ("campaign", "characters", "portraits", "drafts", "journal")


@cache
def steps_for(layout: FileLayout) -> Migrations:
    """Return the migrations. One that moves or rewrites data goes here; additions need none."""
    steps, declared = Migrations("pipkeeper"), _declared_tables(layout)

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
            _add_missing_columns(database, table)
        for indexed in ("status", "kind", "session", "refers_to", "roll"):
            database.table(JOURNAL.name).create_index([indexed], if_not_exists=True)

    @steps()
    def rolls_as_data(database: Database) -> None:
        journal = Journal(database, Path(JOURNAL.name))
        titles = database.table("notebook").rows_where(select="id, title")
        pages = [PageMention(row["id"], one_line(str(row["title"]))) for row in titles]
        for line in with_roll_data(journal.lines(), layout.rules, pages):
            if line.roll or line.page_words:
                journal.add_roll_data(line)

    return steps


def create_tables(database: Database, layout: FileLayout) -> None:
    database.execute(f"PRAGMA page_size = {_PAGE_BYTES}")
    database.execute(f"PRAGMA application_id = {header.APPLICATION_ID}")
    _migrate(database, layout)


def is_older(database: Database, layout: FileLayout) -> bool:
    """Return whether a file needs an upgrade. `check_header` has refused a newer one by now."""
    (version,) = database.execute("PRAGMA user_version").fetchone()
    return version < header.FORMAT_VERSION or bool(steps_for(layout).pending(database))


def upgrade(database: Database, layout: FileLayout) -> None:
    """Bring a file up to date. Call it in a transaction, so that all steps are taken or none."""
    # A table that is missing must not be made afresh, and pass for an empty one.
    _require_names("", _FORMAT_1_TABLES, database.table_names())
    _migrate(database, layout)


def check_tables(database: Database, layout: FileLayout) -> None:
    """Raise Damaged if a table or column is missing; sqlite-utils would read it as empty."""
    _require_names("", [*_FORMAT_1_TABLES, *layout.tables], database.table_names())
    for table in _declared_tables(layout):
        _require_names(f"{table.name}.", table.columns, database.table(table.name).columns_dict)


def identity_of(database: Database) -> str:
    """Return the random id that tells this campaign from others. Format 1 has none."""
    return next((str(row["id"]) for row in list(database.table("identity").rows)), "")


def _migrate(database: Database, layout: FileLayout) -> None:
    """Apply the steps that are due, and write the present format's version."""
    steps_for(layout).apply(database)
    database.execute(f"PRAGMA user_version = {header.FORMAT_VERSION}")


def _declared_tables(layout: FileLayout) -> list[TableLayout]:
    """Return the tables whose columns follow from the state's types."""
    return [*layout.tables.values(), JOURNAL]


def _add_missing_columns(database: Database, declared: TableLayout) -> None:
    table = database.table(declared.name)
    types = {name: column.sql_type for name, column in declared.columns.items()}
    present = table.create(types, pk="id", not_null=types, if_not_exists=True).columns_dict
    for name, column in declared.columns.items():
        if name not in present and column.default is not msgspec.NODEFAULT:
            cell = column.to_cell(column.default)
            # Unquoted, JSON's null would be taken for SQL's.
            default = database.quote(cell) if isinstance(cell, str) else cell
            table.add_column(name, column.sql_type, not_null_default=default)


def _require_names(prefix: str, wanted: Iterable[str], present: Container[str]) -> None:
    """Raise Damaged unless each wanted table or column is present."""
    for name in wanted:
        if name not in present:
            raise Damaged(_("The table or column “{name}” is missing.").format(name=prefix + name))
