"""The layout of a campaign file, and how to tell one from any other file."""

import sqlite3
from contextlib import AbstractContextManager
from pathlib import Path
from sqlite3 import Connection
from typing import TYPE_CHECKING

from pipkeeper.store.errors import FileProblem

if TYPE_CHECKING:
    from sqlite_utils import Database

SUFFIX = ".pipkeeper"
APPLICATION_ID = int.from_bytes(b"PipK")
FORMAT_VERSION = 1

_MAGIC = b"SQLite format 3\0"
# Every opening checks every page, and larger pages are fewer.
_PAGE_BYTES = 8192
# It checks every row too: IN, for the status, would make that 40% slower.
_TABLES = """
CREATE TABLE campaign (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    session INTEGER NOT NULL,
    party TEXT NOT NULL,
    house_rules TEXT NOT NULL,
    "table" TEXT NOT NULL
);
CREATE TABLE characters (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    player TEXT NOT NULL,
    portrait TEXT NOT NULL,
    notes TEXT NOT NULL,
    retired INTEGER NOT NULL,
    sheet TEXT NOT NULL
);
CREATE TABLE portraits (id TEXT PRIMARY KEY, image BLOB NOT NULL);
CREATE TABLE drafts (id TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE journal (
    id INTEGER PRIMARY KEY,
    at TEXT NOT NULL,
    session INTEGER NOT NULL,
    status TEXT NOT NULL CHECK (status = 'done' OR status = 'undone' OR status = 'dropped'),
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    who TEXT NOT NULL,
    dice TEXT NOT NULL,
    typed INTEGER NOT NULL,
    quotes TEXT NOT NULL,
    topic TEXT NOT NULL,
    changes TEXT NOT NULL
);
CREATE INDEX journal_undone ON journal (id) WHERE status = 'undone'
"""


def connect(path: Path) -> Connection:
    # mode=rw never creates a file, so a mistyped path stays an error.
    address = (
        path.absolute().as_uri().replace("file://", "file:////", path.drive.startswith("\\\\"))
    )
    database = sqlite3.connect(f"{address}?mode=rw", uri=True, isolation_level=None)
    try:
        database.execute("PRAGMA synchronous = FULL")
    except BaseException:
        database.close()
        raise
    return database


def for_writing(database: Connection) -> "Database":
    # sqlite-utils takes half as long to load as Qt does, so reading a campaign does without it.
    from sqlite_utils import Database

    return Database(database, execute_plugins=False)


def atomic(database: Connection) -> AbstractContextManager[object]:
    return for_writing(database).atomic()


def moved_to_memory(database: Connection) -> Connection:
    copy = sqlite3.connect(":memory:", isolation_level=None)
    database.backup(copy)
    database.close()
    return copy


def create_tables(database: Connection) -> None:
    database.execute(f"PRAGMA page_size = {_PAGE_BYTES}")
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
    for statement in _TABLES.split(";"):
        database.execute(statement)


def is_campaign(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return _is_ours(file.read(100))


def _is_ours(header: bytes) -> bool:
    return header.startswith(_MAGIC) and int.from_bytes(header[68:72]) == APPLICATION_ID


def check_header(path: Path) -> None:
    """Read the header as plain bytes, so that SQLite never touches a file that is not ours."""
    if path.exists() and not path.is_file():
        raise FileProblem(path, "it is a folder or a device, not a file")
    with path.open("rb") as file:
        header = file.read(100)
    if not header:
        raise FileProblem(path, "the file is empty")
    if len(header) < 100 and _MAGIC.startswith(header[: len(_MAGIC)]):
        raise FileProblem(path, "the file is cut short")
    if not _is_ours(header):
        raise FileProblem(path, "it is not a Pipkeeper campaign")
    version = int.from_bytes(header[60:64])
    if version > FORMAT_VERSION:
        raise FileProblem(
            path,
            f"it was saved by a newer Pipkeeper (format {version}; this one reads "
            f"{FORMAT_VERSION})",
        )
    page_size = int.from_bytes(header[16:18])
    length = (65536 if page_size == 1 else page_size) * int.from_bytes(header[28:32])
    # With a rollback journal beside it, it may be in the middle of a write that SQLite will undo.
    if path.stat().st_size < length and not path.with_name(f"{path.name}-journal").exists():
        raise FileProblem(path, "the file is cut short")


def check_pages(database: Connection, path: Path, *, thorough: bool = False) -> None:
    (report,) = database.execute(
        f"PRAGMA {'integrity' if thorough else 'quick'}_check(1)"
    ).fetchall()[0]
    if report != "ok":
        raise FileProblem(path, f"the file is damaged ({report.splitlines()[-1]})")
