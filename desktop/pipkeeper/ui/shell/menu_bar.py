"""Adds commands to the menus, each with its shortcut and the reason when it is disabled."""

from collections.abc import Callable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.refusal import why_not
from pipkeeper.ui.campaign.view import CampaignView
from pipkeeper.ui.desk import Rule
from pipkeeper.ui.shell.frame import Frame
from pipkeeper.ui.widgets.basics import allow

Check = Callable[[CampaignView], str]

_REPEATING_SHORTCUTS = {"Ctrl+Z", "Ctrl+PgDown", "Ctrl+PgUp", "Alt+Shift+Up", "Alt+Shift+Down"}


def _always_allowed(view: CampaignView) -> str:
    """Return no reason to disable the command."""
    return ""


def needs_character(view: CampaignView) -> str:
    """Return why a command is disabled if there is no character, or else ""."""
    return "" if view.desk.selected is not None else "Make a character first."


class MenuBar:
    """Adds menus and commands to the window, and enables or disables them at each redraw."""

    def __init__(self, window: Frame) -> None:
        self._window = window
        self._checks: list[tuple[QAction, Check]] = []
        self._reasons: dict[QAction, str] = {}
        if window.menuBar().isNativeMenuBar():
            # Notices are shown over the menu bar, so they need a strip of room in its place.
            window.setContentsMargins(0, 24, 0, 0)
        window.redrawn.connect(self._update_enabled)

    def menu(self, title: str) -> QMenu:
        """Add a menu with this title to the bar, and return it."""
        menu = self._window.menuBar().addMenu(title)
        menu.setToolTipsVisible(True)
        return menu

    def add(self, menu: QMenu, text: str, run: Callable[[], object], keys: str = "") -> QAction:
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

    def command(
        self,
        menu: QMenu,
        text: str,
        run: Callable[[CampaignView], object],
        keys: str = "",
        check: Check = _always_allowed,
    ) -> QAction:
        """Add a menu item that needs an open campaign. `check` returns any reason to disable it."""

        def run_on_view() -> None:
            if self._window.view:
                run(self._window.view)

        action = self.add(menu, text, run_on_view, keys)
        self._checks.append((action, check))
        return action

    def rule(
        self,
        menu: QMenu,
        text: str,
        rule: Callable[[CampaignView], Rule[AnyCampaign]],
        keys: str = "",
    ) -> QAction:
        """Add a menu item that applies a rule, and is disabled while the rule would refuse."""

        def check(view: CampaignView) -> str:
            """Return why the rule cannot be applied to the selected character, or ""."""
            return needs_character(view) or why_not(rule(view), view.desk.campaign)

        return self.command(menu, text, lambda view: view.desk.do(rule(view)), keys, check)

    def why_not(self, keys: QKeySequence) -> str:
        """Return why the command with this shortcut is disabled, or "" if it is not."""
        return next(
            (reason for action, reason in self._reasons.items() if keys in action.shortcuts()), ""
        )

    def allow(self, action: QAction, reason: str, hint: str = "") -> None:
        """Enable a menu item, or disable it and keep the reason if one is given."""
        self._reasons[action] = reason
        allow(action, reason, hint)

    def _update_enabled(self) -> None:
        """Enable or disable each menu item that needs an open campaign."""
        view = self._window.view
        for action, check in self._checks:
            self.allow(action, check(view) if view else "Open a campaign first.")
