"""Shows the journal under the sheet: its list, its buttons, and each entry's menu.

Its dialogs are loaded when they are first wanted, to keep the start quick.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import chain

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from pipkeeper.i18n import N_, _, pgettext
from pipkeeper.play.drafts import Draft
from pipkeeper.play.search import CampaignFinder
from pipkeeper.play.tray_contents import DieStyle
from pipkeeper.rules.action import LineKind
from pipkeeper.rules.refusal import why_not
from pipkeeper.store.journal import EVERYTHING, LineFilter
from pipkeeper.story.entries import Entry
from pipkeeper.story.entry_correction import check_can_correct
from pipkeeper.story.search import search_words
from pipkeeper.story.take_back import check_can_take_back
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.journal.entry_list import EntryList
from pipkeeper.ui.journal.model import JournalRow, found_entry_rows, journal_rows, result_rows
from pipkeeper.ui.journal.reword_dialog import RewordDialog, why_not_reword
from pipkeeper.ui.journal.search_row import SEARCH, SearchRow
from pipkeeper.ui.journal.writing_row import (
    NOTE,
    OUTCOME,
    OUTCOME_OF,
    SCENE,
    WritingRow,
    writing_purposes,
)
from pipkeeper.ui.widgets.buttons import Button
from pipkeeper.ui.widgets.containers import LazyWidget
from pipkeeper.ui.widgets.key_names import with_keys
from pipkeeper.ui.widgets.labels import ElidedLabel, label, show_or_hide_text
from pipkeeper.ui.widgets.layouts import column, in_frame, row, with_stretch
from pipkeeper.ui.widgets.panel import Panel
from pipkeeper.ui.widgets.popup_menu import PopupMenu
from pipkeeper.ui.widgets.properties import escape_ampersands, set_tooltip, with_accessible_name

SHOWS_EDITS: Draft[bool] = Draft("journal_unfolded", bool, False, is_work=False)
PAPER_EVENING_LABEL = N_("Add an evening played on &paper…")
# An old entry is listed with this many later lines, because reading all of them would be slow.
_LATER_LINES = 200


class JournalPanel(Panel):
    """Shows the journal's list of entries, with buttons to add to it and to search it."""

    # A session's number, a page's id, and a character's id.
    summary_wanted = Signal(int)
    page_wanted = Signal(int)
    sheet_wanted = Signal(int)
    # Whether the journal wants most of the window's height, for a search's results.
    room_wanted = Signal(bool)
    paper_evening_wanted = Signal()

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
        self._finder = CampaignFinder()
        self._lists_all_results = False
        # The line before which the list starts, after a search has led to an old entry.
        self._before: int | None = None
        self._wants_room = False
        self._die_styles = dice
        self.list = EntryList(self, dice)
        self.model = self.list.journal_model
        self.list.menu_wanted.connect(self._open_entry_menu)
        self.list.edit_wanted.connect(self.edit)
        self.list.link_followed.connect(self._follow_link)
        self.list.result_chosen.connect(self._go_to_result)
        controller.action_saved.connect(self._decide_scrolling)
        self._empty = label(role="muted", wrap=True)
        self._empty.setIndent(8)

        self.search = LazyWidget(self._make_search_row)
        self._newest = LazyWidget(
            lambda: Button(_("Back to the newest entries"), self._show_newest, "quiet")
        )
        self._writing_rows = {
            purpose.draft: LazyWidget(partial(WritingRow, controller, purpose, self._return_focus))
            for purpose in writing_purposes()
        }
        self._add = with_accessible_name(
            Button(_("+ Add"), self._open_add_menu, "quiet"), _("Write in the journal")
        )
        set_tooltip(self._add, _("A scene, a note, or an evening played on paper"))
        tools = [
            *([Button(_("Facts"), self.show_facts, "quiet")] if has_facts else []),
            self._add,
            Button(pgettext("button", "Search"), self.open_search, "quiet"),
        ]
        name = ElidedLabel("caption")
        name.setText(_("Journal").upper())
        head = with_stretch(row(8, name, *tools, gap=0), name)
        inside = column(
            head,
            self.search,
            *self._writing_rows.values(),
            self._newest,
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
        if search_draft is None or self.search.isHidden():
            self._want_room(search_draft is not None)
        if search_row := self.search.show_if(search_draft is not None):
            search = search_row.show_search(search_draft or EVERYTHING)
            if search_row.typing_timer.isActive():
                return
        self._list_rows(search._replace(story_only=not controller.drafts[SHOWS_EDITS]))

    def _list_rows(self, search: LineFilter) -> None:
        """Fill the list with the journal or a search's results, unless it already has them."""
        controller = self._controller
        is_same_search = search == self._listed_search
        if is_same_search and controller.revision == self._listed_revision:
            return
        is_search = bool(search_words(search.words) or search.who or search.session)
        if is_search and not is_same_search:
            self._before = None
            self._lists_all_results = False
            self._want_room(True)
        keep_place = self._keeps_place and is_same_search
        self._listed_revision = controller.revision
        self._listed_search = search
        self._keeps_place = True
        story, campaign = controller.story, controller.saved_campaign
        if is_search:
            rows = self._search_rows(search)
            advice = _("Nothing in the journal, the notebook, the sheets or the summaries matches.")
        else:
            rows = journal_rows(story, campaign, controller.rules, search, self._before)
            advice = _("The story is written here as you play. Roll the dice, or start a scene.")
        self.list.show_rows(rows, keep_place)
        self._newest.show_if(self._before is not None)
        show_or_hide_text(self._empty, self.model.problem or ("" if self.model.rows else advice))

    def _search_rows(self, search: LineFilter) -> Iterator[JournalRow]:
        """Return a search's results: pages, sheets and summaries, then the journal's entries."""
        controller = self._controller
        campaign = controller.saved_campaign
        return chain(
            result_rows(self._finder.find(campaign, search), search.words, self._lists_all_results),
            found_entry_rows(controller.story, campaign, controller.rules, search),
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
            return
        self._return_focus()
        self._close_empty_rows()
        self._controller.change_drafts(SEARCH.cleared)

    def open_search(self) -> None:
        """Open the row for searching the campaign, and give it the keyboard."""
        self._previous_focus = None
        self._controller.change_drafts(SEARCH.to(self._controller.drafts[SEARCH] or EVERYTHING))
        self._want_room(True)
        self.search.content.words.setFocus()
        self.search.content.words.selectAll()
        QTimer.singleShot(0, self, self._prepare_search)

    def show_entry(self, entry: Entry) -> None:
        """Close the search, and show an entry among its neighbours."""
        newest = self._controller.story.newest_line_id
        self._before = entry.id + _LATER_LINES if newest >= entry.id + _LATER_LINES else None
        self._listed_search = None
        self.list.setFocus()
        self._controller.reveal_result()
        self._controller.change_drafts(SEARCH.cleared)
        if (number := self.model.read_as_far_as(entry.id)) is not None:
            # The list must have its new height before a row can be put in its middle.
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            self.list.go_to(number)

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
                    _("First keep or drop the words that you began for another roll.")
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

    def correct(self, entry: Entry) -> None:
        """Open the dialog that puts an entry's dice and figures right."""
        from pipkeeper.ui.journal.correct_entry import open_correction_dialog

        open_correction_dialog(self, self._controller, entry, self._die_styles)

    def take_back(self, entry: Entry) -> None:
        """Open the dialog for taking back an entry."""
        from pipkeeper.ui.journal.take_back import open_take_back_dialog

        open_take_back_dialog(self, self._controller, entry)

    def show_or_hide_edits(self) -> None:
        """Show or hide the journal's edits and undone lines."""
        self._controller.change_drafts(SHOWS_EDITS.to(not self._controller.drafts[SHOWS_EDITS]))

    def show_facts(self) -> None:
        """Open the dialog that lists the story's established facts."""
        from pipkeeper.ui.journal.facts import FactsDialog

        FactsDialog(self, self._controller).open()

    def show_luck(self) -> None:
        """Open the dialog that charts each player's dice."""
        from pipkeeper.ui.journal.luck import LuckDialog

        LuckDialog(self, self._controller).open()

    def _make_search_row(self) -> SearchRow:
        search_row = SearchRow(self._controller)
        search_row.results_wanted.connect(self._focus_first_result)
        return search_row

    def _prepare_search(self) -> None:
        """Index the campaign's words while the GM is still thinking what to type."""
        self._controller.story.prepare_search()
        self._finder.prepare(self._controller.saved_campaign)

    def _focus_first_result(self) -> None:
        if self.model.rows:
            self.list.go_to(0)

    def _go_to_result(self, row: JournalRow) -> None:
        """Show the place that a search's result is from, or list the rest of the results."""
        if row.entry:
            self.show_entry(row.entry)
        elif row.result:
            self._want_room(False)
            self.list.scrollTo(self.list.currentIndex())
            signals = {
                "page": self.page_wanted,
                "sheet": self.sheet_wanted,
                "summary": self.summary_wanted,
            }
            signals[row.result.kind].emit(row.result.id)
        else:
            self._lists_all_results = True
            self._listed_revision = -1
            self.redraw()

    def _show_newest(self) -> None:
        """List the journal from its newest entry again."""
        self._before = None
        self._listed_search = None
        self.list.setFocus()
        self._controller.refresh()

    def _want_room(self, wants_room: bool) -> None:
        """Ask for more height or give it back, unless that has been done already."""
        if wants_room != self._wants_room:
            self._wants_room = wants_room
            self.room_wanted.emit(wants_room)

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
        if not self._keeps_place:
            self._before = None

    def _follow_link(self, entry: Entry) -> None:
        """Act on the link in an entry's row: ask what happened, or open a session's summary."""
        if entry.is_throw:
            self.open_outcome(entry)
        else:
            self.edit(entry)

    def _open_add_menu(self) -> None:
        """Open the menu of what can be added to the journal."""
        menu = PopupMenu(self)
        menu.add_item(with_keys(_("Start a s&cene"), "Ctrl+Shift+B"), self.open_scene)
        menu.add_item(with_keys(_("Add a &note"), "Ctrl+J"), self.open_note)
        menu.add_item(_(PAPER_EVENING_LABEL), self.paper_evening_wanted.emit)
        menu.open_under(self._add)

    def _open_entry_menu(self, entry: Entry, position: QPoint) -> None:
        """Open an entry's menu: edit it, correct it, open its pages, or take it back."""
        menu = PopupMenu(self)

        def add_item(text: str, run: Callable[[Entry], object], reason: str = "") -> None:
            menu.add_item(text, partial(run, entry), reason)

        if entry.is_throw:
            add_item(_("Say what &happened"), self.open_outcome, why_not_reword(entry))
        if entry.kind == LineKind.SESSION and not entry.is_struck:
            add_item(_("&Edit the title and summary"), self.edit)
        else:
            add_item(_("&Edit the words…"), self.edit, why_not_reword(entry))
        add_item(_("&Put the figures right…"), self.correct, why_not(check_can_correct, entry))
        for mention in filter(None, (entry.first.about, *entry.first.against)):
            if page := self._controller.campaign.find_page(mention.page):
                text = _("Open the page “{title}”").format(
                    title=escape_ampersands(page.short_title)
                )
                menu.add_item(text, partial(self.page_wanted.emit, page.id))
        menu.addSeparator()
        add_item(_("&Take back…"), self.take_back, why_not(check_can_take_back, entry))
        menu.open_at(position)
