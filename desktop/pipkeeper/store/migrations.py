"""Bringing a file of an older format up to date, all at once or not at all."""

from collections.abc import Callable
from pathlib import Path
from sqlite3 import Connection
from typing import TYPE_CHECKING

from pipkeeper.store import schema
from pipkeeper.store.errors import FileProblem

if TYPE_CHECKING:
    from sqlite_utils import Database

# By the version that each starts from. A step must also rewrite the journal's `changes`.
STEPS: dict[int, Callable[["Database"], None]] = {}


def is_older(database: Connection) -> bool:
    return _version(database) < schema.FORMAT_VERSION


def migrate(database: Connection, path: Path, check: Callable[[Connection], object]) -> None:
    """`check` reads the result before it is committed."""
    needed = range(_version(database), schema.FORMAT_VERSION)
    if needed.start not in STEPS:
        raise FileProblem(path, f"the file is damaged (there was never a format {needed.start})")
    with schema.atomic(database):
        for step in needed:
            STEPS[step](schema.for_writing(database))
        database.execute(f"PRAGMA user_version = {schema.FORMAT_VERSION}")
        check(database)


def _version(database: Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])
