"""A second launch hands its file to the running app, through a note in the data folder."""

import os
import time
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QEvent, QFileSystemWatcher, QObject, Signal
from PySide6.QtGui import QFileOpenEvent

from pipkeeper.platforms import let_another_come_forward
from pipkeeper.store.atomic_write import write_file
from pipkeeper.store.errors import FileProblem

_PATIENCE_SECONDS = 8


def hand_over(home: Path, campaign: Path | None) -> bool:
    """False if the running app does not take the note; then this launch should go on itself."""
    note = home / "inbox" / f"{os.urandom(8).hex()}.note"
    let_another_come_forward()
    try:
        note.parent.mkdir(parents=True, exist_ok=True)
        write_file(note, os.fsencode(campaign.absolute()) if campaign else b"")
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while note.exists() and time.monotonic() < deadline:
            time.sleep(0.05)
        note.unlink()
    except FileNotFoundError:
        return True
    except (OSError, FileProblem):
        pass
    return False


class Inbox(QObject):
    # The campaign to open, or None if the window is only wanted in front.
    asked = Signal(object)

    def __init__(self, home: Path, parent: QObject) -> None:
        super().__init__(parent)
        self._folder = home / "inbox"
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            QFileSystemWatcher([str(self._folder)], self).directoryChanged.connect(self.read)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """macOS starts no second launch: it sends the running app an event."""
        if isinstance(event, QFileOpenEvent) and event.file():
            self.asked.emit(Path(event.file()))
        return False

    def read(self) -> None:
        for note in sorted(self._folder.glob("*.note")):
            try:
                fresh = time.time() - note.stat().st_mtime < 2 * _PATIENCE_SECONDS
                wanted = os.fsdecode(note.read_bytes())
                note.unlink()
            except OSError:
                continue
            if fresh:
                self.asked.emit(Path(wanted) if wanted else None)
