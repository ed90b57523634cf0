"""Starting the application."""

import importlib
import sys
from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from pipkeeper import __version__
from pipkeeper.bundled import bundled
from pipkeeper.store.home import find_home
from pipkeeper.store.locks import try_lock
from pipkeeper.ui.errors import ErrorReporter
from pipkeeper.ui.game import Game
from pipkeeper.ui.one_window import Inbox, hand_over
from pipkeeper.ui.window import Window


def run(games: Mapping[str, Game], campaign: Path | None) -> int:
    home = find_home()
    only_window = try_lock(home, "window")
    if only_window is None and hand_over(home, campaign):
        return 0
    app = QApplication(sys.argv[:1])
    app.setApplicationName("Pipkeeper")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("pipkeeper")
    app.setWindowIcon(QIcon(str(bundled("icons", "pipkeeper.svg"))))
    window = Window(games, home, campaign)
    sys.excepthook = ErrorReporter(window, home, window.recover)
    inbox = Inbox(home, window)
    inbox.asked.connect(window.come_forward)
    window.show()
    inbox.read()
    # Loaded once the window is up, so that neither the start nor the first throw waits for it.
    QTimer.singleShot(300, lambda: importlib.import_module("pipkeeper.ui.tray.tumble"))
    status = app.exec()
    if only_window:
        only_window.unlock()
    return status
