"""Keeps one copy of each picture for all of a campaign's backups.

A picture's file is named by a hash of its content, so damage shows. None is ever deleted: the
campaign keeps all of its own too, for undo, so pruning would free next to nothing.
"""

from contextlib import suppress
from pathlib import Path

from pipkeeper.store.atomic_write import write_file
from pipkeeper.store.errors import FileProblem, reporting_file_problems
from pipkeeper.store.snapshot import portrait_key


class PicturesNotSaved(FileProblem):
    """Reports that a backup holds everything but some of its pictures."""


class SharedPictures:
    """Reads and writes the pictures in one folder of backups."""

    def __init__(self, backup_folder: Path) -> None:
        self._folder = backup_folder / "pictures"
        # Why a picture could not be written, if one could not.
        self.problem: PicturesNotSaved | None = None

    def read(self, name: str) -> bytes | None:
        """Return a picture, or None if it is missing or damaged."""
        with suppress(OSError):
            image = (self._folder / name).read_bytes()
            if portrait_key(image) == name:
                return image
        return None

    def keep(self, image: bytes) -> str:
        """Write a picture unless a whole copy is there, and return its name.

        A failure is only noted in `problem`, so that the characters are still backed up.
        """
        name = portrait_key(image)
        if self.read(name) is None:
            try:
                with reporting_file_problems(self._folder):
                    self._folder.mkdir(exist_ok=True)
                write_file(self._folder / name, image)
            except FileProblem as problem:
                self.problem = PicturesNotSaved(problem.path, problem.cause)
        return name
