"""Defines the ways in which a campaign file can fail, with messages for its owner."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec


class FileProblem(Exception):
    """Reports that a file cannot be read or written, naming the file and the cause."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{path}: {cause}")
        self.path = path
        self.cause = cause


class ChangedOutside(FileProblem):
    """Reports that another program has changed the open campaign's file."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, "another program, such as a sync service, has changed the file")


class HistoryLost(FileProblem):
    """Reports that the file no longer gives the journal, though the campaign is in memory."""


class Damaged(Exception):
    """Reports what is wrong with a file's contents. `reporting_file_problems` adds its name."""


BUSY = "another program is using the file"
_DISK_FULL = "the disk is full"
_READ_ONLY = "the file or its folder is read-only"
_SQLITE_CAUSES = {
    sqlite3.SQLITE_FULL: _DISK_FULL,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_PERM: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "the file or its folder cannot be reached or written",
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_IOERR: "the drive failed to read or write, and may be full or unplugged",
}


@contextmanager
def reporting_file_problems(path: Path) -> Iterator[None]:
    """Turn whatever the system, SQLite or the decoder raises into a FileProblem."""
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        raise FileProblem(
            path, _SQLITE_CAUSES.get(code, f"the file is damaged ({error})")
        ) from error
    except (Damaged, msgspec.DecodeError, UnicodeError, OverflowError) as error:
        raise FileProblem(path, f"the file is damaged ({error})") from error
    except OSError as error:
        causes = {
            errno.ENOENT: "there is no such file or folder",
            errno.ENOSPC: _DISK_FULL,
            errno.EROFS: _READ_ONLY,
            errno.EISDIR: "it is a folder, not a file",
            errno.EEXIST: "a file of that name already exists",
        }
        cause = causes.get(error.errno or 0) or (error.strerror or str(error)).lower()
        raise FileProblem(path, cause) from error
