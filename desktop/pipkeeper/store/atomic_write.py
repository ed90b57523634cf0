"""Writing a file so that it is either all there or as it was, and leaves nothing behind."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from pipkeeper.store.errors import FileProblem, explained
from pipkeeper.store.header import is_campaign, rollback_journal
from pipkeeper.store.home import find_home
from pipkeeper.store.locks import try_lock

_DRAFTS = ".pipkeeper-*.part"
# In the data folder: for each draft being written, a note of that name which says where it is.
_NOTES = "writing"


def write_file(path: Path, content: bytes | Iterable[bytes]) -> None:
    """For exports and settings, which may replace an older one but never a campaign."""
    with explained(path):
        if is_campaign(path):
            raise FileProblem(path, "it is a campaign, and will not be overwritten")
    with atomic_write(path) as draft, draft.open("wb") as file:
        file.writelines([content] if isinstance(content, bytes) else content)


@contextmanager
def atomic_write(path: Path, *, overwrite: bool = True) -> Iterator[Path]:
    """Lend an empty file beside `path`, and put it in place once the block has filled it."""
    with explained(path):
        # Through a link, the file that it points to is the one meant.
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():
            raise FileProblem(path, "it is a folder or a device, not a file")
        if target.exists() and not os.access(target, os.W_OK):
            raise FileProblem(path, "the file is read-only")
        if not overwrite and os.path.lexists(path):
            raise FileProblem(path, "a file of that name already exists")
        with draft_in(target.parent) as draft:
            yield draft
            put_in_place(draft, target)


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """An empty hidden file. It goes at the block's end or, after a kill, at a later start."""
    home, draft = find_home(), folder.absolute() / _DRAFTS.replace("*", os.urandom(4).hex())
    with ExitStack() as held:
        if lock := try_lock(home, draft.name):
            held.callback(lock.unlock)
        held.callback(_remove, home, draft)
        with suppress(OSError):
            (home / _NOTES).mkdir(exist_ok=True)
            (home / _NOTES / draft.stem).write_bytes(os.fsencode(folder.absolute()))
        draft.touch(exist_ok=False)
        yield draft


def put_in_place(draft: Path, target: Path) -> None:
    with draft.open("r+b") as written:
        _sync(written.fileno())
    if (stranger := rollback_journal(target)).exists() and is_campaign(draft):
        # SQLite would roll our file back with it. The campaign that left it may still need it.
        stranger.rename(f"{stranger} (set aside {os.urandom(2).hex()})")
    draft.replace(target)
    # Windows, and some network drives, cannot sync a folder.
    with suppress(OSError), ExitStack() as held:
        folder = os.open(target.parent, os.O_RDONLY)
        held.callback(os.close, folder)
        _sync(folder)


def clear_abandoned_drafts(home: Path) -> None:
    with suppress(OSError):
        # The first release left no notes, so the data folder is searched as well.
        drafts = set(home.rglob(_DRAFTS))
        for note in (home / _NOTES).glob("*"):
            with suppress(OSError):
                drafts.add(Path(os.fsdecode(note.read_bytes()), f"{note.name}.part"))
        for draft in drafts:
            if draft.match(_DRAFTS) and (lock := try_lock(home, draft.name)):
                _remove(home, draft)
                lock.unlock()


def _remove(home: Path, draft: Path) -> None:
    for path in (draft, rollback_journal(draft), home / _NOTES / draft.stem):
        with suppress(OSError):
            path.unlink()


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
