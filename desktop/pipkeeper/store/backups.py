"""A campaign's backups: checked copies in the user's data folder, thinned by age."""

import filecmp
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from pipkeeper.store import database as sqlite
from pipkeeper.store.atomic_write import draft_in, put_in_place
from pipkeeper.store.errors import explained
from pipkeeper.store.header import SUFFIX
from pipkeeper.store.series import series_for

_STAMP = "%Y%m%dT%H%M%S.%fZ"
_KEPT = " (kept)"
_NAME = re.compile(
    rf"(?:(\d+) )?(\d{{8}}T\d{{6}}\.\d{{6}}Z) (.+?)({re.escape(_KEPT)})?{re.escape(SUFFIX)}"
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
    # Its place in the series, which a wrong clock cannot upset. The first release's have 0.
    number: int
    at: datetime
    reason: str
    path: Path
    # It may be the only copy of what it holds, so it is never thinned away.
    kept: bool = False

    @property
    def when(self) -> str:
        return f"{self.at.astimezone():%Y-%m-%d %H:%M}"

    def keep(self) -> None:
        if not self.kept:
            with explained(self.path):
                self.path.rename(self.path.with_stem(self.path.stem + _KEPT))


def backups_in(folder: Path) -> list[Backup]:
    """Newest first."""
    found = []
    with suppress(OSError):
        for path in folder.iterdir():
            if name := _NAME.fullmatch(path.name):
                with suppress(ValueError):
                    number, at = int(name[1] or 0), datetime.fromisoformat(name[2])
                    # Unnumbered ones were filed by path alone, and may be another campaign's.
                    found.append(Backup(number, at, name[3], path, bool(name[4]) or not number))
    return sorted(found, reverse=True)


class Backups:
    def __init__(self, home: Path, campaign: Path) -> None:
        self.campaign = campaign
        self.series = series_for(home, campaign)
        self.folder = self.series.folder

    def all(self) -> list[Backup]:
        return backups_in(self.folder)

    def next_path(self, reason: str, *, kept: bool = False) -> Path:
        self.series.record()
        number = max((backup.number for backup in self.all()), default=0) + 1
        name = f"{number:04} {datetime.now(UTC):{_STAMP}} {reason}{_KEPT * kept}{SUFFIX}"
        return self.folder / name

    @contextmanager
    def copy(self) -> Iterator[Path]:
        """A copy of the file, to be put in place or let go. It may be made on any thread."""
        self.series.record()
        with explained(self.folder), draft_in(self.folder) as draft:
            with (
                explained(self.campaign),
                sqlite.connect(self.campaign) as source,
                sqlite.connect_draft(draft) as target,
            ):
                sqlite.copy(source, target)
                sqlite.check_pages(target, self.campaign, thorough=True)
            yield draft

    def keep_as_it_is(self, reason: str) -> None:
        with self.copy() as draft:
            # An upgrade that fails is tried again at each write.
            if same := [b for b in self.all()[:1] if filecmp.cmp(b.path, draft, shallow=False)]:
                same[0].keep()
            else:
                put_in_place(draft, self.next_path(reason, kept=True))

    def thin(self) -> None:
        backups = self.all()
        for backup in set(backups) - worth_keeping(backups):
            with suppress(OSError):
                backup.path.unlink()


def worth_keeping(newest_first: Sequence[Backup]) -> set[Backup]:
    newest = newest_first[:_NEWEST_KEPT]
    # Not the clock: one day with it set far ahead would make every backup look old.
    now = min((backup.at for backup in newest), default=datetime.now(UTC))
    by_period: dict[object, Backup] = {}
    for backup in newest_first[_NEWEST_KEPT:]:
        period = next(period for age, period in _PERIODS if now - backup.at <= age)
        by_period.setdefault((period, backup.at.strftime(period)), backup)
    return {*newest, *by_period.values(), *(backup for backup in newest_first if backup.kept)}
