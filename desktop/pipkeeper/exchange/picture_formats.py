"""Recognises picture files by their first bytes, whatever they are called."""

import re
from contextlib import suppress
from pathlib import Path

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".bmp", ".tif", ".tiff")

# No SVG or PDF, which can point at other files; and Qt, asked to guess, would first load every
# reader that it has.
_READABLE = {
    b"png": b"\x89PNG",
    b"jpeg": b"\xff\xd8",
    b"webp": b"RIFF....WEBP",
    b"gif": b"GIF8[79]a",
    b"bmp": b"BM.{13}\0\0\0",
    b"tiff": b"II[*+]\0|MM\0[*+]",
}
_UNREADABLE = b"....ftyp(hei|hev|mif|msf|avi)|\xff\x0a|....JXL |8BPS\0"
_UNREADABLE_SUFFIXES = (".heic", ".heif", ".avif", ".jxl", ".svg", ".ico")


def readable_format(content: bytes) -> bytes | None:
    """Return Qt's name for the picture's format, or None if Pipkeeper does not read it."""
    return next((kind for kind, start in _READABLE.items() if re.match(start, content, re.S)), None)


def begins_a_picture(content: bytes) -> bool:
    """Return whether the bytes are the start of a picture file, readable or not."""
    return bool(readable_format(content) or re.match(_UNREADABLE, content, re.DOTALL))


def is_picture(path: Path) -> bool:
    """Return whether a file is a picture, even in a format that cannot be read.

    The message about such a file can then be about pictures.
    """
    if path.suffix.lower() in (*PICTURE_SUFFIXES, *_UNREADABLE_SUFFIXES):
        return True
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return begins_a_picture(file.read(32))
    return False
