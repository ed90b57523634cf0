"""Adds the menu items for import, export and the clipboard."""

from PySide6.QtWidgets import QMenu

from pipkeeper.i18n import _
from pipkeeper.ui.campaign.view import CampaignView
from pipkeeper.ui.shell.base_window import BaseWindow
from pipkeeper.ui.shell.menu_bar import MenuBar, needs_character


def _needs_content(view: CampaignView) -> str:
    """Return why an adventure cannot be exported, or "" if it can."""
    campaign = view.controller.campaign
    return "" if campaign.notebook or campaign.characters else _("There is nothing to export yet.")


def add_notes_import(window: BaseWindow, bar: MenuBar, menu: QMenu) -> None:
    """Add the submenu that imports notes or an adventure into the notebook."""
    notes = menu.addMenu(_("Impor&t notes or an adventure"))
    bar.add_command(
        notes,
        _("From a &folder…"),
        lambda _view: window.transfer_commands().choose_notes_to_import(folder=True),
    )
    bar.add_command(
        notes,
        _("From &Markdown files or a zip…"),
        lambda _view: window.transfer_commands().choose_notes_to_import(folder=False),
    )


def add_adventure_export(window: BaseWindow, bar: MenuBar, menu: QMenu, title: str) -> None:
    """Add a submenu with this title, which exports the campaign as an adventure."""
    adventure = menu.addMenu(title)
    bar.add_command(
        adventure,
        _("To a &folder…"),
        lambda _view: window.transfer_commands().export_adventure(as_zip=False),
        check=_needs_content,
    )
    bar.add_command(
        adventure,
        _("To a &zip…"),
        lambda _view: window.transfer_commands().export_adventure(as_zip=True),
        check=_needs_content,
    )


def add_to_file_menu(window: BaseWindow, bar: MenuBar, menu: QMenu) -> None:
    """Add the items that import characters and notes, and export the campaign."""
    bar.add_command(
        menu,
        _("&Import characters or updates…"),
        lambda _view: window.transfer_commands().choose_files_to_import(),
        "Ctrl+I",
    )
    add_notes_import(window, bar, menu)
    export = menu.addMenu(_("&Export the campaign"))
    add_adventure_export(window, bar, export, _("As an &adventure, with its secrets"))
    bar.add_command(
        export,
        _("As &JSON, with everything, secrets too…"),
        lambda _view: window.transfer_commands().export_json(whole=True),
    )
    bar.add_command(
        export,
        _("As &Word files to take home, one each…"),
        lambda _view: window.transfer_commands().export_party_as_word(),
        "",
        needs_character,
    )
    bar.add_command(
        export,
        _("As &Markdown, the party…"),
        lambda _view: window.transfer_commands().export_markdown(whole=True),
        "",
        needs_character,
    )
    bar.add_command(
        export,
        _("As Markdown, the jo&urnal…"),
        lambda _view: window.transfer_commands().export_journal(),
    )
    bar.add_command(
        export,
        _("As an &earlier session ended…"),
        lambda _view: window.transfer_commands().export_past(),
        check=lambda view: (
            "" if view.controller.campaign.session > 1 else _("No session has ended yet.")
        ),
    )


def add_to_edit_menu(window: BaseWindow, bar: MenuBar, menu: QMenu) -> None:
    """Add the items that copy a character and paste new ones."""
    bar.add_command(
        menu,
        _("&Copy the character as rich text"),
        lambda _view: window.transfer_commands().copy(),
        "Ctrl+Shift+C",
        needs_character,
    )
    bar.add_command(
        menu,
        _("&Paste as new characters…"),
        lambda _view: window.transfer_commands().paste(),
        "Ctrl+Shift+I",
    )


def add_to_character_menu(window: BaseWindow, bar: MenuBar, menu: QMenu) -> None:
    """Add the items that export the selected character."""
    bar.add_command(
        menu,
        _("Take &home as a Word file…"),
        lambda _view: window.transfer_commands().export_sheet_as_word(),
        "",
        needs_character,
    )
    bar.add_command(
        menu,
        _("Export as &JSON…"),
        lambda _view: window.transfer_commands().export_json(whole=False),
        "",
        needs_character,
    )
    bar.add_command(
        menu,
        _("Export as &Markdown…"),
        lambda _view: window.transfer_commands().export_markdown(whole=False),
        "",
        needs_character,
    )
