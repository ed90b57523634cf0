"""Connecting to a campaign's SQLite file, checking its pages, and copying it."""

import sqlite3
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from sqlite_utils import Database

from pipkeeper.store.errors import BUSY, FileProblem

# Seconds to wait for another program to let go of the file.
PATIENT, BRIEF = 5.0, 0.2
# The file is let go between steps of a copy, so that play never waits for the whole of one.
_PAGES_TO_A_STEP = 256


def connect(path: Path, wait: float = PATIENT) -> Database:
    # mode=rw never creates a file, so a mistyped path stays an error.
    address = (
        path.absolute().as_uri().replace("file://", "file:////", path.drive.startswith("\\\\"))
    )
    # EXTRA also syncs the folder, without which a power cut can take back the last commit. On
    # macOS only fullfsync reaches the disk.
    return _opened(f"{address}?mode=rw", wait, "synchronous = EXTRA", "fullfsync = ON")


def connect_draft(path: Path) -> Database:
    """For a file that is not in place yet: it is synced once, or thrown away, when it is done."""
    database = connect(path)
    for pragma in ("journal_mode = MEMORY", "synchronous = OFF"):
        database.execute(f"PRAGMA {pragma}")
    return database


def in_memory(source: Database) -> Database:
    with ExitStack() as on_failure:
        target: Database = on_failure.enter_context(_opened(":memory:", 0))
        copy(source, target)
        on_failure.pop_all()
    return target


def copy(source: Database, target: Database) -> None:
    """Through SQLite's backup API, so the copy is whole even while the source is in use."""
    source.conn.backup(target.conn, pages=_PAGES_TO_A_STEP, progress=_give_up_if_busy)


def check_pages(database: Database, path: Path, *, thorough: bool = False) -> None:
    check = "integrity_check" if thorough else "quick_check"
    report = database.execute(f"PRAGMA {check}(1)").fetchall()[0][0]
    if report != "ok":
        raise FileProblem(path, f"the file is damaged ({report.splitlines()[-1]})")


def _opened(address: str, wait: float, *pragmas: str) -> Database:
    with ExitStack() as on_failure:
        connection = sqlite3.connect(address, wait, uri=True, isolation_level=None)
        on_failure.callback(connection.close)
        # Damaged text must fail where its own cell is decoded, and not fail the whole query.
        connection.text_factory = partial(str, encoding="utf-8", errors="surrogateescape")
        database = Database(connection, execute_plugins=False)
        for pragma in pragmas:
            database.execute(f"PRAGMA {pragma}")
        on_failure.pop_all()
    return database


def _give_up_if_busy(status: int, remaining: int, total: int) -> None:
    # By now SQLite has waited out its timeout, and Python would go on trying for ever.
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise OSError(BUSY)
