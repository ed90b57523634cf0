"""The window's menus in their order, with the File, Edit and Table menus themselves."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from pipkeeper.rules.prose import shortened
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.lines import Line
from pipkeeper.ui.campaign.view import CampaignView
from pipkeeper.ui.dialogs.corrections import CorrectionDialog
from pipkeeper.ui.dialogs.gm import HouseRulesDialog, RenameDialog
from pipkeeper.ui.shell import transfer_menus
from pipkeeper.ui.shell.character_menu import CharacterMenu
from pipkeeper.ui.shell.files import Files
from pipkeeper.ui.shell.frame import Frame
from pipkeeper.ui.shell.menu_bar import MenuBar, needs_character
from pipkeeper.ui.shell.story_menus import add_story_menus
from pipkeeper.ui.shell.view_menu import HelpMenu, ViewMenu
from pipkeeper.ui.widgets.basics import literal


def _no_open_roll(view: CampaignView) -> str:
    is_open = view.desk.rules.roll_is_open(view.desk.campaign)
    return "Finish the open roll first." if is_open else needs_character(view)


def _print(view: CampaignView) -> None:
    # Printing is loaded when it is first wanted, to keep the start quick.
    from pipkeeper.ui.dialogs.printing import PrintDialog

    PrintDialog(view, view.desk, view.game.pages()).open()


class Menus:
    def __init__(self, window: Frame, files: Files) -> None:
        self._window = window
        self._files = files
        self.bar = bar = MenuBar(window)
        self._history: tuple[object, Line | None, Line | None] = (None, None, None)
        self._file_menu(bar, bar.menu("&File"))
        self._edit_menu(bar, bar.menu("&Edit"))
        self._character = CharacterMenu(window, bar)
        self._table_menu(bar, bar.menu("&Table"))
        add_story_menus(window, bar)
        self.view_menu = ViewMenu(window, bar)
        self._help = HelpMenu(window, bar)
        window.view_shown.connect(self._attach)
        window.redrawn.connect(self._redraw)

    def _attach(self, view: CampaignView) -> None:
        view.add_tool("Undo", self.undo)
        view.add_tool("Redo", self.redo)
        view.add_tool("Print", self.print)
        view.add_tool("End session", self.end_session)
        self._history = (None, None, None)

    def _redraw(self) -> None:
        if view := self._window.view:
            self._show_history(view)
            view.show_tools()

    def _file_menu(self, bar: MenuBar, menu: QMenu) -> None:
        window = self._window
        new = menu.addMenu("&New campaign")
        for key, game in window.games.items():
            bar.add(new, f"{game.rules.title}…", partial(self._files.start, key))
        bar.add(menu, "&Open…", self._files.browse, "Ctrl+O")
        recent = menu.addMenu("Open &recent")
        recent.aboutToShow.connect(partial(self._list_recent, bar, recent))
        bar.command(menu, "Rena&me the campaign…", lambda v: RenameDialog(v, v.desk).open())
        bar.command(menu, "&Save a copy…", lambda _: self._files.save_copy(), "Ctrl+Shift+S")
        bar.add(menu, "Restore a &backup…", self._files.choose_backup)
        bar.command(menu, "&Delete the campaign…", lambda _: self._files.delete())
        menu.addSeparator()
        transfer_menus.add_to_file_menu(window, bar, menu)
        self.print = bar.command(menu, "&Print or save a PDF…", _print, "Ctrl+P")
        menu.addSeparator()
        bar.command(menu, "&Close the campaign", lambda _: self._files.show_welcome(), "Ctrl+W")
        leave = bar.add(menu, "&Quit", window.close, "Ctrl+Q")
        # From the manual and the players' screen too.
        leave.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)

    def _edit_menu(self, bar: MenuBar, menu: QMenu) -> None:
        self.undo = bar.command(menu, "&Undo", lambda v: v.desk.undo(), "Ctrl+Z")
        self.redo = bar.command(menu, "&Redo", lambda v: v.desk.redo())
        self.redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
        self.redo.setAutoRepeat(True)
        menu.addSeparator()
        transfer_menus.add_to_edit_menu(self._window, bar, menu)

    def _table_menu(self, bar: MenuBar, menu: QMenu) -> None:
        # Never disabled: the roll column itself says why there is no roll.
        bar.command(menu, "&Roll", lambda v: v.rolls.roll(), "Ctrl+R")
        bar.command(menu, "&Type real dice", lambda v: v.rolls.type_dice(), "Ctrl+T")
        bar.command(menu, "&Plain dice…", lambda v: v.rolls.rail.plain.showMenu(), "Ctrl+Shift+R")
        self.end_session = bar.command(
            menu, "&End the session", lambda v: v.rolls.end_session(), "Ctrl+E", _no_open_roll
        )
        menu.addSeparator()
        bar.command(menu, "&House rules…", lambda v: HouseRulesDialog(v, v.desk).open())
        bar.command(menu, "GM &correction…", lambda v: CorrectionDialog(v, v.desk).open(), "Ctrl+G")

    def _show_history(self, view: CampaignView) -> None:
        desk = view.desk
        if self._history[0] != desk.revision:
            try:
                self._history = (desk.revision, *desk.next_undo_and_redo())
            except FileProblem:
                self._history = (None, None, None)
        _, undo, redo = self._history
        self.bar.allow(
            self.undo,
            "" if undo or view.desk.is_typing else "There is nothing to undo.",
            f"Undo: {undo.text}" if undo else "",
        )
        self.bar.allow(
            self.redo,
            "" if redo else "There is nothing to redo.",
            f"Redo: {redo.text}" if redo else "",
        )

    def _list_recent(self, bar: MenuBar, menu: QMenu) -> None:
        menu.clear()
        for campaign in self._window.preferences.recent:
            opener = partial(self._files.open, Path(campaign.path))
            bar.add(menu, literal(shortened(campaign.name, 50)), opener)
        if menu.isEmpty():
            menu.addAction("No campaign has been opened yet").setEnabled(False)
