"""Reads a file to import as bytes, text or JSON, and refuses one that exceeds the limits."""

import json
from contextlib import suppress
from pathlib import Path

import chardet

from pipkeeper.exchange.picture_formats import begins_a_picture
from pipkeeper.i18n import N_, _
from pipkeeper.store.errors import reporting_file_problems

LARGEST_FILE = 20_000_000
LONGEST_TEXT = 300_000
DEEPEST_NESTING = 100
MOST_CHARACTERS = 500
ZIP_SIGNATURE = b"PK\x03\x04"
PASTE_INSTEAD = N_(
    "Documents of this kind cannot be read. Save it as .docx, or copy its text and choose "
    "Edit > Paste as new characters."
)
HAS_A_PASSWORD = N_("It is locked with a password. Save a copy without one.")

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Python's name for each, and the name that editors show.
_OLDER_ENCODINGS = {
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "cp1252": "Windows-1252",
    "iso8859-2": "ISO 8859-2",
    "cp932": "Shift JIS",
}
_OTHER_DOCUMENTS = {".doc", ".pdf", ".rtf", ".pages"}
_OTHER_DOCUMENT_STARTS = (b"%PDF", b"{\\rtf")
# A .doc is a compound file. So is a .docx with a password, which has a stream of this name.
_COMPOUND_FILE_START = b"\xd0\xcf\x11\xe0"
_ENCRYPTED_STREAM = "EncryptedPackage".encode("utf-16-le")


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
            raise Unreadable(_(PASTE_INSTEAD))
        if path.exists() and not path.is_file():
            raise Unreadable(_("It is a folder or a device, not a file."))
        with path.open("rb") as file:
            start = file.read(100)
            if start.startswith(_COMPOUND_FILE_START):
                is_locked = _ENCRYPTED_STREAM in file.read(LARGEST_FILE)
                raise Unreadable(_(HAS_A_PASSWORD if is_locked else PASTE_INSTEAD))
            if start.startswith(_OTHER_DOCUMENT_STARTS):
                raise Unreadable(_(PASTE_INSTEAD))
            if begins_a_picture(start):
                raise Unreadable(
                    _("It is a picture, not text. To make it a portrait, click the one on a sheet.")
                )
            if start.startswith(b"SQLite format 3"):
                raise Unreadable(
                    _("It is a campaign or a database. Open it and export its characters.")
                )
            if path.stat().st_size > LARGEST_FILE:
                raise Unreadable(
                    _("It is larger than the limit of {size} MB.").format(
                        size=LARGEST_FILE // 10**6
                    )
                )
            return start + file.read()


def check_character_count(characters: int) -> None:
    """Raise Unreadable if a file holds more characters than may be imported at once."""
    if characters > MOST_CHARACTERS:
        raise Unreadable(
            # Translators: characters in the game. The limit is in the hundreds.
            _("It holds more than the limit of {limit} characters.").format(limit=MOST_CHARACTERS)
        )


def decode(content: bytes, remarks: list[str] | None = None) -> str:
    """Return the bytes as text, adding a remark if an older encoding had to be assumed."""
    # Some old editors end a file with Ctrl+Z.
    content = content.removesuffix(b"\x1a")
    encoding = chardet.detect(
        content,
        max_bytes=len(content) or 1,
        compat_names=False,
        include_encodings=(*_UNICODE, *_OLDER_ENCODINGS),
    )["encoding"]
    with suppress(UnicodeDecodeError):
        if encoding and "\0" not in (text := content.decode(encoding)):
            if remarks is not None and encoding in _OLDER_ENCODINGS and not text.isascii():
                remarks.append(
                    _(
                        "The file is not in Unicode, so the older encoding {encoding} was assumed. "
                        "If any letters look wrong, save it as UTF-8 and import it again."
                    ).format(encoding=_OLDER_ENCODINGS[encoding])
                )
            return text.lstrip("\ufeff")
    raise Unreadable(_("It is not text in an encoding that Pipkeeper reads. Save it as UTF-8."))


def parse_json(text: str) -> object:
    """Parse JSON text, raising Unreadable if it is broken or nested too deeply."""
    too_deep = Unreadable(
        _("Its JSON is nested deeper than the limit of {limit}.").format(limit=DEEPEST_NESTING)
    )
    try:
        parsed = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise Unreadable(
            _("Its JSON is broken at line {line}, column {column}.").format(
                line=error.lineno, column=error.colno
            )
        ) from error
    except RecursionError as error:
        raise too_deep from error
    except ValueError as error:
        raise Unreadable(_("Its JSON holds a number with too many digits.")) from error
    level: list[object] = [parsed]
    for _depth in range(DEEPEST_NESTING + 1):
        level = [child for value in level for child in json_children(value)]
    if level:
        raise too_deep
    return parsed


def json_children(value: object) -> list[object]:
    """Return the values directly inside a JSON object or array. Other values have none."""
    if isinstance(value, dict):
        return list(value.values())
    return value if isinstance(value, list) else []
