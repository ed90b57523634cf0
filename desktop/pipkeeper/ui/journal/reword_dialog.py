"""Shows the dialog for editing the words that people wrote in one entry of the journal."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from pipkeeper.i18n import N_, _
from pipkeeper.rules.action import LineKind, Wording
from pipkeeper.rules.gm import clean_quotes
from pipkeeper.rules.prose import join_sentences, shortened
from pipkeeper.store.journal_line import JournalLine
from pipkeeper.story.entries import Entry
from pipkeeper.ui import theme
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.dialogs.rule_dialogs import RuleDialog
from pipkeeper.ui.journal.writing_row import EnterField
from pipkeeper.ui.widgets.key_names import native_keys
from pipkeeper.ui.widgets.labels import caption, label
from pipkeeper.ui.widgets.layouts import STRETCH, column, in_frame, in_scroll_area
from pipkeeper.ui.widgets.pickers import CheckBox

_QUOTE_LABELS = {
    LineKind.NOTE: N_("Note"),
    LineKind.SCENE: N_("The scene's name"),
    LineKind.REWARD: N_("Monologue"),
    LineKind.DEATH: N_("Monologue"),
    LineKind.CORRECTION: N_("Reason"),
    LineKind.PAPER: N_("What happened"),
    LineKind.OUTCOME: N_("Fact"),
    LineKind.FACT: N_("Fact"),
}


def _editable_quotes(line: JournalLine) -> tuple[str, ...]:
    """Return a journal line's quotes, or one empty quote if it could have had one and has none."""
    if line.quotes:
        return line.quotes
    is_speech = line.kind in (LineKind.REWARD, LineKind.DEATH)
    can_have_quote = bool(line.turning_points) if is_speech else line.kind in _QUOTE_LABELS
    return ("",) if can_have_quote else ()


def why_not_reword(entry: Entry) -> str:
    """Return why the words of a journal entry cannot be edited, or "" if they can."""
    if entry.is_struck:
        return _("That entry is struck out, so its words cannot be edited.")
    has_words = entry.is_throw or any(map(_editable_quotes, entry.lines))
    return "" if has_words else _("Nobody has written anything in that entry.")


class RewordDialog(RuleDialog):
    """Lets the GM edit the stakes, outcome and quotes of one journal entry."""

    def __init__(self, parent: QWidget, controller: AnyController, entry: Entry) -> None:
        super().__init__(parent, controller, _("Edit the words"), 540)
        self._entry = entry
        self._form = column(gap=3, margin=(0, 0, 4, 0))
        self._fields: list[EnterField] = []
        first = entry.first
        self._read_stakes: Callable[[], str] = lambda: ""
        self._read_outcome: Callable[[], str] = lambda: ""
        if entry.is_throw:
            self._read_stakes = self._add_field(
                _("At stake"), first.stakes, _("What was the roll for?")
            )
            self._read_outcome = self._add_field(
                _("What happened"), entry.outcome, _("How did it turn out?")
            )
        hint = _("A name that players may see, in place of the page's") if first.about else ""
        self._quote_readers = [
            [
                self._add_field(_(_QUOTE_LABELS.get(line.kind, N_("Words"))), quote, hint)
                for quote in _editable_quotes(line)
            ]
            for line in entry.lines
        ]
        self._private = CheckBox(_("Private: never printed or shown for the players"))
        self._private.setChecked(first.private)
        self._form.addWidget(self._private)
        self._private.setVisible(entry.kind == LineKind.NOTE)
        area = in_scroll_area(in_frame(column(self._form, STRETCH)))
        area.setFixedHeight(theme.scaled(min(80 + 62 * len(self._fields), 300)))
        about = shortened(first.text, 200) if entry.is_throw else ""
        advice = _("{keys} starts a new line.").format(keys=native_keys("Shift+Enter"))
        self.lay_out(label(join_sentences(about, advice), "muted", wrap=True), area)
        self.add_button(_("Keep these words"), self._save_words, main=True)
        self._fields[0].setFocus()

    def _add_field(self, name: str, words: str, hint: str) -> Callable[[], str]:
        """Add a text field to the form, and return a function that reads its text."""
        field = EnterField(name, lambda _text: self.show_error(""), hint, self._save_words)
        field.setMaximumHeight(theme.scaled(240))
        field.show_text(words)
        field.moveCursor(field.textCursor().MoveOperation.End)
        self._form.addWidget(caption(name))
        self._form.addWidget(field)
        self._form.addSpacing(5)
        self._fields.append(field)
        return field.storable_text

    def _typed_wordings(self) -> list[Wording]:
        """Return the words now in the fields, as one wording for each line of the entry."""
        first, *rest = (
            replace(wording, quotes=clean_quotes(*(read() for read in fields)))
            for wording, fields in zip(self._entry.wordings(), self._quote_readers, strict=True)
        )
        private = self._private.isChecked()
        return [
            replace(
                first, stakes=self._read_stakes(), outcome=self._read_outcome(), private=private
            ),
            *rest,
        ]

    def _save_words(self) -> None:
        """Save the edited words and close, unless an entry that needs words would have none."""
        entry = self._entry
        wordings = self._typed_wordings()
        needs_words = (
            entry.kind in (LineKind.NOTE, LineKind.SCENE, LineKind.FACT) and not entry.first.about
        )
        if wordings == entry.wordings():
            self.accept()
        elif needs_words and not wordings[0].quotes:
            self.show_error(
                _("Write something, or cancel and choose Take back to remove the entry.")
            )
        else:
            self.attempt(partial(entry.reworded, wordings=wordings))
