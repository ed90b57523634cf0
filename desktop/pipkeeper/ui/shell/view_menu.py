"""The View and Help menus: how things look, where the keyboard is, and the players' screen."""

from collections.abc import Mapping
from functools import partial
from operator import methodcaller
from typing import Any

from PySide6.QtGui import QActionGroup, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu

from pipkeeper.ui.campaign.players.screen import PlayersScreen
from pipkeeper.ui.campaign.view import CampaignView
from pipkeeper.ui.shell.frame import Frame
from pipkeeper.ui.shell.menu_bar import MenuBar
from pipkeeper.ui.widgets.basics import literal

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
    def __init__(self, window: Frame, bar: MenuBar) -> None:
        self._window = window
        self.players: PlayersScreen | None = None
        menu = bar.menu("&View")
        self._toggle = bar.command(
            menu, "&Players' screen", lambda _: self.show_players(self.players is None), "F5"
        )
        self._toggle.setCheckable(True)
        displays = menu.addMenu("Show it o&n")
        displays.aboutToShow.connect(partial(self._list_displays, displays))
        menu.addSeparator()
        self._switch(menu, "Show the &odds", "show_odds")
        self._switch(menu, "Show &hints", "show_hints")
        self._choices(menu.addMenu("&Theme"), "theme", _THEMES)
        self._choices(
            menu.addMenu("Text &size"), "text_percent", {size: f"{size}%" for size in TEXT_SIZES}
        )
        bar.add(menu, "&Larger text", partial(self._step_text, 1)).setShortcuts(
            [QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")]
        )
        bar.add(menu, "S&maller text", partial(self._step_text, -1), "Ctrl+-")
        self._choices(menu.addMenu("&Animation"), "animation", _ANIMATION)
        menu.addSeparator()
        for number, area in enumerate(("party", "sheet", "roll", "journal")):
            bar.command(
                menu, f"Go to the {area}", methodcaller("go_to", area), f"Ctrl+{number + 1}"
            )
        window.view_shown.connect(self._follow)
        window.campaign_closing.connect(lambda: self.show_players(False))

    def show_players(self, wanted: bool = True) -> None:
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

    def _follow(self, view: CampaignView) -> None:
        if self.players:
            self.players.follow(view)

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

    def _switch(self, menu: QMenu, text: str, preference: str) -> None:
        action = menu.addAction(text)
        action.setCheckable(True)
        action.setChecked(getattr(self._window.preferences, preference))
        action.setAutoRepeat(False)
        action.triggered.connect(lambda on: self._window.prefer(**{preference: on}))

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
    def __init__(self, window: Frame, bar: MenuBar) -> None:
        self._window = window
        menu = bar.menu("&Help")
        bar.command(menu, "The &rules in brief", lambda view: view.toggle_rules(), "F3")
        bar.add(menu, "&Manual", self._read, "F1")
        bar.add(menu, "&Keyboard shortcuts", partial(self._read, "keyboard"), "Ctrl+/")
        bar.add(menu, "&About Pipkeeper", self._about)

    def _read(self, page: str = "") -> None:
        from pipkeeper.ui.dialogs.manual import Manual

        view = self._window.view
        manual = self._window.findChild(Manual) or Manual(self._window)
        manual.turn_to(page or (view.game.rules.key if view else "getting-started"))

    def _about(self) -> None:
        from pipkeeper.ui.dialogs.manual import About

        About(self._window).open()
