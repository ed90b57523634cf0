"""Unpacks the zip archive of a .docx or .odt file, checking it before any library reads it."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from lxml.etree import LxmlError

from pipkeeper.exchange.decoding import Unreadable

LARGEST_UNPACKED = 10_000_000
MOST_XML_TAGS = 200_000
MOST_PARTS = 2_000

_DAMAGED = "the document is damaged or cut short; open it in a word processor and save it again"
_TEXT_PARTS = (".xml", ".rels", "mimetype")


def unzip_text_parts(content: bytes) -> dict[str, bytes]:
    """Unzip a document's XML files and return them by name, within the size limits.

    Pictures and the like are listed with empty content, and are never unpacked.
    """
    with explain_damage(), zipfile.ZipFile(BytesIO(content)) as archive:
        members = archive.infolist()
        if len(members) > MOST_PARTS:
            raise Unreadable(f"it holds more than the limit of {MOST_PARTS:,} parts")
        wanted = [member for member in members if member.filename.lower().endswith(_TEXT_PARTS)]
        if sum(member.file_size for member in wanted) > LARGEST_UNPACKED:
            limit = f"{LARGEST_UNPACKED // 10**6} MB"
            raise Unreadable(f"unpacked, its text is larger than the limit of {limit}")
        parts = dict.fromkeys(archive.namelist(), b"")
        for member in wanted:
            # Only these two methods stop unpacking at the size that is asked for.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Unreadable(_DAMAGED)
            with archive.open(member) as part:
                parts[member.filename] = part.read(member.file_size)
    if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
        raise Unreadable("it is locked with a password; save a copy without one")
    if sum(part.count(b"<") for part in parts.values()) > MOST_XML_TAGS:
        raise Unreadable(f"it holds more than the limit of {MOST_XML_TAGS:,} XML tags")
    if any(b"<!ENTITY" in part.replace(b"\0", b"") for part in parts.values()):
        raise Unreadable("it declares XML entities, which no word processor does")
    return parts


def zip_parts(parts: dict[str, bytes]) -> BytesIO:
    """Zip the checked parts of a document again, in memory, for a library to open."""
    content = BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in filter(None, parts):
            archive.writestr(name, parts[name])
    content.seek(0)
    return content


@contextmanager
def explain_damage() -> Iterator[None]:
    """Turn any error from reading a damaged document into Unreadable.

    The libraries have no error of their own for a part that is missing or malformed.
    """
    try:
        yield
    except (
        *(zipfile.BadZipFile, zlib.error, EOFError, OSError, LxmlError),
        *(LookupError, ValueError, TypeError, AttributeError, RuntimeError),
    ) as error:
        raise Unreadable(_DAMAGED) from error
