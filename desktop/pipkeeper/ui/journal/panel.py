"""Shows the journal under the sheet: its list, its buttons, and each entry's menu."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from pipkeeper.play.drafts import Draft
from pipkeeper.play.tray_contents import DieStyle
from pipkeeper.rules.action import LineKind
from pipkeeper.rules.refusal import why_not
from pipkeeper.store.journal import EVERYTHING
from pipkeeper.story.entries import Entry
from pipkeeper.story.take_back import check_can_take_back
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.journal.entry_list import EntryList
from pipkeeper.ui.journal.facts import FactsDialog
from pipkeeper.ui.journal.luck import LuckDialog
from pipkeeper.ui.journal.model import journal_rows
from pipkeeper.ui.journal.reword_dialog import RewordDialog, why_not_reword
from pipkeeper.ui.journal.search_row import SEARCH, SearchRow
from pipkeeper.ui.journal.take_back import open_take_back_dialog
from pipkeeper.ui.journal.writing_row import (
    NOTE,
    OUTCOME,
    OUTCOME_OF,
    SCENE,
    WRITING_PURPOSES,
    WritingRow,
)
from pipkeeper.ui.widgets.buttons import Button
from pipkeeper.ui.widgets.containers import LazyWidget
from pipkeeper.ui.widgets.labels import ElidedLabel, label, show_or_hide_text
from pipkeeper.ui.widgets.layouts import column, in_frame, row, with_stretch
from pipkeeper.ui.widgets.panel import Panel
from pipkeeper.ui.widgets.popup_menu import PopupMenu
from pipkeeper.ui.widgets.properties import escape_ampersands, with_accessible_name

SHOWS_EDITS: Draft[bool] = Draft("journal_unfolded", bool, False, is_work=False)
SHOW_EDITS_LABEL = "Show &edits and undone lines"


class JournalPanel(Panel):
    """Shows the journal's list of entries, with buttons to add to it and to search it."""

    # A session's number, and a page's id.
    summary_wanted = Signal(int)
    page_wanted = Signal(int)

    def __init__(
        self, controller: AnyController, dice: Mapping[str, DieStyle], has_facts: bool
    ) -> None:
        super().__init__()
        self._controller = controller
        # The journal's revision and the search when the list was last filled.
        self._listed_revision = -1
        self._listed_search: object = None
        self._keeps_place = True
        self._previous_focus: QWidget | None = None
        self.list = EntryList(self, dice)
        self.model = self.list.journal_model
        self.list.menu_wanted.connect(self._open_entry_menu)
        self.list.edit_wanted.connect(self.edit)
        self.list.link_followed.connect(self._follow_link)
        controller.action_saved.connect(self._decide_scrolling)
        self._empty = label(role="muted", wrap=True)
        self._empty.setIndent(8)

        self.search = LazyWidget(lambda: SearchRow(controller))
        self._writing_rows = {
            purpose.draft: LazyWidget(partial(WritingRow, controller, purpose, self._return_focus))
            for purpose in WRITING_PURPOSES
        }
        self._more = with_accessible_name(
            Button("More", self._open_more_menu, "quiet"), "More for the journal"
        )
        tools = [
            Button("+ Scene", self.open_scene, "quiet"),
            Button("+ Note", self.open_note, "quiet"),
            *([Button("Facts", self.show_facts, "quiet")] if has_facts else []),
            Button("Search", self.open_search, "quiet"),
            self._more,
        ]
        name = ElidedLabel("caption")
        name.setText("JOURNAL")
        head = with_stretch(row(8, name, *tools, gap=0), name)
        inside = column(
            head,
            self.search,
            *self._writing_rows.values(),
            self._empty,
            self.list,
            gap=2,
            margin=(12, 3, 6, 4),
        )
        self.setLayout(column(in_frame(with_stretch(inside, self.list), "paper")))

    def redraw(self) -> None:
        controller = self._controller
        for draft, holder in self._writing_rows.items():
            if writing := holder.show_if(controller.drafts[draft] is not None):
                writing.redraw()
        search_draft = controller.drafts[SEARCH]
        search = EVERYTHING
        if search_row := self.search.show_if(search_draft is not None):
            search = search_row.show_search(search_draft or EVERYTHING)
            if search_row.typing_timer.isActive():
                return
        advice = "No entry matches."
        if search == EVERYTHING:
            advice = "The story is written here as you play. Roll the dice, or start a scene."
        search = search._replace(story_only=not controller.drafts[SHOWS_EDITS])
        is_same_search = search == self._listed_search
        if is_same_search and controller.revision == self._listed_revision:
            return
        keep_place = self._keeps_place and is_same_search
        self._listed_revision = controller.revision
        self._listed_search = search
        self._keeps_place = True
        self.list.show_rows(
            journal_rows(controller.story, controller.saved_campaign, search), keep_place
        )
        show_or_hide_text(self._empty, self.model.problem or ("" if self.model.rows else advice))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
            return
        self._return_focus()
        self._close_empty_rows()
        self._controller.change_drafts(SEARCH.cleared)

    def open_search(self) -> None:
        """Open the row for searching the journal, and give it the keyboard."""
        self._previous_focus = None
        self._controller.change_drafts(SEARCH.to(self._controller.drafts[SEARCH] or EVERYTHING))
        self.search.content.words.setFocus()

    def open_note(self) -> None:
        """Open the row for typing a note."""
        self._open_writing_row(NOTE)

    def open_scene(self) -> None:
        """Open the row for naming a new scene."""
        self._open_writing_row(SCENE)

    def newest_throw(self) -> Entry | None:
        """Return the newest entry that is a roll or a throw of plain dice."""
        return self._controller.story.newest([LineKind.ROLL, LineKind.DICE])

    def open_outcome(self, roll: Entry | None = None) -> None:
        """Open the row for typing what happened in a roll, by default the newest."""
        controller = self._controller
        if roll := roll or self.newest_throw():
            if controller.drafts[OUTCOME] and controller.drafts[OUTCOME_OF] != roll.id:
                controller.notice.emit(
                    "First keep or drop the words that you began for another roll."
                )
            else:
                controller.change_drafts(OUTCOME_OF.to(roll.id), redraw=False)
            self._open_writing_row(OUTCOME, roll.outcome)

    def edit(self, entry: Entry) -> None:
        """Open the dialog for editing an entry's words or, for a session's end, its summary."""
        if entry.kind == LineKind.SESSION and not entry.is_struck:
            self.summary_wanted.emit(entry.first.session)
        elif reason := why_not_reword(entry):
            self._controller.notice.emit(reason)
        else:
            RewordDialog(self, self._controller, entry).open()

    def take_back(self, entry: Entry) -> None:
        """Open the dialog for taking back an entry."""
        open_take_back_dialog(self, self._controller, entry)

    def show_or_hide_edits(self) -> None:
        """Show or hide the journal's edits and undone lines."""
        self._controller.change_drafts(SHOWS_EDITS.to(not self._controller.drafts[SHOWS_EDITS]))

    def show_facts(self) -> None:
        """Open the dialog that lists the story's established facts."""
        FactsDialog(self, self._controller).open()

    def show_luck(self) -> None:
        """Open the dialog that charts each player's dice."""
        LuckDialog(self, self._controller).open()

    def _open_writing_row(self, draft: Draft[str | None], initial_text: str = "") -> None:
        """Open the row for a note, a scene or an outcome, and give it the keyboard."""
        focused = QApplication.focusWidget()
        holders = self._writing_rows.values()
        if not focused or not any(holder.isAncestorOf(focused) for holder in holders):
            self._previous_focus = focused
        self._close_empty_rows()
        self._controller.change_drafts(draft.to(self._controller.drafts[draft] or initial_text))
        words = self._writing_rows[draft].content.words
        words.setFocus()
        words.moveCursor(words.textCursor().MoveOperation.End)

    def _close_empty_rows(self) -> None:
        """Close the writing rows that are empty. Only a row's own button discards its words."""
        empty = (draft for draft in self._writing_rows if not self._controller.drafts[draft])
        self._controller.change_drafts(*(draft.cleared for draft in empty), redraw=False)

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

    def _decide_scrolling(self, kind: LineKind) -> None:
        """Note whether the list should stay in place after an action, or scroll to the top."""
        self._keeps_place = kind in (LineKind.EDIT, LineKind.REWORD, LineKind.TAKE_BACK)

    def _follow_link(self, entry: Entry) -> None:
        """Act on the link in an entry's row: ask what happened, or open a session's summary."""
        if entry.is_throw:
            self.open_outcome(entry)
        else:
            self.edit(entry)

    def _open_more_menu(self) -> None:
        """Open the menu under the journal's More button."""
        menu = PopupMenu(self)
        menu.add_item("&Facts…", self.show_facts)
        menu.add_item("&Luck…", self.show_luck)
        menu.add_item(
            SHOW_EDITS_LABEL, self.show_or_hide_edits, checked=self._controller.drafts[SHOWS_EDITS]
        )
        menu.open_under(self._more)

    def _open_entry_menu(self, entry: Entry, position: QPoint) -> None:
        """Open the menu for editing an entry, opening its pages, or taking it back."""
        menu = PopupMenu(self)

        def add_item(text: str, run: Callable[[Entry], object], reason: str = "") -> None:
            menu.add_item(text, partial(run, entry), reason)

        if entry.is_throw:
            add_item("Say what &happened", self.open_outcome, why_not_reword(entry))
        if entry.kind == LineKind.SESSION and not entry.is_struck:
            add_item("&Edit the title and summary", self.edit)
        else:
            add_item("&Edit the words…", self.edit, why_not_reword(entry))
        for mention in filter(None, (entry.first.about, *entry.first.against)):
            if page := self._controller.campaign.find_page(mention.page):
                text = f"Open the page “{escape_ampersands(page.short_title)}”"
                menu.add_item(text, partial(self.page_wanted.emit, page.id))
        menu.addSeparator()
        add_item("&Take back…", self.take_back, why_not(check_can_take_back, entry))
        menu.open_at(position)
