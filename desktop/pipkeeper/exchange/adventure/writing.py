"""Writes a campaign's notebook and characters as an adventure, in a folder or a zip."""

import os
import shutil
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path

from pipkeeper.exchange.adventure.contents import Progress
from pipkeeper.exchange.adventure.layout import adventure_files
from pipkeeper.i18n import _
from pipkeeper.store.atomic_write import atomic_write
from pipkeeper.store.errors import FileProblem, reporting_file_problems
from pipkeeper.store.snapshot import Snapshot

# Marks a zip as one that an export may replace.
_ZIP_COMMENT = b"A Pipkeeper adventure"


def write_adventure(
    path: Path,
    snapshot: Snapshot,
    picture: Callable[[str], bytes | None] | None = None,
    progress: Progress | None = None,
) -> None:
    """Write an adventure whole or not at all: a zip if `path` ends in .zip, or else a folder.

    A folder must be new or empty, and only a zip from an earlier export is replaced.
    `picture` returns a picture by its key; without it, the snapshot's are all read at once.
    """
    files = adventure_files(snapshot, picture or snapshot.all_portraits().get, progress)
    with reporting_file_problems(path):
        if path.suffix.lower() == ".zip":
            _write_zip(path, files)
        else:
            _write_folder(path, files)


def _write_zip(path: Path, files: Iterable[tuple[str, bytes]]) -> None:
    if path.is_file() and not _is_our_zip(path):
        raise FileProblem(path, _("It is not an exported adventure, and will not be overwritten."))
    with atomic_write(path) as temporary, zipfile.ZipFile(temporary, "w") as archive:
        archive.comment = _ZIP_COMMENT
        for name, content in files:
            archive.writestr(name, content, zipfile.ZIP_DEFLATED)


def _is_our_zip(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.comment == _ZIP_COMMENT
    except zipfile.BadZipFile:
        return not path.stat().st_size


def _write_folder(path: Path, files: Iterable[tuple[str, bytes]]) -> None:
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_dir():
        raise FileProblem(path, _("It is a file. Name a new folder, or a file that ends in .zip."))
    if target.exists() and any(target.iterdir()):
        raise FileProblem(path, _("The folder has files in it already. Name a new or empty one."))
    temporary = target.parent / f".pipkeeper-{os.urandom(4).hex()}.folder"
    temporary.mkdir()
    try:
        for name, content in files:
            (temporary / name).parent.mkdir(parents=True, exist_ok=True)
            with (temporary / name).open("xb") as file:
                file.write(content)
        if target == Path.cwd():
            # Replacing it would leave the user's shell in a folder that no longer exists.
            for child in list(temporary.iterdir()):
                child.rename(target / child.name)
        else:
            if target.exists():
                target.rmdir()
            temporary.rename(target)
    finally:
        shutil.rmtree(temporary, ignore_errors=True)
