"""Builds the Character menu, which is also the party list's right-click menu."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction

from pipkeeper.i18n import N_, _
from pipkeeper.play import sheet
from pipkeeper.play.away import offer_away_or_back
from pipkeeper.play.offers import Offer
from pipkeeper.store.errors import FileProblem
from pipkeeper.ui.campaign.controls import apply_choice
from pipkeeper.ui.campaign.view import CampaignView
from pipkeeper.ui.shell import transfer_menus
from pipkeeper.ui.shell.base_window import BaseWindow
from pipkeeper.ui.shell.menu_bar import MenuBar, needs_character
from pipkeeper.ui.widgets.dialogs import show_message_box

_SIT_OUT = N_("Sit &out while the player is away")


def _offer_duplicate(view: CampaignView) -> Offer:
    """Return the offer to copy the selected character."""
    return sheet.offer_duplicate(view.controller.situation)


def _offer_move(view: CampaignView, by: int) -> Offer:
    """Return the offer to move the selected character up or down the party list."""
    return sheet.offer_move(view.controller.situation, view.controller.rules, by)


def _offer_retirement(view: CampaignView) -> Offer:
    """Return the offer to retire the selected character from the story."""
    return sheet.offer_retirement(view.controller.situation_once_settled, view.controller.rules)


def _offer_away_or_back(view: CampaignView) -> Offer:
    """Return the offer to let the selected character sit out, or rejoin the party."""
    controller = view.controller
    return offer_away_or_back(
        controller.situation_once_settled, controller.rules, controller.selected or 0
    )


def _delete_character(view: CampaignView) -> None:
    """Delete the selected character, and say that Undo brings them back."""
    controller = view.controller
    listed_ids = [member[0].id for member in view.party.rows if member]
    offer = sheet.offer_deletion(controller.situation, controller.rules, listed_ids)
    if controller.apply_rule(offer.rule, updates=offer.updates):
        controller.notice.emit(offer.effect)


def _show_history(view: CampaignView) -> None:
    """Open the dialog that shows the selected character's sheet as each session ended."""
    # History and printing are loaded when they are first wanted, to keep the start quick.
    from pipkeeper.play.history import CharacterHistory
    from pipkeeper.ui.dialogs.printing import PrintDialog
    from pipkeeper.ui.history.dialog import HistoryDialog

    controller = view.controller
    controller.save()
    try:
        history = CharacterHistory(
            controller.past(), controller.rules, controller.selected or 0, controller.story
        )
    except FileProblem as problem:
        show_message_box(view, _("The history cannot be read"), str(problem))
        return

    def print_session(session: int) -> None:
        dialog.accept()
        PrintDialog(view, controller, view.game.pages(), session).open()

    dialog = HistoryDialog(view, controller, history, view.game_view.play.dice, print_session)
    dialog.open()


class CharacterMenu:
    """Holds the Character menu's commands, and keeps their words and reasons up to date."""

    def __init__(self, window: BaseWindow, bar: MenuBar) -> None:
        self._window = window
        self._bar = bar
        self._menu = bar.add_menu(_("&Character"))
        menu = self._menu
        bar.add_command(
            menu, _("&New character"), lambda view: view.sheet.add_character(), "Ctrl+N"
        )
        self._add_offer(_("&Duplicate"), _offer_duplicate, "Ctrl+D")
        bar.add_command(
            menu,
            _("Choose a &portrait…"),
            lambda view: view.sheet.choose_portrait(),
            "",
            needs_character,
        )
        self._history = bar.add_command(
            menu, _("Hi&story…"), _show_history, "Ctrl+Shift+H", needs_character
        )
        bar.add_command(
            menu,
            _("Ne&xt character"),
            lambda view: view.party.select_neighbour(1),
            "Ctrl+PgDown",
            needs_character,
        )
        bar.add_command(
            menu,
            _("Pre&vious character"),
            lambda view: view.party.select_neighbour(-1),
            "Ctrl+PgUp",
            needs_character,
        )
        self._add_offer(_("Move &up"), partial(_offer_move, by=-1), "Alt+Shift+Up")
        self._add_offer(_("Move do&wn"), partial(_offer_move, by=1), "Alt+Shift+Down")
        self._away = bar.add_command(
            menu,
            _(_SIT_OUT),
            lambda view: apply_choice(view.controller, _offer_away_or_back(view)),
            "Ctrl+Shift+O",
            lambda view: needs_character(view) or _offer_away_or_back(view).why_not,
        )
        self._retire = self._add_offer(_("&Retire from the story"), _offer_retirement)
        self._delete = bar.add_command(
            menu, _("De&lete this character"), _delete_character, "", needs_character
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
        return self._bar.add_command(
            self._menu,
            text,
            lambda view: apply_choice(view.controller, make_offer(view)),
            keys,
            lambda view: make_offer(view).why_not,
        )

    def _attach(self, view: CampaignView) -> None:
        """Connect a newly opened campaign's History button and party list to this menu."""
        view.sheet.history.clicked.connect(self._history.trigger)
        view.party.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.party.customContextMenuRequested.connect(partial(self._open_at, view))

    def _redraw(self) -> None:
        """Offer the selected character the ways out of the party, or else the way back."""
        if view := self._window.view:
            character = view.controller.campaign.find_character(view.controller.selected)
            is_away = character is not None and character.retired
            self._away.setText(_("&Rejoin the party") if is_away else _(_SIT_OUT))
            self._retire.setVisible(not is_away)

    def _check_deletion(self) -> None:
        """Disable Delete if the selected character cannot be deleted.

        This is done as the menu opens, not at every redraw, because it may read the whole journal.
        """
        view = self._window.view
        if view and view.controller.selected is not None:
            with suppress(FileProblem):
                reason = sheet.why_not_delete(
                    view.controller.situation_once_settled, view.controller.rules
                )
                self._bar.allow(self._delete, reason)

    def _open_at(self, view: CampaignView, position: QPoint) -> None:
        """Open the menu at a point in the party list."""
        self._menu.popup(view.party.viewport().mapToGlobal(position))
