"""The journal under the sheet, with its search, its filters, and notes of the table's own."""

from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QListView

from pipkeeper.rules import gm
from pipkeeper.store.journal import EVERYTHING, Search
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.game import GameView
from pipkeeper.ui.journal.facts import show_facts
from pipkeeper.ui.journal.lines import LinePainter
from pipkeeper.ui.journal.model import JournalModel
from pipkeeper.ui.panels import Panel
from pipkeeper.ui.widgets.basics import (
    STRETCH,
    Button,
    boxed,
    caption,
    column,
    label,
    named,
    row,
    say,
    wide,
)
from pipkeeper.ui.widgets.fields import LineField
from pipkeeper.ui.widgets.pickers import Chooser

# Drafts. Each exists only while its row is open.
_SEARCH, _NOTE = "search", "note"


class JournalPanel(Panel):
    def __init__(self, desk: AnyDesk, game: GameView) -> None:
        super().__init__()
        self._desk = desk
        self._shown: object = None
        self.model = JournalModel(desk.file.journal, self)
        self.list = named(QListView(), "Journal")
        self.list.setModel(self.model)
        self.list.setItemDelegate(LinePainter(self.list, self.model, game.dice))
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        self.list.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setWordWrap(True)
        self.list.setMinimumHeight(40)
        self._empty = label(role="muted", wrap=True)

        # A search that finds little reads the whole journal, so it waits for a pause in typing.
        self._pause = QTimer(self, singleShot=True, interval=200)
        self._pause.timeout.connect(self.redraw)
        self.words = LineField("Search the journal", self._type_words, "Words to find")
        self.who = Chooser("Whose lines", lambda who: self._narrow(who=who))
        self.session = Chooser("Which session", lambda session: self._narrow(session=session))
        self.session.setMinimumContentsLength(9)
        close = named(
            Button("×", lambda: desk.set_draft(_SEARCH, None), "quiet"), "Close the search"
        )
        self._search_row = boxed(
            wide(row(self.words, self.who, self.session, close, gap=4), self.words, self.who)
        )

        self.note = LineField(
            "Your note", lambda text: desk.set_draft(_NOTE, text), "A note for the journal"
        )
        self.note.returnPressed.connect(self._add_note)
        drop = named(Button("×", lambda: desk.set_draft(_NOTE, None), "quiet"), "Drop the note")
        self._note_row = boxed(row(self.note, Button("Add", self._add_note, "chip"), drop, gap=4))

        tools = [
            Button("Search", self.open_search, "quiet"),
            Button("+ Note", self.open_note, "quiet"),
            Button("Luck", self.show_luck, "quiet"),
        ]
        if game.facts_kind:
            tools.append(Button("Facts", lambda: show_facts(self, desk, game.facts_kind), "quiet"))
        head = row(4, caption("Journal"), STRETCH, *tools, gap=0)
        inside = column(
            head,
            self._search_row,
            self._note_row,
            self._empty,
            self.list,
            gap=2,
            margin=(16, 3, 6, 4),
        )
        self.setLayout(column(boxed(wide(inside, self.list), "paper")))

    def redraw(self) -> None:
        campaign, search, note = (
            self._desk.campaign,
            self._search(),
            self._desk.draft(_NOTE, str | None, None),
        )
        self._note_row.setVisible(note is not None)
        self.note.show_text(note or "")
        self._search_row.setVisible(search is not None)
        if search is not None:
            self.words.show_text(search.words)
            self.who.show_choices(
                [(None, "Everyone"), *((c.id, c.called) for c in campaign.characters)], search.who
            )
            sessions = ((n, f"Session {n}") for n in range(campaign.session, 0, -1))
            self.session.show_choices([(None, "All sessions"), *sessions], search.session)
            search = Search(search.words, self.who.value(), self.session.value())
        search = search or EVERYTHING
        if self._shown == (self._desk.file.revision, search) or self._pause.isActive():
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

    def open_search(self) -> None:
        self._narrow()
        self.words.setFocus()

    def open_note(self) -> None:
        self._desk.set_draft(_NOTE, self.note.written())
        self.note.setFocus()

    def show_luck(self) -> None:
        from pipkeeper.ui.journal.luck import LuckDialog

        LuckDialog(self, self._desk).open()

    def _search(self) -> Search | None:
        return self._desk.draft(_SEARCH, Search | None, None)

    def _narrow(self, **changes: Any) -> None:
        self._desk.set_draft(_SEARCH, (self._search() or EVERYTHING)._replace(**changes))

    def _type_words(self, words: str) -> None:
        self._pause.start()
        self._narrow(words=words)

    def _add_note(self) -> None:
        words = self.note.written()
        if self._desk.do(lambda now: gm.note(now, words), drafts={_NOTE: None}):
            self.list.setFocus()
