"""The journal under the sheet, with its search, its filters, and notes of the table's own."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListView

from pipkeeper.play.spread import DieStyle
from pipkeeper.store.journal import EVERYTHING
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.journal.facts import show_facts
from pipkeeper.ui.journal.lines import LinePainter
from pipkeeper.ui.journal.luck import LuckDialog
from pipkeeper.ui.journal.model import JournalModel
from pipkeeper.ui.journal.rows import NOTE, SEARCH, NoteRow, SearchRow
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
    wide,
)
from pipkeeper.ui.widgets.panel import Panel


class JournalPanel(Panel):
    def __init__(self, desk: AnyDesk, dice: Mapping[str, DieStyle], has_facts: bool) -> None:
        super().__init__()
        self._desk = desk
        self._shown: object = None
        self.model = JournalModel(desk.file.journal, self)
        self.list = named(QListView(), "Journal")
        self.list.setModel(self.model)
        self.list.setItemDelegate(LinePainter(self.list, self.model, dice))
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        self.list.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setWordWrap(True)
        self.list.setMinimumHeight(40)
        self._empty = label(role="muted", wrap=True)

        self.search = OnDemand(lambda: SearchRow(desk))
        self._note = OnDemand(lambda: NoteRow(desk, self.list))
        tools = [
            Button("Search", self.open_search, "quiet"),
            Button("+ Note", self.open_note, "quiet"),
            Button("Luck", self.show_luck, "quiet"),
        ]
        if has_facts:
            tools.append(Button("Facts", lambda: show_facts(self, desk), "quiet"))
        head = row(4, caption("Journal"), STRETCH, *tools, gap=0)
        inside = column(
            head,
            self.search,
            self._note,
            self._empty,
            self.list,
            gap=2,
            margin=(16, 3, 6, 4),
        )
        self.setLayout(column(boxed(wide(inside, self.list), "paper")))

    def redraw(self) -> None:
        note = self._desk.drafts[NOTE]
        if note_row := self._note.shown_if(note is not None):
            note_row.words.show_text(note or "")
        asked, search = self._desk.drafts[SEARCH], EVERYTHING
        if search_row := self.search.shown_if(asked is not None):
            search = search_row.show_search(asked or EVERYTHING)
            if search_row.pause.isActive():
                return
        if self._shown == (self._desk.file.revision, search):
            return
        self._shown = (self._desk.file.revision, search)
        self.model.reload(search)
        self.list.scrollToTop()
        advice = (
            "Every roll and change is written here, and each can be undone."
            if search == EVERYTHING
            else "No line matches."
        )
        say(self._empty, self.model.problem or ("" if self.model.lines else advice))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
            return
        # A note with words in it stays: only its own button drops those.
        if not self._desk.drafts[NOTE]:
            self._desk.change(NOTE.cleared, redraw=False)
        self.list.setFocus()
        self._desk.change(SEARCH.cleared)

    def open_search(self) -> None:
        self._desk.change(SEARCH.to(self._desk.drafts[SEARCH] or EVERYTHING))
        self.search.content.words.setFocus()

    def open_note(self) -> None:
        self._desk.change(NOTE.to(self._desk.drafts[NOTE] or ""))
        self._note.content.words.setFocus()

    def show_luck(self) -> None:
        LuckDialog(self, self._desk).open()
