"""Shows the row above the journal for typing a note, a scene's name, or a roll's outcome."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from pipkeeper.i18n import _, pgettext
from pipkeeper.play.drafts import Draft, DraftUpdate
from pipkeeper.play.handout import updates_to_show_players
from pipkeeper.rules import gm, narration
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.prose import shortened
from pipkeeper.story.entries import Entry
from pipkeeper.story.roll_telling import tell_roll
from pipkeeper.ui import theme
from pipkeeper.ui.controller import AnyController, Rule
from pipkeeper.ui.journal.search_row import SEARCH
from pipkeeper.ui.widgets.buttons import Button
from pipkeeper.ui.widgets.fields import TextField
from pipkeeper.ui.widgets.key_names import native_keys
from pipkeeper.ui.widgets.labels import ElidedLabel
from pipkeeper.ui.widgets.layouts import column, row, with_stretch
from pipkeeper.ui.widgets.pickers import CheckBox
from pipkeeper.ui.widgets.properties import set_tooltip, with_accessible_name

# Each of these three drafts exists only while its row is open.
NOTE: Draft[str | None] = Draft("note", str, None)
SCENE: Draft[str | None] = Draft("scene_name", str, None, restored_by_undo=False)
OUTCOME: Draft[str | None] = Draft("outcome", str, None, restored_by_undo=False)

PRIVATE: Draft[bool] = Draft("note_is_private", bool, False)
# The first line of the roll that the outcome is for.
OUTCOME_OF: Draft[int] = Draft("outcome_of", int, 0, is_work=False)


class WritingPurpose(NamedTuple):
    """Holds the draft and the labels for one kind of writing row: note, scene or outcome."""

    draft: Draft[str | None]
    name: str
    hint: str
    save_label: str
    discard_label: str


def writing_purposes() -> tuple[WritingPurpose, ...]:
    """Return the three kinds of writing row."""
    return (
        WritingPurpose(
            NOTE,
            _("Your note"),
            _("A note. {keys} starts a new line.").format(keys=native_keys("Shift+Enter")),
            pgettext("a note", "Add"),
            _("Drop the note"),
        ),
        WritingPurpose(
            SCENE,
            _("The scene's name"),
            _("Where are we now?"),
            pgettext("a scene", "Start"),
            _("Start no scene"),
        ),
        WritingPurpose(
            OUTCOME,
            _("What happened"),
            _("What happened?"),
            pgettext("typed words", "Keep"),
            _("Drop these words"),
        ),
    )


class EnterField(TextField):
    """Edits a few lines of text, where Enter submits and Shift+Enter starts a new line."""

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
    """Shows a field and buttons for adding a note, a scene or a roll's outcome to the journal."""

    def __init__(
        self, controller: AnyController, purpose: WritingPurpose, done: Callable[[], object]
    ) -> None:
        super().__init__()
        self._controller = controller
        self._done = done
        draft = purpose.draft
        self._draft = draft
        self.words = EnterField(
            purpose.name,
            lambda text: controller.change_drafts(draft.to(text)),
            purpose.hint,
            self._save_words,
        )
        self._roll_label = ElidedLabel("muted")
        self._private = CheckBox(
            pgettext("a note", "Private"), lambda on: controller.change_drafts(PRIVATE.to(on))
        )
        set_tooltip(self._private, _("A private note is never printed or shown for the players."))
        discard_button = with_accessible_name(
            Button("×", self._discard_words, "quiet"), purpose.discard_label
        )
        save_button = Button(purpose.save_label, self._save_words, "chip")
        controls = with_stretch(
            row(self.words, self._private, save_button, discard_button, gap=4), self.words
        )
        self.setLayout(column(self._roll_label, controls, gap=1))
        self._private.setVisible(draft is NOTE)
        self._roll_label.setVisible(draft is OUTCOME)

    def redraw(self) -> None:
        drafts = self._controller.drafts
        self.words.show_text(drafts[self._draft] or "")
        self._private.setChecked(drafts[PRIVATE])
        if self._draft is OUTCOME:
            roll = self._outcome_roll()
            headline = shortened(self._describe(roll), 200) if roll else ""
            self._roll_label.setText(headline or _("That roll is no longer in the journal."))

    def _describe(self, roll: Entry) -> str:
        """Return what a roll was for, or else how it came out, in the present language."""
        told = tell_roll(roll, self._controller.campaign, self._controller.rules)
        return roll.headline or (told.sentence if told else roll.first.text)

    def _outcome_roll(self) -> Entry | None:
        """Return the roll whose outcome is being written, unless it has been struck out."""
        roll = self._controller.story.entry(self._controller.drafts[OUTCOME_OF])
        return roll if roll and not roll.is_struck else None

    def _closing_updates(self) -> list[DraftUpdate]:
        """Return the draft updates that empty this row and close it."""
        if self._draft is NOTE:
            return [NOTE.cleared, PRIVATE.cleared]
        return [self._draft.cleared]

    def _discard_words(self) -> None:
        """Close the row without saving what was typed."""
        self._controller.change_drafts(*self._closing_updates())
        self._done()

    def _save_words(self) -> None:
        """Save what was typed to the journal, and close the row."""
        controller = self._controller
        words = self.words.storable_text()
        updates = self._closing_updates()
        rule: Rule[AnyCampaign]
        if self._draft is OUTCOME:
            roll = self._outcome_roll()
            if roll is None:
                controller.notice.emit(_("That roll is no longer in the journal."))
                return
            if words.strip() == roll.outcome:
                self._discard_words()
                return
            rule = partial(roll.reworded, wordings=[replace(roll.wordings()[0], outcome=words)])
        elif self._draft is SCENE:
            rule = partial(narration.start_scene, name=words)
            updates += [SEARCH.cleared, *updates_to_show_players(controller.campaign)]
        else:
            rule = partial(gm.add_note, words=words, private=controller.drafts[PRIVATE])
            updates.append(SEARCH.cleared)
        if controller.apply_rule(rule, updates=updates):
            self._done()
