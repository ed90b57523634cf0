"""Reads and writes adventures for the window, showing progress when that takes long."""

import os
from collections.abc import Collection, Mapping, Sequence
from itertools import count
from pathlib import Path

from PySide6.QtWidgets import QWidget

from pipkeeper.exchange.adventure.contents import Adventure
from pipkeeper.exchange.adventure.reading import read_adventure
from pipkeeper.exchange.adventure.writing import write_adventure
from pipkeeper.i18n import _
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.home import file_name
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.transfer.progress import ProgressDialog
from pipkeeper.ui.widgets.dialogs import pick_folder, pick_new_file, show_message_box


def read_with_progress(
    parent: QWidget,
    rulesets: Mapping[str, AnyRuleset],
    paths: Sequence[Path],
    split: Collection[str] = (),
) -> Adventure | None:
    """Read files, folders and zips, or raise FileProblem. Return None if the user cancels."""
    with ProgressDialog(parent, _("Reading the notes")) as progress:
        return read_adventure(paths, rulesets, split, progress.report)
    return None


def export_adventure(parent: QWidget, controller: AnyController, *, as_zip: bool) -> None:
    """Ask where, and write the notebook and the characters there as an adventure."""

    def write(path: Path) -> None:
        try:
            with ProgressDialog(parent, _("Writing the adventure")) as progress:
                write_adventure(path, controller.snapshot(), progress=progress.report)
                controller.notice.emit(
                    _("Saved {path}. It holds the GM's secrets.").format(path=path)
                )
        except FileProblem as problem:
            show_message_box(parent, _("Nothing was exported"), str(problem))

    zip_name = file_name(controller.campaign.name, ".zip")
    if as_zip:
        title = _("Export the adventure, with its secrets")
        pick_new_file(parent, title, "Zip (*.zip)", zip_name, write)
    else:
        title = _("Choose where to put the adventure's folder, with its secrets")
        name = zip_name.removesuffix(".zip")
        pick_folder(parent, title, lambda folder: write(_new_folder_in(folder, name)))


def _new_folder_in(parent: Path, name: str) -> Path:
    """Return a path in a folder that nothing has yet, numbered if the name is taken."""
    # A path that ends in ".zip" would be written as one.
    name = f"{name[:-4]} {name[-3:]}" if name.lower().endswith(".zip") else name
    paths = (parent / (f"{name} {number}" if number > 1 else name) for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))
