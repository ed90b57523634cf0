"""Shows, at a page's foot, the pages that it leads to and from, and where it came up in play."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import groupby, islice

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from pipkeeper.i18n import _
from pipkeeper.notes.mentions import Mentions
from pipkeeper.play.notebook_history import PageHistory, describe_appearance
from pipkeeper.rules.notebook_page import Page
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.widgets.containers import WidgetList
from pipkeeper.ui.widgets.flow_layout import FlowLayout
from pipkeeper.ui.widgets.labels import caption
from pipkeeper.ui.widgets.layouts import column, row
from pipkeeper.ui.widgets.pickers import Chip

_Link = tuple[str, Callable[[], object]]
_MORE_AT_A_TIME = 30


class _LinkGroup(QWidget):
    """Shows the first few of some links under a caption, and more when asked. Empty, it hides."""

    def __init__(self, title: str, at_first: int) -> None:
        super().__init__()
        self._at_first = at_first
        self._count = at_first
        self._links: Callable[[], Iterable[_Link]] = tuple
        self._chips = WidgetList(lambda: Chip(self._follow, "quiet"), FlowLayout(gap=0))
        self.setLayout(column(row(8, caption(title)), self._chips, gap=0))

    def show_links(self, links: Callable[[], Iterable[_Link]], start_again: bool) -> None:
        self._links = links
        self._count = self._at_first if start_again else self._count
        shown = list(islice(links(), self._count + 1))
        if len(shown) > self._count:
            shown[-1] = (_("Show more…"), self._show_more)
        for chip, (text, go) in zip(self._chips.show_widgets(len(shown)), shown, strict=True):
            chip.setCheckable(False)
            chip.show_chip(go, text, False)
        self.setVisible(bool(shown))

    def _show_more(self) -> None:
        self._count += _MORE_AT_A_TIME
        self.show_links(self._links, start_again=False)

    def _follow(self, go: Callable[[], object], _checked: bool) -> None:
        go()


class PageConnections(QWidget):
    """Lists the pages that a page names, those that name it, and its sessions, scenes and rolls."""

    page_wanted = Signal(int)
    summary_wanted = Signal(int)
    entry_wanted = Signal(object)

    def __init__(self, controller: AnyController, mentions: Mentions) -> None:
        super().__init__()
        self._controller = controller
        self._mentions = mentions
        self._history = PageHistory(controller.story)
        self._page_id = 0
        # The notebook and the state of the journal when the lists were last filled.
        self._listed_from: object = None
        self._revision = -1
        # Translators: above the pages that this page links to.
        self._leads_to = _LinkGroup(_("Leads to"), 12)
        # Translators: above the pages that link to this page.
        self._linked_from = _LinkGroup(_("Linked from"), 6)
        # Translators: above the sessions, scenes and rolls in which this page was used.
        self._came_up = _LinkGroup(_("Came up in"), 6)
        self.setLayout(column(self._leads_to, self._linked_from, self._came_up, gap=6))
        # A long journal is read between other events, so that the page opens at once.
        self._reading = QTimer(self, singleShot=True, interval=0)
        self._reading.timeout.connect(self._read_history)

    def show_page(self, page: Page) -> None:
        """Fill the lists for a page, if it, the notebook or the journal has changed."""
        is_another, self._page_id = page.id != self._page_id, page.id
        directory = self._mentions.directory
        if is_another or directory is not self._listed_from:
            self._listed_from = directory
            named, naming = self._mentions.named_in(page), self._mentions.leading_to(page)
            self._leads_to.show_links(partial(self._page_links, "{} ›", named), is_another)
            self._linked_from.show_links(partial(self._page_links, "‹ {}", naming), is_another)
        if is_another or self._revision != self._controller.revision:
            self._read_history(is_another)

    def _read_history(self, start_again: bool = False) -> None:
        if self._controller.signalsBlocked():
            # The campaign has been closed.
            return
        self._revision = self._controller.revision
        self._history.read_more()
        self._came_up.show_links(self._history_links, start_again)
        if not self._history.is_complete:
            self._reading.start()

    def _page_links(self, pattern: str, pages: list[Page]) -> Iterator[_Link]:
        for page in pages:
            yield pattern.format(page.short_title), partial(self.page_wanted.emit, page.id)

    def _history_links(self) -> Iterator[_Link]:
        """Yield each session that the page came up in, followed by its scenes and rolls."""
        entries = self._history.entries(self._page_id)
        for session, of_session in groupby(entries, lambda entry: entry.first.session):
            yield (
                _("Session {number}:").format(number=session),
                partial(self.summary_wanted.emit, session),
            )
            for entry in of_session:
                yield describe_appearance(entry), partial(self.entry_wanted.emit, entry)
