"""Finds the folder that holds a campaign's backups, even after the campaign is moved or renamed."""

import os
import sqlite3
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote_from_bytes, unquote_to_bytes

import msgspec

from pipkeeper.store.atomic_write import write_file
from pipkeeper.store.database import SHORT_WAIT, connect
from pipkeeper.store.errors import reporting_file_problems
from pipkeeper.store.header import is_campaign
from pipkeeper.store.home import campaign_key
from pipkeeper.store.migrations import identity_of

_RECORD = "campaign.json"


class BackupFolder(NamedTuple):
    """Ties a folder of backups to the campaign that they are copies of."""

    folder: Path
    # Empty for a campaign of format 1.
    identity: str
    # Where the campaign was last seen, percent-encoded, because a file name need not be text.
    address: str

    @property
    def is_orphaned(self) -> bool:
        """Return whether its campaign has been deleted, moved or replaced (not just damaged)."""
        path = Path(os.fsdecode(unquote_to_bytes(self.address)))
        return not os.path.lexists(path) or _identity_at(path) not in ("", self.identity)

    def record(self) -> None:
        """Create the folder, with a file that says which campaign it belongs to."""
        with reporting_file_problems(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        if _read_record(self.folder) != self:
            write_file(self.folder / _RECORD, msgspec.json.encode((self.identity, self.address)))


def all_backup_folders(home: Path) -> list[BackupFolder]:
    """Return every campaign's backup folder, the most recently used first."""
    with suppress(OSError):
        folders = sorted(
            (home / "backups").iterdir(), key=lambda folder: -folder.stat().st_mtime_ns
        )
        return list(filter(None, map(_read_record, folders)))
    return []


def backup_folder_for(home: Path, campaign: Path) -> BackupFolder:
    """Return a campaign's backup folder, or a new one if it has none."""
    identity, known = _identity_at(campaign), all_backup_folders(home)
    address = quote_from_bytes(os.fsencode(os.path.normcase(os.path.realpath(campaign))))
    here = [series for series in known if series.address == address]
    if not identity and here:
        # A damaged file can say nothing about itself.
        return here[0]
    candidates = chain(
        (series for series in here if series.identity == identity),
        # It was moved. If the old file is still there, this one is a copy, and starts afresh.
        (
            series
            for series in known
            if identity and series.identity == identity and series.is_orphaned
        ),
        # It has just been upgraded.
        (series for series in here if not series.identity),
    )
    if match := next(candidates, None):
        return BackupFolder(match.folder, identity, address)
    # The first name is the one that the first release used, so its backups are found.
    key = campaign_key(campaign)
    names = (f"{key} {number}" if number > 1 else key for number in count(1))
    taken = {series.folder.name for series in known}
    return BackupFolder(
        home / "backups" / next(name for name in names if name not in taken), identity, address
    )


def _read_record(folder: Path) -> BackupFolder | None:
    """Return what a folder's record says of its campaign, or None if it has no record."""
    with suppress(OSError, ValueError, msgspec.DecodeError):
        record = msgspec.json.decode((folder / _RECORD).read_bytes(), type=tuple[str, str])
        return BackupFolder(folder, *record)
    return None


def _identity_at(path: Path) -> str:
    """Return the random id of the campaign at a path, or "" if it cannot be read."""
    with suppress(OSError, sqlite3.Error, KeyError):
        if is_campaign(path):
            with connect(path, SHORT_WAIT) as database:
                return identity_of(database)
    return ""
