"""Lists the files inside what was chosen, within the limits, and never one outside it.

Everything else in this package reads through that list, so no name in a note reaches the disk.
"""

import os
import posixpath
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from pipkeeper.exchange.adventure.vocabulary import is_template_folder
from pipkeeper.exchange.decoding import Unreadable, parse_json
from pipkeeper.i18n import _
from pipkeeper.i18n.numbers import format_number
from pipkeeper.notes.links import is_picture_name
from pipkeeper.rules.prose import storable_text
from pipkeeper.store.errors import FileProblem, reporting_file_problems

MOST_PAGES = 10_000
MOST_FILES = 100_000
LARGEST_NOTE = 2_000_000
MOST_TEXT = 100_000_000
LARGEST_PICTURE = 50_000_000
MOST_PICTURE_BYTES = 500_000_000
LARGEST_UNPACKED = 4_000_000_000

NOTE_SUFFIXES = (".md", ".markdown", ".txt")
_APP_FOLDERS = {"__macosx", "node_modules", "logseq"}
_TEMPLATE_SETTINGS = {
    ".obsidian/templates.json": "folder",
    ".obsidian/plugins/templater-obsidian/data.json": "templates_folder",
}


class SourceFile(NamedTuple):
    """Holds one file that may be read."""

    # The name of the chosen folder or zip, or "" for a file that was chosen by itself.
    root: str
    # Within that, with forward slashes.
    name: str
    size: int
    # What messages call it.
    path: Path
    read: Callable[[], bytes]

    @property
    def source(self) -> str:
        """Return its name with its root's."""
        return posixpath.join(self.root, self.name)

    @property
    def is_note(self) -> bool:
        return self.name.lower().endswith(NOTE_SUFFIXES)


class Listing(NamedTuple):
    """Holds the files that may be read, and the names of those that were passed over."""

    files: list[SourceFile]
    templates: list[str]
    # Symbolic links, devices, and paths that lead out of a zip.
    outside: list[str]


@contextmanager
def open_sources(paths: Sequence[Path]) -> Iterator[Listing]:
    """List the files in the chosen files, folders and zips, or raise FileProblem."""
    listing = Listing([], [], [])
    with ExitStack() as cleanup:
        for path in dict.fromkeys(paths):
            with reporting_file_problems(path):
                if path.is_dir():
                    found = _folder_files(path, listing.outside)
                elif not stat.S_ISREG(path.stat().st_mode):
                    raise FileProblem(path, _("It is a device, not a file or a folder."))
                elif path.suffix.lower() == ".zip":
                    with _explaining_damage(path):
                        archive = cleanup.enter_context(zipfile.ZipFile(path))
                    found = _zip_files(path, archive, listing.outside)
                elif path.suffix.lower() in NOTE_SUFFIXES or is_picture_name(path.name):
                    found = [_disk_file("", path.name, path)]
                else:
                    raise FileProblem(
                        path, _("Pages are read only from .md and .txt files, folders and zips.")
                    )
            listing.files.extend(_without_app_files(found, listing.templates))
            _check_limits(path, listing.files)
        yield listing


def _check_limits(path: Path, files: Sequence[SourceFile]) -> None:
    notes = [file for file in files if file.is_note]
    if len(notes) > MOST_PAGES:
        cause = _("It holds more than the limit of {limit} notes.").format(
            limit=format_number(MOST_PAGES)
        )
        raise FileProblem(path, cause)
    for note in notes:
        if note.size > LARGEST_NOTE:
            cause = _("It holds more than the limit of {limit} MB of text for one note.").format(
                limit=LARGEST_NOTE // 10**6
            )
            raise FileProblem(note.path, cause)
    if sum(note.size for note in notes) > MOST_TEXT:
        cause = _("It holds more than the limit of {limit} MB of text.").format(
            limit=MOST_TEXT // 10**6
        )
        raise FileProblem(path, cause)


def _check_file_count(path: Path, count: int) -> None:
    if count > MOST_FILES:
        cause = _("It holds more than the limit of {limit} files.").format(
            limit=format_number(MOST_FILES)
        )
        raise FileProblem(path, cause)


def _clean(name: str) -> str:
    """Return a name as it can be stored, with its accents composed as Windows has them."""
    return unicodedata.normalize("NFC", storable_text(name))


def _disk_file(root: str, name: str, path: Path) -> SourceFile:
    size = path.stat().st_size

    def read() -> bytes:
        with reporting_file_problems(path), path.open("rb") as file:
            return file.read(size)

    return SourceFile(_clean(root), _clean(name), size, path, read)


def _folder_files(chosen: Path, outside: list[str]) -> list[SourceFile]:
    """Return a folder's files at any depth, following no link."""
    root = chosen.resolve().name
    files = []
    waiting = [""]
    seen = 0
    while waiting:
        folder = waiting.pop()
        with reporting_file_problems(chosen / folder), os.scandir(chosen / folder) as entries:
            for entry in entries:
                seen += 1
                _check_file_count(chosen, seen)
                name = posixpath.join(folder, entry.name)
                if _is_app_file(name) and not any(
                    f"{setting}/".startswith(f"{name}/") for setting in _TEMPLATE_SETTINGS
                ):
                    continue
                if _is_link(entry) or not (entry.is_dir() or entry.is_file()):
                    outside.append(_clean(name))
                elif entry.is_dir():
                    waiting.append(name)
                else:
                    files.append(_disk_file(root, name, chosen / name))
    return files


def _is_link(entry: os.DirEntry[str]) -> bool:
    """Return whether a folder's entry is a symbolic link, or a junction on Windows."""
    tag = getattr(entry.stat(follow_symlinks=False), "st_reparse_tag", 0)
    return entry.is_symlink() or tag == getattr(stat, "IO_REPARSE_TAG_MOUNT_POINT", None)


def _zip_files(path: Path, archive: zipfile.ZipFile, outside: list[str]) -> list[SourceFile]:
    """Return a zip's files. If they are all in one folder, that folder is the root."""
    members = archive.infolist()
    _check_file_count(path, len(members))
    if sum(member.file_size for member in members) > LARGEST_UNPACKED:
        cause = _("It holds more than the limit of {limit} GB when unpacked.").format(
            limit=LARGEST_UNPACKED // 10**9
        )
        raise FileProblem(path, cause)
    named = {}
    for member in members:
        written = _member_name(member)
        name = posixpath.normpath(written)
        if re.match(r"/|[A-Za-z]:/|\.\.(/|$)", name) or stat.S_ISLNK(member.external_attr >> 16):
            outside.append(name)
        elif not written.endswith("/"):
            named[name] = member
    root = _clean(path.stem)
    tops = {name.partition("/")[:2] for name in named if not _is_app_file(name)}
    if len(tops) == 1 and (top := tops.pop())[1]:
        root = top[0]
        named = {name.removeprefix(f"{root}/"): member for name, member in named.items()}
    return [
        SourceFile(
            root, name, member.file_size, path / name, partial(_unpack, path, archive, member)
        )
        for name, member in named.items()
    ]


def _member_name(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & 0x800:
        # macOS writes UTF-8 without saying so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return _clean(name.replace("\\", "/"))


def _unpack(path: Path, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & 1:
        raise FileProblem(
            path, _("It is locked with a password. Unpack it, and choose the folder.")
        )
    # Only these two methods stop unpacking at the size that is asked for.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise FileProblem(
            path, _("It is packed in an unusual way. Unpack it, and choose the folder.")
        )
    with _explaining_damage(path), archive.open(member) as file:
        return file.read(member.file_size)


@contextmanager
def _explaining_damage(path: Path) -> Iterator[None]:
    try:
        with reporting_file_problems(path):
            yield
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError) as error:
        raise FileProblem(
            path, _("The zip is damaged or cut short. Unpack it, and choose the folder.")
        ) from error


def _is_app_file(name: str) -> bool:
    """Return whether a file is hidden, or is in a folder that an app keeps for itself."""
    return any(part.startswith(".") or part.lower() in _APP_FOLDERS for part in name.split("/"))


def _without_app_files(files: list[SourceFile], templates: list[str]) -> Iterator[SourceFile]:
    """Yield the files that are the GM's own, and add the names of templates to `templates`."""
    named_folders = tuple(_template_folders(files))
    for file in files:
        if file.root and _is_app_file(file.name):
            continue
        folders = PurePosixPath(file.name).parts[:-1]
        if file.is_note and (
            file.name.startswith(named_folders)
            or file.name.lower().endswith(".excalidraw.md")
            or any(map(is_template_folder, folders))
        ):
            templates.append(file.name)
        else:
            yield file


def _template_folders(files: Sequence[SourceFile]) -> Iterator[str]:
    """Yield the folders in which Obsidian's settings say that templates are kept."""
    for file in files:
        if file.name in _TEMPLATE_SETTINGS and file.size <= LARGEST_NOTE:
            with suppress(Unreadable, UnicodeError):
                settings = parse_json(file.read().decode())
                key = _TEMPLATE_SETTINGS[file.name]
                folder = settings.get(key) if isinstance(settings, dict) else None
                if isinstance(folder, str) and folder.strip("/"):
                    yield folder.strip("/") + "/"
