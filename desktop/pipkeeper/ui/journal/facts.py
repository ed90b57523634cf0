"""Every fact that the story has established: to search, to add to, and to edit."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from pipkeeper.rules import story
from pipkeeper.rules.prose import listed
from pipkeeper.rules.refusal import why_not
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.journal import Search
from pipkeeper.store.passages import FACT_KINDS, Passage
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.journal.rewording import RewordDialog
from pipkeeper.ui.widgets.basics import Button, allow, row
from pipkeeper.ui.widgets.fields import LineField
from pipkeeper.ui.widgets.list_dialog import ListDialog


class FactsDialog(ListDialog):
    def __init__(self, parent: QWidget, desk: AnyDesk) -> None:
        about = "All that is true in this story, newest first. Players may read these."
        super().__init__(parent, "Established facts", about)
        self._desk = desk
        self._facts: list[tuple[Passage, str, str]] = []
        self._listed: list[Passage] = []
        self._pause = QTimer(self, singleShot=True, interval=120)
        self._pause.timeout.connect(self._show)
        self.search = LineField("Search the facts", lambda _: self._pause.start())
        self.new = LineField("A new fact", lambda _: self.complain(""), "Something else is true")
        self.new.returnPressed.connect(self._add)
        self.put_around(self.search, row(self.new, Button("Add the fact", self._add, "chip")))
        self.items.setMinimumHeight(240)
        self._edit = self.add_button("Edit…", self._reword)
        self.items.itemActivated.connect(self._reword)
        self.items.currentRowChanged.connect(self._show_choice)
        self._read()
        self.search.setFocus(Qt.FocusReason.OtherFocusReason)

    def _read(self) -> None:
        campaign, self._facts = self._desk.campaign, []
        try:
            for passage in self._desk.story.read(Search(kinds=FACT_KINDS, folded=True)):
                for line in () if passage.struck else passage.lines:
                    authors = listed(c.called for c in map(campaign.find, line.who) if c)
                    source = f"From a roll by {authors}" if authors else "From the GM"
                    note = f"{source} · Session {line.session}"
                    facts = reversed(line.quotes) if line.kind in FACT_KINDS else ()
                    self._facts += [(passage, fact, note) for fact in facts]
        except FileProblem as problem:
            self.complain(f"The journal cannot be read: {problem.cause}.")
        self._show()

    def _show(self) -> None:
        words = self.search.written().casefold().split()
        self._listed = []
        self.clear()
        for passage, fact, note in self._facts:
            if all(word in f"{fact} {note}".casefold() for word in words):
                self._listed.append(passage)
                self.add(fact, note)
        if not self._listed:
            self.add("No fact matches." if self._facts else "None yet. Add the first one below.")
        self._show_choice()

    def _show_choice(self) -> None:
        is_chosen = 0 <= self.items.currentRow() < len(self._listed)
        allow(self._edit, "" if is_chosen else "Choose a fact first.")

    def _add(self) -> None:
        rule = partial(story.add_fact, words=self.new.written())
        self.complain(reason := why_not(rule, self._desk.campaign))
        if not reason and self._desk.do(rule):
            self.new.clear()
            self.search.clear()
            self._read()

    def _reword(self) -> None:
        if self._edit.isEnabled():
            dialog = RewordDialog(self, self._desk, self._listed[self.items.currentRow()])
            # Queued, because the dialog closes before its rule is applied.
            dialog.accepted.connect(self._read, Qt.ConnectionType.QueuedConnection)
            dialog.open()
