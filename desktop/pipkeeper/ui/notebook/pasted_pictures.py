"""Finds the picture in what was pasted or dropped."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QEvent, QMimeData
from PySide6.QtGui import QImage, QKeyEvent, QKeySequence, QPixmap
from PySide6.QtWidgets import QApplication

from pipkeeper.exchange.picture_formats import PICTURE_SUFFIXES


def has_picture(data: QMimeData) -> bool:
    """Return whether pasted or dropped data is a picture, or one picture's file."""
    # An office program offers a picture of copied words too, and a browser a picture's address.
    text = data.text().strip()
    is_words = bool(text) and not text.startswith(("http:", "https:", "file:", "data:"))
    return _picture_file(data) is not None or (data.hasImage() and not is_words)


def pasted_picture(event: QEvent) -> QMimeData | None:
    """Return the clipboard's picture, if it has one and the event is a press of Paste."""
    is_press = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
    if is_press and isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste):
        data = QApplication.clipboard().mimeData()
        return data if data and has_picture(data) else None
    return None


@contextmanager
def picture_as_file(data: QMimeData) -> Iterator[Path]:
    """Yield a file that holds the picture, so that it is checked and stored like any other."""
    if path := _picture_file(data):
        yield path
        return
    with TemporaryDirectory() as folder:
        path = Path(folder, "Pasted picture.png")
        path.touch()
        if isinstance(image := data.imageData(), QImage | QPixmap):
            image.save(str(path))
        yield path


def _picture_file(data: QMimeData) -> Path | None:
    paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
    return paths[0] if len(paths) == 1 and paths[0].suffix.lower() in PICTURE_SUFFIXES else None
