"""Adds the menu items for import, export and the clipboard."""

from PySide6.QtWidgets import QMenu

from pipkeeper.ui.campaign.view import CampaignView
from pipkeeper.ui.shell.base_window import BaseWindow
from pipkeeper.ui.shell.menu_bar import MenuBar, needs_character

# The object name of the menu that starts a campaign from an adventure.
ADVENTURE_MENU = "adventure_menu"


def _needs_content(view: CampaignView) -> str:
    """Return why an adventure cannot be exported, or "" if it can."""
    campaign = view.controller.campaign
    return "" if campaign.notebook or campaign.characters else "There is nothing to export yet."


def add_notes_import(window: BaseWindow, bar: MenuBar, menu: QMenu) -> None:
    """Add the submenu that imports notes or an adventure into the notebook."""
    notes = menu.addMenu("Impor&t notes or an adventure")
    bar.add_command(
        notes,
        "From a &folder…",
        lambda _: window.transfer_commands().choose_notes_to_import(folder=True),
    )
    bar.add_command(
        notes,
        "From &Markdown files or a zip…",
        lambda _: window.transfer_commands().choose_notes_to_import(folder=False),
    )


def add_adventure_export(window: BaseWindow, bar: MenuBar, menu: QMenu, title: str) -> None:
    """Add a submenu with this title, which exports the campaign as an adventure."""
    adventure = menu.addMenu(title)
    bar.add_command(
        adventure,
        "To a &folder…",
        lambda _: window.transfer_commands().export_adventure(as_zip=False),
        check=_needs_content,
    )
    bar.add_command(
        adventure,
        "To a &zip…",
        lambda _: window.transfer_commands().export_adventure(as_zip=True),
        check=_needs_content,
    )


def add_to_file_menu(window: BaseWindow, bar: MenuBar, menu: QMenu) -> None:
    """Add the items that import characters and notes, and export the campaign."""
    if adventure_menu := window.findChild(QMenu, ADVENTURE_MENU):
        menu.addMenu(adventure_menu)
    bar.add_command(
        menu,
        "&Import characters or updates…",
        lambda _: window.transfer_commands().choose_files_to_import(),
        "Ctrl+I",
    )
    add_notes_import(window, bar, menu)
    export = menu.addMenu("&Export the campaign")
    add_adventure_export(window, bar, export, "As an &adventure, with its secrets")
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
