"""The dialog for editing whatever people wrote in one entry of the journal."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from pipkeeper.rules.action import Kind, Wording
from pipkeeper.rules.gm import quoted
from pipkeeper.rules.prose import shortened
from pipkeeper.store.lines import Line
from pipkeeper.store.passages import Passage
from pipkeeper.ui import theme
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.dialogs.gm import RuleDialog
from pipkeeper.ui.journal.writing import EnterField
from pipkeeper.ui.widgets.basics import STRETCH, boxed, caption, column, label, scrolled
from pipkeeper.ui.widgets.pickers import Switch

_NAMES = {
    Kind.NOTE: "Note",
    Kind.SCENE: "The scene's name",
    Kind.REWARD: "Monologue",
    Kind.DEATH: "Monologue",
    Kind.CORRECTION: "Reason",
    Kind.PAPER: "What happened",
    Kind.OUTCOME: "Fact",
    Kind.FACT: "Fact",
}


def _blanks(line: Line) -> tuple[str, ...]:
    """Its quotes, or a blank for one that was left unwritten at the time."""
    is_speech = line.kind in (Kind.REWARD, Kind.DEATH)
    is_open = bool(line.turning_points) if is_speech else line.kind in _NAMES
    return line.quotes or (("",) if is_open else ())


def why_not_reword(passage: Passage) -> str:
    if passage.struck:
        return "That entry is struck out, so its words cannot be edited."
    has_words = passage.is_throw or any(map(_blanks, passage.lines))
    return "" if has_words else "Nobody has written anything in that entry."


class RewordDialog(RuleDialog):
    def __init__(self, parent: QWidget, desk: AnyDesk, passage: Passage) -> None:
        super().__init__(parent, desk, "Edit the words", 540)
        self._passage = passage
        self._form = column(gap=3, margin=(0, 0, 4, 0))
        self._fields: list[EnterField] = []
        first = passage.first
        self._stakes: Callable[[], str] = str
        self._outcome: Callable[[], str] = str
        if passage.is_throw:
            self._stakes = self._field("At stake", first.stakes, "What was the roll for?")
            self._outcome = self._field("What happened", passage.outcome, "How did it turn out?")
        hint = "A name that players may see, in place of the page's" if first.about else ""
        self._quotes = [
            [self._field(_NAMES.get(line.kind, "Words"), quote, hint) for quote in _blanks(line)]
            for line in passage.lines
        ]
        self._private = Switch("Private: never printed or shown for the players")
        self._private.setChecked(first.private)
        self._form.addWidget(self._private)
        self._private.setVisible(passage.kind == Kind.NOTE)
        area = scrolled(boxed(column(self._form, STRETCH)))
        area.setFixedHeight(theme.scaled(min(80 + 62 * len(self._fields), 300)))
        about = shortened(first.text, 200) + " " if passage.is_throw else ""
        self.lay_out(label(f"{about}Shift+Enter starts a new line.", "muted", wrap=True), area)
        self.add_button("Keep these words", self._keep, main=True)
        self._fields[0].setFocus()

    def _field(self, name: str, words: str, hint: str) -> Callable[[], str]:
        field = EnterField(name, lambda _: self.complain(""), hint, self._keep)
        field.setMaximumHeight(theme.scaled(240))
        field.show_text(words)
        field.moveCursor(field.textCursor().MoveOperation.End)
        self._form.addWidget(caption(name))
        self._form.addWidget(field)
        self._form.addSpacing(5)
        self._fields.append(field)
        return field.written

    def _wordings(self) -> list[Wording]:
        first, *rest = (
            replace(wording, quotes=quoted(*(read() for read in fields)))
            for wording, fields in zip(self._passage.wordings(), self._quotes, strict=True)
        )
        private = self._private.isChecked()
        return [
            replace(first, stakes=self._stakes(), outcome=self._outcome(), private=private),
            *rest,
        ]

    def _keep(self) -> None:
        passage, wordings = self._passage, self._wordings()
        needs_words = passage.kind in (Kind.NOTE, Kind.SCENE, Kind.FACT) and not passage.first.about
        if wordings == passage.wordings():
            self.accept()
        elif needs_words and not wordings[0].quotes:
            self.complain("Write something, or cancel and choose Take back to remove the entry.")
        else:
            self.attempt(partial(passage.reworded, wordings=wordings))
