"""Keeps a campaign's backups: checked copies in the user's data folder, fewer as they age."""

import filecmp
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from pipkeeper.i18n import N_, _
from pipkeeper.i18n.dates import format_date_and_time
from pipkeeper.store import database as sqlite
from pipkeeper.store.atomic_write import put_in_place, temporary_file_in
from pipkeeper.store.backup_folders import backup_folder_for
from pipkeeper.store.errors import reporting_file_problems
from pipkeeper.store.header import SUFFIX

_STAMP = "%Y%m%dT%H%M%S.%fZ"
_KEPT = " (kept)"
# For whoever comes across a packed backup, and might copy it alone.
_NOT_WHOLE = " (needs the pictures folder)"
_PACKED_SUFFIX = ".zip"
_NAME = re.compile(
    rf"(?:(\d+) )?(\d{{8}}T\d{{6}}\.\d{{6}}Z) (.+?)(?:{re.escape(_NOT_WHOLE)})?"
    rf"({re.escape(_KEPT)})?(?:{re.escape(SUFFIX)}|{re.escape(_PACKED_SUFFIX)})"
)
# A file's name holds its reason in English.
_REASONS = (
    # Translators: when a backup was made. It follows a date and a comma.
    N_("on opening"),
    # Translators: when a backup was made. It follows a date and a comma.
    N_("at the end of a session"),
    # Translators: when a backup was made. It follows a date and a comma.
    N_("before an upgrade"),
    # Translators: when a backup was made. It follows a date and a comma.
    N_("before an outside change"),
)
_NEWEST_KEPT = 5
# Up to each age, the last backup of each such period is kept: hours, days, weeks, then months.
_PERIODS = [
    (timedelta(days=1), "%F %H"),
    (timedelta(days=14), "%F"),
    (timedelta(weeks=13), "%G %V"),
    (timedelta.max, "%Y %m"),
]


class Backup(NamedTuple):
    """Describes one backup file."""

    # Its place in the series, which a wrong clock cannot upset. The first release's have 0.
    number: int
    at: datetime
    reason: str
    path: Path
    # It may be the only copy of what it holds, so it is never thinned away.
    kept: bool = False

    @property
    def when(self) -> str:
        """Return the backup's local date and time, as text."""
        return format_date_and_time(self.at)

    @property
    def occasion(self) -> str:
        """Return why the backup was made, in the present language."""
        return _(self.reason) if self.reason in _REASONS else self.reason

    @property
    def is_packed(self) -> bool:
        """Return whether it is a zip that shares its pictures, and not a whole campaign file."""
        return self.path.suffix == _PACKED_SUFFIX

    def keep(self) -> None:
        """Mark the backup, in its file name, as one that is never deleted."""
        if not self.kept:
            with reporting_file_problems(self.path):
                self.path.rename(self.path.with_stem(self.path.stem + _KEPT))


def backups_in(folder: Path) -> list[Backup]:
    """Return the backups in a folder, newest first."""
    backups = []
    with suppress(OSError):
        for path in folder.iterdir():
            if match := _NAME.fullmatch(path.name):
                with suppress(ValueError):
                    number, made_at = int(match[1] or 0), datetime.fromisoformat(match[2])
                    # Unnumbered ones were filed by path alone, and may be another campaign's.
                    backups.append(
                        Backup(number, made_at, match[3], path, bool(match[4]) or not number)
                    )
    return sorted(backups, reverse=True)


class Backups:
    """Lists, makes and prunes the backups of one campaign file."""

    def __init__(self, home: Path, campaign: Path) -> None:
        self.campaign = campaign
        self.backup_folder = backup_folder_for(home, campaign)
        self.folder = self.backup_folder.folder

    def all(self) -> list[Backup]:
        """Return this campaign's backups, newest first."""
        return backups_in(self.folder)

    def next_path(self, reason: str, *, kept: bool = False, packed: bool = False) -> Path:
        """Return the path that the next backup should have."""
        self.backup_folder.record()
        number = max((backup.number for backup in self.all()), default=0) + 1
        mark = _KEPT if kept else ""
        ending = f"{_NOT_WHOLE}{mark}{_PACKED_SUFFIX}" if packed else f"{mark}{SUFFIX}"
        return self.folder / f"{number:04} {datetime.now(UTC):{_STAMP}} {reason}{ending}"

    @contextmanager
    def temporary_copy(self) -> Iterator[Path]:
        """Yield a checked temporary copy of the campaign file. It may be made on any thread."""
        self.backup_folder.record()
        with reporting_file_problems(self.folder), temporary_file_in(self.folder) as temporary:
            with (
                reporting_file_problems(self.campaign),
                sqlite.connect(self.campaign) as source,
                sqlite.connect_temporary(temporary) as target,
            ):
                sqlite.copy(source, target)
                sqlite.check_pages(target, self.campaign, thorough=True)
            yield temporary

    def make_permanent_backup(self, reason: str) -> None:
        """Back up the whole file for good, or mark the latest backup so if it is identical."""
        with self.temporary_copy() as temporary:
            # An upgrade that fails is tried again at each write.
            backups = self.all()
            if backups and filecmp.cmp(backups[0].path, temporary, shallow=False):
                backups[0].keep()
            else:
                put_in_place(temporary, self.next_path(reason, kept=True))

    def prune(self) -> None:
        """Delete the backups that are no longer worth keeping."""
        backups = self.all()
        for backup in set(backups) - worth_keeping(backups):
            with suppress(OSError):
                backup.path.unlink()


def worth_keeping(newest_first: Sequence[Backup]) -> set[Backup]:
    """Return the newest backups, the marked ones, and one for each hour, day, week or month."""
    newest = newest_first[:_NEWEST_KEPT]
    # Not the clock: one day with it set far ahead would make every backup look old.
    now = min((backup.at for backup in newest), default=datetime.now(UTC))
    by_period: dict[object, Backup] = {}
    for backup in newest_first[_NEWEST_KEPT:]:
        period = next(period for age, period in _PERIODS if now - backup.at <= age)
        by_period.setdefault((period, backup.at.strftime(period)), backup)
    return {*newest, *by_period.values(), *(backup for backup in newest_first if backup.kept)}
