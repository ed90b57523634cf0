"""Choosing an earlier session to export."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QWidget

from pipkeeper.rules.refusal import Refusal
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.past import Past
from pipkeeper.store.snapshot import Snapshot
from pipkeeper.ui.widgets.basics import label
from pipkeeper.ui.widgets.dialogs import Dialog
from pipkeeper.ui.widgets.pickers import Chooser


class PastExportDialog(Dialog):
    def __init__(
        self, parent: QWidget, past: Past, formats: Mapping[str, Callable[[Snapshot], object]]
    ) -> None:
        super().__init__(parent, "Export an earlier session")
        self._past = past
        ended = past.moments[-2::-1]
        self.session = Chooser("Which session", lambda _: self.complain(""))
        self.session.show_choices([(m, f"As session {m.session} ended") for m in ended], None)
        self.format = Chooser("Format")
        self.format.show_choices([(write, name) for name, write in formats.items()], None)
        note = "The export holds things as they stood just before that session was ended."
        self.lay_out(label(note, "muted", wrap=True), self.session, self.format)
        self.add_cancel()
        self.add_button("Export…", self._export, main=True)
        self.session.setFocus()

    def _export(self) -> None:
        try:
            snapshot = self._past.snapshot_at(self.session.value())
        except (Refusal, FileProblem) as error:
            self.complain(str(error))
        else:
            self.accept()
            self.format.value()(snapshot)
