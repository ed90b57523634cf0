"""Every command of the window, with its shortcut and the reason when it is not allowed."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from pipkeeper.rules import party
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.prose import shortened
from pipkeeper.rules.refusal import why_not
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.lines import Line
from pipkeeper.ui.campaign_view import CampaignView
from pipkeeper.ui.desk import Rule
from pipkeeper.ui.view_menu import HelpMenu, ViewMenu
from pipkeeper.ui.widgets.basics import allow, literal

if TYPE_CHECKING:
    from pipkeeper.ui.window import Window

Check = Callable[[CampaignView], str]

_REPEATING = {"Ctrl+Z", "Ctrl+PgDown", "Ctrl+PgUp", "Alt+Shift+Up", "Alt+Shift+Down"}


def _always(view: CampaignView) -> str:
    return ""


def _needs_character(view: CampaignView) -> str:
    return "" if view.desk.selected is not None else "Make a character first."


def _no_open_roll(view: CampaignView) -> str:
    is_open = view.desk.file.rules.roll_is_open(view.desk.campaign)
    return "Finish the open roll first." if is_open else _needs_character(view)


def _move(view: CampaignView, by: int) -> Rule[AnyCampaign]:
    who = view.desk.selected or 0
    place = [character.id for character in view.desk.campaign.characters].index(who)
    return lambda now: party.move(now, who, place + by)


def _retire(view: CampaignView) -> Rule[AnyCampaign]:
    who, rules = view.desk.selected or 0, view.desk.file.rules
    return lambda now: party.retire(now, rules, who, not now.character(who).retired)


def _duplicate(view: CampaignView) -> None:
    who, desk = view.desk.selected or 0, view.desk
    desk.do(
        lambda now: party.duplicate(now, who), drafts={"selected": party.next_id(desk.campaign)}
    )


def _ask_gm(what: str, view: CampaignView) -> None:
    from pipkeeper.ui.gm_dialogs import DIALOGS

    DIALOGS[what](view, view.desk).open()


def _print(view: CampaignView) -> None:
    # Printing is loaded when it is first wanted, to keep the start quick.
    from pipkeeper.ui.printing import PrintDialog

    PrintDialog(view, view.desk, view.game).open()


class Menus:
    def __init__(self, window: Window) -> None:
        self._window = window
        self._checks: list[tuple[QAction, Check]] = []
        self._reasons: dict[QAction, str] = {}
        self._history: tuple[object, Line | None, Line | None] = (None, None, None)
        self._file_menu(self.menu("&File"))
        self._edit_menu(self.menu("&Edit"))
        self.character = self.menu("&Character")
        self._character_menu(self.character)
        self._table_menu(self.menu("&Table"))
        self._journal_menu(self.menu("&Journal"))
        self.view_menu = ViewMenu(window, self)
        self._help = HelpMenu(window, self)

    def attach(self, view: CampaignView) -> None:
        view.add_tool("Undo", self.undo)
        view.add_tool("Redo", self.redo)
        view.add_tool("Print", self.print)
        view.add_tool("End session", self.end_session)
        view.party.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.party.customContextMenuRequested.connect(partial(self._party_menu, view))
        self._history = (None, None, None)

    def redraw(self) -> None:
        view = self._window.view
        for action, check in self._checks:
            self._allow(action, check(view) if view else "Open a campaign first.")
        if view:
            character = view.desk.campaign.find(view.desk.selected)
            self._retire.setText(
                "&Return to play" if character and character.retired else "&Retire"
            )
            self._show_history(view)
            view.show_tools()

    def why_not(self, keys: QKeySequence) -> str:
        """The reason, if these are the keys of a disabled command."""
        return next(
            (why for action, why in self._reasons.items() if keys in action.shortcuts()), ""
        )

    def _allow(self, action: QAction, reason: str, hint: str = "") -> None:
        self._reasons[action] = reason
        allow(action, reason, hint)

    def _file_menu(self, menu: QMenu) -> None:
        window = self._window
        new = menu.addMenu("&New campaign")
        for key, game in window.games.items():
            self.add(new, f"{game.rules.title}…", partial(window.files.start, key))
        self.add(menu, "&Open…", window.files.browse, "Ctrl+O")
        recent = menu.addMenu("Open &recent")
        recent.aboutToShow.connect(partial(self._list_recent, recent))
        self.command(menu, "Rena&me the campaign…", partial(_ask_gm, "rename"))
        self.command(menu, "&Save a copy…", lambda _: window.files.save_copy(), "Ctrl+Shift+S")
        self.add(menu, "Restore a &backup…", window.files.choose_backup)
        self.command(menu, "&Delete the campaign…", lambda _: window.files.delete())
        menu.addSeparator()
        self.command(
            menu, "&Import characters…", lambda _: window.transfer().choose_files(), "Ctrl+I"
        )
        export = menu.addMenu("&Export the campaign")
        self.command(
            export,
            "As &JSON, with everything…",
            lambda _: window.transfer().export_json(whole=True),
        )
        self.command(
            export,
            "As &Markdown, the party…",
            lambda _: window.transfer().export_markdown(whole=True),
            "",
            _needs_character,
        )
        self.command(
            export, "As Markdown, the jo&urnal…", lambda _: window.transfer().export_journal()
        )
        self.print = self.command(menu, "&Print or save a PDF…", _print, "Ctrl+P")
        menu.addSeparator()
        self.command(menu, "&Close the campaign", lambda _: window.show_welcome(), "Ctrl+W")
        leave = self.add(menu, "&Quit", window.close, "Ctrl+Q")
        # From the manual and the players' screen too.
        leave.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)

    def _edit_menu(self, menu: QMenu) -> None:
        self.undo = self.command(menu, "&Undo", lambda v: v.desk.undo(), "Ctrl+Z")
        self.redo = self.command(menu, "&Redo", lambda v: v.desk.redo())
        self.redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
        self.redo.setAutoRepeat(True)
        menu.addSeparator()
        window = self._window
        self.command(
            menu,
            "&Copy the character as rich text",
            lambda _: window.transfer().copy(),
            "Ctrl+Shift+C",
            _needs_character,
        )
        self.command(
            menu, "&Paste as new characters…", lambda _: window.transfer().paste(), "Ctrl+Shift+I"
        )

    def _character_menu(self, menu: QMenu) -> None:
        self.command(menu, "&New character", lambda v: v.sheet.add_character(), "Ctrl+N")
        self.command(menu, "&Duplicate", _duplicate, "Ctrl+D", _needs_character)
        self.command(
            menu, "Choose a &portrait…", lambda v: v.sheet.choose_portrait(), "", _needs_character
        )
        self.command(
            menu, "Ne&xt character", lambda v: v.party.step(1), "Ctrl+PgDown", _needs_character
        )
        self.command(
            menu, "Pre&vious character", lambda v: v.party.step(-1), "Ctrl+PgUp", _needs_character
        )
        self._rule(menu, "Move &up", partial(_move, by=-1), "Alt+Shift+Up")
        self._rule(menu, "Move do&wn", partial(_move, by=1), "Alt+Shift+Down")
        self._retire = self._rule(menu, "&Retire", _retire)
        menu.addSeparator()
        window = self._window
        self.command(
            menu,
            "Export as &JSON…",
            lambda _: window.transfer().export_json(whole=False),
            "",
            _needs_character,
        )
        self.command(
            menu,
            "Export as &Markdown…",
            lambda _: window.transfer().export_markdown(whole=False),
            "",
            _needs_character,
        )

    def _table_menu(self, menu: QMenu) -> None:
        # Never disabled: the roll column itself says why there is no roll.
        self.command(menu, "&Roll", lambda v: v.rolls.roll(), "Ctrl+R")
        self.command(menu, "&Type real dice", lambda v: v.rolls.type_dice(), "Ctrl+T")
        self.end_session = self.command(
            menu, "&End the session", lambda v: v.rolls.end_session(), "Ctrl+E", _no_open_roll
        )
        menu.addSeparator()
        self.command(
            menu,
            "&House rules…",
            partial(_ask_gm, "house rules"),
        )
        self.command(menu, "GM &correction…", partial(_ask_gm, "correction"), "Ctrl+G")

    def _journal_menu(self, menu: QMenu) -> None:
        self.command(menu, "&Search", lambda v: v.journal.open_search(), "Ctrl+F")
        self.command(menu, "Add a &note", lambda v: v.journal.open_note(), "Ctrl+J")
        self.command(menu, "&Luck…", lambda v: v.journal.show_luck(), "Ctrl+L")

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

    def _rule(
        self,
        menu: QMenu,
        text: str,
        rule: Callable[[CampaignView], Rule[AnyCampaign]],
        keys: str = "",
    ) -> QAction:
        """An item that applies a rule to the selected character, and asks it if it may."""

        def check(view: CampaignView) -> str:
            return _needs_character(view) or why_not(rule(view), view.desk.campaign)

        return self.command(menu, text, lambda view: view.desk.do(rule(view)), keys, check)

    def _show_history(self, view: CampaignView) -> None:
        file = view.desk.file
        if self._history[0] != file.revision:
            try:
                self._history = (file.revision, file.journal.to_undo(), file.journal.to_redo())
            except FileProblem:
                self._history = (None, None, None)
        _, undo, redo = self._history
        self._allow(
            self.undo,
            "" if undo or view.desk.is_typing else "There is nothing to undo.",
            f"Undo: {undo.text}" if undo else "",
        )
        self._allow(
            self.redo,
            "" if redo else "There is nothing to redo.",
            f"Redo: {redo.text}" if redo else "",
        )

    def _list_recent(self, menu: QMenu) -> None:
        menu.clear()
        for campaign in self._window.preferences.recent:
            opener = partial(self._window.files.open, Path(campaign.path))
            self.add(menu, literal(shortened(campaign.name, 50)), opener)
        if menu.isEmpty():
            menu.addAction("No campaign has been opened yet").setEnabled(False)

    def _party_menu(self, view: CampaignView, at: QPoint) -> None:
        self.character.popup(view.party.viewport().mapToGlobal(at))
