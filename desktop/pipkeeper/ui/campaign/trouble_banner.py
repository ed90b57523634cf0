"""Shows the banner that says why the campaign could not be saved, and what the user can do."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from pipkeeper.store.errors import ChangedOutside
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.widgets.basics import Button, boxed, column, label, styled
from pipkeeper.ui.widgets.flow import Flow


class NotSavedBanner(QFrame):
    """Shows why saving failed, with buttons to try again, save a copy or reopen the file."""

    def __init__(
        self, desk: AnyDesk, copy: Callable[[], object], reopen: Callable[[], object]
    ) -> None:
        super().__init__()
        styled(self, "banner")
        self._desk = desk
        self._message = label(role="strong", wrap=True)
        self.reopen = Button("Open the changed file", reopen)
        choices = boxed(
            Flow(
                Button("Try again", desk.retry), Button("Save a copy elsewhere…", copy), self.reopen
            )
        )
        self.setLayout(column(self._message, choices, gap=6, margin=10))

    def redraw(self) -> None:
        problem = self._desk.problem
        self.reopen.setVisible(isinstance(problem, ChangedOutside))
        if problem:
            undone = " The last action was not made." if self._desk.action_failed else ""
            kept = " Your typing is kept." if self._desk.has_unsaved_work else ""
            self._message.setText(
                f"Not saved to {problem.path.name}: {problem.cause}.{undone}{kept}"
            )
