"""Builds the Character menu, which is also the party list's right-click menu."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction

from pipkeeper.play import sheet
from pipkeeper.play.offers import Offer
from pipkeeper.store.errors import FileProblem
from pipkeeper.ui.campaign.controls import take
from pipkeeper.ui.campaign.view import CampaignView
from pipkeeper.ui.shell import transfer_menus
from pipkeeper.ui.shell.frame import Frame
from pipkeeper.ui.shell.menu_bar import MenuBar, needs_character
from pipkeeper.ui.widgets.dialogs import tell


def _offer_duplicate(view: CampaignView) -> Offer:
    """Return the offer to copy the selected character."""
    return sheet.offer_duplicate(view.desk.situation)


def _offer_move(view: CampaignView, by: int) -> Offer:
    """Return the offer to move the selected character up or down the party list."""
    return sheet.offer_move(view.desk.situation, view.desk.rules, by)


def _offer_retirement(view: CampaignView) -> Offer:
    """Return the offer to retire the selected character, or to bring them back."""
    return sheet.offer_retirement(view.desk.situation, view.desk.rules)


def _delete_character(view: CampaignView) -> None:
    """Delete the selected character, and say that Undo brings them back."""
    desk = view.desk
    listed_ids = [member[0].id for member in view.party.rows if member]
    offer = sheet.offer_deletion(desk.situation, desk.rules, listed_ids)
    if desk.do(offer.rule, updates=offer.updates):
        desk.notice.emit(offer.effect)


def _show_history(view: CampaignView) -> None:
    """Open the dialog that shows the selected character's sheet as each session ended."""
    # History and printing are loaded when they are first wanted, to keep the start quick.
    from pipkeeper.play.history import History
    from pipkeeper.ui.dialogs.printing import PrintDialog
    from pipkeeper.ui.history.dialog import HistoryDialog

    desk = view.desk
    desk.save()
    try:
        history = History(desk.past(), desk.rules, desk.selected or 0)
    except FileProblem as problem:
        tell(view, "The history cannot be read", f"{problem}.")
        return

    def print_session(session: int) -> None:
        dialog.accept()
        PrintDialog(view, desk, view.game.pages(), session).open()

    dialog = HistoryDialog(view, desk, history, view.parts.play.dice, print_session)
    dialog.open()


class CharacterMenu:
    """Holds the Character menu's commands, and keeps their words and reasons up to date."""

    def __init__(self, window: Frame, bar: MenuBar) -> None:
        self._window = window
        self._bar = bar
        self._menu = bar.menu("&Character")
        menu = self._menu
        bar.command(menu, "&New character", lambda view: view.sheet.add_character(), "Ctrl+N")
        self._add_offer("&Duplicate", _offer_duplicate, "Ctrl+D")
        bar.command(
            menu,
            "Choose a &portrait…",
            lambda view: view.sheet.choose_portrait(),
            "",
            needs_character,
        )
        self._history = bar.command(
            menu, "Hi&story…", _show_history, "Ctrl+Shift+H", needs_character
        )
        bar.command(
            menu, "Ne&xt character", lambda view: view.party.step(1), "Ctrl+PgDown", needs_character
        )
        bar.command(
            menu,
            "Pre&vious character",
            lambda view: view.party.step(-1),
            "Ctrl+PgUp",
            needs_character,
        )
        self._add_offer("Move &up", partial(_offer_move, by=-1), "Alt+Shift+Up")
        self._add_offer("Move do&wn", partial(_offer_move, by=1), "Alt+Shift+Down")
        self._retire = self._add_offer("&Retire", _offer_retirement)
        self._delete = bar.command(
            menu, "De&lete this character", _delete_character, "", needs_character
        )
        menu.aboutToShow.connect(self._check_deletion)
        menu.addSeparator()
        transfer_menus.add_to_character_menu(window, bar, menu)
        window.view_shown.connect(self._attach)
        window.redrawn.connect(self._redraw)

    def _add_offer(
        self, text: str, make_offer: Callable[[CampaignView], Offer], keys: str = ""
    ) -> QAction:
        """Add a menu item that takes an offer, and is disabled while the offer is not allowed."""
        return self._bar.command(
            self._menu,
            text,
            lambda view: take(view.desk, make_offer(view)),
            keys,
            lambda view: make_offer(view).why_not,
        )

    def _attach(self, view: CampaignView) -> None:
        """Connect a newly opened campaign's History button and party list to this menu."""
        view.sheet.history.clicked.connect(self._history.trigger)
        view.party.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.party.customContextMenuRequested.connect(partial(self._open_at, view))

    def _redraw(self) -> None:
        """Word the Retire command for the selected character."""
        if view := self._window.view:
            self._retire.setText(f"&{sheet.retirement_label(view.desk.situation)}")

    def _check_deletion(self) -> None:
        """Disable Delete if the selected character cannot be deleted.

        This is done as the menu opens, not at every redraw, because it may read the whole journal.
        """
        view = self._window.view
        if view and view.desk.selected is not None:
            with suppress(FileProblem):
                reason = sheet.why_not_delete(view.desk.situation, view.desk.rules)
                self._bar.allow(self._delete, reason)

    def _open_at(self, view: CampaignView, position: QPoint) -> None:
        """Open the menu at a point in the party list."""
        self._menu.popup(view.party.viewport().mapToGlobal(position))
