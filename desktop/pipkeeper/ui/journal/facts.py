"""Shows the dialog that lists the story's established facts, to search, add to and edit."""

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
    """Lists the facts that the story has established, and lets the GM add and edit them."""

    def __init__(self, parent: QWidget, desk: AnyDesk) -> None:
        about = "All that is true in this story, newest first. Players may read these."
        super().__init__(parent, "Established facts", about)
        self._desk = desk
        # Each fact's entry, its words, and a note on where it came from.
        self._facts: list[tuple[Passage, str, str]] = []
        self._listed: list[Passage] = []
        self._pause = QTimer(self, singleShot=True, interval=120)
        self._pause.timeout.connect(self._show_matches)
        self.search = LineField("Search the facts", lambda _: self._pause.start())
        self.new = LineField("A new fact", lambda _: self.complain(""), "Something else is true")
        self.new.returnPressed.connect(self._add_fact)
        self.put_around(self.search, row(self.new, Button("Add the fact", self._add_fact, "chip")))
        self.items.setMinimumHeight(240)
        self._edit_button = self.add_button("Edit…", self._edit_fact)
        self.items.itemActivated.connect(self._edit_fact)
        self.items.currentRowChanged.connect(self._update_edit_button)
        self._read_facts()
        self.search.setFocus(Qt.FocusReason.OtherFocusReason)

    def _read_facts(self) -> None:
        """Read every fact from the journal, and list those that match the search."""
        self._facts = []
        try:
            for passage in self._desk.story.read(Search(kinds=FACT_KINDS, folded=True)):
                if not passage.struck:
                    self._collect_facts(passage)
        except FileProblem as problem:
            self.complain(f"The journal cannot be read: {problem.cause}.")
        self._show_matches()

    def _collect_facts(self, passage: Passage) -> None:
        """Keep each fact in a journal entry, with a note on who established it and when."""
        for line in passage.lines:
            if line.kind in FACT_KINDS:
                characters = filter(None, map(self._desk.campaign.find, line.who))
                authors = listed(character.called for character in characters)
                source = f"From a roll by {authors}" if authors else "From the GM"
                note = f"{source} · Session {line.session}"
                self._facts += [(passage, fact, note) for fact in reversed(line.quotes)]

    def _show_matches(self) -> None:
        """List the facts that have all the words of the search."""
        words = self.search.written().casefold().split()
        self._listed = []
        self.clear()
        for passage, fact, note in self._facts:
            if all(word in f"{fact} {note}".casefold() for word in words):
                self._listed.append(passage)
                self.add(fact, note)
        if not self._listed:
            self.add("No fact matches." if self._facts else "None yet. Add the first one below.")
        self._update_edit_button()

    def _update_edit_button(self) -> None:
        """Enable the Edit button only while a fact is chosen."""
        is_chosen = 0 <= self.items.currentRow() < len(self._listed)
        allow(self._edit_button, "" if is_chosen else "Choose a fact first.")

    def _add_fact(self) -> None:
        """Add the typed fact to the journal, or say why not."""
        rule = partial(story.add_fact, words=self.new.written())
        reason = why_not(rule, self._desk.campaign)
        self.complain(reason)
        if not reason and self._desk.do(rule):
            self.new.clear()
            self.search.clear()
            self._read_facts()

    def _edit_fact(self) -> None:
        """Open the dialog for editing the chosen fact."""
        if self._edit_button.isEnabled():
            dialog = RewordDialog(self, self._desk, self._listed[self.items.currentRow()])
            # Queued, because the dialog closes before its rule is applied.
            dialog.accepted.connect(self._read_facts, Qt.ConnectionType.QueuedConnection)
            dialog.open()
