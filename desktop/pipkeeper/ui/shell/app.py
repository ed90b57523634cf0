"""Starts the app's window, or hands the campaign to a copy that is already running."""

import gc
import importlib
import sys
from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QApplication

from pipkeeper import __version__
from pipkeeper.bundled import resource_path
from pipkeeper.platforms import prepare_qt
from pipkeeper.store.atomic_write import remove_abandoned_temporary_files
from pipkeeper.store.home import find_home
from pipkeeper.store.locks import try_lock
from pipkeeper.ui.campaign.game import Game
from pipkeeper.ui.shell.errors import ErrorReporter
from pipkeeper.ui.shell.launch_inbox import LaunchInbox, send_to_running_app
from pipkeeper.ui.shell.window import Window


def finish_starting() -> None:
    """Do the start-up work that can wait until after the window is first drawn."""
    QApplication.setWindowIcon(QPixmap(str(resource_path("icons", "pipkeeper.png"))))
    importlib.import_module("pipkeeper.ui.tray.tumble")
    remove_abandoned_temporary_files(find_home())
    # A collection that walked all of Qt's classes would drop several frames of a throw.
    gc.freeze()
    gc.enable()


def run(games: Mapping[str, Game], campaign: Path | None) -> int:
    """Run the app, or pass the campaign to a copy that is running. Return the exit status."""
    home = find_home()
    window_lock = try_lock(home, "window")
    if window_lock is None and send_to_running_app(home, campaign):
        return 0
    prepare_qt()
    if sys.platform == "linux":
        # Looking for a global menu bar is a round trip on the session bus.
        QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeMenuBar)
    app = QApplication([sys.argv[0], "-style", "fusion"])
    app.setApplicationName("Pipkeeper")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("pipkeeper")
    window = Window(games, home, campaign)
    sys.excepthook = ErrorReporter(window, home, window.redraw_after_error)
    inbox = LaunchInbox(home, window)
    inbox.asked.connect(window.bring_to_front)
    if sys.platform == "darwin":
        app.installEventFilter(inbox)
    screen_size = window.screen().availableSize()
    if not window.preferences.geometry and (
        screen_size.width() < 1300 or screen_size.height() < 770
    ):
        # With its frame, the usual window would not fit this screen.
        window.setWindowState(Qt.WindowState.WindowMaximized)
    window.show()
    inbox.read_notes()
    QTimer.singleShot(200, finish_starting)
    status = app.exec()
    if window_lock:
        window_lock.unlock()
    return status
