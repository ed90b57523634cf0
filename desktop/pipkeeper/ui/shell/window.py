"""Defines the main window, which adds menus, file commands and dropped files to its frame."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QShowEvent,
)
from PySide6.QtWidgets import QDialog, QMenuBar

from pipkeeper.exchange.picture_formats import is_picture
from pipkeeper.store.header import SUFFIX
from pipkeeper.ui.campaign.game import Game
from pipkeeper.ui.shell.base_window import BaseWindow
from pipkeeper.ui.shell.digit_keys import DigitKeys
from pipkeeper.ui.shell.file_commands import FileCommands
from pipkeeper.ui.shell.menus import Menus


class Window(BaseWindow):
    """Shows the app's one main window, opening the given campaign or the last one used."""

    def __init__(self, games: Mapping[str, Game], home: Path, campaign: Path | None = None) -> None:
        super().__init__(games, home)
        self.files = FileCommands(self)
        self._add_menus()
        self.language_changed.connect(self._rebuild)
        self._digit_keys = DigitKeys(self)
        self.setAcceptDrops(True)
        self.resize(1280, 720)
        self.restoreGeometry(QByteArray(self.preferences.geometry))
        if campaign:
            self.files.open(campaign)
        elif self.preferences.last_open:
            self.files.open(Path(self.preferences.last_open))
        if self.centralWidget() is None:
            self.files.show_welcome()
        # With one display, it would only cover the GM's window.
        if self.preferences.players_shown and len(QGuiApplication.screens()) > 1:
            QTimer.singleShot(0, self, self.menus.view_menu.show_players_screen)
        # A message from opening must lie over the window, so it is shown again after it.
        for dialog in self.findChildren(QDialog):
            dialog.hide()
            QTimer.singleShot(0, dialog, dialog.open)

    def bring_to_front(self, campaign: Path | None) -> None:
        """Bring the window in front of all others, and open the campaign if one is given."""
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()
        self.activateWindow()
        if campaign:
            self.files.open(campaign)

    def showEvent(self, event: QShowEvent) -> None:
        # The system's window gets each key before the shortcuts and the text fields do.
        self.windowHandle().installEventFilter(self._digit_keys)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if not paths:
            return
        event.acceptProposedAction()
        # Import is loaded when it is first wanted, to keep the start quick.
        from pipkeeper.ui.transfer.note_files import holds_notes

        has_notes = any(map(holds_notes, paths))
        if paths[0].suffix.lower() == SUFFIX or (self.view is None and not has_notes):
            self.files.open(paths[0])
        elif self.view is None:
            self.files.start_from_adventure(paths)
        elif (
            self.view.accepts_picture
            and is_picture(paths[0])
            and not any(map(holds_notes, paths[1:]))
        ):
            self.view.set_picture(paths[0])
        else:
            self.transfer_commands().import_dropped(paths)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.save_before_leaving(lambda: QTimer.singleShot(0, self, self.close)):
            event.ignore()
            return
        self.preferences.players_shown = self.menus.view_menu.players_screen is not None
        self.files.close()
        for dialog in self.findChildren(QDialog):
            dialog.reject()
        self.preferences.geometry = bytes(self.saveGeometry().data())
        self.save_preferences()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Qt passes on the keys of a disabled command, which would otherwise do nothing at all.
        reason = self.menus.bar.why_not(QKeySequence(event.keyCombination()))
        if self.view and reason:
            self.view.controller.notice.emit(reason)
        else:
            super().keyPressEvent(event)

    def _add_menus(self) -> None:
        self.view_shown.connect(self.files.connect_banner)
        self.menus = Menus(self, self.files)

    def _rebuild(self) -> None:
        """Make the menus and all that is on show anew, in the present language."""
        had_players_screen = self.menus.view_menu.players_screen is not None
        self.menus.view_menu.show_players_screen(False)
        # Only the menus and the file commands listen to these.
        for signal in (self.view_shown, self.campaign_closing, self.redrawn):
            signal.disconnect()
        self.setMenuBar(QMenuBar())
        self._add_menus()
        if self.view:
            self.rebuild_view(self.view)
            self.menus.view_menu.show_players_screen(had_players_screen)
        else:
            for dialog in self.findChildren(QDialog):
                dialog.reject()
            self.files.show_welcome()
