"""Shows the list of all the notebook's pages, with its search field."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from pipkeeper.i18n import _
from pipkeeper.play.notebook import PAGE_FILTER, PageFilter, PageFinder, scene_page_id
from pipkeeper.play.notebook_list import list_matching_pages, page_groups
from pipkeeper.ui.notebook.commands import PageCommands
from pipkeeper.ui.notebook.page_list import PageList
from pipkeeper.ui.widgets.buttons import Button
from pipkeeper.ui.widgets.fields import LineField
from pipkeeper.ui.widgets.labels import ElidedLabel, label, show_or_hide_text
from pipkeeper.ui.widgets.layouts import column, row, separator_line, with_stretch
from pipkeeper.ui.widgets.panel import Panel
from pipkeeper.ui.widgets.pickers import DropDown


class NotebookContents(Panel):
    """Shows all the notebook's pages in a list that can be searched and filtered."""

    def __init__(self, commands: PageCommands, offer_new: Callable[[QWidget], object]) -> None:
        super().__init__()
        self._controller = commands.controller
        self._finder = PageFinder()
        # The notebook's pages and the filter when the list was last filled.
        self._listed_from: object = None
        self._listed_filter = PageFilter()
        self.list = PageList(_("Pages"), self._controller, compact=False)
        self.search = LineField(
            _("Search the notebook"), lambda words: self._change_filter(words=words)
        )
        self.search.returnPressed.connect(self._open_first_match)
        self._group = DropDown(_("Which pages"), lambda group: self._change_filter(group=group))
        self._group.setMinimumContentsLength(9)
        self._count = ElidedLabel("muted")
        self._advice = label(role="muted", wrap=True)
        self._advice.setMargin(10)
        new_button = Button(_("+ New page"), lambda: offer_new(new_button), "quiet")
        head = column(
            with_stretch(
                row(2, label(_("Notebook"), "title"), self._count, new_button), self._count
            ),
            with_stretch(row(self.search, self._group, 6, gap=4), self.search),
            gap=4,
            margin=(16, 8, 6, 8),
        )
        pages = column(self._advice, self.list, gap=0, margin=(8, 4, 6, 4))
        self.setLayout(column(head, separator_line(), with_stretch(pages, self.list), gap=0))
        self.setFocusProxy(self.search)

    def redraw(self) -> None:
        situation = self._controller.situation
        page_filter = situation.drafts[PAGE_FILTER]
        self.search.show_text(page_filter.words)
        self._group.show_choices(page_groups(), page_filter.group)
        self.list.mark_pages(0, scene_page_id(situation))
        is_same_filter = page_filter == self._listed_filter
        if is_same_filter and self._listed_from is situation.campaign.notebook:
            return
        listing = list_matching_pages(situation, self._finder)
        self.list.show_pages(listing.pages, keep_place=is_same_filter)
        self._listed_from = situation.campaign.notebook
        self._listed_filter = page_filter
        self._count.setText(listing.count_text)
        show_or_hide_text(self._advice, listing.advice)

    @property
    def unmatched_words(self) -> str:
        """Return the words of the search if it found no page, or else ""."""
        return "" if self.list.pages else self._controller.drafts[PAGE_FILTER].words

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self.search.hasFocus() and self.list.pages:
            self.list.go_to(0)
            self.list.setFocus()
        elif (
            event.key() == Qt.Key.Key_Escape
            and self._controller.drafts[PAGE_FILTER] != PageFilter()
        ):
            self._controller.change_drafts(PAGE_FILTER.cleared)
        else:
            super().keyPressEvent(event)

    def _change_filter(self, **changes: str) -> None:
        """Change the search words or the group of pages that is listed."""
        page_filter = self._controller.drafts[PAGE_FILTER]._replace(**changes)
        self._controller.change_drafts(PAGE_FILTER.to(page_filter))

    def _open_first_match(self) -> None:
        """Open the first page in the list, if there is one."""
        if self.list.pages:
            self.list.page_wanted.emit(self.list.pages[0].id)
