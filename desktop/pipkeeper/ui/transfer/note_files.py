"""Asks for notes or an adventure, and tells by their names which files may hold pages."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from pipkeeper.exchange.adventure.sources import NOTE_SUFFIXES
from pipkeeper.i18n import _
from pipkeeper.notes.links import is_picture_name
from pipkeeper.ui.widgets.dialogs import pick_files, pick_folder


def pick_notes(
    parent: QWidget, title: str, then: Callable[[list[Path]], object], *, folder: bool
) -> None:
    """Ask for a folder, or for notes and zips, and call `then` with their paths."""
    if folder:
        pick_folder(parent, title, lambda path: then([path]))
    else:
        patterns = " ".join(f"*{suffix}" for suffix in (*NOTE_SUFFIXES, ".zip"))
        kinds = _("Notes and adventures ({patterns})").format(patterns=patterns)
        pick_files(parent, title, kinds, then, many=True)


def is_text(path: Path) -> bool:
    """Return whether a path is a Markdown or plain text file."""
    return path.suffix.lower() in NOTE_SUFFIXES and not path.is_dir()


def is_folder_or_zip(path: Path) -> bool:
    # A .pages document may be a folder.
    suffix = path.suffix.lower()
    return suffix == ".zip" or (path.is_dir() and suffix != ".pages")


def holds_notes(path: Path) -> bool:
    """Return whether a path is a text file, a folder or a zip."""
    return is_text(path) or is_folder_or_zip(path)


def may_hold_pages(path: Path) -> bool:
    """Return whether a path may be imported with notes, as their pictures may."""
    return holds_notes(path) or is_picture_name(path.name)
