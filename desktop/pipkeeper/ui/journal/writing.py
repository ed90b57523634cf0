"""The row that opens above the journal for a note, a scene's name, or what happened."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from pipkeeper.play.drafts import Draft, Update
from pipkeeper.play.handout import showing
from pipkeeper.rules import gm, story
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.prose import shortened
from pipkeeper.store.passages import Passage
from pipkeeper.ui import theme
from pipkeeper.ui.desk import AnyDesk, Rule
from pipkeeper.ui.journal.search_row import SEARCH
from pipkeeper.ui.widgets.basics import Button, ShortLabel, column, named, row, tip, wide
from pipkeeper.ui.widgets.fields import TextField
from pipkeeper.ui.widgets.pickers import Switch

# Each exists only while its row is open.
NOTE: Draft[str | None] = Draft("note", str, None)
SCENE: Draft[str | None] = Draft("scene_name", str, None, comes_back=False)
OUTCOME: Draft[str | None] = Draft("outcome", str, None, comes_back=False)

PRIVATE: Draft[bool] = Draft("note_is_private", bool, False)
# The first line of the roll that the outcome is for.
OUTCOME_OF: Draft[int] = Draft("outcome_of", int, 0, is_work=False)


class Purpose(NamedTuple):
    draft: Draft[str | None]
    name: str
    hint: str
    button: str
    drop: str


PURPOSES = (
    Purpose(NOTE, "Your note", "A note. Shift+Enter starts a new line.", "Add", "Drop the note"),
    Purpose(SCENE, "The scene's name", "Where are we now?", "Start", "Start no scene"),
    Purpose(OUTCOME, "What happened", "What happened?", "Keep", "Drop these words"),
)


class EnterField(TextField):
    """A few lines, which scroll when they are more. Enter is the end, and not a new line."""

    def __init__(
        self, name: str, edited: Callable[[str], object], hint: str, entered: Callable[[], object]
    ) -> None:
        super().__init__(name, edited, hint)
        self._entered = entered
        self.setMaximumHeight(theme.scaled(88))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n")
        elif not event.isAutoRepeat():
            self._entered()


class WritingRow(QWidget):
    def __init__(self, desk: AnyDesk, purpose: Purpose, done: Callable[[], object]) -> None:
        super().__init__()
        self._desk = desk
        self._done = done
        self._draft = draft = purpose.draft
        self.words = EnterField(
            purpose.name, lambda text: desk.change(draft.to(text)), purpose.hint, self._add
        )
        self._about = ShortLabel("muted")
        self._private = Switch("Private", lambda on: desk.change(PRIVATE.to(on)))
        tip(self._private, "A private note is never printed or shown for the players.")
        drop = named(Button("×", self._drop, "quiet"), purpose.drop)
        add = Button(purpose.button, self._add, "chip")
        controls = wide(row(self.words, self._private, add, drop, gap=4), self.words)
        self.setLayout(column(self._about, controls, gap=1))
        self._private.setVisible(draft is NOTE)
        self._about.setVisible(draft is OUTCOME)

    def redraw(self) -> None:
        drafts = self._desk.drafts
        self.words.show_text(drafts[self._draft] or "")
        self._private.setChecked(drafts[PRIVATE])
        if self._draft is OUTCOME:
            roll = self._roll()
            said = roll and shortened(roll.headline or roll.first.text, 200)
            self._about.setText(said or "That roll is no longer in the journal.")

    def _roll(self) -> Passage | None:
        roll = self._desk.story.passage(self._desk.drafts[OUTCOME_OF])
        return roll if roll and not roll.struck else None

    def _cleared(self) -> list[Update]:
        return [self._draft.cleared, *([PRIVATE.cleared] if self._draft is NOTE else [])]

    def _drop(self) -> None:
        self._desk.change(*self._cleared())
        self._done()

    def _add(self) -> None:
        desk, words, updates = self._desk, self.words.written(), self._cleared()
        rule: Rule[AnyCampaign]
        if self._draft is OUTCOME:
            roll = self._roll()
            if roll is None:
                desk.notice.emit("That roll is no longer in the journal.")
                return
            if words.strip() == roll.outcome:
                self._drop()
                return
            rule = partial(roll.reworded, wordings=[replace(roll.wordings()[0], outcome=words)])
        elif self._draft is SCENE:
            rule = partial(story.start_scene, name=words)
            updates += [SEARCH.cleared, *showing(desk.campaign)]
        else:
            rule = partial(gm.note, words=words, private=desk.drafts[PRIVATE])
            updates.append(SEARCH.cleared)
        if desk.do(rule, updates=updates):
            self._done()
