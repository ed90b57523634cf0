"""Builds the View and Help menus, and opens and closes the players' screen."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QActionGroup, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu

from pipkeeper.i18n import _, pgettext
from pipkeeper.i18n.languages import language_codes, language_name
from pipkeeper.i18n.numbers import with_percent_sign
from pipkeeper.ui.campaign.view import CampaignView
from pipkeeper.ui.shell.base_window import BaseWindow
from pipkeeper.ui.shell.menu_bar import MenuBar
from pipkeeper.ui.widgets.properties import escape_ampersands

if TYPE_CHECKING:
    from pipkeeper.ui.campaign.players.screen import PlayersScreen

TEXT_SIZES = (85, 100, 115, 130, 150)
_IN_A_WINDOW = "window"


def _theme_names() -> dict[str, str]:
    return {
        "system": pgettext("theme", "Follow the &system"),
        "light": pgettext("theme", "&Light"),
        "dark": pgettext("theme", "&Dark"),
        "contrast": pgettext("theme", "High &contrast"),
    }


def _pace_names() -> dict[str, str]:
    return {
        "normal": pgettext("animation", "&Normal"),
        "fast": pgettext("animation", "&Fast"),
        "off": pgettext("animation", "&Off"),
    }


def _go_to_area(area: str, view: CampaignView) -> None:
    """Move the keyboard focus to this area of the campaign's view."""
    view.focus_area(area)


class ViewMenu:
    """Builds the View menu: the players' screen, the look of the app, and "Go to" commands."""

    def __init__(self, window: BaseWindow, bar: MenuBar) -> None:
        self._window = window
        self.players_screen: PlayersScreen | None = None
        menu = bar.add_menu(_("&View"))
        self.players_action = bar.add_command(
            menu,
            _("&Players' screen"),
            lambda _view: self.show_players_screen(self.players_screen is None),
            "F5",
            hint=_("Show the dice and the party on a TV, or in a window of their own (F5)"),
        )
        self.players_action.setCheckable(True)
        displays = menu.addMenu(_("Show it o&n"))
        displays.aboutToShow.connect(partial(self._list_displays, displays))
        menu.addSeparator()
        self._add_switch(menu, _("Show the &odds"), "show_odds")
        self._add_switch(menu, _("Show &hints"), "show_hints")
        self._add_choices(menu.addMenu(_("&Theme")), "theme", _theme_names())
        self._add_choices(
            menu.addMenu(_("Text &size")),
            "text_percent",
            {size: with_percent_sign(size) for size in TEXT_SIZES},
        )
        bar.add_item(menu, _("&Larger text"), partial(self._step_text_size, 1)).setShortcuts(
            [QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")]
        )
        bar.add_item(menu, _("S&maller text"), partial(self._step_text_size, -1), "Ctrl+-")
        self._add_choices(menu.addMenu(_("&Animation")), "animation", _pace_names())
        self._add_languages(menu.addMenu(_("Lan&guage")))
        menu.addSeparator()
        areas = {
            "party": _("Go to the party"),
            "sheet": _("Go to the sheet"),
            "roll": _("Go to the roll"),
            "journal": _("Go to the journal"),
        }
        for number, (area, text) in enumerate(areas.items(), 1):
            bar.add_command(menu, text, partial(_go_to_area, area), f"Ctrl+{number}")
        window.view_shown.connect(self._reattach_players_screen)
        window.campaign_closing.connect(lambda: self.show_players_screen(False))

    def show_players_screen(self, wanted: bool = True) -> None:
        """Open the players' screen on the preferred display, or close it if not `wanted`."""
        view = self._window.view
        if self.players_screen and not wanted:
            self.players_screen.close()
        if not wanted or view is None:
            return
        if self.players_screen is None:
            # It is loaded when it is first wanted, to keep the start quick.
            from pipkeeper.ui.campaign.players.screen import PlayersScreen

            self.players_screen = PlayersScreen(view)
            self.players_screen.closed.connect(self._forget_players_screen)
        chosen = self._window.preferences.players_display
        screens = QGuiApplication.screens()
        # The chosen display if it is there, or else any but the GM's own.
        candidates = [screen for screen in screens if screen.name() == chosen]
        candidates += [screen for screen in screens if screen is not self._window.screen()]
        self.players_screen.show_on(
            candidates[0] if candidates and chosen != _IN_A_WINDOW else None
        )
        self.players_action.setChecked(True)

    def _reattach_players_screen(self, view: CampaignView) -> None:
        """Attach the players' screen, if it is open, to a rebuilt campaign view."""
        if self.players_screen:
            self.players_screen.attach_to_view(view)

    def _forget_players_screen(self) -> None:
        """Forget the players' screen once it has closed, and untick its menu item."""
        self.players_screen = None
        self.players_action.setChecked(False)

    def _list_displays(self, menu: QMenu) -> None:
        """Fill a menu with the displays that the players' screen can be shown on."""
        menu.clear()
        displays = {_IN_A_WINDOW: _("A window of its own")}
        for number, screen in enumerate(QGuiApplication.screens(), 1):
            size = screen.size() * screen.devicePixelRatio()
            displays[screen.name()] = escape_ampersands(
                _("Display {number}, full screen: {name} {width}×{height}").format(
                    number=number, name=screen.name(), width=size.width(), height=size.height()
                )
            )
        for name, text in displays.items():
            action = menu.addAction(text, partial(self._use_display, name))
            action.setCheckable(True)
            action.setChecked(name == self._window.preferences.players_display)

    def _use_display(self, name: str) -> None:
        """Remember this display for the players' screen, and show it there."""
        self._window.set_preferences(players_display=name)
        self.show_players_screen()

    def _add_languages(self, menu: QMenu) -> None:
        """List the languages when the menu first opens. Reading their names would slow a start."""

        def fill() -> None:
            menu.aboutToShow.disconnect(fill)
            names = {code: escape_ampersands(language_name(code)) for code in language_codes()}
            system = pgettext("language", "Follow the &system")
            self._add_choices(menu, "language", {"": system, **names})
            menu.addSeparator()
            menu.addAction(_("Model-translated, not yet checked by native speakers")).setEnabled(
                False
            )

        menu.aboutToShow.connect(fill)

    def _add_switch(self, menu: QMenu, text: str, preference: str) -> None:
        """Add a menu item that turns a preference on or off."""
        action = menu.addAction(text)
        action.setCheckable(True)
        action.setChecked(getattr(self._window.preferences, preference))
        action.setAutoRepeat(False)
        action.triggered.connect(
            lambda checked: self._window.set_preferences(**{preference: checked})
        )

    def _add_choices(self, menu: QMenu, preference: str, choices: Mapping[Any, str]) -> None:
        """Add a menu item for each value of a preference, with the present one ticked."""
        group = QActionGroup(menu)
        actions = {}
        for value, text in choices.items():
            actions[value] = menu.addAction(
                text, partial(self._window.set_preferences, **{preference: value})
            )
            group.addAction(actions[value]).setCheckable(True)

        def tick_present_value() -> None:
            for value, action in actions.items():
                action.setChecked(value == getattr(self._window.preferences, preference))

        tick_present_value()
        menu.aboutToShow.connect(tick_present_value)

    def _step_text_size(self, by: int) -> None:
        """Change to the next larger text size for 1, or the next smaller for -1."""
        percent = self._window.preferences.text_percent
        if by > 0:
            next_size = min((size for size in TEXT_SIZES if size > percent), default=None)
        else:
            next_size = max((size for size in TEXT_SIZES if size < percent), default=None)
        if next_size is not None:
            self._window.set_preferences(text_percent=next_size)


class HelpMenu:
    """Builds the Help menu: the rules in brief, the manual, and About."""

    def __init__(self, window: BaseWindow, bar: MenuBar) -> None:
        self._window = window
        menu = bar.add_menu(_("&Help"))
        bar.add_command(menu, _("The &rules in brief"), lambda view: view.toggle_rules(), "F3")
        bar.add_item(menu, _("&Manual"), self._open_manual, "F1")
        bar.add_item(
            menu, _("&Keyboard shortcuts"), partial(self._open_manual, "keyboard"), "Ctrl+/"
        )
        bar.add_item(menu, _("&About Pipkeeper"), self._open_about)

    def _open_manual(self, page: str = "") -> None:
        """Open the manual at this page, or else at the open game's page."""
        from pipkeeper.ui.dialogs.manual import ManualDialog

        view = self._window.view
        manual = self._window.findChild(ManualDialog) or ManualDialog(self._window)
        manual.turn_to(page or (view.game.rules.key if view else "getting-started"))

    def _open_about(self) -> None:
        from pipkeeper.ui.dialogs.manual import AboutDialog

        AboutDialog(self._window).open()
