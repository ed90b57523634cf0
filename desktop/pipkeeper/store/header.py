"""Recognises a campaign file, and its format version, from the file's first bytes."""

from pathlib import Path

from pipkeeper.store.errors import FileProblem

SUFFIX = ".pipkeeper"
APPLICATION_ID = int.from_bytes(b"PipK")
FORMAT_VERSION = 3

_MAGIC = b"SQLite format 3\0"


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


def check_header(path: Path) -> None:
    """Refuse a file that is not a whole campaign of a known format, before SQLite opens it."""
    if path.exists() and not path.is_file():
        raise FileProblem(path, "it is a folder or a device, not a file")
    with path.open("rb") as file:
        header = file.read(100)
    if not header:
        raise FileProblem(path, "the file is empty")
    if len(header) < 100 and _MAGIC.startswith(header[: len(_MAGIC)]):
        raise FileProblem(path, "the file is cut short")
    if not _is_campaign_header(header):
        raise FileProblem(path, "it is not a Pipkeeper campaign")
    version = int.from_bytes(header[60:64])
    if version > FORMAT_VERSION:
        raise FileProblem(
            path,
            f"it was saved by a newer Pipkeeper (format {version}; this one reads "
            f"{FORMAT_VERSION})",
        )
    if not version:
        raise FileProblem(path, "the file is damaged (there was never a format 0)")
    page_size = int.from_bytes(header[16:18])
    length = (65536 if page_size == 1 else page_size) * int.from_bytes(header[28:32])
    if path.stat().st_size < length and not rollback_journal(path).exists():
        raise FileProblem(path, "the file is cut short")
