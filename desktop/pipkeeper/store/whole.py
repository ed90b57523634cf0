"""Writing a file so that it is either all there or as it was."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pipkeeper.store.errors import FileProblem, explained


@contextmanager
def written_whole(path: Path, *, overwrite: bool = True) -> Iterator[Path]:
    """Lend an empty file beside `path`, and put it in place once the block has filled it."""
    with explained(path):
        if path.is_dir():
            raise FileProblem(path, "it is a folder, not a file")
        if not overwrite and os.path.lexists(path):
            raise FileProblem(path, "a file of that name already exists")
        draft = path.with_name(f".pipkeeper-{secrets.token_hex(4)}.part")
        draft.touch(exist_ok=False)
        try:
            yield draft
            with draft.open("r+b") as written:
                os.fsync(written.fileno())
            draft.replace(path)
        finally:
            with suppress(OSError):
                draft.unlink()


def write_whole(path: Path, content: bytes) -> None:
    with written_whole(path) as draft:
        draft.write_bytes(content)
