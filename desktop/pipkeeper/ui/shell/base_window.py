"""Defines the base of the main window, which shows a campaign and applies the preferences."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QMainWindow, QWidget

from pipkeeper.ui import theme
from pipkeeper.ui.campaign.game import Game
from pipkeeper.ui.campaign.view import CampaignView
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.language import apply_language
from pipkeeper.ui.preferences import RecentCampaign, load_preferences, save_preferences
from pipkeeper.ui.widgets.tab_order import SavedFocus, move_focus_in_layout_order

if TYPE_CHECKING:
    from pipkeeper.ui.transfer.commands import TransferCommands


class BaseWindow(QMainWindow):
    """Shows a campaign or the welcome screen, and holds the preferences. `Window` adds menus."""

    # A campaign's view has been built: for a campaign just opened, or a new language or text size.
    view_shown = Signal(object)
    campaign_closing = Signal()
    redrawn = Signal()
    language_changed = Signal()

    def __init__(self, games: Mapping[str, Game], home: Path) -> None:
        super().__init__()
        self.games = games
        self.home = home
        self.preferences = load_preferences(home)
        apply_language(self.preferences.language)
        self.view: CampaignView | None = None
        # By default, macOS lets Tab stop only at text and lists.
        QGuiApplication.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system_theme)

    def show_screen(self, screen: QWidget) -> None:
        """Show a screen, such as the welcome screen, in place of a campaign."""
        self.setCentralWidget(screen)
        self._redraw()

    def show_campaign(self, controller: AnyController) -> CampaignView:
        """Build and show the view of an open campaign, and return it."""
        game = self.games[controller.rules.key]
        self.apply_theme(game)
        view = CampaignView(controller, game)
        # After the view is built, so that it is there to show any notice.
        controller.apply_follow_up_drafts()
        # Filled in first: adding widgets is much slower once they are under the style sheet.
        view.redraw()
        self.setCentralWidget(view)
        self.view = view
        self.view_shown.emit(view)
        controller.changed.connect(self._redraw)
        controller.changed.connect(self._remember_campaign)
        self._redraw()
        self._remember_campaign()
        view.focus_area("sheet" if controller.selected is None else "party")
        if view.roll_column.is_typing_dice or controller.rules.roll_is_open(controller.campaign):
            view.roll_column.take_focus()
        return view

    def remove_view(self, for_good: bool = True) -> None:
        """Remove what the window shows. `for_good` is False if the view is to be rebuilt."""
        if self.view is None:
            self._remove_content()
            return
        # Any open dialogs are about the campaign that is being removed.
        for dialog in self.findChildren(QDialog):
            dialog.reject()
        self.view.roll_column.tray.skip_animation()
        if for_good:
            self.campaign_closing.emit()
        self.view.controller.blockSignals(True)
        self.view = None
        self._remove_content()

    def redraw_after_error(self) -> None:
        """Redraw the window from what is saved, after an unexpected error."""
        if self.view:
            self.view.roll_column.tray.skip_animation()
            self.view.controller.reveal_result()
            self.view.controller.changed.emit()

    def transfer_commands(self) -> "TransferCommands":
        """Return the import and export commands for the open campaign."""
        # Import and export load when first wanted, to keep the start quick.
        from pipkeeper.ui.transfer.commands import TransferCommands

        assert self.view is not None
        formats = {key: game.formats() for key, game in self.games.items()}
        return TransferCommands(self.view, self.view.controller, self.view.game.view(), formats)

    def apply_theme(self, game: Game | None = None) -> None:
        """Apply the preferred theme and text size, in this game's or the open game's colours."""
        if game is None and self.view:
            game = self.view.game
        name: str = self.preferences.theme
        if name == "system":
            name = theme.system_theme()
        accent = game.accent if game else theme.DEFAULT_ACCENT
        theme.apply_theme(theme.load_theme(name, accent, self.preferences.text_percent / 100))
        theme.apply_style_sheet(self)

    def set_preferences(self, **choices: object) -> None:
        """Set and save preferences by name, and update the window to match."""
        for name, choice in choices.items():
            setattr(self.preferences, name, choice)
        self.save_preferences()
        if "language" in choices:
            apply_language(self.preferences.language)
            self.language_changed.emit()
            return
        if self.view and "text_percent" in choices:
            self.rebuild_view(self.view)
            return
        self.apply_theme()
        if self.view:
            self.view.roll_column.skip_tumble()
            self.view.controller.refresh()

    def save_preferences(self) -> None:
        save_preferences(self.home, self.preferences)

    def focusNextPrevChild(self, forward: bool) -> bool:
        moved = move_focus_in_layout_order(
            self.centralWidget(), super().focusNextPrevChild, forward
        )
        if self.view and self.preferences.show_hints:
            self.view.hints.schedule_focus_hint()
        return moved

    def _remove_content(self) -> None:
        """Take the central widget out of the window, and delete it later.

        It goes at once, or the next style sheet would be applied to it first, which is slow.
        """
        if leaving := self.takeCentralWidget():
            # A reference is kept, because one of its own buttons may have called this.
            self._leaving = leaving
            leaving.deleteLater()

    def rebuild_view(self, view: CampaignView) -> None:
        """Build the campaign's view again, keeping the focus in place.

        A new language or text size needs this, because labels and sizes are set when it is made.
        """
        controller = view.controller
        bookmark = SavedFocus(view)
        self.remove_view(for_good=False)
        controller.changed.disconnect()
        controller.blockSignals(False)
        view = self.show_campaign(controller)
        bookmark.restore(view)

    def _follow_system_theme(self) -> None:
        """Apply the theme again, after the system has changed between light and dark."""
        self.set_preferences()

    def _redraw(self) -> None:
        """Update the window's title, and tell the menus to update."""
        self.redrawn.emit()
        if self.view is None:
            self.setWindowTitle("Pipkeeper")
            return
        controller = self.view.controller
        # Doubled, "[*]" is shown as typed, and not taken for Qt's mark of a modified file.
        self.setWindowTitle(f"{controller.campaign.name.replace('[*]', '[*][*]')} – Pipkeeper")

    def _remember_campaign(self) -> None:
        """Put the open campaign first in the list of recent ones, under its present name."""
        if self.view is None:
            return
        controller = self.view.controller
        recent = RecentCampaign(
            str(controller.path), controller.campaign.name, controller.rules.key
        )
        first_recent = next(iter(self.preferences.recent), None)
        if first_recent != recent or self.preferences.last_open != recent.path:
            self.preferences.remember(recent)
            self.save_preferences()
