"""Finds the user's data folder, and makes safe names for new files there."""

import os
import re
import zlib
from itertools import count
from pathlib import Path

from PySide6.QtCore import QStandardPaths

from pipkeeper.i18n import pgettext
from pipkeeper.store.errors import reporting_file_problems
from pipkeeper.store.header import SUFFIX

_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
_WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def find_home() -> Path:
    """Return the folder that holds the user's campaigns, backups and settings."""
    if chosen := os.environ.get("PIPKEEPER_HOME"):
        return Path(chosen).absolute()
    data = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(data, "Pipkeeper")


def campaigns_folder(home: Path) -> Path:
    return home / "campaigns"


def campaign_key(campaign: Path) -> str:
    """Return a short name for a campaign file's lock and backups, however its path is written."""
    real = Path(os.path.realpath(campaign))
    digest = zlib.crc32(os.fsencode(os.path.normcase(real)))
    return file_name(real.stem.lower()[:30], f" {digest:08x}")


def file_name(title: str, suffix: str) -> str:
    """Return a file name for a title that every operating system accepts."""
    stem = " ".join(_FORBIDDEN.sub(" ", title).split())[:50].strip(". ") or pgettext(
        "file name", "Untitled"
    )
    return f"{'_' if _WINDOWS_DEVICES.fullmatch(stem) else ''}{stem}{suffix}"


def free_path(folder: Path, title: str) -> Path:
    """Return a path for a new campaign with this title, which no file has yet."""
    with reporting_file_problems(folder):
        folder.mkdir(parents=True, exist_ok=True)
        endings = (f" {number}{SUFFIX}" if number > 1 else SUFFIX for number in count(1))
        paths = (folder / file_name(title, ending) for ending in endings)
        return next(path for path in paths if not path.exists())
