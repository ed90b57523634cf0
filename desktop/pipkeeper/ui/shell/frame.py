"""The main window as its menus see it: what it shows, and how it looks."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import (
    QGuiApplication,
)
from PySide6.QtWidgets import QDialog, QMainWindow, QWidget

from pipkeeper.ui import theme
from pipkeeper.ui.campaign.game import Game
from pipkeeper.ui.campaign.view import CampaignView
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.preferences import Recent, load_preferences, save_preferences
from pipkeeper.ui.widgets.tab_order import Bookmark, tab_through

if TYPE_CHECKING:
    from pipkeeper.ui.transfer.commands import Transfer


class Frame(QMainWindow):
    # A campaign's view has been built: for a campaign just opened, or for a new size of text.
    view_shown = Signal(object)
    campaign_closing = Signal()
    redrawn = Signal()

    def __init__(self, games: Mapping[str, Game], home: Path) -> None:
        super().__init__()
        self.games = games
        self.home = home
        self.preferences = load_preferences(home)
        self.view: CampaignView | None = None
        # By default, macOS lets Tab stop only at text and lists.
        QGuiApplication.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)

    def show_page(self, page: QWidget) -> None:
        """In place of a campaign."""
        self.setCentralWidget(page)
        self._redraw()

    def show_campaign(self, desk: AnyDesk) -> CampaignView:
        game = self.games[desk.rules.key]
        self.apply_theme(game)
        view = CampaignView(desk, game)
        # After the view is built, so that it is there to show any notice.
        desk.apply_follow_up_drafts()
        # Filled in first: adding widgets is much slower once they are under the style sheet.
        view.redraw()
        self.setCentralWidget(view)
        self.view = view
        self.view_shown.emit(view)
        desk.changed.connect(self._redraw)
        desk.changed.connect(self._remember_campaign)
        self._redraw()
        self._remember_campaign()
        view.go_to("sheet" if desk.selected is None else "party")
        if view.rolls.typing or desk.rules.roll_is_open(desk.campaign):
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
        if for_good:
            self.campaign_closing.emit()
        self.view.desk.blockSignals(True)
        self.view = None
        self._remove_content()

    def recover(self) -> None:
        """After an unexpected error, show what is saved."""
        if self.view:
            self.view.rolls.tray.skip()
            self.view.desk.reveal()
            self.view.desk.changed.emit()

    def transfer(self) -> "Transfer":
        # Import and export load when first wanted, to keep the start quick.
        from pipkeeper.ui.transfer.commands import Transfer

        assert self.view is not None
        formats = {key: game.formats() for key, game in self.games.items()}
        return Transfer(self.view, self.view.desk, self.view.game.view(), formats)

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
            self.view.rolls.skip_tumble()
            self.view.desk.refresh()

    def save_preferences(self) -> None:
        save_preferences(self.home, self.preferences)

    def focusNextPrevChild(self, forward: bool) -> bool:
        moved = tab_through(self.centralWidget(), super().focusNextPrevChild, forward)
        if self.view and self.preferences.show_hints:
            self.view.hints.after_tab()
        return moved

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
        desk.blockSignals(False)
        view = self.show_campaign(desk)
        bookmark.return_to(view)

    def _follow_system(self) -> None:
        self.prefer()

    def _redraw(self) -> None:
        self.redrawn.emit()
        if self.view is None:
            self.setWindowTitle("Pipkeeper")
            return
        desk = self.view.desk
        # Doubled, "[*]" is shown as typed, and not taken for Qt's mark of a modified file.
        self.setWindowTitle(f"{desk.campaign.name.replace('[*]', '[*][*]')} – Pipkeeper")

    def _remember_campaign(self) -> None:
        """Put the open campaign first in the list of recent ones, under its present name."""
        if self.view is None:
            return
        desk = self.view.desk
        recent = Recent(str(desk.path), desk.campaign.name, desk.rules.key)
        if self.preferences.recent[:1] != [recent] or self.preferences.last_open != recent.path:
            self.preferences.remember(recent)
            self.save_preferences()
