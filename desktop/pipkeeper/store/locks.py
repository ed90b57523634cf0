"""Locks a campaign to one writer, and the app to one window. A dead process's lock is freed."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile

from pipkeeper.i18n import _
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.home import campaign_key


def try_lock(home: Path, name: str) -> QLockFile | None:
    """Take a named lock, or return None if a living process holds it.

    Where no lock can be made, nobody is kept out.
    """
    folder = home / "locks"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    lock = QLockFile(str(folder / f"{name}.lock"))
    # Stale only when its process has gone, however long an evening lasts.
    lock.setStaleLockTime(0)
    if (
        not lock.tryLock(0)
        and lock.error() == QLockFile.LockError.LockFailedError
        and not lock.getLockInfo()[0]
    ):
        # A power cut can leave one that names no process.
        lock.setStaleLockTime(2000)
        lock.tryLock(2500)
    return None if lock.error() == QLockFile.LockError.LockFailedError else lock


def lock_campaign(home: Path, path: Path) -> QLockFile:
    """Take a campaign's lock, which is kept in the data folder so that it is never synced."""
    lock = try_lock(home, campaign_key(path))
    if lock is None:
        raise FileProblem(path, _("It is open in Pipkeeper; close it there first."))
    return lock
