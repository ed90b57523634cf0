"""What can be done to a page, whichever button, key or menu asks for it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol

from PySide6.QtWidgets import QWidget

from pipkeeper.exchange.pictures import PAGE_SIDE, PICTURE_FILES
from pipkeeper.play.handout import SHOWN_PAGE, showing
from pipkeeper.play.notebook import turning_to
from pipkeeper.rules import notebook, story
from pipkeeper.rules.page import Page, PageKind
from pipkeeper.rules.refusal import why_not
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.portraits import take_picture
from pipkeeper.ui.widgets.dialogs import pick_files
from pipkeeper.ui.widgets.popup import Popup

NEW_PAGES: dict[PageKind, str] = {
    "person": "A &person",
    "threat": "A &threat",
    "place": "A p&lace",
    "scene": "A &scene",
    "note": "A plain &note",
}
# Given a page's id and a step of 1 or -1, the id of the page that it would change places with.
Neighbour = Callable[[int, int], int | None]


class Rolls(Protocol):
    def bring_in(self, page: Page) -> None: ...

    def why_not_bring_in(self, page: Page) -> str: ...


class PageCommands:
    def __init__(self, desk: AnyDesk, rolls: Rolls, parent: QWidget) -> None:
        self.desk = desk
        self.rolls = rolls
        self._parent = parent

    @property
    def playing(self) -> int:
        """The id of the page that is being played as a scene, or 0."""
        scene = self.desk.story.scene
        return scene.first.about.page if scene and scene.first.about else 0

    def is_shown(self, page: Page) -> bool:
        return page.revealed and self.desk.drafts[SHOWN_PAGE] == page.id

    def create(self, kind: PageKind, title: str, pinned: bool) -> bool:
        desk = self.desk
        desk.save()
        turning = turning_to(desk.situation, notebook.next_id(desk.campaign))
        return desk.do(lambda now: notebook.create(now, kind, title, pinned), updates=turning)

    def pin(self, page: Page, pinned: bool) -> None:
        self.desk.do(lambda now: notebook.pin(now, page.id, pinned))

    def reveal(self, page: Page, revealed: bool) -> None:
        stop = [SHOWN_PAGE.cleared] if self.desk.drafts[SHOWN_PAGE] == page.id else []
        self.desk.do(lambda now: notebook.reveal(now, page.id, revealed), updates=stop)

    def show(self, page: Page) -> None:
        """On the players' screen, which reveals it. If it is there already, it is taken down."""
        desk = self.desk
        updates = showing(desk.campaign, 0 if self.is_shown(page) else page.id)
        if page.revealed:
            desk.change(*updates)
        else:
            desk.do(lambda now: notebook.reveal(now, page.id), updates=updates)

    def bring_in(self, page: Page) -> None:
        reason = "" if page.can_oppose else "Only a person or a threat can be brought into a roll."
        if reason := reason or self.rolls.why_not_bring_in(page):
            self.desk.notice.emit(reason)
        else:
            self.rolls.bring_in(page)

    def start(self, page: Page) -> None:
        updates = showing(self.desk.campaign, page.id if page.revealed else 0)
        self.desk.do(lambda now: story.start_page(now, page.id), updates=updates)

    def why_not_start(self, page: Page) -> str:
        return "This scene is being played now." if page.id == self.playing else ""

    def move(self, page: Page, neighbour: Neighbour, by: int) -> None:
        self.desk.do(partial(notebook.move, number=page.id, onto=neighbour(page.id, by)))

    def duplicate(self, page: Page) -> None:
        desk = self.desk
        turning = turning_to(desk.situation, notebook.next_id(desk.campaign))
        desk.do(lambda now: notebook.duplicate(now, page.id), updates=turning)

    def delete(self, page: Page) -> None:
        if self.desk.do(lambda now: notebook.delete(now, page.id)):
            self.desk.notice.emit(f"“{page.in_brief}” is deleted. Undo brings it back.")

    def choose_picture(self, page: Page) -> None:
        pick_files(
            self._parent,
            "Choose a picture",
            PICTURE_FILES,
            lambda paths: self.set_picture(page, paths[0]),
        )

    def set_picture(self, page: Page, path: Path) -> None:
        take_picture(
            self._parent,
            self.desk,
            path,
            PAGE_SIDE,
            lambda now, key: notebook.set_picture(now, page.id, key),
        )

    def offer_pictures(self, menu: Popup, page: Page) -> None:
        menu.offer("Choose a pi&cture…", partial(self.choose_picture, page))
        if page.picture:
            removal = partial(notebook.set_picture, number=page.id, picture="")
            menu.offer("Remove the pict&ure", partial(self.desk.do, removal))

    def menu(self, page: Page, neighbour: Neighbour) -> Popup:
        menu = Popup(self._parent)
        if page.can_oppose:
            reason = self.rolls.why_not_bring_in(page)
            menu.offer("&Bring into the roll", partial(self.rolls.bring_in, page), reason)
        else:
            menu.offer("Start as a sce&ne", partial(self.start, page), self.why_not_start(page))
        menu.offer("&Pinned", partial(self.pin, page, not page.pinned), checked=page.pinned)
        menu.offer("&Revealed", partial(self.reveal, page, not page.revealed), "", page.revealed)
        menu.offer("On the players' &screen", partial(self.show, page), "", self.is_shown(page))
        menu.addSeparator()
        for text, by in (("Move &earlier", -1), ("Move &later", 1)):
            reason = why_not(notebook.move, self.desk.campaign, page.id, neighbour(page.id, by))
            menu.offer(text, partial(self.move, page, neighbour, by), reason)
        self.offer_pictures(menu, page)
        menu.offer("Ma&ke a copy", partial(self.duplicate, page))
        menu.addSeparator()
        menu.offer("&Delete the page", partial(self.delete, page))
        return menu

    def in_the_notebook(self, number: int, by: int) -> int | None:
        """A `Neighbour`, among all the pages."""
        ids = [page.id for page in self.desk.campaign.notebook]
        place = ids.index(number) + by
        return ids[place] if 0 <= place < len(ids) else None
