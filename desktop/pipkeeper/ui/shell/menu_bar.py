"""Adds commands to the menus, each with its shortcut and the reason when it is disabled."""

from collections.abc import Callable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from pipkeeper.i18n import _
from pipkeeper.play.sheet import NO_CHARACTER
from pipkeeper.ui.campaign.view import CampaignView
from pipkeeper.ui.shell.base_window import BaseWindow
from pipkeeper.ui.widgets.properties import enable_unless

Check = Callable[[CampaignView], str]

_REPEATING_SHORTCUTS = {"Ctrl+Z", "Ctrl+PgDown", "Ctrl+PgUp", "Alt+Shift+Up", "Alt+Shift+Down"}


def _always_allowed(view: CampaignView) -> str:
    """Return no reason to disable the command."""
    return ""


def needs_character(view: CampaignView) -> str:
    """Return why a command is disabled if there is no character, or else ""."""
    return "" if view.controller.selected is not None else _(NO_CHARACTER)


class MenuBar:
    """Adds menus and commands to the window, and enables or disables them at each redraw."""

    def __init__(self, window: BaseWindow) -> None:
        self._window = window
        self._checks: list[tuple[QAction, Check, str]] = []
        self._reasons: dict[QAction, str] = {}
        if window.menuBar().isNativeMenuBar():
            # Notices are shown over the menu bar, so they need a strip of room in its place.
            window.setContentsMargins(0, 24, 0, 0)
        window.redrawn.connect(self._update_enabled)

    def add_menu(self, title: str) -> QMenu:
        """Add a menu with this title to the bar, and return it."""
        menu = self._window.menuBar().addMenu(title)
        menu.setToolTipsVisible(True)
        return menu

    def add_item(
        self, menu: QMenu, text: str, run: Callable[[], object], keys: str = ""
    ) -> QAction:
        """Add a menu item that is always enabled, and return its action."""
        # Given the text too, PySide would build its icon classes to choose the constructor.
        action = QAction(menu)
        action.setText(text)
        action.setShortcut(QKeySequence(keys))
        # A key held a moment too long must not roll twice, or make a row of characters.
        action.setAutoRepeat(keys in _REPEATING_SHORTCUTS)
        action.triggered.connect(lambda: run())
        menu.addAction(action)
        return action

    def add_command(
        self,
        menu: QMenu,
        text: str,
        run: Callable[[CampaignView], object],
        keys: str = "",
        check: Check = _always_allowed,
        hint: str = "",
    ) -> QAction:
        """Add a menu item that needs an open campaign. `check` returns any reason to disable it."""

        def run_on_view() -> None:
            if self._window.view:
                run(self._window.view)

        action = self.add_item(menu, text, run_on_view, keys)
        self._checks.append((action, check, hint))
        return action

    def why_not(self, keys: QKeySequence) -> str:
        """Return why the command with this shortcut is disabled, or "" if it is not."""
        return next(
            (reason for action, reason in self._reasons.items() if keys in action.shortcuts()), ""
        )

    def allow(self, action: QAction, reason: str, hint: str = "") -> None:
        """Enable a menu item, or disable it and keep the reason if one is given."""
        self._reasons[action] = reason
        enable_unless(action, reason, hint)

    def _update_enabled(self) -> None:
        """Enable or disable each menu item that needs an open campaign."""
        view = self._window.view
        for action, check, hint in self._checks:
            self.allow(action, check(view) if view else _("Open a campaign first."), hint)
