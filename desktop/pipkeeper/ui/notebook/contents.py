"""The list of all the notebook's pages, with its search."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from pipkeeper.play.notebook import WANTED, PageFinder, Wanted
from pipkeeper.rules.prose import counted
from pipkeeper.ui.notebook.commands import PageCommands
from pipkeeper.ui.notebook.page_list import PageList
from pipkeeper.ui.widgets.basics import (
    Button,
    ShortLabel,
    column,
    label,
    row,
    rule_line,
    say,
    wide,
)
from pipkeeper.ui.widgets.fields import LineField
from pipkeeper.ui.widgets.panel import Panel
from pipkeeper.ui.widgets.pickers import Chooser

_GROUPS = [
    ("", "All pages"),
    ("person", "People"),
    ("threat", "Threats"),
    ("place", "Places"),
    ("scene", "Scenes"),
    ("note", "Notes"),
    ("pinned", "Pinned"),
    ("revealed", "Revealed"),
    ("hidden", "Not revealed"),
]
_EMPTY = (
    "The notebook is yours alone: nothing in it reaches the players until you reveal it. Press "
    "New page to write down a person, a threat, a place or a scene."
)


class Contents(Panel):
    def __init__(self, commands: PageCommands, offer_new: Callable[[QWidget], object]) -> None:
        super().__init__()
        self._commands = commands
        self._desk = desk = commands.desk
        self._finder = PageFinder()
        self._shown: tuple[object, Wanted] = (None, Wanted())
        self.list = PageList("Pages", desk, compact=False)
        self.search = LineField(
            "Search the notebook", lambda words: desk.change(WANTED.to(self._wanted(words=words)))
        )
        self.search.returnPressed.connect(self._open_first)
        self._group = Chooser(
            "Which pages", lambda group: desk.change(WANTED.to(self._wanted(group=group)))
        )
        self._group.setMinimumContentsLength(9)
        self._count = ShortLabel("muted")
        self._advice = label(role="muted", wrap=True)
        self._advice.setMargin(10)
        new = Button("+ New page", lambda: offer_new(new), "quiet")
        head = column(
            wide(row(2, label("Notebook", "title"), self._count, new), self._count),
            wide(row(self.search, self._group, 6, gap=4), self.search),
            gap=4,
            margin=(16, 8, 6, 8),
        )
        pages = column(self._advice, self.list, gap=0, margin=(8, 4, 6, 4))
        self.setLayout(column(head, rule_line(), wide(pages, self.list), gap=0))
        self.setFocusProxy(self.search)

    def redraw(self) -> None:
        pages, wanted = self._desk.campaign.notebook, self._desk.drafts[WANTED]
        self.search.show_text(wanted.words)
        self._group.show_choices(_GROUPS, wanted.group)
        if self.list.playing != self._commands.playing:
            self.list.playing = self._commands.playing
            self.list.viewport().update()
        if self._shown[0] is pages and self._shown[1] == wanted:
            return
        found = self._finder.find(pages, wanted)
        self.list.show_pages(found, keep_place=wanted == self._shown[1])
        self._shown = (pages, wanted)
        total = counted(len(pages), "page")
        self._count.setText(f"{len(found)} of {total}" if len(found) < len(pages) else total)
        missing = "No page matches. New page makes one with these words as its title."
        none = _EMPTY if not pages else missing if wanted.words.strip() else "There are none."
        say(self._advice, "" if found else none)

    @property
    def unmatched(self) -> str:
        """The words of a search that found nothing."""
        return "" if self.list.pages else self._desk.drafts[WANTED].words

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self.search.hasFocus() and self.list.pages:
            self.list.go_to(0)
            self.list.setFocus()
        elif event.key() == Qt.Key.Key_Escape and self._desk.drafts[WANTED] != Wanted():
            self._desk.change(WANTED.cleared)
        else:
            super().keyPressEvent(event)

    def _wanted(self, **changes: str) -> Wanted:
        return self._desk.drafts[WANTED]._replace(**changes)

    def _open_first(self) -> None:
        for page in self.list.pages[:1]:
            self.list.page_wanted.emit(page.id)
