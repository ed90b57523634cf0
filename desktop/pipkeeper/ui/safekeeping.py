"""Keeping an open campaign safe: its lock, its backups, and what to do when it cannot be saved."""

from collections.abc import Callable
from threading import Thread

from PySide6.QtCore import QLockFile, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame

from pipkeeper.store.backups import Backups
from pipkeeper.store.errors import ChangedOutside, FileProblem
from pipkeeper.store.restoring import Rulesets, back_up
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.widgets.basics import Button, boxed, column, label, styled
from pipkeeper.ui.widgets.flow import Flow

# Takes the cause.
NO_JOURNAL = (
    "The journal could not be read from the campaign's file, because {}. Earlier backups have it "
    "as far as they go."
)


class Keeper(QObject):
    """Holds the lock, and backs up on a thread so that play never waits for a copy."""

    failed = Signal(str)

    def __init__(
        self, desk: AnyDesk, backups: Backups, rulesets: Rulesets, lock: QLockFile
    ) -> None:
        super().__init__(desk)
        self.backups = backups
        self._desk = desk
        self._rulesets = rulesets
        self._lock = lock
        self._worker: Thread | None = None
        self.failed.connect(desk.notice, Qt.ConnectionType.QueuedConnection)
        desk.acted.connect(self._after_action)
        # A moment later, so that the copy does not compete with drawing the window.
        self._opening = QTimer(self, singleShot=True, interval=100)
        self._opening.timeout.connect(lambda: self._back_up("on opening"))
        self._opening.start()

    def wait(self) -> None:
        if self._opening.isActive():
            self._opening.stop()
            self._back_up("on opening")
        if self._worker:
            self._worker.join()

    def close(self) -> None:
        self.wait()
        self._desk.close()
        self._lock.unlock()

    def _after_action(self, kind: str) -> None:
        if kind == "session":
            self._back_up("at the end of a session")

    def _back_up(self, reason: str) -> None:
        def work() -> None:
            try:
                damaged = back_up(self.backups, self._rulesets, reason)
            except FileProblem as problem:
                self.failed.emit(f"No backup could be made: {problem.cause}. ({problem.path})")
                return
            if damaged:
                others = f" {len(damaged)} lines are damaged in all." * (len(damaged) > 1)
                self.failed.emit(f"{damaged[0].damage}{others} The rest of the campaign is whole.")

        self.wait()
        self._worker = Thread(target=work)
        self._worker.start()


class TroubleBanner(QFrame):
    """Stays for as long as something is not saved."""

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
