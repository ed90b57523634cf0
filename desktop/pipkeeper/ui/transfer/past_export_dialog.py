"""Shows the dialog for choosing an earlier session to export, and its format."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QWidget

from pipkeeper.i18n import _, pgettext
from pipkeeper.rules.refusal import Refusal
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.past import Past
from pipkeeper.store.snapshot import Snapshot
from pipkeeper.ui.widgets.dialogs import Dialog
from pipkeeper.ui.widgets.labels import label
from pipkeeper.ui.widgets.pickers import DropDown


class PastExportDialog(Dialog):
    """Asks which earlier session to export, and in which format."""

    def __init__(
        self, parent: QWidget, past: Past, formats: Mapping[str, Callable[[Snapshot], object]]
    ) -> None:
        super().__init__(parent, _("Export an earlier session"))
        self._past = past
        ended = past.moments[-2::-1]
        self.session = DropDown(_("Which session"), lambda _moment: self.show_error(""))
        self.session.show_choices(
            [
                (moment, _("As session {number} ended").format(number=moment.session))
                for moment in ended
            ],
            None,
        )
        self.format = DropDown(pgettext("kind of file", "Format"))
        self.format.show_choices([(write, name) for name, write in formats.items()], None)
        note = _("The export holds things as they stood just before that session was ended.")
        self.lay_out(label(note, "muted", wrap=True), self.session, self.format)
        self.add_cancel()
        self.add_button(pgettext("button", "Export…"), self._export, main=True)
        self.session.setFocus()

    def _export(self) -> None:
        """Export the chosen session in the chosen format, or say why it cannot be read."""
        try:
            snapshot = self._past.snapshot_at(self.session.value())
        except (Refusal, FileProblem) as error:
            self.show_error(str(error))
        else:
            self.accept()
            export = self.format.value()
            export(snapshot)
