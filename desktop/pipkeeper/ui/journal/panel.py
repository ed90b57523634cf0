"""Shows the journal under the sheet: its list, its buttons, and each entry's menu."""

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
from pipkeeper.ui.journal.model import journal_rows
from pipkeeper.ui.journal.rewording import RewordDialog, why_not_reword
from pipkeeper.ui.journal.search_row import SEARCH, SearchRow
from pipkeeper.ui.journal.take_back import open_take_back_dialog
from pipkeeper.ui.journal.writing import (
    NOTE,
    OUTCOME,
    OUTCOME_OF,
    SCENE,
    WRITING_PURPOSES,
    WritingRow,
)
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
    """Shows the journal's list of entries, with buttons to add to it and to search it."""

    # A session's number, and a page's id.
    summary_wanted = Signal(int)
    page_wanted = Signal(int)

    def __init__(self, desk: AnyDesk, dice: Mapping[str, DieStyle], has_facts: bool) -> None:
        super().__init__()
        self._desk = desk
        # The journal's revision and the search when the list was last filled.
        self._listed_revision = -1
        self._listed_search: object = None
        self._keeps_place = True
        self._previous_focus: QWidget | None = None
        self.list = EntryList(self, dice)
        self.model = self.list.entries
        self.list.menu_wanted.connect(self._open_entry_menu)
        self.list.edit_wanted.connect(self.edit)
        self.list.link_followed.connect(self._follow_link)
        desk.acted.connect(self._decide_scrolling)
        self._empty = label(role="muted", wrap=True)
        self._empty.setIndent(8)

        self.search = OnDemand(lambda: SearchRow(desk))
        self._writing_rows = {
            purpose.draft: OnDemand(partial(WritingRow, desk, purpose, self._return_focus))
            for purpose in WRITING_PURPOSES
        }
        self._more = named(Button("More", self._open_more_menu, "quiet"), "More for the journal")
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
            *self._writing_rows.values(),
            self._empty,
            self.list,
            gap=2,
            margin=(12, 3, 6, 4),
        )
        self.setLayout(column(boxed(wide(inside, self.list), "paper")))

    def redraw(self) -> None:
        desk = self._desk
        for draft, holder in self._writing_rows.items():
            if writing := holder.shown_if(desk.drafts[draft] is not None):
                writing.redraw()
        search_draft = desk.drafts[SEARCH]
        search = EVERYTHING
        if search_row := self.search.shown_if(search_draft is not None):
            search = search_row.show_search(search_draft or EVERYTHING)
            if search_row.pause.isActive():
                return
        advice = "No entry matches."
        if search == EVERYTHING:
            advice = "The story is written here as you play. Roll the dice, or start a scene."
        search = search._replace(folded=not desk.drafts[UNFOLDED])
        is_same_search = search == self._listed_search
        if is_same_search and desk.revision == self._listed_revision:
            return
        keep_place = self._keeps_place and is_same_search
        self._listed_revision = desk.revision
        self._listed_search = search
        self._keeps_place = True
        self.list.show_rows(journal_rows(desk.story, desk.saved_campaign, search), keep_place)
        say(self._empty, self.model.problem or ("" if self.model.rows else advice))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
            return
        self._return_focus()
        self._close_empty_rows()
        self._desk.change(SEARCH.cleared)

    def open_search(self) -> None:
        """Open the row for searching the journal, and give it the keyboard."""
        self._previous_focus = None
        self._desk.change(SEARCH.to(self._desk.drafts[SEARCH] or EVERYTHING))
        self.search.content.words.setFocus()

    def open_note(self) -> None:
        """Open the row for typing a note."""
        self._open_writing_row(NOTE)

    def open_scene(self) -> None:
        """Open the row for naming a new scene."""
        self._open_writing_row(SCENE)

    def newest_throw(self) -> Passage | None:
        """Return the newest entry that is a roll or a throw of plain dice."""
        return self._desk.story.newest([Kind.ROLL, Kind.DICE])

    def open_outcome(self, roll: Passage | None = None) -> None:
        """Open the row for typing what happened in a roll, by default the newest."""
        desk = self._desk
        if roll := roll or self.newest_throw():
            if desk.drafts[OUTCOME] and desk.drafts[OUTCOME_OF] != roll.id:
                desk.notice.emit("First keep or drop the words that you began for another roll.")
            else:
                desk.change(OUTCOME_OF.to(roll.id), redraw=False)
            self._open_writing_row(OUTCOME, roll.outcome)

    def edit(self, passage: Passage) -> None:
        """Open the dialog for editing an entry's words or, for a session's end, its summary."""
        if passage.kind == Kind.SESSION and not passage.struck:
            self.summary_wanted.emit(passage.first.session)
        elif reason := why_not_reword(passage):
            self._desk.notice.emit(reason)
        else:
            RewordDialog(self, self._desk, passage).open()

    def take_back(self, passage: Passage) -> None:
        """Open the dialog for taking back an entry."""
        open_take_back_dialog(self, self._desk, passage)

    def toggle_folding(self) -> None:
        """Show or hide the journal's edits and undone lines."""
        self._desk.change(UNFOLDED.to(not self._desk.drafts[UNFOLDED]))

    def show_facts(self) -> None:
        """Open the dialog that lists the story's established facts."""
        FactsDialog(self, self._desk).open()

    def show_luck(self) -> None:
        """Open the dialog that charts each player's dice."""
        LuckDialog(self, self._desk).open()

    def _open_writing_row(self, draft: Draft[str | None], initial_text: str = "") -> None:
        """Open the row for a note, a scene or an outcome, and give it the keyboard."""
        focused = QApplication.focusWidget()
        holders = self._writing_rows.values()
        if not focused or not any(holder.isAncestorOf(focused) for holder in holders):
            self._previous_focus = focused
        self._close_empty_rows()
        self._desk.change(draft.to(self._desk.drafts[draft] or initial_text))
        words = self._writing_rows[draft].content.words
        words.setFocus()
        words.moveCursor(words.textCursor().MoveOperation.End)

    def _close_empty_rows(self) -> None:
        """Close the writing rows that are empty. Only a row's own button discards its words."""
        empty = (draft for draft in self._writing_rows if not self._desk.drafts[draft])
        self._desk.change(*(draft.cleared for draft in empty), redraw=False)

    def _return_focus(self) -> None:
        """Give the keyboard back to the control that had it before a writing row opened.

        Then writing a few words between two rolls does not interrupt the play.
        """
        previous = self._previous_focus
        self._previous_focus = None
        if previous and isValid(previous) and previous.isVisible() and previous.isEnabled():
            previous.setFocus()
        else:
            self.list.setFocus()

    def _decide_scrolling(self, kind: Kind) -> None:
        """Note whether the list should stay in place after an action, or scroll to the top."""
        self._keeps_place = kind in (Kind.EDIT, Kind.REWORD, Kind.TAKE_BACK)

    def _follow_link(self, passage: Passage) -> None:
        """Act on the link in an entry's row: ask what happened, or open a session's summary."""
        if passage.is_throw:
            self.open_outcome(passage)
        else:
            self.edit(passage)

    def _open_more_menu(self) -> None:
        """Open the menu under the journal's More button."""
        menu = Popup(self)
        menu.offer("&Facts…", self.show_facts)
        menu.offer("&Luck…", self.show_luck)
        menu.offer(UNFOLD, self.toggle_folding, checked=self._desk.drafts[UNFOLDED])
        menu.open_under(self._more)

    def _open_entry_menu(self, passage: Passage, position: QPoint) -> None:
        """Open the menu for editing an entry, opening its pages, or taking it back."""
        menu = Popup(self)

        def add_item(text: str, run: Callable[[Passage], object], reason: str = "") -> None:
            menu.offer(text, partial(run, passage), reason)

        if passage.is_throw:
            add_item("Say what &happened", self.open_outcome, why_not_reword(passage))
        if passage.kind == Kind.SESSION and not passage.struck:
            add_item("&Edit the title and summary", self.edit)
        else:
            add_item("&Edit the words…", self.edit, why_not_reword(passage))
        for mention in filter(None, (passage.first.about, *passage.first.against)):
            if page := self._desk.campaign.page(mention.page):
                text = f"Open the page “{literal(page.in_brief)}”"
                menu.offer(text, partial(self.page_wanted.emit, page.id))
        menu.addSeparator()
        add_item("&Take back…", self.take_back, why_not(check_can_take_back, passage))
        menu.open_at(position)
