"""Adds the menu items for import, export and the clipboard."""

from PySide6.QtWidgets import QMenu

from pipkeeper.ui.shell.base_window import BaseWindow
from pipkeeper.ui.shell.menu_bar import MenuBar, needs_character


def add_to_file_menu(window: BaseWindow, bar: MenuBar, menu: QMenu) -> None:
    """Add the items that import characters and export the campaign."""
    bar.add_command(
        menu,
        "&Import characters or updates…",
        lambda _: window.transfer_commands().choose_files_to_import(),
        "Ctrl+I",
    )
    export = menu.addMenu("&Export the campaign")
    bar.add_command(
        export,
        "As &JSON, with everything, secrets too…",
        lambda _: window.transfer_commands().export_json(whole=True),
    )
    bar.add_command(
        export,
        "As &Word files to take home, one each…",
        lambda _: window.transfer_commands().export_party_as_word(),
        "",
        needs_character,
    )
    bar.add_command(
        export,
        "As &Markdown, the party…",
        lambda _: window.transfer_commands().export_markdown(whole=True),
        "",
        needs_character,
    )
    bar.add_command(
        export, "As Markdown, the jo&urnal…", lambda _: window.transfer_commands().export_journal()
    )
    bar.add_command(
        export,
        "As an &earlier session ended…",
        lambda _: window.transfer_commands().export_past(),
        check=lambda view: (
            "" if view.controller.campaign.session > 1 else "No session has ended yet."
        ),
    )


def add_to_edit_menu(window: BaseWindow, bar: MenuBar, menu: QMenu) -> None:
    """Add the items that copy a character and paste new ones."""
    bar.add_command(
        menu,
        "&Copy the character as rich text",
        lambda _: window.transfer_commands().copy(),
        "Ctrl+Shift+C",
        needs_character,
    )
    bar.add_command(
        menu,
        "&Paste as new characters…",
        lambda _: window.transfer_commands().paste(),
        "Ctrl+Shift+I",
    )


def add_to_character_menu(window: BaseWindow, bar: MenuBar, menu: QMenu) -> None:
    """Add the items that export the selected character."""
    bar.add_command(
        menu,
        "Take &home as a Word file…",
        lambda _: window.transfer_commands().export_sheet_as_word(),
        "",
        needs_character,
    )
    bar.add_command(
        menu,
        "Export as &JSON…",
        lambda _: window.transfer_commands().export_json(whole=False),
        "",
        needs_character,
    )
    bar.add_command(
        menu,
        "Export as &Markdown…",
        lambda _: window.transfer_commands().export_markdown(whole=False),
        "",
        needs_character,
    )
