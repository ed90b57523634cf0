"""One trait under the story: its words, its bonus, and the price of the next step."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from pipkeeper.rules.pool.sheet import Trait
from pipkeeper.rules.prose import one_line
from pipkeeper.ui import theme
from pipkeeper.ui.widgets.basics import (
    Button,
    ShortLabel,
    allow,
    boxed,
    column,
    label,
    row,
    tip,
    wide,
)
from pipkeeper.ui.widgets.buttons import StepButton
from pipkeeper.ui.widgets.fields import LineField

_NARROW = 420


class TraitFacts(NamedTuple):
    trait: Trait
    wording: str
    price: str
    why_not_lower: str
    why_not_raise: str
    why_not_edit: str


class NewTraitField(LineField):
    """It is done at Return or when it is left. Escape ends it with no words."""

    def __init__(self, done: Callable[[str], None]) -> None:
        super().__init__("New listed trait", lambda _: None, "Word the trait, then press Return")
        self._done = done

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.setText("")
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._finish()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        away = (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason)
        if event.reason() not in away:
            self._finish()

    def _finish(self) -> None:
        wording = self.written()
        self.setText("")
        self._done(wording)


class TraitRow(QWidget):
    def __init__(
        self,
        step: Callable[[int, int], None],
        reword: Callable[[int, str], None],
        remove: Callable[[Trait], None],
    ) -> None:
        super().__init__()
        self.trait = Trait(0, 0, 0)
        self.wording = ShortLabel("story")
        self._in_story = boxed(row(self.wording, margin=(10, 0, 0, 0)))
        self.own_words = LineField("", lambda words: reword(self.trait.id, words), role="written")
        self.own_words.returnPressed.connect(self.own_words.focusNextChild)
        # A trait cannot be left with no words, so the last ones come back.
        self.own_words.editingFinished.connect(
            lambda: self.own_words.show_text(self.trait.wording, self.trait.id)
        )
        self.bonus = label(role="strong")
        self.bonus.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.price = ShortLabel("muted")
        self.lower_bonus = StepButton("−", lambda: step(self.trait.id, self.trait.bonus - 1))
        self.raise_bonus = StepButton("+", lambda: step(self.trait.id, self.trait.bonus + 1))
        self.remove = Button("×", lambda: remove(self.trait), "quiet")
        steps = (self.lower_bonus, self.bonus, self.raise_bonus)
        self._line = row(self._in_story, *steps, 6, self.price, self.remove, gap=3)
        self._lines = column(wide(self._line, self._in_story), gap=0)
        self.setLayout(self._lines)
        self._is_narrow = False
        self._line.insertWidget(0, self.own_words, 1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # A listed trait's words stand nowhere else, so on a narrow sheet they get their own line.
        super().resizeEvent(event)
        if self._is_narrow != (self.width() < theme.scaled(_NARROW)):
            self._is_narrow = not self._is_narrow
            for layout in (self._line, self._lines):
                layout.removeWidget(self.own_words)
            (self._lines if self._is_narrow else self._line).insertWidget(0, self.own_words, 1)
            self._in_story.setVisible(self._is_narrow or not self.trait.is_listed)

    def show_trait(self, facts: TraitFacts) -> None:
        trait, wording = facts.trait, facts.wording
        typed = one_line(self.own_words.written())
        is_typing = (
            self.own_words.hasFocus() and trait.id == self.trait.id and typed in (wording, "")
        )
        self.trait = trait
        self._in_story.setVisible(self._is_narrow or not trait.is_listed)
        self.wording.setText("" if trait.is_listed else wording)
        tip(self.wording, wording)
        self.own_words.setVisible(trait.is_listed)
        self.own_words.setAccessibleName(f"Listed trait {wording}")
        self.own_words.setReadOnly(bool(facts.why_not_edit))
        tip(self.own_words, f"{wording}\nA listed trait. Its words are not counted.")
        if not is_typing:
            self.own_words.show_text(trait.wording, trait.id)
        self.bonus.setText(f"+{trait.bonus}")
        self.bonus.setFixedWidth(theme.scaled(28))
        self.price.setText(facts.price)
        self.price.setVisible(bool(facts.price))
        self.price.setFixedWidth(min(theme.scaled(160), 215))
        for button, verb, why_not in (
            (self.lower_bonus, "Lower", facts.why_not_lower),
            (self.raise_bonus, "Raise", facts.why_not_raise),
        ):
            button.setAccessibleName(f"{verb} {wording}, now +{trait.bonus}")
            allow(button, why_not)
        self.remove.setAccessibleName(f"Remove the trait {wording}")
        hint = "Take it off the list" if trait.is_listed else "Take the underline off"
        allow(self.remove, facts.why_not_edit, hint)
