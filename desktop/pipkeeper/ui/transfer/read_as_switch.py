"""Asks, in an import's preview, whether the files are notes or characters."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from pipkeeper.i18n import _
from pipkeeper.store.errors import FileProblem
from pipkeeper.ui.widgets.dialogs import Dialog
from pipkeeper.ui.widgets.labels import label
from pipkeeper.ui.widgets.layouts import STRETCH, row
from pipkeeper.ui.widgets.pickers import SegmentedButtons

# Makes the other kind of preview, or raises FileProblem. It returns None if the user cancels.
OtherPreview = Callable[[], Dialog | None]


class ReadAsSwitch(QWidget):
    """Shows how the files were read, and swaps its dialog for the other preview at a click."""

    def __init__(self, dialog: Dialog, other: OtherPreview, *, as_pages: bool) -> None:
        super().__init__()
        self._dialog = dialog
        self._other = other
        self._as_pages = as_pages
        self._buttons = SegmentedButtons(
            _("Read as"), [(True, _("Notebook pages")), (False, _("Characters"))], self._switch
        )
        self._buttons.show_value(as_pages)
        question = label(_("Notes, or players' characters?"), "strong")
        self.setLayout(row(question, self._buttons, STRETCH))

    def _switch(self, as_pages: bool) -> None:
        """Open the other preview in place of this one, or stay and say why not."""
        self._buttons.show_value(self._as_pages)
        if as_pages == self._as_pages:
            return
        try:
            other = self._other()
        except FileProblem as problem:
            self._dialog.show_error(str(problem))
            return
        if other:
            self._dialog.reject()
            other.open()
