"""Shows the notebook in the middle of the window, and its pinned pages beside the party."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from pipkeeper.i18n import _, pgettext
from pipkeeper.play.notebook import (
    COVERED_SHEET,
    OPEN_SUMMARY,
    PAGE_FILTER,
    current_page,
    current_summary_session,
    scene_page_id,
    updates_to_open_notebook,
)
from pipkeeper.play.notebook_list import list_pinned_pages
from pipkeeper.rules.notebook_page import Page, PageKind
from pipkeeper.ui import theme
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.notebook.commands import NEW_PAGE_LABELS, NeighbourFinder, PageCommands, RollArea
from pipkeeper.ui.notebook.contents import NotebookContents
from pipkeeper.ui.notebook.page_list import PageList
from pipkeeper.ui.notebook.pasted_pictures import pasted_picture, picture_in
from pipkeeper.ui.notebook.summary import SummaryPage
from pipkeeper.ui.widgets.buttons import Button
from pipkeeper.ui.widgets.containers import LazyWidget
from pipkeeper.ui.widgets.labels import caption, label, show_or_hide_text
from pipkeeper.ui.widgets.layouts import STRETCH, column, in_frame, row, with_stretch
from pipkeeper.ui.widgets.panel import Panel
from pipkeeper.ui.widgets.popup_menu import PopupMenu
from pipkeeper.ui.widgets.properties import set_tooltip, with_accessible_name

if TYPE_CHECKING:
    from pipkeeper.ui.notebook.page_editor import PageEditor


class NotebookPanel(Panel):
    """Shows the notebook's list of pages, one open page, or a session's summary."""

    # Carries a scene or a roll that the journal should show.
    entry_wanted = Signal(object)

    def __init__(self, controller: AnyController, rolls: RollArea) -> None:
        super().__init__()
        self._controller = controller
        self.commands = PageCommands(controller, rolls, self)
        self.contents = LazyWidget(self._make_contents)
        self.editor = LazyWidget(self._make_editor)
        self.summary = LazyWidget(lambda: SummaryPage(controller, self.close_notebook))
        inside = column(self.contents, self.editor, self.summary)
        self.setLayout(column(in_frame(inside, "paper")))

    def redraw(self) -> None:
        focused = QApplication.focusWidget()
        front = self._front_view()
        had_focus = focused is not None and self.isAncestorOf(focused)
        # Hide the others first, or for a moment the window would need room for two views.
        for view in (self.contents, self.editor, self.summary):
            if view is not front:
                view.hide()
        front.content.redraw()
        front.show()
        if had_focus and focused and not front.isAncestorOf(focused):
            front.content.setFocus()

    def take_focus(self) -> None:
        """Give the keyboard to whichever view of the notebook is showing."""
        self._front_view().content.setFocus()

    def open(self, page_id: int) -> None:
        """Open the notebook at a page or, with an id of 0, at its list of pages."""
        self._controller.change_drafts(
            *updates_to_open_notebook(self._controller.situation, page_id)
        )

    def show_contents(self) -> None:
        """Open the list of pages, with the keyboard in its search field."""
        self.open(0)
        self.take_focus()
        self.contents.content.search.selectAll()

    def show_summary(self, session: int) -> None:
        """Open the notebook at a session's summary."""
        self._controller.change_drafts(
            *updates_to_open_notebook(self._controller.situation, summary=session)
        )
        self.take_focus()

    def close_notebook(self) -> None:
        """Close any summary, and uncover the character's sheet."""
        self._controller.change_drafts(COVERED_SHEET.cleared, OPEN_SUMMARY.cleared)

    def open_new_page_menu(self, under: QWidget, pinned: bool = False) -> None:
        """Open the menu of the kinds of new page, under a button."""
        menu = PopupMenu(self)
        for kind, text in NEW_PAGE_LABELS.items():
            menu.add_item(_(text), partial(self.add_page, kind, pinned))
        menu.open_under(under)

    def add_page(self, kind: PageKind, pinned: bool = False) -> None:
        """Add a page and open it. The words of a search that found nothing become its title."""
        title = self.contents.content.unmatched_words if self.contents.isVisible() else ""
        if self.commands.create(kind, title, pinned):
            self._controller.change_drafts(PAGE_FILTER.cleared)
            editor = self.editor.content
            first_empty_field = editor.text if title else editor.title
            first_empty_field.setFocus()

    def connect_list(self, pages: PageList) -> None:
        """Make a list of pages open them, bring them into the roll, and show their menus."""

        def open_menu(page_id: int, position: QPoint) -> None:
            if page := self._controller.campaign.find_page(page_id):
                self.commands.build_menu(page, pages.neighbour_in_list).open_at(position)

        def bring_into_roll(page_id: int) -> None:
            if page := self._controller.campaign.find_page(page_id):
                self.commands.bring_in(page)

        pages.page_wanted.connect(self.open)
        pages.roll_wanted.connect(bring_into_roll)
        pages.menu_wanted.connect(open_menu)

    def chosen_page(self) -> tuple[Page, NeighbourFinder] | None:
        """Return the page that a command should act on, and a way to find its neighbours.

        It is the page that has the keyboard in a list, or else the one that is on screen.
        """
        focused = QApplication.focusWidget()
        if isinstance(focused, PageList) and focused.current:
            return focused.current, focused.neighbour_in_list
        page = None if self.isHidden() else current_page(self._controller.situation)
        return (page, self.commands.neighbour_in_notebook) if page else None

    def takes_pasted_picture(self, event: QKeyEvent) -> bool:
        """Give the open page a picture, if the key pastes one. Return whether it does."""
        page = None if self.isHidden() else current_page(self._controller.situation)
        data = pasted_picture(event)
        if page and data:
            self.commands.set_picture(page, picture_in(data))
        return bool(page and data)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.takes_pasted_picture(event):
            return
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif self._front_view() is self.editor:
            self.show_contents()
        else:
            self.close_notebook()

    def _front_view(
        self,
    ) -> LazyWidget[SummaryPage] | LazyWidget["PageEditor"] | LazyWidget[NotebookContents]:
        """Return the view that should be showing: the summary, the page editor or the list."""
        situation = self._controller.situation
        if current_summary_session(situation):
            return self.summary
        return self.editor if current_page(situation) else self.contents

    def _make_editor(self) -> "PageEditor":
        """Create the view of one page, when it is first shown."""
        # Loaded late too, to keep the start quick.
        from pipkeeper.ui.notebook.page_editor import PageEditor

        editor = PageEditor(self.commands, self.show_contents)
        editor.connections.summary_wanted.connect(self.show_summary)
        editor.connections.entry_wanted.connect(self.entry_wanted)
        return editor

    def _make_contents(self) -> NotebookContents:
        """Create the searchable list of pages, when it is first shown."""
        contents = NotebookContents(self.commands, self.open_new_page_menu)
        self.connect_list(contents.list)
        return contents


class PinnedPages(Panel):
    """Shows the notebook's pinned pages under the party, with buttons for all and new pages."""

    def __init__(self, controller: AnyController, notebook: NotebookPanel) -> None:
        super().__init__()
        self._controller = controller
        self._notebook = notebook
        # The notebook's pages when the list was last filled.
        self._listed_from: object = None
        self.list = PageList(_("Pinned pages"), controller, compact=True)
        notebook.connect_list(self.list)
        all_button = with_accessible_name(
            Button(pgettext("button that lists all pages", "All"), notebook.show_contents, "quiet"),
            _("All pages of the notebook"),
        )
        set_tooltip(all_button, _("List and search the whole notebook (Ctrl+B)"))
        self.new_button = with_accessible_name(
            Button("+", self.open_new_page_menu, "quiet"), _("New pinned page")
        )
        set_tooltip(self.new_button, _("A new page, pinned for tonight (Ctrl+Shift+N)"))
        self._advice = label(role="muted", wrap=True)
        self._advice.setIndent(8)
        self._advice.setAlignment(Qt.AlignmentFlag.AlignTop)
        head = row(8, caption(_("Notebook")), STRETCH, all_button, self.new_button, gap=0)
        self.setLayout(
            with_stretch(column(head, self._advice, self.list, gap=0), self._advice, self.list)
        )

    def open_new_page_menu(self) -> None:
        """Open the menu that adds a new pinned page."""
        self._notebook.open_new_page_menu(self.new_button, pinned=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # The keyboard stays in this list when a click on it opens a page.
        if not self._notebook.takes_pasted_picture(event):
            super().keyPressEvent(event)

    def redraw(self) -> None:
        situation = self._controller.situation
        page = None if self._notebook.isHidden() else current_page(situation)
        self.list.mark_pages(page.id if page else 0, scene_page_id(situation))
        if self._listed_from is situation.campaign.notebook:
            return
        self._listed_from = situation.campaign.notebook
        listing = list_pinned_pages(situation)
        self.list.show_pages(listing.pages)
        self.list.setVisible(bool(listing.pages))
        self.list.setMinimumHeight(theme.scaled(27) * min(len(listing.pages), 3))
        show_or_hide_text(self._advice, listing.advice)
