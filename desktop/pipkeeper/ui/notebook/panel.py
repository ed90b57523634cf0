"""The notebook in the middle of the window, and its pinned pages beside the party."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from pipkeeper.play.notebook import (
    COVERED,
    OPEN_SUMMARY,
    WANTED,
    open_page,
    open_summary,
    turning_to,
)
from pipkeeper.rules.notebook import page_of
from pipkeeper.rules.page import Page, PageKind
from pipkeeper.ui import theme
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.notebook.commands import NEW_PAGES, Neighbour, PageCommands, Rolls
from pipkeeper.ui.notebook.contents import Contents
from pipkeeper.ui.notebook.page_editor import PageEditor
from pipkeeper.ui.notebook.page_list import PageList
from pipkeeper.ui.notebook.summary import SummaryPage
from pipkeeper.ui.widgets.basics import (
    STRETCH,
    Button,
    OnDemand,
    boxed,
    caption,
    column,
    label,
    named,
    row,
    say,
    tip,
    wide,
)
from pipkeeper.ui.widgets.panel import Panel
from pipkeeper.ui.widgets.popup import Popup


class NotebookPanel(Panel):
    def __init__(self, desk: AnyDesk, rolls: Rolls) -> None:
        super().__init__()
        self._desk = desk
        self.commands = PageCommands(desk, rolls, self)
        self.contents = OnDemand(self._make_contents)
        self.editor = OnDemand(lambda: PageEditor(self.commands, self.show_contents))
        self.summary = OnDemand(lambda: SummaryPage(desk, self.put_away))
        inside = column(self.contents, self.editor, self.summary)
        self.setLayout(column(boxed(inside, "paper")))

    def redraw(self) -> None:
        focused, front = QApplication.focusWidget(), self._front()
        had_focus = focused is not None and self.isAncestorOf(focused)
        # The others go first, or for a moment the window would have to hold both.
        for place in (self.contents, self.editor, self.summary):
            if place is not front:
                place.hide()
        front.content.redraw()
        front.show()
        if had_focus and focused and not front.isAncestorOf(focused):
            front.content.setFocus()

    def take_focus(self) -> None:
        self._front().content.setFocus()

    def open(self, number: int) -> None:
        self._desk.change(*turning_to(self._desk.situation, number))

    def show_contents(self) -> None:
        self.open(0)
        self.take_focus()
        self.contents.content.search.selectAll()

    def show_summary(self, session: int) -> None:
        self._desk.change(*turning_to(self._desk.situation, summary=session))
        self.take_focus()

    def put_away(self) -> None:
        self._desk.change(COVERED.cleared, OPEN_SUMMARY.cleared)

    def offer_new(self, under: QWidget, pinned: bool = False) -> None:
        menu = Popup(self)
        for kind, text in NEW_PAGES.items():
            menu.offer(text, partial(self.add_page, kind, pinned))
        menu.open_under(under)

    def add_page(self, kind: PageKind, pinned: bool = False) -> None:
        title = self.contents.content.unmatched if self.contents.isVisible() else ""
        if self.commands.create(kind, title, pinned):
            self._desk.change(WANTED.cleared)
            editor = self.editor.content
            (editor.text if title else editor.title).setFocus()

    def attach(self, pages: PageList) -> None:
        def offer_menu(number: int, at: QPoint) -> None:
            if page := self._desk.campaign.page(number):
                self.commands.menu(page, pages.neighbour).open_at(at)

        pages.page_wanted.connect(self.open)
        pages.roll_wanted.connect(
            lambda number: self.commands.bring_in(page_of(self._desk.campaign, number))
        )
        pages.menu_wanted.connect(offer_menu)

    def chosen(self) -> tuple[Page, Neighbour] | None:
        """The page that has the keyboard in a list, or else the one that is on screen."""
        focused = QApplication.focusWidget()
        if isinstance(focused, PageList) and focused.current:
            return focused.current, focused.neighbour
        page = None if self.isHidden() else open_page(self._desk.situation)
        return (page, self.commands.in_the_notebook) if page else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif self._front() is self.editor:
            self.show_contents()
        else:
            self.put_away()

    def _front(self) -> OnDemand[SummaryPage] | OnDemand[PageEditor] | OnDemand[Contents]:
        situation = self._desk.situation
        if open_summary(situation):
            return self.summary
        return self.editor if open_page(situation) else self.contents

    def _make_contents(self) -> Contents:
        contents = Contents(self.commands, self.offer_new)
        self.attach(contents.list)
        return contents


class PinnedPages(Panel):
    def __init__(self, desk: AnyDesk, notebook: NotebookPanel) -> None:
        super().__init__()
        self._desk = desk
        self._notebook = notebook
        self._shown: object = None
        self.list = PageList("Pinned pages", desk, compact=True)
        notebook.attach(self.list)
        every = named(Button("All", notebook.show_contents, "quiet"), "All pages of the notebook")
        tip(every, "List and search the whole notebook (Ctrl+B)")
        self.new_button = named(Button("+", self.offer_new, "quiet"), "New pinned page")
        tip(self.new_button, "A new page, pinned for tonight (Ctrl+Shift+N)")
        self._advice = label(role="muted", wrap=True)
        self._advice.setIndent(8)
        self._advice.setAlignment(Qt.AlignmentFlag.AlignTop)
        head = row(8, caption("Notebook"), STRETCH, every, self.new_button, gap=0)
        self.setLayout(wide(column(head, self._advice, self.list, gap=0), self._advice, self.list))

    def offer_new(self) -> None:
        self._notebook.offer_new(self.new_button, pinned=True)

    def redraw(self) -> None:
        pages, listed = self._desk.campaign.notebook, self.list
        page = None if self._notebook.isHidden() else open_page(self._desk.situation)
        marks = (page.id if page else 0, self._notebook.commands.playing)
        if marks != (listed.marked, listed.playing):
            listed.marked, listed.playing = marks
            listed.viewport().update()
        if self._shown is pages:
            return
        self._shown = pages
        listed.show_pages([page for page in pages if page.pinned])
        listed.setVisible(bool(listed.pages))
        listed.setMinimumHeight(theme.scaled(27) * min(len(listed.pages), 3))
        advice = "Pin a page to keep it here." if pages else "Press + to prepare a scene."
        say(self._advice, "" if listed.pages else advice)
