"""Writes folders and zips of notes for tests, and reads them as adventures."""

import zipfile
from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QColor, QImage

from pipkeeper.exchange.adventure.reading import read_adventure
from pipkeeper.games import RULESETS

NOTES = Path(__file__).parents[1] / "exchange" / "notes"


def png(colour):
    """Return a small picture of one colour."""
    image = QImage(8, 8, QImage.Format.Format_RGB32)
    image.fill(QColor(colour))
    buffer = QBuffer()
    image.save(buffer, "png")
    return bytes(buffer.data().data())


def write_vault(path, files):
    """Write texts or bytes under their names, in a zip or a folder, and return its path."""
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return path
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def read(*paths, **options):
    """Return the adventure in these files, folders or zips."""
    return read_adventure(paths, RULESETS, **options)


def pages_by_title(adventure):
    return {note.page.title: note.page for note in adventure.notes}
