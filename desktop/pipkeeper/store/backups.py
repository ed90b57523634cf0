"""Automatic backups: checked copies in the user's data folder, thinned by age."""

import re
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from pipkeeper.store import schema
from pipkeeper.store.errors import FileProblem, explained
from pipkeeper.store.home import key_for
from pipkeeper.store.journal import Journal
from pipkeeper.store.whole import written_whole

_STAMP = "%Y%m%dT%H%M%S.%fZ"
_NAME = re.compile(rf"(\d{{8}}T\d{{6}}\.\d{{6}}Z) (.+){re.escape(schema.SUFFIX)}")
_NEWEST_KEPT = 5
# Up to each age, the last backup of each such period is kept: hours, days, weeks, then months.
_PERIODS = [
    (timedelta(days=1), "%F %H"),
    (timedelta(days=14), "%F"),
    (timedelta(weeks=13), "%G %V"),
    (timedelta.max, "%Y %m"),
]


class Backup(NamedTuple):
    at: datetime
    reason: str
    path: Path

    @property
    def when(self) -> str:
        return f"{self.at.astimezone():%Y-%m-%d %H:%M}"


def copy_checked(source: Connection, path: Path, *, overwrite: bool = False) -> None:
    """Through SQLite's backup API, so the copy is whole even while the source is in use."""
    with written_whole(path, overwrite=overwrite) as draft, closing(schema.connect(draft)) as copy:
        source.backup(copy, progress=_give_up_if_busy)
        schema.check_pages(copy, path, thorough=True)


def _give_up_if_busy(status: int, remaining: int, total: int) -> None:
    # By now SQLite has waited out its timeout, and Python would go on trying for ever.
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise OSError("another program is using the campaign")


class Backups:
    """Found by the campaign's path, because a damaged file can say nothing about itself."""

    def __init__(self, home: Path, campaign: Path) -> None:
        self._campaign = campaign
        self.folder = home / "backups" / key_for(campaign)

    def all(self) -> list[Backup]:
        """Newest first."""
        found = []
        with suppress(OSError):
            for path in self.folder.iterdir():
                if name := _NAME.fullmatch(path.name):
                    with suppress(ValueError):
                        found.append(
                            Backup(
                                datetime.fromisoformat(name[1]),
                                name[2],
                                path,
                            )
                        )
        return sorted(found, reverse=True)

    def new_path(self, reason: str) -> Path:
        with explained(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        return self.folder / f"{datetime.now(UTC):{_STAMP}} {reason}{schema.SUFFIX}"

    def make(self, reason: str, *, if_changed: bool = False) -> None:
        """Uses a connection of its own, so it may run on any thread."""
        with explained(self._campaign), closing(schema.connect(self._campaign)) as source:
            if if_changed and self._is_backed_up(source):
                return
            copy_checked(source, self.new_path(reason))
        self.thin()

    def thin(self) -> None:
        backups = self.all()
        for backup in set(backups) - worth_keeping(backups, datetime.now(UTC)):
            with suppress(OSError):
                backup.path.unlink()

    def _is_backed_up(self, source: Connection) -> bool:
        for latest in self.all()[:1]:
            with (
                suppress(FileProblem),
                explained(latest.path),
                closing(schema.connect(latest.path)) as copy,
            ):
                schema.check_pages(copy, latest.path)
                return (
                    Journal(copy, latest.path).ending() == Journal(source, self._campaign).ending()
                )
        return False


def worth_keeping(newest_first: Iterable[Backup], now: datetime) -> set[Backup]:
    kept: dict[object, Backup] = {}
    for place, backup in enumerate(newest_first):
        period = next(period for age, period in _PERIODS if now - backup.at <= age)
        kept.setdefault(
            place if place < _NEWEST_KEPT else (period, backup.at.strftime(period)), backup
        )
    return set(kept.values())
