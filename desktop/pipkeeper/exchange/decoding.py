"""Reads a file to import as bytes, text or JSON, and refuses one that exceeds the limits."""

import json
from contextlib import suppress
from pathlib import Path

import chardet

from pipkeeper.exchange.picture_formats import begins_a_picture
from pipkeeper.store.errors import reporting_file_problems

LARGEST_FILE = 20_000_000
LONGEST_TEXT = 300_000
DEEPEST_NESTING = 100
MOST_CHARACTERS = 500
ZIP_SIGNATURE = b"PK\x03\x04"
PASTE_INSTEAD = (
    "documents of this kind cannot be read: save it as .docx, or copy its text and choose "
    "Edit > Paste as new characters"
)

_ENCODINGS = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1250", "cp1251", "iso8859-2", "cp932"),
]
# English with an accent or two scores a little higher as Central European about 1 time in 15.
# Real Polish or Czech leads by several times this much.
_CONFIDENCE_BONUS = {"cp1252": 0.01}
_OTHER_DOCUMENTS = {".doc", ".pdf", ".rtf", ".pages"}
_OTHER_DOCUMENT_STARTS = (b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0")


class Unreadable(Exception):
    """Says why some content cannot be imported. The caller adds the file's name."""


def read_text(path: Path) -> str:
    """Return the text of a file to import, in whichever supported encoding it has."""
    return decode(read_bytes(path))


def read_bytes(path: Path) -> bytes:
    """Return the content of a file to import, refusing kinds and sizes that cannot be read."""
    with reporting_file_problems(path):
        # A .pages document may be a folder.
        if path.suffix.lower() in _OTHER_DOCUMENTS:
            raise Unreadable(PASTE_INSTEAD)
        if path.exists() and not path.is_file():
            raise Unreadable("it is a folder or a device, not a file")
        with path.open("rb") as file:
            start = file.read(100)
            if start.startswith(_OTHER_DOCUMENT_STARTS):
                raise Unreadable(PASTE_INSTEAD)
            if begins_a_picture(start):
                raise Unreadable(
                    "it is a picture, not text; to make it a portrait, click the one on a sheet"
                )
            if start.startswith(b"SQLite format 3"):
                raise Unreadable(
                    "it is a campaign or a database: open it and export its characters"
                )
            if path.stat().st_size > LARGEST_FILE:
                raise Unreadable(f"it is larger than the limit of {LARGEST_FILE // 10**6} MB")
            return start + file.read()


def check_character_count(characters: int) -> None:
    """Raise Unreadable if a file holds more characters than may be imported at once."""
    if characters > MOST_CHARACTERS:
        raise Unreadable(f"it holds more than the limit of {MOST_CHARACTERS} characters")


def decode(content: bytes) -> str:
    """Return the bytes as text, guessing their encoding."""
    guesses = chardet.detect_all(
        content,
        ignore_threshold=True,
        max_bytes=len(content) or 1,
        compat_names=False,
        include_encodings=_ENCODINGS,
    )
    best = max(
        guesses,
        key=lambda guess: guess["confidence"] + _CONFIDENCE_BONUS.get(guess["encoding"] or "", 0),
    )
    with suppress(UnicodeDecodeError):
        # chardet names no encoding for a file with control codes, such as a terminal's colours.
        text = content.decode(best["encoding"] or "utf-8")
        if "\0" not in text:
            return text.lstrip("\ufeff").rstrip("\x1a")
    raise Unreadable("it is not text in an encoding that Pipkeeper reads; save it as UTF-8")


def parse_json(text: str) -> object:
    """Parse JSON text, raising Unreadable if it is broken or nested too deeply."""
    too_deep = Unreadable(f"its JSON is nested deeper than the limit of {DEEPEST_NESTING}")
    try:
        parsed = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise Unreadable(f"its JSON is broken at line {error.lineno} ({error.msg})") from error
    except RecursionError as error:
        raise too_deep from error
    except ValueError as error:
        raise Unreadable("its JSON holds a number with too many digits") from error
    level: list[object] = [parsed]
    for _ in range(DEEPEST_NESTING + 1):
        level = [child for value in level for child in json_children(value)]
    if level:
        raise too_deep
    return parsed


def json_children(value: object) -> list[object]:
    """Return the values directly inside a JSON object or array. Other values have none."""
    if isinstance(value, dict):
        return list(value.values())
    return value if isinstance(value, list) else []
