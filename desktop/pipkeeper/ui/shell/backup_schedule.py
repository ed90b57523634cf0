"""When an open campaign is backed up."""

from threading import Thread

from PySide6.QtCore import QLockFile, QObject, Qt, QTimer, Signal

from pipkeeper.rules.action import Kind
from pipkeeper.store.backups import Backups
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.restoring import Rulesets, back_up
from pipkeeper.ui.desk import AnyDesk


class BackupSchedule(QObject):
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

    def _after_action(self, kind: Kind) -> None:
        if kind == Kind.SESSION:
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
