"""From a file's bytes to text or JSON, within stated limits."""

import codecs
import json
from pathlib import Path

from pipkeeper.store.errors import explained

LARGEST_FILE = 20_000_000
# Our own export holds every portrait and the whole journal, and must always come back.
LARGEST_EXPORT = 300_000_000
LONGEST_TEXT = 300_000
DEEPEST = 100
MOST_CHARACTERS = 500

_PASTE_INSTEAD = {".docx", ".doc", ".odt", ".pdf", ".rtf", ".pages"}
_DOCUMENT_STARTS = (b"%PDF", b"PK\x03\x04", b"{\\rtf", b"\xd0\xcf\x11\xe0")


class Unreadable(Exception):
    """Why some content cannot be imported. Whoever knows the file's name adds it."""


def read_text(path: Path) -> str:
    with explained(path):
        if path.exists() and not path.is_file():
            raise Unreadable("it is a folder or a device, not a file")
        with path.open("rb") as file:
            start = file.read(100)
            if path.suffix.lower() in _PASTE_INSTEAD or start.startswith(_DOCUMENT_STARTS):
                raise Unreadable(
                    "documents of this kind cannot be read: open it, copy the text, and paste it "
                    "into Pipkeeper"
                )
            if start.startswith(b"SQLite format 3"):
                raise Unreadable(
                    "it is a campaign or a database: open it and export its characters"
                )
            limit = LARGEST_EXPORT if b'"pipkeeper"' in start else LARGEST_FILE
            if path.stat().st_size > limit:
                raise Unreadable(f"it is larger than the limit of {limit // 10**6} MB")
            return decode(start + file.read())


def decode(content: bytes) -> str:
    start = content[:400]
    if content.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif start.count(0) > len(start) / 4:
        encodings = ["utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"]
    elif content.startswith(codecs.BOM_UTF8):
        encodings = ["utf-8-sig"]
    else:
        encodings = ["utf-8", "cp1252"]
    for encoding in encodings:
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.lstrip("\ufeff").rstrip("\x1a")
    raise Unreadable("it is not text in UTF-8, UTF-16 or Windows-1252")


def parse_json(text: str) -> object:
    too_deep = Unreadable(f"its JSON is nested deeper than the limit of {DEEPEST}")
    try:
        parsed = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise Unreadable(f"its JSON is broken at line {error.lineno} ({error.msg})") from error
    except RecursionError as error:
        raise too_deep from error
    except ValueError as error:
        raise Unreadable("its JSON holds a number with too many digits") from error
    level: list[object] = [parsed]
    for _ in range(DEEPEST + 1):
        inside = (
            v.values() if isinstance(v, dict) else v for v in level if isinstance(v, dict | list)
        )
        level = [value for values in inside for value in values]
    if level:
        raise too_deep
    return parsed
