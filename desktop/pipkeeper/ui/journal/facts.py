"""Shows the dialog that lists the story's established facts, to search, add to and edit."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from pipkeeper.i18n import _
from pipkeeper.i18n.lists import join_list
from pipkeeper.rules import narration
from pipkeeper.rules.prose import join_sentences
from pipkeeper.rules.refusal import why_not
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.journal import LineFilter
from pipkeeper.story.entries import FACT_KINDS, Entry
from pipkeeper.story.search import fold, search_words
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.journal.reword_dialog import RewordDialog
from pipkeeper.ui.widgets.buttons import Button
from pipkeeper.ui.widgets.fields import LineField
from pipkeeper.ui.widgets.layouts import row
from pipkeeper.ui.widgets.list_dialog import ListDialog
from pipkeeper.ui.widgets.properties import enable_unless


class FactsDialog(ListDialog):
    """Lists the facts that the story has established, and lets the GM add and edit them."""

    def __init__(self, parent: QWidget, controller: AnyController) -> None:
        about = _("All that is true in this story, newest first. Players may read these.")
        super().__init__(parent, _("Established facts"), about)
        self._controller = controller
        # Each fact's entry, its words, and a note on where it came from.
        self._facts: list[tuple[Entry, str, str]] = []
        self._listed: list[Entry] = []
        self._pause = QTimer(self, singleShot=True, interval=120)
        self._pause.timeout.connect(self._show_matches)
        self.search = LineField(_("Search the facts"), lambda _text: self._pause.start())
        self.new = LineField(
            _("A new fact"), lambda _text: self.show_error(""), _("Something else is true")
        )
        self.new.returnPressed.connect(self._add_fact)
        self.add_above_and_below(
            self.search, row(self.new, Button(_("Add the fact"), self._add_fact, "chip"))
        )
        self.items.setMinimumHeight(240)
        self._edit_button = self.add_button(_("Edit…"), self._edit_fact)
        self.items.itemActivated.connect(self._edit_fact)
        self.items.currentRowChanged.connect(self._update_edit_button)
        self._read_facts()
        self.search.setFocus(Qt.FocusReason.OtherFocusReason)

    def _read_facts(self) -> None:
        """Read every fact from the journal, and list those that match the search."""
        self._facts = []
        try:
            for entry in self._controller.story.read(LineFilter(kinds=FACT_KINDS, story_only=True)):
                if not entry.is_struck:
                    self._collect_facts(entry)
        except FileProblem as problem:
            self.show_error(join_sentences(_("The journal cannot be read."), problem.cause))
        self._show_matches()

    def _collect_facts(self, entry: Entry) -> None:
        """Keep each fact in a journal entry, with a note on who established it and when."""
        for line in entry.lines:
            if line.kind in FACT_KINDS:
                characters = filter(None, map(self._controller.campaign.find_character, line.who))
                authors = join_list(character.display_name for character in characters)
                source = (
                    _("From a roll by {names}").format(names=authors)
                    if authors
                    else _("From the GM")
                )
                session = _("Session {number}").format(number=line.session)
                note = f"{source} · {session}"
                self._facts += [(entry, fact, note) for fact in reversed(line.quotes)]

    def _show_matches(self) -> None:
        """List the facts that have all the words of the search."""
        words = search_words(self.search.storable_text())
        self._listed = []
        self.clear()
        for entry, fact, note in self._facts:
            if all(word in fold(f"{fact} {note}") for word in words):
                self._listed.append(entry)
                self.add(fact, note)
        if not self._listed:
            self.add(
                _("No fact matches.") if self._facts else _("None yet. Add the first one below.")
            )
        self._update_edit_button()

    def _update_edit_button(self) -> None:
        """Enable the Edit button only while a fact is chosen."""
        is_chosen = 0 <= self.items.currentRow() < len(self._listed)
        enable_unless(self._edit_button, "" if is_chosen else _("Choose a fact first."))

    def _add_fact(self) -> None:
        """Add the typed fact to the journal, or say why not."""
        rule = partial(narration.add_fact, words=self.new.storable_text())
        reason = why_not(rule, self._controller.campaign)
        self.show_error(reason)
        if not reason and self._controller.apply_rule(rule):
            self.new.clear()
            self.search.clear()
            self._read_facts()

    def _edit_fact(self) -> None:
        """Open the dialog for editing the chosen fact."""
        if self._edit_button.isEnabled():
            dialog = RewordDialog(self, self._controller, self._listed[self.items.currentRow()])
            # Queued, because the dialog closes before its rule is applied.
            dialog.accepted.connect(self._read_facts, Qt.ConnectionType.QueuedConnection)
            dialog.open()
