"""Finds the picture in what was pasted or dropped."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QEvent, QMimeData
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


def picture_in(data: QMimeData) -> Path | bytes:
    """Return the file of a picture that was pasted or dropped, or else the picture as a PNG."""
    if path := _picture_file(data):
        return path
    buffer = QBuffer()
    if isinstance(image := data.imageData(), QImage | QPixmap):
        QPixmap(image).save(buffer, "png")
    return bytes(buffer.data().data())


def _picture_file(data: QMimeData) -> Path | None:
    paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
    return paths[0] if len(paths) == 1 and paths[0].suffix.lower() in PICTURE_SUFFIXES else None
