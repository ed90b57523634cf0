"""The one window. It shows the welcome screen or a campaign."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
)
from PySide6.QtWidgets import QDialog, QMainWindow

from pipkeeper.exchange.pictures import PICTURE_SUFFIXES
from pipkeeper.store.header import SUFFIX
from pipkeeper.store.home import campaigns_folder
from pipkeeper.ui import theme
from pipkeeper.ui.campaign_view import CampaignView
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.files import Files
from pipkeeper.ui.game import Game
from pipkeeper.ui.menus import Menus
from pipkeeper.ui.preferences import Recent, load_preferences, save_preferences
from pipkeeper.ui.widgets.tab_order import Bookmark, tab_through

if TYPE_CHECKING:
    from pipkeeper.ui.transfer import Transfer


class Window(QMainWindow):
    def __init__(self, games: Mapping[str, Game], home: Path, campaign: Path | None = None) -> None:
        super().__init__()
        self.games = games
        self.home = home
        self.preferences = load_preferences(home)
        self.view: CampaignView | None = None
        self.files = Files(self)
        self.menus = Menus(self)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        self.setAcceptDrops(True)
        self.resize(1280, 720)
        self.restoreGeometry(QByteArray(self.preferences.geometry))
        last = self.preferences.last_open
        if first := campaign or (Path(last) if last else None):
            self.files.open(first)
        if self.centralWidget() is None:
            self.show_welcome()
        # With one display, it would only cover the GM's window.
        if self.preferences.players_shown and len(QGuiApplication.screens()) > 1:
            QTimer.singleShot(0, self, self.menus.view_menu.show_players)
        # A message from opening must lie over the window, so it is shown again after it.
        for dialog in self.findChildren(QDialog):
            dialog.hide()
            QTimer.singleShot(0, dialog, dialog.open)

    def show_welcome(self) -> None:
        from pipkeeper.ui.welcome import Welcome

        if not self.files.may_leave(self.show_welcome):
            return
        self.files.close()
        self.preferences.last_open = ""
        self.save_preferences()
        self.apply_theme()
        welcome = Welcome(self.games, self._campaigns_known())
        welcome.start.connect(self.files.start)
        welcome.sample.connect(self.files.try_sample)
        welcome.open.connect(self.files.open)
        welcome.browse.connect(self.files.browse)
        self.setCentralWidget(welcome)
        welcome.first.setFocus()
        self._redraw()

    def show_campaign(self, desk: AnyDesk) -> CampaignView:
        game = self.games[desk.file.rules.key]
        self.apply_theme(game)
        view = CampaignView(desk, game)
        # Filled in first: adding widgets is much slower once they are under the style sheet.
        view.redraw()
        self.setCentralWidget(view)
        self.view = view
        self.menus.attach(view)
        view.copy_wanted.connect(self.files.carry_on_elsewhere)
        view.reopen_wanted.connect(self.files.reopen)
        desk.changed.connect(self._redraw)
        self._redraw()
        view.go_to("sheet" if desk.selected is None else "party")
        if view.rolls.typing or desk.file.rules.roll_is_open(desk.campaign):
            view.rolls.take_focus()
        return view

    def drop_view(self, for_good: bool = True) -> None:
        if self.view is None:
            self._remove_content()
            return
        # They were about the campaign that is going.
        for dialog in self.findChildren(QDialog):
            dialog.reject()
        self.view.rolls.tray.skip()
        if for_good and self.menus.view_menu.players:
            self.menus.view_menu.players.close()
        self.view.desk.blockSignals(True)
        self.view = None
        self._remove_content()

    def come_forward(self, campaign: Path | None) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()
        self.activateWindow()
        if campaign:
            self.files.open(campaign)

    def recover(self) -> None:
        """After an unexpected error, show what is saved."""
        if self.view:
            self.view.rolls.tray.skip()
            self.view.desk.reveal()
            self.view.desk.changed.emit()

    def transfer(self) -> "Transfer":
        # Import and export load when first wanted, to keep the start quick.
        from pipkeeper.ui.transfer import Transfer

        assert self.view is not None
        return Transfer(self.view, self.games)

    def apply_theme(self, game: Game | None = None) -> None:
        game = game or (self.view.game if self.view else None)
        name = self.preferences.theme
        accent, scale = (
            game.accent if game else theme.HOUSE_ACCENT,
            self.preferences.text_percent / 100,
        )
        theme.apply_theme(
            theme.load_theme(theme.system_theme() if name == "system" else name, accent, scale)
        )
        theme.dress(self)

    def prefer(self, **choices: object) -> None:
        for name, choice in choices.items():
            setattr(self.preferences, name, choice)
        self.save_preferences()
        if self.view and "text_percent" in choices:
            self._rebuild(self.view)
            return
        self.apply_theme()
        if self.view:
            self.view.desk.changed.emit()

    def save_preferences(self) -> None:
        save_preferences(self.home, self.preferences)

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
        elif suffix in PICTURE_SUFFIXES and self.view.desk.selected is not None:
            self.view.sheet.set_portrait(paths[0])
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
        if self.view and (reason := self.menus.why_not(QKeySequence(event.keyCombination()))):
            self.view.desk.notice.emit(reason)
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return tab_through(self.centralWidget(), super().focusNextPrevChild, forward)

    def _remove_content(self) -> None:
        """At once, or the next style sheet would be applied to it first, which is slow."""
        if leaving := self.takeCentralWidget():
            # Held, because one of its own buttons may be what is running.
            self._leaving = leaving
            leaving.deleteLater()

    def _rebuild(self, view: CampaignView) -> None:
        """Many sizes are measured when a view is made."""
        desk, bookmark = view.desk, Bookmark(view)
        self.drop_view(for_good=False)
        desk.changed.disconnect()
        desk.thrown.disconnect()
        desk.blockSignals(False)
        view = self.show_campaign(desk)
        bookmark.return_to(view)
        if players := self.menus.view_menu.players:
            players.follow(view)

    def _follow_system(self) -> None:
        self.prefer()

    def _campaigns_known(self) -> list[Recent]:
        """The recent ones, then any others in the data folder: lost settings must hide none."""
        known = {recent.path: recent for recent in self.preferences.recent}
        with suppress(OSError):
            for path in sorted(campaigns_folder(self.home).resolve().glob(f"*{SUFFIX}")):
                known.setdefault(str(path), Recent(str(path), path.stem, ""))
        return list(known.values())

    def _redraw(self) -> None:
        self.menus.redraw()
        if self.view is None:
            self.setWindowTitle("Pipkeeper")
            return
        desk = self.view.desk
        # Doubled, "[*]" is shown as typed, and not taken for Qt's mark of a modified file.
        self.setWindowTitle(f"{desk.campaign.name.replace('[*]', '[*][*]')} – Pipkeeper")
        recent = Recent(str(desk.file.path), desk.campaign.name, desk.file.rules.key)
        if self.preferences.recent[:1] != [recent] or self.preferences.last_open != recent.path:
            self.preferences.remember(recent)
            self.save_preferences()
