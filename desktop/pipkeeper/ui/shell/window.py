"""The one window: its frame, with the menus and the campaigns' files."""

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
)
from PySide6.QtWidgets import QDialog

from pipkeeper.exchange.picture_kinds import is_picture
from pipkeeper.store.header import SUFFIX
from pipkeeper.ui.campaign.game import Game
from pipkeeper.ui.shell.files import Files
from pipkeeper.ui.shell.frame import Frame
from pipkeeper.ui.shell.menus import Menus


class Window(Frame):
    def __init__(self, games: Mapping[str, Game], home: Path, campaign: Path | None = None) -> None:
        super().__init__(games, home)
        self.files = Files(self)
        self.menus = Menus(self, self.files)
        self.setAcceptDrops(True)
        self.resize(1280, 720)
        self.restoreGeometry(QByteArray(self.preferences.geometry))
        last = self.preferences.last_open
        if first := campaign or (Path(last) if last else None):
            self.files.open(first)
        if self.centralWidget() is None:
            self.files.show_welcome()
        # With one display, it would only cover the GM's window.
        if self.preferences.players_shown and len(QGuiApplication.screens()) > 1:
            QTimer.singleShot(0, self, self.menus.view_menu.show_players)
        # A message from opening must lie over the window, so it is shown again after it.
        for dialog in self.findChildren(QDialog):
            dialog.hide()
            QTimer.singleShot(0, dialog, dialog.open)

    def come_forward(self, campaign: Path | None) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()
        self.activateWindow()
        if campaign:
            self.files.open(campaign)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if not paths:
            return
        event.acceptProposedAction()
        suffix = paths[0].suffix.lower()
        if self.view is None or suffix == SUFFIX:
            self.files.open(paths[0])
        elif self.view.takes_a_picture and is_picture(paths[0]):
            self.view.set_picture(paths[0])
        else:
            self.transfer().import_files(paths)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.may_leave(lambda: QTimer.singleShot(0, self, self.close)):
            event.ignore()
            return
        self.preferences.players_shown = self.menus.view_menu.players is not None
        self.files.close()
        for dialog in self.findChildren(QDialog):
            dialog.reject()
        self.preferences.geometry = bytes(self.saveGeometry().data())
        self.save_preferences()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Qt passes on the keys of a disabled command, which would otherwise do nothing at all.
        if self.view and (reason := self.menus.bar.why_not(QKeySequence(event.keyCombination()))):
            self.view.desk.notice.emit(reason)
        else:
            super().keyPressEvent(event)
