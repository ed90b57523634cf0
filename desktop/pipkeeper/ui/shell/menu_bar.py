"""Adding commands to the menus, each with its shortcut and the reason when it is not allowed."""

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

_REPEATING = {"Ctrl+Z", "Ctrl+PgDown", "Ctrl+PgUp", "Alt+Shift+Up", "Alt+Shift+Down"}


def _always(view: CampaignView) -> str:
    return ""


def needs_character(view: CampaignView) -> str:
    return "" if view.desk.selected is not None else "Make a character first."


class MenuBar:
    def __init__(self, window: Frame) -> None:
        self._window = window
        self._checks: list[tuple[QAction, Check]] = []
        self._reasons: dict[QAction, str] = {}
        if window.menuBar().isNativeMenuBar():
            # Passing messages stand in the menu bar, so they need a strip in its place.
            window.setContentsMargins(0, 24, 0, 0)
        window.redrawn.connect(self._redraw)

    def menu(self, title: str) -> QMenu:
        menu = self._window.menuBar().addMenu(title)
        menu.setToolTipsVisible(True)
        return menu

    def add(self, menu: QMenu, text: str, run: Callable[[], object], keys: str = "") -> QAction:
        # Given the text too, PySide would build its icon classes to choose the constructor.
        action = QAction(menu)
        action.setText(text)
        action.setShortcut(QKeySequence(keys))
        # A key held a moment too long must not roll twice, or make a row of characters.
        action.setAutoRepeat(keys in _REPEATING)
        action.triggered.connect(lambda: run())
        menu.addAction(action)
        return action

    def command(
        self,
        menu: QMenu,
        text: str,
        run: Callable[[CampaignView], object],
        keys: str = "",
        check: Check = _always,
    ) -> QAction:
        """An item that needs an open campaign."""
        action = self.add(menu, text, lambda: self._window.view and run(self._window.view), keys)
        self._checks.append((action, check))
        return action

    def rule(
        self,
        menu: QMenu,
        text: str,
        rule: Callable[[CampaignView], Rule[AnyCampaign]],
        keys: str = "",
    ) -> QAction:
        """An item that applies a rule to the selected character, and asks it if it may."""

        def check(view: CampaignView) -> str:
            return needs_character(view) or why_not(rule(view), view.desk.campaign)

        return self.command(menu, text, lambda view: view.desk.do(rule(view)), keys, check)

    def why_not(self, keys: QKeySequence) -> str:
        """The reason, if these are the keys of a disabled command."""
        return next(
            (why for action, why in self._reasons.items() if keys in action.shortcuts()), ""
        )

    def allow(self, action: QAction, reason: str, hint: str = "") -> None:
        self._reasons[action] = reason
        allow(action, reason, hint)

    def _redraw(self) -> None:
        view = self._window.view
        for action, check in self._checks:
            self.allow(action, check(view) if view else "Open a campaign first.")
