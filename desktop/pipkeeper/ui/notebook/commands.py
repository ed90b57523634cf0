"""Carries out the commands on a notebook page, whichever button, key or menu asks for them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol

from PySide6.QtWidgets import QWidget

from pipkeeper.exchange.pictures import PAGE_PICTURE_SIDE, PICTURE_FILES
from pipkeeper.i18n import N_, _
from pipkeeper.notes.gm_view import printed_parts
from pipkeeper.notes.shown import picture_keys
from pipkeeper.play import notebook_offers as offers
from pipkeeper.play.handout import offer_show_picture
from pipkeeper.play.notebook_list import neighbour_id
from pipkeeper.play.offers import Offer, Option
from pipkeeper.play.stage import AnyStage
from pipkeeper.rules.notebook_page import Page, PageKind
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.notebook.picture_viewer import enlarge_picture
from pipkeeper.ui.portraits import store_picture
from pipkeeper.ui.widgets.dialogs import pick_files
from pipkeeper.ui.widgets.popup_menu import PopupMenu
from pipkeeper.ui.widgets.properties import escape_ampersands

# Given a page's id and a step of 1 or -1, returns the id of the page that it would swap with.
NeighbourFinder = Callable[[int, int], int | None]

NEW_PAGE_LABELS: dict[PageKind, str] = {
    "person": N_("A &person"),
    "threat": N_("A &threat"),
    "place": N_("A p&lace"),
    "scene": N_("A &scene"),
    "note": N_("A plain &note"),
}


class RollArea(Protocol):
    """Defines what the notebook needs from the roll column in order to bring a page into a roll."""

    @property
    def stage(self) -> AnyStage:
        """Return the present stage of play."""

    def bring_in(self, page: Page) -> None:
        """Put a person or a threat into the roll that is being declared."""


class PageCommands:
    """Hands the GM's choices about a page to the controller, and builds a page's menu."""

    def __init__(self, controller: AnyController, rolls: RollArea, parent: QWidget) -> None:
        self.controller = controller
        self.rolls = rolls
        self._parent = parent

    def create(self, kind: PageKind, title: str, pinned: bool) -> bool:
        """Add a page to the notebook and open it. Return whether it was saved."""
        self.controller.save()
        return self._take_offer(
            offers.offer_new_page(self.controller.situation, kind, title, pinned)
        )

    def pin(self, page: Page, pinned: bool) -> None:
        """Pin a page, or unpin it."""
        self._take_offer(offers.offer_pin(page, pinned))

    def reveal(self, page: Page, revealed: bool) -> None:
        """Reveal a page to the players, or hide it again."""
        self._take_offer(offers.offer_reveal(self.controller.situation, page, revealed))

    def show_or_stop_showing(self, page: Page) -> None:
        """Put a page on the players' screen, which reveals it, or take it off if it is there."""
        self._choose(offers.offer_show(self.controller.situation, page))

    def bring_in(self, page: Page) -> None:
        """Bring a person or a threat into the roll, or show a notice that says why not."""
        if reason := offers.why_not_bring_into_roll(self.rolls.stage, page):
            self.controller.notice.emit(reason)
        else:
            self.rolls.bring_in(page)

    def start_scene(self, page: Page) -> None:
        """Start a scene in the journal that is about this page."""
        self._take_offer(offers.offer_start_scene(self.controller.situation, page))

    def set_kind(self, page: Page, kind: PageKind) -> None:
        self._take_offer(offers.offer_kind(page, kind))

    def move(self, page: Page, find_neighbour: NeighbourFinder, step: int) -> None:
        """Move a page one place earlier (step -1) or later (step 1) in its list."""
        onto_page_id = find_neighbour(page.id, step)
        self._take_offer(offers.offer_move(self.controller.situation, page, onto_page_id))

    def duplicate(self, page: Page) -> None:
        """Copy a page and open the copy."""
        self._take_offer(offers.offer_copy(self.controller.situation, page))

    def delete(self, page: Page) -> None:
        """Delete a page, and show a notice that Undo brings it back."""
        offer = offers.offer_delete(page)
        if self._take_offer(offer):
            self.controller.notice.emit(offer.effect)

    def choose_picture(self, page: Page) -> None:
        """Ask for a picture file, and give that picture to a page."""
        pick_files(
            self._parent,
            _("Choose a picture"),
            _(PICTURE_FILES),
            lambda paths: self.set_picture(page, paths[0]),
        )

    def set_picture(self, page: Page, picture: Path | bytes) -> None:
        """Give a page a picture, or say why it cannot be used."""
        self._store_picture(picture, partial(offers.offer_picture, page))

    def insert_picture(
        self, page: Page, part: offers.PagePart, around: tuple[str, str], picture: Path | bytes
    ) -> None:
        """Put a picture between two halves of a page's text or secret."""
        self._store_picture(picture, partial(offers.offer_inline_picture, page, part, around))

    def enlarge_picture(self, page: Page, key: str) -> None:
        """Show one of a page's pictures large, to the GM alone."""
        enlarge_picture(self._parent, self.controller, page, key)

    def tick(self, page: Page, part: offers.PagePart, text: str) -> None:
        """Save a page's text or secret with a task box ticked or cleared."""
        self._take_offer(offers.offer_tick(page, part, text))

    def add_picture_items(self, menu: PopupMenu, page: Page) -> None:
        """Add to a menu the items that show, enlarge, choose and remove a page's picture."""
        if page.picture or page.inline_pictures:
            show = offer_show_picture(self.controller.situation, page)
            menu.add_item(escape_ampersands(show.label), partial(self._choose, show), show.why_not)
            text, secret = printed_parts(page)
            if key := page.picture or next(iter(picture_keys(page, text + secret)), ""):
                menu.add_item(_("Enlarge the picture"), partial(self.enlarge_picture, page, key))
        menu.add_item(_("Choose a pi&cture…"), partial(self.choose_picture, page))
        if page.picture:
            removal = offers.offer_picture(page, "")
            menu.add_item(_("Remove the pict&ure"), partial(self._take_offer, removal))

    def build_menu(self, page: Page, find_neighbour: NeighbourFinder) -> PopupMenu:
        """Return the menu of everything that can be done with a page."""
        situation = self.controller.situation
        menu = PopupMenu(self._parent)
        if page.can_oppose:
            reason = offers.why_not_bring_into_roll(self.rolls.stage, page)
            menu.add_item(_("&Bring into the roll"), partial(self.rolls.bring_in, page), reason)
        else:
            reason = offers.offer_start_scene(situation, page).why_not
            menu.add_item(_("Start as a sce&ne"), partial(self.start_scene, page), reason)
        menu.add_item(_("&Pinned"), partial(self.pin, page, not page.pinned), checked=page.pinned)
        menu.add_item(
            _("&Revealed"), partial(self.reveal, page, not page.revealed), checked=page.revealed
        )
        is_shown = offers.is_on_players_screen(situation, page)
        menu.add_item(
            _("On the players' &screen"), partial(self.show_or_stop_showing, page), checked=is_shown
        )
        menu.addSeparator()
        self.add_picture_items(menu, page)
        menu.addSeparator()
        for text, step in ((_("Move &earlier"), -1), (_("Move &later"), 1)):
            reason = offers.offer_move(situation, page, find_neighbour(page.id, step)).why_not
            menu.add_item(text, partial(self.move, page, find_neighbour, step), reason)
        menu.add_item(_("Ma&ke a copy"), partial(self.duplicate, page))
        menu.addSeparator()
        menu.add_item(_("&Delete the page"), partial(self.delete, page))
        return menu

    def neighbour_in_notebook(self, page_id: int, step: int) -> int | None:
        """Return the id of the page before or after a page, among all the notebook's pages."""
        return neighbour_id(self.controller.campaign.notebook, page_id, step)

    def _store_picture(self, picture: Path | bytes, offer: Callable[[str], Offer]) -> None:
        """Store a picture, and take the offer that is made with its key."""
        store_picture(
            self._parent,
            self.controller,
            picture,
            PAGE_PICTURE_SIDE,
            lambda campaign, key: offer(key).rule(campaign),
        )

    def _choose(self, choice: Offer | Option) -> None:
        if isinstance(choice, Option):
            self.controller.change_drafts(*choice.updates)
        else:
            self._take_offer(choice)

    def _take_offer(self, offer: Offer) -> bool:
        """Apply an offer's rule and its draft updates. Return whether they were saved."""
        return self.controller.apply_rule(offer.rule, updates=offer.updates)
