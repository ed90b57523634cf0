"""The menus for the story: its journal."""

from pipkeeper.ui.shell.frame import Frame
from pipkeeper.ui.shell.menu_bar import MenuBar


def add_story_menus(window: Frame, bar: MenuBar) -> None:
    menu = bar.menu("&Journal")
    bar.command(menu, "&Search", lambda v: v.journal.open_search(), "Ctrl+F")
    bar.command(menu, "Add a &note", lambda v: v.journal.open_note(), "Ctrl+J")
    bar.command(menu, "&Luck…", lambda v: v.journal.show_luck(), "Ctrl+L")
