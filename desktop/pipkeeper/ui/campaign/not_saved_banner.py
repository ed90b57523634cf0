"""Shows the banner that says why the campaign could not be saved, and what the user can do."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from pipkeeper.i18n import _
from pipkeeper.rules.prose import join_sentences
from pipkeeper.store.errors import ChangedOutside
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.widgets.buttons import Button
from pipkeeper.ui.widgets.flow_layout import FlowLayout
from pipkeeper.ui.widgets.labels import label
from pipkeeper.ui.widgets.layouts import column, in_frame
from pipkeeper.ui.widgets.properties import with_role


class NotSavedBanner(QFrame):
    """Shows why saving failed, with buttons to try again, save a copy or reopen the file."""

    def __init__(
        self, controller: AnyController, copy: Callable[[], object], reopen: Callable[[], object]
    ) -> None:
        super().__init__()
        with_role(self, "banner")
        self._controller = controller
        self._message = label(role="strong", wrap=True)
        self.reopen = Button(_("Open the changed file"), reopen)
        choices = in_frame(
            FlowLayout(
                Button(_("Try again"), controller.retry),
                Button(_("Save a copy elsewhere…"), copy),
                self.reopen,
            )
        )
        self.setLayout(column(self._message, choices, gap=6, margin=10))

    def redraw(self) -> None:
        problem = self._controller.problem
        self.reopen.setVisible(isinstance(problem, ChangedOutside))
        if problem:
            undone = _("The last action was not made.") if self._controller.action_failed else ""
            kept = _("Your typing is kept.") if self._controller.has_unsaved_work else ""
            not_saved = _("Not saved to {file}.").format(file=problem.path.name)
            self._message.setText(join_sentences(not_saved, problem.cause, undone, kept))
