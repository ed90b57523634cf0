"""Exports the whole notebook as a Markdown file."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from pipkeeper.exchange.story_markdown import notebook_markdown
from pipkeeper.i18n import _
from pipkeeper.store.atomic_write import write_file
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.home import file_name
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.widgets.dialogs import pick_new_file, show_message_box


def export_notebook(parent: QWidget, controller: AnyController) -> None:
    """Ask for a file name, and save the notebook there as Markdown, secrets included."""

    def write_markdown(path: Path) -> None:
        try:
            write_file(path, notebook_markdown(controller.snapshot()).encode())
        except FileProblem as problem:
            show_message_box(parent, _("Nothing was exported"), str(problem))
        else:
            controller.notice.emit(_("Saved {path}. It holds the GM's secrets.").format(path=path))

    # Translators: a file's name.
    title = _("{campaign} notebook, with secrets").format(campaign=controller.campaign.name)
    name = file_name(title, ".md")
    pick_new_file(parent, _("Export the notebook"), "Markdown (*.md)", name, write_markdown)
