"""Unpacks the zip archive of a .docx or .odt file, checking it before any library reads it."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from lxml.etree import LxmlError

from pipkeeper.exchange.decoding import HAS_A_PASSWORD, Unreadable
from pipkeeper.i18n import N_, _
from pipkeeper.i18n.numbers import format_number

LARGEST_UNPACKED = 10_000_000
MOST_XML_TAGS = 200_000
MOST_PARTS = 2_000

_DAMAGED = N_(
    "The document is damaged or cut short. Open it in a word processor and save it again."
)
_TEXT_PARTS = (".xml", ".rels", "mimetype")


def unzip_text_parts(content: bytes) -> dict[str, bytes]:
    """Unzip a document's XML files and return them by name, within the size limits.

    Pictures and the like are listed with empty content, and are never unpacked.
    """
    with explain_damage(), zipfile.ZipFile(BytesIO(content)) as archive:
        members = archive.infolist()
        if len(members) > MOST_PARTS:
            raise Unreadable(
                # Translators: the parts are the files inside a .docx or .odt.
                _("It holds more than the limit of {limit} parts.").format(
                    limit=format_number(MOST_PARTS)
                )
            )
        wanted = [member for member in members if member.filename.lower().endswith(_TEXT_PARTS)]
        if sum(member.file_size for member in wanted) > LARGEST_UNPACKED:
            raise Unreadable(
                _("Unpacked, its text is larger than the limit of {size} MB.").format(
                    size=LARGEST_UNPACKED // 10**6
                )
            )
        parts = dict.fromkeys(archive.namelist(), b"")
        for member in wanted:
            # Only these two methods stop unpacking at the size that is asked for.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Unreadable(_(_DAMAGED))
            with archive.open(member) as part:
                parts[member.filename] = part.read(member.file_size)
    if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
        raise Unreadable(_(HAS_A_PASSWORD))
    if sum(part.count(b"<") for part in parts.values()) > MOST_XML_TAGS:
        raise Unreadable(
            _("It holds more than the limit of {limit} XML tags.").format(
                limit=format_number(MOST_XML_TAGS)
            )
        )
    if any(b"<!ENTITY" in part.replace(b"\0", b"") for part in parts.values()):
        raise Unreadable(_("It declares XML entities, which no word processor does."))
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
        raise Unreadable(_(_DAMAGED)) from error
