"""Recognises a campaign file, and its format version, from the file's first bytes."""

from pathlib import Path
from zipfile import BadZipFile, ZipFile

from pipkeeper.i18n import _
from pipkeeper.store.errors import NOT_A_FILE, FileProblem

SUFFIX = ".pipkeeper"
APPLICATION_ID = int.from_bytes(b"PipK")
FORMAT_VERSION = 3
# What a packed backup's zip holds.
PACKED_DATABASE = "campaign.sqlite"
PACKED_PICTURE_LIST = "pictures.json"

_MAGIC = b"SQLite format 3\0"
_ZIP_MAGIC = b"PK\3\4"


def rollback_journal(path: Path) -> Path:
    """Return the path of the file in which SQLite keeps an unfinished write."""
    return path.with_name(f"{path.name}-journal")


def is_campaign(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return _is_campaign_header(file.read(100))


def _is_campaign_header(header: bytes) -> bool:
    return header.startswith(_MAGIC) and int.from_bytes(header[68:72]) == APPLICATION_ID


def _is_packed_backup(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return {PACKED_DATABASE, PACKED_PICTURE_LIST} <= set(archive.namelist())
    except (BadZipFile, NotImplementedError, ValueError):
        return False


def check_header(path: Path) -> None:
    """Refuse a file that is not a whole campaign of a known format, before SQLite opens it."""
    if path.exists() and not path.is_file():
        raise FileProblem(path, _(NOT_A_FILE))
    with path.open("rb") as file:
        header = file.read(100)
    if not header:
        raise FileProblem(path, _("The file is empty."))
    if len(header) < 100 and _MAGIC.startswith(header[: len(_MAGIC)]):
        raise FileProblem(path, _("The file is cut short."))
    if not _is_campaign_header(header):
        if header.startswith(_ZIP_MAGIC) and _is_packed_backup(path):
            raise FileProblem(
                path,
                _(
                    "It is a backup, not a campaign. To get the campaign back, choose "
                    "File > Restore a backup."
                ),
            )
        raise FileProblem(path, _("It is not a Pipkeeper campaign."))
    version = int.from_bytes(header[60:64])
    if version > FORMAT_VERSION:
        raise FileProblem(
            path,
            _(
                "It was saved by a newer Pipkeeper (format {version}; this one reads {known})."
            ).format(version=version, known=FORMAT_VERSION),
        )
    if not version:
        raise FileProblem(path, _("The file is damaged (there was never a format 0)."))
    page_size = int.from_bytes(header[16:18])
    length = (65536 if page_size == 1 else page_size) * int.from_bytes(header[28:32])
    if path.stat().st_size < length and not rollback_journal(path).exists():
        raise FileProblem(path, _("The file is cut short."))
