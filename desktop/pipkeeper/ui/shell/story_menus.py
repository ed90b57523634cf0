"""The menus for the story: the notebook and the journal."""

from collections.abc import Callable
from functools import partial

from pipkeeper.rules.page import Page
from pipkeeper.rules.refusal import why_not
from pipkeeper.store.taking_back import check_can_take_back
from pipkeeper.ui.campaign.view import CampaignView
from pipkeeper.ui.journal.panel import UNFOLD, UNFOLDED
from pipkeeper.ui.notebook.commands import PageCommands
from pipkeeper.ui.shell.frame import Frame
from pipkeeper.ui.shell.menu_bar import MenuBar

_NO_PAGE = "Open a page of the notebook first."


def _needs_a_roll(view: CampaignView) -> str:
    return "" if view.journal.newest_throw() else "Nothing has been rolled yet."


def _show_summary(view: CampaignView) -> None:
    session = view.desk.campaign.session
    view.notebook.show_summary(max(session - (not view.desk.story.play_has_begun), 1))


def _take_back(view: CampaignView) -> None:
    passage = view.journal.list.chosen
    if reason := why_not(check_can_take_back, passage) if passage else "Choose an entry first.":
        view.desk.notice.emit(reason)
    elif passage:
        view.journal.take_back(passage)


def add_story_menus(window: Frame, bar: MenuBar) -> None:
    _add_notebook_menu(bar)
    _add_journal_menu(window, bar)


def _on_page(run: Callable[[PageCommands, Page], object]) -> Callable[[CampaignView], None]:
    """Which page is meant depends on where the keyboard is, so it is asked only at the time."""

    def command(view: CampaignView) -> None:
        if chosen := view.notebook.chosen():
            run(view.notebook.commands, chosen[0])
        else:
            view.desk.notice.emit(_NO_PAGE)

    return command


def _move(view: CampaignView, by: int) -> None:
    if chosen := view.notebook.chosen():
        view.notebook.commands.move(*chosen, by)
    else:
        view.desk.notice.emit(_NO_PAGE)


def _export_notebook(view: CampaignView) -> None:
    # Export is loaded when it is first wanted, to keep the start quick.
    from pipkeeper.ui.notebook.export import export_notebook

    export_notebook(view, view.desk)


def _add_notebook_menu(bar: MenuBar) -> None:
    menu = bar.menu("&Notebook")
    bar.command(menu, "&New pinned page…", lambda v: v.pinned.offer_new(), "Ctrl+Shift+N")
    bar.command(menu, "&Find a page", lambda v: v.notebook.show_contents(), "Ctrl+B")
    bar.command(menu, "&Go to the pinned pages", lambda v: v.go_to_pinned(), "Ctrl+5")
    menu.addSeparator()
    bar.command(
        menu, "&Bring the page into the roll", _on_page(PageCommands.bring_in), "Ctrl+Shift+A"
    )
    bar.command(menu, "&Show the page to the players, or stop", _on_page(PageCommands.show), "F6")
    pin = _on_page(lambda commands, page: commands.pin(page, not page.pinned))
    bar.command(menu, "&Pin or unpin the page", pin, "Ctrl+Shift+P")
    bar.command(menu, "Move the page &earlier", partial(_move, by=-1), "Alt+Shift+PgUp")
    bar.command(menu, "Move the page &later", partial(_move, by=1), "Alt+Shift+PgDown")
    bar.command(menu, "&Delete the page", _on_page(PageCommands.delete))
    menu.addSeparator()
    bar.command(
        menu,
        "E&xport the notebook, with its secrets…",
        _export_notebook,
        check=lambda v: "" if v.desk.campaign.notebook else "The notebook has no pages yet.",
    )


def _add_journal_menu(window: Frame, bar: MenuBar) -> None:
    menu = bar.menu("&Journal")
    bar.command(menu, "Start a s&cene", lambda v: v.journal.open_scene(), "Ctrl+Shift+B")
    bar.command(menu, "Add a &note", lambda v: v.journal.open_note(), "Ctrl+J")
    bar.command(
        menu,
        "Say what &happened",
        lambda v: v.journal.open_outcome(),
        "Ctrl+Shift+J",
        _needs_a_roll,
    )
    bar.command(menu, "&Take back an entry…", _take_back)
    bar.command(menu, "Su&mmaries and recaps", _show_summary)
    menu.addSeparator()
    bar.command(menu, "&Search", lambda v: v.journal.open_search(), "Ctrl+F")
    bar.command(menu, "&Facts…", lambda v: v.journal.show_facts(), "Ctrl+Shift+F")
    bar.command(menu, "&Luck…", lambda v: v.journal.show_luck(), "Ctrl+L")
    unfold = bar.command(menu, UNFOLD, lambda v: v.journal.toggle_folding())
    unfold.setCheckable(True)
    menu.aboutToShow.connect(
        lambda: unfold.setChecked(bool(window.view and window.view.desk.drafts[UNFOLDED]))
    )
