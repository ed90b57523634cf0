"""Connects to a campaign's SQLite file, checks its pages, and copies it."""

import errno
import os
import sqlite3
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from sqlite_utils import Database

from pipkeeper.store.errors import FileProblem, describe_damage

# Seconds to wait for another program to let go of the file.
LONG_WAIT = 5.0
SHORT_WAIT = 0.2
# The file is let go between steps of a copy, so that play never waits for the whole of one.
_PAGES_TO_A_STEP = 256


def connect(path: Path, wait: float = LONG_WAIT) -> Database:
    """Open an existing SQLite file, with the strictest syncing to disk."""
    # mode=rw never creates a file, so a mistyped path stays an error.
    address = path.absolute().as_uri()
    if path.drive.startswith("\\\\"):
        # SQLite wants a Windows network path as a path, and not as a host.
        address = address.replace("file://", "file:////")
    # EXTRA also syncs the folder, without which a power cut can take back the last commit. On
    # macOS only fullfsync reaches the disk.
    return _open_database(f"{address}?mode=rw", wait, "synchronous = EXTRA", "fullfsync = ON")


def connect_temporary(path: Path) -> Database:
    """Connect to a temporary file, without syncing: it is synced once when it is finished."""
    database = connect(path)
    for pragma in ("journal_mode = MEMORY", "synchronous = OFF"):
        database.execute(f"PRAGMA {pragma}")
    return database


def in_memory(source: Database) -> Database:
    """Return a copy of a database, held in memory."""
    with ExitStack() as on_failure:
        target: Database = on_failure.enter_context(_open_database(":memory:", 0))
        copy(source, target)
        on_failure.pop_all()
    return target


def from_bytes(content: bytes) -> Database:
    """Return a database held in memory, made from the bytes of its file."""
    with ExitStack() as on_failure:
        database: Database = on_failure.enter_context(_open_database(":memory:", 0))
        database.conn.deserialize(content)
        on_failure.pop_all()
    return database


def copy(source: Database, target: Database) -> None:
    """Copy a database through SQLite's backup API, which is safe while the source is in use."""
    source.conn.backup(target.conn, pages=_PAGES_TO_A_STEP, progress=_give_up_if_busy)


def check_pages(database: Database, path: Path, *, thorough: bool = False) -> None:
    """Run SQLite's integrity check, and raise FileProblem if the file is damaged."""
    check = "integrity_check" if thorough else "quick_check"
    report = database.execute(f"PRAGMA {check}(1)").fetchall()[0][0]
    if report != "ok":
        raise FileProblem(path, describe_damage(report.splitlines()[-1]))


def _open_database(address: str, wait: float, *pragmas: str) -> Database:
    with ExitStack() as on_failure:
        connection = sqlite3.connect(address, timeout=wait, uri=True, isolation_level=None)
        on_failure.callback(connection.close)
        # Damaged text must fail where its own cell is decoded, and not fail the whole query.
        connection.text_factory = partial(str, encoding="utf-8", errors="surrogateescape")
        database = Database(connection, execute_plugins=False)
        for pragma in pragmas:
            database.execute(f"PRAGMA {pragma}")
        on_failure.pop_all()
    return database


def _give_up_if_busy(status: int, remaining: int, total: int) -> None:
    """Stop a copy of the database if another program is holding the file."""
    # By now SQLite has waited out its timeout, and Python would go on trying for ever.
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))
