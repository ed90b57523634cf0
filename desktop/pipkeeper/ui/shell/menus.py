"""Builds the window's menus in order, and defines the File, Edit and Table menus."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from pipkeeper.i18n import _, pgettext
from pipkeeper.rules.prose import shortened
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.journal_line import JournalLine
from pipkeeper.ui.campaign.view import CampaignView
from pipkeeper.ui.shell import dialog_commands, transfer_menus
from pipkeeper.ui.shell.base_window import BaseWindow
from pipkeeper.ui.shell.character_menu import CharacterMenu
from pipkeeper.ui.shell.file_commands import FileCommands
from pipkeeper.ui.shell.menu_bar import MenuBar, needs_character
from pipkeeper.ui.shell.story_menus import add_story_menus
from pipkeeper.ui.shell.view_menu import HelpMenu, ViewMenu
from pipkeeper.ui.widgets.properties import escape_ampersands


def _why_not_end_session(view: CampaignView) -> str:
    """Return why the session cannot be ended now, or "" if it can."""
    is_open = view.controller.rules.roll_is_open(view.controller.situation_once_settled.campaign)
    return _("Finish the open roll first.") if is_open else needs_character(view)


class Menus:
    """Builds all the menus, and keeps Undo and Redo up to date."""

    def __init__(self, window: BaseWindow, files: FileCommands) -> None:
        self._window = window
        self._files = files
        bar = MenuBar(window)
        self.bar = bar
        # The journal's revision, and the lines that Undo and Redo would act on at that revision.
        self._undo_and_redo: tuple[object, JournalLine | None, JournalLine | None] = (
            None,
            None,
            None,
        )
        self._fill_file_menu(bar, bar.add_menu(_("&File")))
        self._fill_edit_menu(bar, bar.add_menu(_("&Edit")))
        self._character = CharacterMenu(window, bar)
        self._fill_table_menu(bar, bar.add_menu(_("&Table")))
        add_story_menus(window, bar)
        self.view_menu = ViewMenu(window, bar)
        self._help = HelpMenu(window, bar)
        window.view_shown.connect(self._add_tool_buttons)
        window.redrawn.connect(self._redraw)

    def _add_tool_buttons(self, view: CampaignView) -> None:
        """Give a new campaign view its buttons above the sheet, and connect its others."""
        view.import_wanted.connect(self._import_characters)
        view.journal.paper_evening_wanted.connect(partial(dialog_commands.paper_evening, view))
        # Redo comes first, so that the others stay in place when it appears.
        view.add_tool_button(
            pgettext("button, in little room", "Redo"), self.redo, only_if_enabled=True
        )
        view.add_tool_button(pgettext("button, in little room", "Undo"), self.undo)
        view.add_tool_button(
            pgettext("button, in little room", "Players' screen"), self.view_menu.players_action
        )
        view.add_tool_button(pgettext("button, in little room", "End session"), self.end_session)
        self._undo_and_redo = (None, None, None)

    def _import_characters(self) -> None:
        self._window.transfer_commands().choose_files_to_import()

    def _redraw(self) -> None:
        """Update Undo, Redo and the buttons above the sheet."""
        if view := self._window.view:
            self._update_undo_and_redo(view)
            view.update_tool_buttons()

    def _fill_file_menu(self, bar: MenuBar, menu: QMenu) -> None:
        window = self._window
        new_menu = menu.addMenu(_("&New campaign"))
        for key, game in window.games.items():
            bar.add_item(new_menu, f"{game.rules.title}…", partial(self._files.start, key))
        bar.add_item(menu, _("&Open…"), self._files.browse, "Ctrl+O")
        recent_menu = menu.addMenu(_("Open &recent"))
        recent_menu.aboutToShow.connect(partial(self._list_recent, bar, recent_menu))
        bar.add_command(menu, _("Rena&me the campaign…"), dialog_commands.rename)
        bar.add_command(
            menu, _("&Save a copy…"), lambda _view: self._files.save_copy(), "Ctrl+Shift+S"
        )
        bar.add_item(menu, _("Restore a &backup…"), self._files.choose_backup)
        bar.add_command(menu, _("&Delete the campaign…"), lambda _view: self._files.delete())
        menu.addSeparator()
        menu.addMenu(self._files.make_adventure_menu(menu))
        transfer_menus.add_to_file_menu(window, bar, menu)
        bar.add_command(menu, _("&Print or save a PDF…"), dialog_commands.print_pages, "Ctrl+P")
        menu.addSeparator()
        bar.add_command(
            menu, _("&Close the campaign"), lambda _view: self._files.show_welcome(), "Ctrl+W"
        )
        quit_action = bar.add_item(menu, _("&Quit"), window.close, "Ctrl+Q")
        # So that it works from the manual and the players' screen too.
        quit_action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)

    def _fill_edit_menu(self, bar: MenuBar, menu: QMenu) -> None:
        self.undo = bar.add_command(menu, _("&Undo"), lambda view: view.controller.undo(), "Ctrl+Z")
        self.redo = bar.add_command(menu, _("&Redo"), lambda view: view.controller.redo())
        self.redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
        self.redo.setAutoRepeat(True)
        menu.addSeparator()
        transfer_menus.add_to_edit_menu(self._window, bar, menu)

    def _fill_table_menu(self, bar: MenuBar, menu: QMenu) -> None:
        # Never disabled: the roll column itself says why there is no roll.
        bar.add_command(
            menu, pgettext("menu command", "&Roll"), lambda view: view.roll_column.roll(), "Ctrl+R"
        )
        bar.add_command(
            menu, _("&Type real dice"), lambda view: view.roll_column.type_dice(), "Ctrl+T"
        )
        bar.add_command(
            menu,
            _("&Plain dice…"),
            lambda view: view.roll_column.rail.plain.showMenu(),
            "Ctrl+Shift+R",
        )
        self.end_session = bar.add_command(
            menu,
            _("&End the session"),
            lambda view: view.roll_column.end_session(),
            "Ctrl+E",
            _why_not_end_session,
        )
        menu.addSeparator()
        bar.add_command(menu, _("&House rules…"), dialog_commands.house_rules)
        bar.add_command(
            menu,
            _("GM &correction…"),
            dialog_commands.correct,
            "Ctrl+G",
        )

    def _update_undo_and_redo(self, view: CampaignView) -> None:
        """Enable or disable Undo and Redo, and say in their tooltips what they would do."""
        controller = view.controller
        if self._undo_and_redo[0] != controller.revision:
            try:
                self._undo_and_redo = (controller.revision, *controller.next_undo_and_redo())
            except FileProblem:
                self._undo_and_redo = (None, None, None)
        _revision, undo, redo = self._undo_and_redo
        self.bar.allow(
            self.undo,
            "" if undo or view.controller.is_typing else _("There is nothing to undo."),
            _("Undo: {line}").format(line=undo.gist) if undo else "",
        )
        self.bar.allow(
            self.redo,
            "" if redo else _("There is nothing to redo."),
            _("Redo: {line}").format(line=redo.gist) if redo else "",
        )

    def _list_recent(self, bar: MenuBar, menu: QMenu) -> None:
        """Fill a menu with an item that opens each recent campaign."""
        menu.clear()
        for campaign in self._window.preferences.recent:
            opener = partial(self._files.open, Path(campaign.path))
            bar.add_item(menu, escape_ampersands(shortened(campaign.name, 50)), opener)
        if menu.isEmpty():
            menu.addAction(_("No campaign has been opened yet")).setEnabled(False)
