"""Builds the Notebook and Journal menus."""

from collections.abc import Callable
from functools import partial

from pipkeeper.i18n import N_, _
from pipkeeper.play.session_summary import last_played_session
from pipkeeper.rules.notebook_page import Page
from pipkeeper.rules.refusal import why_not
from pipkeeper.story.take_back import check_can_take_back
from pipkeeper.ui.campaign.view import CampaignView
from pipkeeper.ui.journal.panel import PAPER_EVENING_LABEL, SHOWS_EDITS
from pipkeeper.ui.notebook.commands import PageCommands
from pipkeeper.ui.notebook.summary import copy_recap
from pipkeeper.ui.shell import dialog_commands, transfer_menus
from pipkeeper.ui.shell.base_window import BaseWindow
from pipkeeper.ui.shell.menu_bar import MenuBar

_NO_PAGE = N_("Open a page of the notebook first.")


def _needs_a_roll(view: CampaignView) -> str:
    """Return why a command is disabled if nothing has been rolled, or else ""."""
    return "" if view.journal.newest_throw() else _("Nothing has been rolled yet.")


def _show_summary(view: CampaignView) -> None:
    """Open this session's summary, or the last one's if play has not yet begun."""
    view.notebook.show_summary(last_played_session(view.controller.situation))


def _copy_last_recap(view: CampaignView) -> None:
    copy_recap(view.controller, last_played_session(view.controller.situation))


def _take_back_entry(view: CampaignView) -> None:
    """Offer to take back the journal's selected entry, or say why that is not possible."""
    entry = view.journal.list.chosen_entry
    if entry is None:
        view.controller.notice.emit(_("Choose an entry first."))
    elif reason := why_not(check_can_take_back, entry):
        view.controller.notice.emit(reason)
    else:
        view.journal.take_back(entry)


def add_story_menus(window: BaseWindow, bar: MenuBar) -> None:
    """Add the Notebook and Journal menus to the bar."""
    _add_notebook_menu(window, bar)
    _add_journal_menu(window, bar)


def _page_command(run: Callable[[PageCommands, Page], object]) -> Callable[[CampaignView], None]:
    """Return a menu command that calls `run` with the chosen notebook page.

    Which page is meant depends on the keyboard focus, so it is found only when the command runs.
    """

    def command(view: CampaignView) -> None:
        """Call `run` with the chosen page, or say that a page must be opened first."""
        if chosen := view.notebook.chosen_page():
            page, _neighbours = chosen
            run(view.notebook.commands, page)
        else:
            view.controller.notice.emit(_(_NO_PAGE))

    return command


def _move_page(view: CampaignView, by: int) -> None:
    """Move the chosen notebook page earlier or later, or say that none is open."""
    if chosen := view.notebook.chosen_page():
        view.notebook.commands.move(*chosen, by)
    else:
        view.controller.notice.emit(_(_NO_PAGE))


def _export_notebook(view: CampaignView) -> None:
    # Export is loaded when it is first wanted, to keep the start quick.
    from pipkeeper.ui.notebook.export import export_notebook

    export_notebook(view, view.controller)


def _add_notebook_menu(window: BaseWindow, bar: MenuBar) -> None:
    menu = bar.add_menu(_("&Notebook"))
    bar.add_command(
        menu, _("&New pinned page…"), lambda view: view.pinned.open_new_page_menu(), "Ctrl+Shift+N"
    )
    bar.add_command(menu, _("&Find a page"), lambda view: view.notebook.show_contents(), "Ctrl+B")
    bar.add_command(menu, _("&Go to the pinned pages"), lambda view: view.go_to_pinned(), "Ctrl+5")
    menu.addSeparator()
    bar.add_command(
        menu,
        _("&Bring the page into the roll"),
        _page_command(PageCommands.bring_in),
        "Ctrl+Shift+A",
    )
    bar.add_command(
        menu,
        _("&Show the page to the players, or stop"),
        _page_command(PageCommands.show_or_stop_showing),
        "F6",
    )
    pin = _page_command(lambda commands, page: commands.pin(page, not page.pinned))
    bar.add_command(menu, _("&Pin or unpin the page"), pin, "Ctrl+Shift+P")
    bar.add_command(menu, _("Move the page &earlier"), partial(_move_page, by=-1), "Alt+Shift+PgUp")
    bar.add_command(menu, _("Move the page &later"), partial(_move_page, by=1), "Alt+Shift+PgDown")
    bar.add_command(menu, _("&Delete the page"), _page_command(PageCommands.delete))
    menu.addSeparator()
    transfer_menus.add_notes_import(window, bar, menu)
    transfer_menus.add_adventure_export(
        window, bar, menu, _("Export an &adventure, with its secrets")
    )
    bar.add_command(
        menu,
        _("E&xport the notebook, with its secrets…"),
        _export_notebook,
        check=lambda view: (
            "" if view.controller.campaign.notebook else _("The notebook has no pages yet.")
        ),
    )


def _add_journal_menu(window: BaseWindow, bar: MenuBar) -> None:
    menu = bar.add_menu(_("&Journal"))
    bar.add_command(
        menu, _("Start a s&cene"), lambda view: view.journal.open_scene(), "Ctrl+Shift+B"
    )
    bar.add_command(menu, _("Add a &note"), lambda view: view.journal.open_note(), "Ctrl+J")
    bar.add_command(
        menu,
        _("Say what &happened"),
        lambda view: view.journal.open_outcome(),
        "Ctrl+Shift+J",
        _needs_a_roll,
    )
    bar.add_command(menu, _(PAPER_EVENING_LABEL), dialog_commands.paper_evening)
    bar.add_command(menu, _("&Take back an entry…"), _take_back_entry)
    bar.add_command(menu, _("Su&mmaries and recaps"), _show_summary)
    bar.add_command(menu, _("Copy the latest &recap"), _copy_last_recap)
    bar.add_command(menu, _("Pr&int the chronicle…"), dialog_commands.print_chronicle)
    menu.addSeparator()
    bar.add_command(menu, _("&Search"), lambda view: view.journal.open_search(), "Ctrl+F")
    bar.add_command(menu, _("&Facts…"), lambda view: view.journal.show_facts(), "Ctrl+Shift+F")
    bar.add_command(menu, _("&Luck…"), lambda view: view.journal.show_luck(), "Ctrl+L")
    unfold = bar.add_command(
        menu, _("Show &edits and undone lines"), lambda view: view.journal.show_or_hide_edits()
    )
    unfold.setCheckable(True)
    menu.aboutToShow.connect(
        lambda: unfold.setChecked(bool(window.view and window.view.controller.drafts[SHOWS_EDITS]))
    )
