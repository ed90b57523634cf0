"""Logs unexpected errors, and tells the user about each one once."""

import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from pipkeeper import __version__
from pipkeeper.i18n import _
from pipkeeper.store.errors import FileProblem
from pipkeeper.ui.widgets.dialogs import show_message_box

_MAX_LOG_BYTES = 1_000_000


def log_error(home: Path, error: BaseException) -> Path:
    """Append an error's traceback to the log in the data folder, and return the log's path."""
    log = home / "errors.log"
    heading = f"{datetime.now():%F %T} Pipkeeper {__version__}, {sys.platform}\n"
    with suppress(OSError):
        home.mkdir(parents=True, exist_ok=True)
        if log.exists() and log.stat().st_size > _MAX_LOG_BYTES:
            log.replace(home / "errors.old.log")
        with log.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.writelines([heading, *traceback.format_exception(error), "\n"])
    return log


class ErrorReporter:
    """Logs and shows uncaught errors, as `sys.excepthook`. The campaign stays open."""

    def __init__(self, window: QWidget, home: Path, recover: Callable[[], object]) -> None:
        self._window = window
        self._home = home
        self._recover = recover
        self._showing = False

    def __call__(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        if isinstance(error, KeyboardInterrupt):
            self._window.close()
        # An error in painting comes again with every frame.
        elif not self._showing:
            self._showing = True
            log = log_error(self._home, error)
            # Not from inside whatever failed, which may be a paint event.
            QTimer.singleShot(0, self._window, lambda: self._show_error(error, log))

    def _show_error(self, error: BaseException, log: Path) -> None:
        """Tell the user about the error in a dialog, and redraw the window."""
        cause = str(error) if isinstance(error, FileProblem) else f"{type(error).__name__}: {error}"
        advice = _(
            "All that was shown as done is saved, and you can play on. The details are in {log}."
        ).format(log=log)
        text = f"{cause[:400]}\n\n{advice}"
        show_message_box(self._window, _("Something went wrong"), text).finished.connect(
            self._allow_next_error
        )
        self._recover()

    def _allow_next_error(self) -> None:
        """Let the next error be shown, now that the dialog has closed."""
        self._showing = False
