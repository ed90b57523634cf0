"""Adds the menu items for import, export and the clipboard."""

from PySide6.QtWidgets import QMenu

from pipkeeper.ui.shell.frame import Frame
from pipkeeper.ui.shell.menu_bar import MenuBar, needs_character


def add_to_file_menu(window: Frame, bar: MenuBar, menu: QMenu) -> None:
    """Add the items that import characters and export the campaign."""
    bar.command(
        menu, "&Import characters or updates…", lambda _: window.transfer().choose_files(), "Ctrl+I"
    )
    export = menu.addMenu("&Export the campaign")
    bar.command(
        export,
        "As &JSON, with everything, secrets too…",
        lambda _: window.transfer().export_json(whole=True),
    )
    bar.command(
        export,
        "As &Word files to take home, one each…",
        lambda _: window.transfer().take_party_home(),
        "",
        needs_character,
    )
    bar.command(
        export,
        "As &Markdown, the party…",
        lambda _: window.transfer().export_markdown(whole=True),
        "",
        needs_character,
    )
    bar.command(export, "As Markdown, the jo&urnal…", lambda _: window.transfer().export_journal())
    bar.command(
        export,
        "As an &earlier session ended…",
        lambda _: window.transfer().export_past(),
        check=lambda view: "" if view.desk.campaign.session > 1 else "No session has ended yet.",
    )


def add_to_edit_menu(window: Frame, bar: MenuBar, menu: QMenu) -> None:
    """Add the items that copy a character and paste new ones."""
    bar.command(
        menu,
        "&Copy the character as rich text",
        lambda _: window.transfer().copy(),
        "Ctrl+Shift+C",
        needs_character,
    )
    bar.command(
        menu, "&Paste as new characters…", lambda _: window.transfer().paste(), "Ctrl+Shift+I"
    )


def add_to_character_menu(window: Frame, bar: MenuBar, menu: QMenu) -> None:
    """Add the items that export the selected character."""
    bar.command(
        menu,
        "Take &home as a Word file…",
        lambda _: window.transfer().take_home(),
        "",
        needs_character,
    )
    bar.command(
        menu,
        "Export as &JSON…",
        lambda _: window.transfer().export_json(whole=False),
        "",
        needs_character,
    )
    bar.command(
        menu,
        "Export as &Markdown…",
        lambda _: window.transfer().export_markdown(whole=False),
        "",
        needs_character,
    )
