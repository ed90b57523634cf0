"""The journal under the sheet: its list, its tools, and each entry's menu."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from pipkeeper.play.drafts import Draft
from pipkeeper.play.spread import DieStyle
from pipkeeper.rules.action import Kind
from pipkeeper.rules.refusal import why_not
from pipkeeper.store.journal import EVERYTHING
from pipkeeper.store.passages import Passage
from pipkeeper.store.taking_back import check_can_take_back
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.journal.entry_list import EntryList
from pipkeeper.ui.journal.facts import FactsDialog
from pipkeeper.ui.journal.luck import LuckDialog
from pipkeeper.ui.journal.model import rows
from pipkeeper.ui.journal.rewording import RewordDialog, why_not_reword
from pipkeeper.ui.journal.search_row import SEARCH, SearchRow
from pipkeeper.ui.journal.take_back import offer_take_back
from pipkeeper.ui.journal.writing import NOTE, OUTCOME, OUTCOME_OF, PURPOSES, SCENE, WritingRow
from pipkeeper.ui.widgets.basics import (
    Button,
    OnDemand,
    ShortLabel,
    boxed,
    column,
    label,
    literal,
    named,
    row,
    say,
    wide,
)
from pipkeeper.ui.widgets.panel import Panel
from pipkeeper.ui.widgets.popup import Popup

UNFOLDED: Draft[bool] = Draft("journal_unfolded", bool, False, is_work=False)
UNFOLD = "Show &edits and undone lines"


class JournalPanel(Panel):
    # A session's number, and a page's id.
    summary_wanted = Signal(int)
    page_wanted = Signal(int)

    def __init__(self, desk: AnyDesk, dice: Mapping[str, DieStyle], has_facts: bool) -> None:
        super().__init__()
        self._desk = desk
        self._shown: tuple[int, object] = (-1, None)
        self._holds_still = True
        self._came_from: QWidget | None = None
        self.list = EntryList(self, dice)
        self.model = self.list.entries
        self.list.menu_wanted.connect(self._offer_menu)
        self.list.edit_wanted.connect(self.edit)
        self.list.link_followed.connect(self._follow_link)
        desk.acted.connect(self._note_action)
        self._empty = label(role="muted", wrap=True)
        self._empty.setIndent(8)

        self.search = OnDemand(lambda: SearchRow(desk))
        self._writing = {
            purpose.draft: OnDemand(partial(WritingRow, desk, purpose, self._return_focus))
            for purpose in PURPOSES
        }
        self._more = named(Button("More", self._offer_more, "quiet"), "More for the journal")
        tools = [
            Button("+ Scene", self.open_scene, "quiet"),
            Button("+ Note", self.open_note, "quiet"),
            *([Button("Facts", self.show_facts, "quiet")] if has_facts else []),
            Button("Search", self.open_search, "quiet"),
            self._more,
        ]
        name = ShortLabel("caption")
        name.setText("JOURNAL")
        head = wide(row(8, name, *tools, gap=0), name)
        inside = column(
            head,
            self.search,
            *self._writing.values(),
            self._empty,
            self.list,
            gap=2,
            margin=(12, 3, 6, 4),
        )
        self.setLayout(column(boxed(wide(inside, self.list), "paper")))

    def redraw(self) -> None:
        desk = self._desk
        for draft, place in self._writing.items():
            if writing := place.shown_if(desk.drafts[draft] is not None):
                writing.redraw()
        asked, search = desk.drafts[SEARCH], EVERYTHING
        if search_row := self.search.shown_if(asked is not None):
            search = search_row.show_search(asked or EVERYTHING)
            if search_row.pause.isActive():
                return
        advice = "No entry matches."
        if search == EVERYTHING:
            advice = "The story is written here as you play. Roll the dice, or start a scene."
        search = search._replace(folded=not desk.drafts[UNFOLDED])
        if self._shown == (desk.revision, search):
            return
        hold_still = self._holds_still and search == self._shown[1]
        self._shown, self._holds_still = (desk.revision, search), True
        self.list.show_rows(rows(desk.story, desk.saved_campaign, search), hold_still)
        say(self._empty, self.model.problem or ("" if self.model.rows else advice))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
            return
        self._return_focus()
        self._close_empty_rows()
        self._desk.change(SEARCH.cleared)

    def open_search(self) -> None:
        self._came_from = None
        self._desk.change(SEARCH.to(self._desk.drafts[SEARCH] or EVERYTHING))
        self.search.content.words.setFocus()

    def open_note(self) -> None:
        self._write(NOTE)

    def open_scene(self) -> None:
        self._write(SCENE)

    def newest_throw(self) -> Passage | None:
        return self._desk.story.newest([Kind.ROLL, Kind.DICE])

    def open_outcome(self, roll: Passage | None = None) -> None:
        desk = self._desk
        if roll := roll or self.newest_throw():
            if desk.drafts[OUTCOME] and desk.drafts[OUTCOME_OF] != roll.id:
                desk.notice.emit("First keep or drop the words that you began for another roll.")
            else:
                desk.change(OUTCOME_OF.to(roll.id), redraw=False)
            self._write(OUTCOME, roll.outcome)

    def edit(self, passage: Passage) -> None:
        if passage.kind == Kind.SESSION and not passage.struck:
            self.summary_wanted.emit(passage.first.session)
        elif reason := why_not_reword(passage):
            self._desk.notice.emit(reason)
        else:
            RewordDialog(self, self._desk, passage).open()

    def take_back(self, passage: Passage) -> None:
        offer_take_back(self, self._desk, passage)

    def toggle_folding(self) -> None:
        self._desk.change(UNFOLDED.to(not self._desk.drafts[UNFOLDED]))

    def show_facts(self) -> None:
        FactsDialog(self, self._desk).open()

    def show_luck(self) -> None:
        LuckDialog(self, self._desk).open()

    def _write(self, draft: Draft[str | None], begun: str = "") -> None:
        focused, place = QApplication.focusWidget(), self._writing[draft]
        if not any(own.isAncestorOf(focused) for own in self._writing.values() if focused):
            self._came_from = focused
        self._close_empty_rows()
        self._desk.change(draft.to(self._desk.drafts[draft] or begun))
        words = place.content.words
        words.setFocus()
        words.moveCursor(words.textCursor().MoveOperation.End)

    def _close_empty_rows(self) -> None:
        """A row with words in it stays: only its own button drops those."""
        empty = (draft for draft in self._writing if not self._desk.drafts[draft])
        self._desk.change(*(draft.cleared for draft in empty), redraw=False)

    def _return_focus(self) -> None:
        """So that a few words between two rolls do not take the keyboard from the play."""
        last, self._came_from = self._came_from, None
        is_there = last and isValid(last) and last.isVisible() and last.isEnabled()
        (last if last and is_there else self.list).setFocus()

    def _note_action(self, kind: Kind) -> None:
        self._holds_still = kind in (Kind.EDIT, Kind.REWORD, Kind.TAKE_BACK)

    def _follow_link(self, passage: Passage) -> None:
        (self.open_outcome if passage.is_throw else self.edit)(passage)

    def _offer_more(self) -> None:
        menu = Popup(self)
        menu.offer("&Facts…", self.show_facts)
        menu.offer("&Luck…", self.show_luck)
        menu.offer(UNFOLD, self.toggle_folding, checked=self._desk.drafts[UNFOLDED])
        menu.open_under(self._more)

    def _offer_menu(self, passage: Passage, at: QPoint) -> None:
        menu = Popup(self)

        def offer(text: str, run: Callable[[Passage], object], reason: str = "") -> None:
            menu.offer(text, partial(run, passage), reason)

        if passage.is_throw:
            offer("Say what &happened", self.open_outcome, why_not_reword(passage))
        if passage.kind == Kind.SESSION and not passage.struck:
            offer("&Edit the title and summary", self.edit)
        else:
            offer("&Edit the words…", self.edit, why_not_reword(passage))
        for mention in filter(None, (passage.first.about, *passage.first.against)):
            if page := self._desk.campaign.page(mention.page):
                text = f"Open the page “{literal(page.in_brief)}”"
                menu.offer(text, partial(self.page_wanted.emit, page.id))
        menu.addSeparator()
        offer("&Take back…", self.take_back, why_not(check_can_take_back, passage))
        menu.open_at(at)
