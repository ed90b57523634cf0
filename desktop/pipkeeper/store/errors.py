"""Defines the ways in which a campaign file can fail, with messages for its owner."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from pipkeeper.i18n import N_, _
from pipkeeper.rules.prose import join_sentences


class FileProblem(Exception):
    """Reports that a file cannot be read or written. The cause is one or more whole sentences."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{path}: {cause}")
        self.path = path
        self.cause = cause


class ChangedOutside(FileProblem):
    """Reports that another program has changed the open campaign's file."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, _("Another program, such as a sync service, has changed the file."))


class HistoryLost(FileProblem):
    """Reports that the file no longer gives the journal, though the campaign is in memory."""


class Damaged(Exception):
    """Says in a sentence what is wrong in a file. `reporting_file_problems` adds its name."""


_BUSY = N_("Another program is using the file.")
_DISK_FULL = N_("The disk is full.")
_READ_ONLY = N_("The file or its folder is read-only.")
_DENIED = N_("Permission denied.")
ALREADY_EXISTS = N_("A file of that name already exists.")
NOT_A_FILE = N_("It is a folder or a device, not a file.")
_SQLITE_CAUSES = {
    sqlite3.SQLITE_FULL: _DISK_FULL,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_PERM: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: N_("The file or its folder cannot be reached or written."),
    sqlite3.SQLITE_BUSY: _BUSY,
    sqlite3.SQLITE_IOERR: N_("The drive failed to read or write, and may be full or unplugged."),
}
_SYSTEM_CAUSES = {
    errno.ENOENT: N_("There is no such file or folder."),
    errno.ENOSPC: _DISK_FULL,
    errno.EROFS: _READ_ONLY,
    errno.EISDIR: N_("It is a folder, not a file."),
    errno.EEXIST: ALREADY_EXISTS,
    errno.EBUSY: _BUSY,
    errno.EACCES: _DENIED,
    errno.EPERM: _DENIED,
}


def describe_damage(detail: object) -> str:
    """Return the cause for a damaged file, with a library's own words for what it found."""
    # Translators: {detail} is a technical message, in English.
    return _("The file is damaged ({detail}).").format(detail=detail)


@contextmanager
def reporting_file_problems(path: Path) -> Iterator[None]:
    """Turn whatever the system, SQLite or the decoder raises into a FileProblem."""
    try:
        yield
    except sqlite3.Error as error:
        cause = _SQLITE_CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        raise FileProblem(path, _(cause) if cause else describe_damage(error)) from error
    except Damaged as error:
        raise FileProblem(path, join_sentences(_("The file is damaged."), str(error))) from error
    except (msgspec.DecodeError, UnicodeError, OverflowError) as error:
        raise FileProblem(path, describe_damage(error)) from error
    except OSError as error:
        if cause := _SYSTEM_CAUSES.get(error.errno or 0):
            raise FileProblem(path, _(cause)) from error
        # Translators: {detail} is the operating system's own message.
        cause = _("The system reports an error ({detail}).").format(detail=error.strerror or error)
        raise FileProblem(path, cause) from error
