"""Backs up an open campaign when it is opened and whenever a session ends."""

from threading import Thread

from PySide6.QtCore import QLockFile, QObject, Qt, QTimer, Signal

from pipkeeper.i18n import _, ngettext
from pipkeeper.rules.action import LineKind
from pipkeeper.rules.prose import join_sentences
from pipkeeper.store.backups import Backups
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.restoring import Rulesets, back_up
from pipkeeper.store.shared_pictures import PicturesNotSaved
from pipkeeper.ui.controller import AnyController


class BackupSchedule(QObject):
    """Holds the campaign's lock, and backs it up on a thread so that play never waits."""

    failed = Signal(str)

    def __init__(
        self, controller: AnyController, backups: Backups, rulesets: Rulesets, lock: QLockFile
    ) -> None:
        super().__init__(controller)
        self.backups = backups
        self._controller = controller
        self._rulesets = rulesets
        self._lock = lock
        self._worker: Thread | None = None
        self.failed.connect(controller.notice, Qt.ConnectionType.QueuedConnection)
        controller.action_saved.connect(self._back_up_if_session_ended)
        # A moment later, so that the copy does not compete with drawing the window.
        self._opening_timer = QTimer(self, singleShot=True, interval=100)
        self._opening_timer.timeout.connect(lambda: self._start_backup("on opening"))
        self._opening_timer.start()

    def wait_for_backup(self) -> None:
        """Wait until any backup that is due or running has finished."""
        if self._opening_timer.isActive():
            self._opening_timer.stop()
            self._start_backup("on opening")
        if self._worker:
            self._worker.join()

    def close(self) -> None:
        """Finish any backup, then close the campaign and release its lock."""
        self.wait_for_backup()
        self._controller.close()
        self._lock.unlock()

    def _back_up_if_session_ended(self, kind: LineKind) -> None:
        """Start a backup if the action ended a session."""
        if kind == LineKind.SESSION:
            self._start_backup("at the end of a session")

    def _start_backup(self, reason: str) -> None:
        """Start a backup on another thread, after any earlier one has finished."""

        def make_backup() -> None:
            """Make the backup, and report a failure or any damaged journal lines."""
            try:
                damaged = back_up(self.backups, self._rulesets, reason)
            except PicturesNotSaved as problem:
                lacking = _("The backup lacks some pictures. Everything else is backed up.")
                self.failed.emit(f"{lacking} {problem.cause} ({problem.path})")
                return
            except FileProblem as problem:
                failure = _("No backup could be made.")
                self.failed.emit(f"{failure} {problem.cause} ({problem.path})")
                return
            if damaged:
                total = ngettext(
                    "{count} line is damaged in all.",
                    "{count} lines are damaged in all.",
                    len(damaged),
                ).format(count=len(damaged))
                self.failed.emit(
                    join_sentences(
                        damaged[0].damage,
                        total if len(damaged) > 1 else "",
                        _("The rest of the campaign is whole."),
                    )
                )

        self.wait_for_backup()
        self._worker = Thread(target=make_backup)
        self._worker.start()
