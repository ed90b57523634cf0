"""Writing a file so that it is either all there or as it was."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pipkeeper.store.errors import FileProblem, explained
from pipkeeper.store.schema import is_campaign


@contextmanager
def written_whole(path: Path, *, overwrite: bool = True) -> Iterator[Path]:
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
        draft = target.with_name(f".pipkeeper-{os.urandom(4).hex()}.part")
        draft.touch(exist_ok=False)
        try:
            yield draft
            with draft.open("r+b") as written:
                os.fsync(written.fileno())
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()


def write_whole(path: Path, content: bytes) -> None:
    """For exports and settings, which may replace an older one but never a campaign."""
    with explained(path):
        if is_campaign(path):
            raise FileProblem(path, "it is a campaign, and will not be overwritten")
    with written_whole(path) as draft:
        draft.write_bytes(content)
