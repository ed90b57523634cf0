"""The menus for the story: the notebook and the journal."""

from pipkeeper.rules.refusal import why_not
from pipkeeper.store.taking_back import check_can_take_back
from pipkeeper.ui.campaign.view import CampaignView
from pipkeeper.ui.journal.panel import UNFOLD, UNFOLDED
from pipkeeper.ui.shell.frame import Frame
from pipkeeper.ui.shell.menu_bar import MenuBar


def _needs_a_roll(view: CampaignView) -> str:
    return "" if view.journal.newest_throw() else "Nothing has been rolled yet."


def _take_back(view: CampaignView) -> None:
    passage = view.journal.list.chosen
    if reason := why_not(check_can_take_back, passage) if passage else "Choose an entry first.":
        view.desk.notice.emit(reason)
    elif passage:
        view.journal.take_back(passage)


def add_story_menus(window: Frame, bar: MenuBar) -> None:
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
    menu.addSeparator()
    bar.command(menu, "&Search", lambda v: v.journal.open_search(), "Ctrl+F")
    bar.command(menu, "&Facts…", lambda v: v.journal.show_facts(), "Ctrl+Shift+F")
    bar.command(menu, "&Luck…", lambda v: v.journal.show_luck(), "Ctrl+L")
    unfold = bar.command(menu, UNFOLD, lambda v: v.journal.toggle_folding())
    unfold.setCheckable(True)
    menu.aboutToShow.connect(
        lambda: unfold.setChecked(bool(window.view and window.view.desk.drafts[UNFOLDED]))
    )
