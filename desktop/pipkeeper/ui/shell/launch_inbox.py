"""Passes a second launch's campaign to the running app, through a note in the data folder."""

import os
import time
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QEvent, QFileSystemWatcher, QObject, Signal
from PySide6.QtGui import QFileOpenEvent

from pipkeeper.platforms import allow_other_window_to_front
from pipkeeper.store.atomic_write import write_file
from pipkeeper.store.errors import FileProblem

_WAIT_SECONDS = 8


def send_to_running_app(home: Path, campaign: Path | None) -> bool:
    """Ask the running app to open a campaign, and return whether it took the request.

    If it did not, this launch should open its own window.
    """
    note = home / "inbox" / f"{os.urandom(8).hex()}.note"
    allow_other_window_to_front()
    try:
        note.parent.mkdir(parents=True, exist_ok=True)
        write_file(note, os.fsencode(campaign.absolute()) if campaign else b"")
        deadline = time.monotonic() + _WAIT_SECONDS
        while note.exists() and time.monotonic() < deadline:
            time.sleep(0.05)
        note.unlink()
    except FileNotFoundError:
        return True
    except (OSError, FileProblem):
        pass
    return False


class LaunchInbox(QObject):
    """Watches for the notes that later launches leave, and signals what they ask for."""

    # The campaign to open, or None if the window is only wanted in front.
    asked = Signal(object)

    def __init__(self, home: Path, parent: QObject) -> None:
        super().__init__(parent)
        self._folder = home / "inbox"
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            QFileSystemWatcher([str(self._folder)], self).directoryChanged.connect(self.read_notes)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Signal a file that macOS asks to open, since it starts no second launch."""
        if isinstance(event, QFileOpenEvent) and event.file():
            self.asked.emit(Path(event.file()))
        return False

    def read_notes(self) -> None:
        """Read and delete the waiting notes, and signal each one that is recent."""
        for note in sorted(self._folder.glob("*.note")):
            try:
                is_recent = time.time() - note.stat().st_mtime < 2 * _WAIT_SECONDS
                path = os.fsdecode(note.read_bytes())
                note.unlink()
            except OSError:
                continue
            if is_recent:
                self.asked.emit(Path(path) if path else None)
