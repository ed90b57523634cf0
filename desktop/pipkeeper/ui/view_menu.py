"""The View and Help menus: how things look, where the keyboard is, and the players' screen."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from operator import methodcaller
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QActionGroup, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu

from pipkeeper.ui.widgets.basics import literal

if TYPE_CHECKING:
    from pipkeeper.ui.menus import Menus
    from pipkeeper.ui.players_screen import PlayersScreen
    from pipkeeper.ui.window import Window

TEXT_SIZES = (85, 100, 115, 130, 150)
_THEMES = {
    "system": "Follow the &system",
    "light": "&Light",
    "dark": "&Dark",
    "contrast": "High &contrast",
}
_ANIMATION = {"normal": "&Normal", "fast": "&Fast", "off": "&Off"}
_IN_A_WINDOW = "window"


class ViewMenu:
    def __init__(self, window: Window, menus: Menus) -> None:
        self._window = window
        self.players: PlayersScreen | None = None
        menu = menus.menu("&View")
        self._toggle = menus.command(
            menu, "&Players' screen", lambda _: self.show_players(self.players is None), "F5"
        )
        self._toggle.setCheckable(True)
        displays = menu.addMenu("Show it o&n")
        displays.aboutToShow.connect(partial(self._list_displays, displays))
        menu.addSeparator()
        odds = menus.add(menu, "Show the &odds", lambda: window.prefer(show_odds=odds.isChecked()))
        odds.setCheckable(True)
        odds.setChecked(window.preferences.show_odds)
        self._choices(menu.addMenu("&Theme"), "theme", _THEMES)
        self._choices(
            menu.addMenu("Text &size"), "text_percent", {size: f"{size}%" for size in TEXT_SIZES}
        )
        menus.add(menu, "&Larger text", partial(self._step_text, 1)).setShortcuts(
            [QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")]
        )
        menus.add(menu, "S&maller text", partial(self._step_text, -1), "Ctrl+-")
        self._choices(menu.addMenu("&Animation"), "animation", _ANIMATION)
        menu.addSeparator()
        for number, area in enumerate(("party", "sheet", "roll", "journal")):
            menus.command(
                menu, f"Go to the {area}", methodcaller("go_to", area), f"Ctrl+{number + 1}"
            )

    def show_players(self, wanted: bool = True) -> None:
        from pipkeeper.ui.players_screen import PlayersScreen

        view = self._window.view
        if self.players and not wanted:
            self.players.close()
        if not wanted or view is None:
            return
        if self.players is None:
            self.players = PlayersScreen(view)
            self.players.closed.connect(self._players_closed)
        chosen, screens = self._window.preferences.players_display, QGuiApplication.screens()
        others = [screen for screen in screens if screen is not self._window.screen()]
        fitting = [screen for screen in screens if screen.name() == chosen] + others
        self.players.show_on(fitting[0] if fitting and chosen != _IN_A_WINDOW else None)
        self._toggle.setChecked(True)

    def _players_closed(self) -> None:
        self.players = None
        self._toggle.setChecked(False)

    def _list_displays(self, menu: QMenu) -> None:
        menu.clear()
        displays = {_IN_A_WINDOW: "A window of its own"}
        for number, screen in enumerate(QGuiApplication.screens(), 1):
            size = screen.size() * screen.devicePixelRatio()
            displays[screen.name()] = literal(
                f"Display {number}, full screen: {screen.name()} {size.width()}×{size.height()}"
            )
        for name, text in displays.items():
            action = menu.addAction(text, partial(self._use_display, name))
            action.setCheckable(True)
            action.setChecked(name == self._window.preferences.players_display)

    def _use_display(self, name: str) -> None:
        self._window.prefer(players_display=name)
        self.show_players()

    def _choices(self, menu: QMenu, preference: str, choices: Mapping[Any, str]) -> None:
        group = QActionGroup(menu)
        actions = {}
        for value, text in choices.items():
            actions[value] = menu.addAction(
                text, partial(self._window.prefer, **{preference: value})
            )
            group.addAction(actions[value]).setCheckable(True)

        def tick() -> None:
            for value, action in actions.items():
                action.setChecked(value == getattr(self._window.preferences, preference))

        menu.aboutToShow.connect(tick)

    def _step_text(self, by: int) -> None:
        now = self._window.preferences.text_percent
        further = [size for size in TEXT_SIZES[::by] if (size - now) * by > 0]
        if further:
            self._window.prefer(text_percent=further[0])


class HelpMenu:
    def __init__(self, window: Window, menus: Menus) -> None:
        self._window = window
        menu = menus.menu("&Help")
        menus.add(menu, "&Manual", self._read, "F1")
        menus.add(menu, "&Keyboard shortcuts", partial(self._read, "keyboard"), "Ctrl+/")
        menus.add(menu, "&About Pipkeeper", self._about)

    def _read(self, page: str = "") -> None:
        from pipkeeper.ui.manual import Manual

        view = self._window.view
        manual = self._window.findChild(Manual) or Manual(self._window)
        manual.turn_to(page or (view.game.rules.key if view else "getting-started"))

    def _about(self) -> None:
        from pipkeeper.ui.manual import About

        About(self._window).open()
