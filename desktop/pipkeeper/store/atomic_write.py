"""Writes a file so that it is either complete or unchanged, and leaves no temporary file behind."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from pipkeeper.i18n import _
from pipkeeper.store.errors import ALREADY_EXISTS, NOT_A_FILE, FileProblem, reporting_file_problems
from pipkeeper.store.header import is_campaign, rollback_journal
from pipkeeper.store.home import find_home
from pipkeeper.store.locks import try_lock

_TEMPORARY_FILES = ".pipkeeper-*.part"
# In the data folder: for each temporary file, a note of that name which says where it is.
_NOTES = "writing"


def write_file(path: Path, content: bytes | Iterable[bytes]) -> None:
    """Write an export or the settings. An older file is replaced, unless it is a campaign."""
    with reporting_file_problems(path):
        if is_campaign(path):
            raise FileProblem(path, _("It is a campaign, and will not be overwritten."))
    with atomic_write(path) as temporary, temporary.open("wb") as file:
        file.writelines([content] if isinstance(content, bytes) else content)


@contextmanager
def atomic_write(path: Path, *, overwrite: bool = True) -> Iterator[Path]:
    """Lend an empty file beside `path`, and put it in place once the block has filled it."""
    with reporting_file_problems(path):
        # Through a link, the file that it points to is the one meant.
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():
            raise FileProblem(path, _(NOT_A_FILE))
        if target.exists() and not os.access(target, os.W_OK):
            raise FileProblem(path, _("The file is read-only."))
        if not overwrite and os.path.lexists(path):
            raise FileProblem(path, _(ALREADY_EXISTS))
        with temporary_file_in(target.parent) as temporary:
            yield temporary
            put_in_place(temporary, target)


@contextmanager
def temporary_file_in(folder: Path) -> Iterator[Path]:
    """Yield an empty hidden file, removed at the block's end or, after a kill, at a later start."""
    home, temporary = (
        find_home(),
        folder.absolute() / _TEMPORARY_FILES.replace("*", os.urandom(4).hex()),
    )
    with ExitStack() as cleanup:
        if lock := try_lock(home, temporary.name):
            cleanup.callback(lock.unlock)
        cleanup.callback(_remove_temporary_file, home, temporary)
        with suppress(OSError):
            (home / _NOTES).mkdir(exist_ok=True)
            (home / _NOTES / temporary.stem).write_bytes(os.fsencode(folder.absolute()))
        temporary.touch(exist_ok=False)
        yield temporary


def put_in_place(temporary: Path, target: Path) -> None:
    """Flush a finished temporary file to disk, and rename it to `target`."""
    with temporary.open("r+b") as written:
        _flush_to_disk(written.fileno())
    if (old_journal := rollback_journal(target)).exists() and is_campaign(temporary):
        # SQLite would roll our file back with it. The campaign that left it may still need it.
        old_journal.rename(f"{old_journal} (set aside {os.urandom(2).hex()})")
    temporary.replace(target)
    # Windows, and some network drives, cannot sync a folder.
    with suppress(OSError), ExitStack() as cleanup:
        folder = os.open(target.parent, os.O_RDONLY)
        cleanup.callback(os.close, folder)
        _flush_to_disk(folder)


def remove_abandoned_temporary_files(home: Path) -> None:
    """Remove the temporary files that a killed process left behind."""
    with suppress(OSError):
        # The first release left no notes, so the data folder is searched as well.
        leftovers = set(home.rglob(_TEMPORARY_FILES))
        for note in (home / _NOTES).glob("*"):
            with suppress(OSError):
                leftovers.add(Path(os.fsdecode(note.read_bytes()), f"{note.name}.part"))
        for temporary in leftovers:
            if temporary.match(_TEMPORARY_FILES) and (lock := try_lock(home, temporary.name)):
                _remove_temporary_file(home, temporary)
                lock.unlock()


def _remove_temporary_file(home: Path, temporary: Path) -> None:
    for path in (temporary, rollback_journal(temporary), home / _NOTES / temporary.stem):
        with suppress(OSError):
            path.unlink()


def _flush_to_disk(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
