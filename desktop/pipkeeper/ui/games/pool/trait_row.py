"""Shows one trait under the story: its words, its bonus, and the price of the next step."""

import math
from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QFontMetrics, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from pipkeeper.i18n import _
from pipkeeper.play.pool.sheet import ShownTrait, split_bonus
from pipkeeper.rules.prose import one_line
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.controls import apply_choice
from pipkeeper.ui.campaign.sheet_fields import store_text
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.widgets.buttons import Button, StepButton
from pipkeeper.ui.widgets.fields import LineField
from pipkeeper.ui.widgets.labels import ElidedLabel, label
from pipkeeper.ui.widgets.layouts import column, in_frame, row, with_stretch
from pipkeeper.ui.widgets.properties import enable_unless, set_tooltip

_NARROW = 420
_WIDEST_PRICE = 215


class NewTraitField(LineField):
    """Takes the words of a new listed trait, until Return, Escape or a click elsewhere."""

    def __init__(self, done: Callable[[str], None]) -> None:
        super().__init__(
            _("New listed trait"), lambda _text: None, _("Word the trait, then press Return")
        )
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
        temporary_reasons = (
            Qt.FocusReason.ActiveWindowFocusReason,
            Qt.FocusReason.PopupFocusReason,
        )
        if event.reason() not in temporary_reasons:
            self._finish()

    def _finish(self) -> None:
        """Empty the field and report its words. After Escape, there are none."""
        wording = self.storable_text()
        self.setText("")
        self._done(wording)


class TraitRow(QWidget):
    """Shows one trait with its bonus, and the buttons that lower, raise and remove it."""

    def __init__(
        self,
        controller: AnyController,
        remove: Callable[[ShownTrait], None],
        set_bonus: Callable[[int, int], None],
    ) -> None:
        super().__init__()
        self._controller = controller
        self._set_bonus = set_bonus
        self._shown: ShownTrait | None = None
        self.wording = ElidedLabel("story")
        self._in_story = in_frame(row(self.wording, margin=(10, 0, 0, 0)))
        self.listed_words = LineField("", self._reword, role="written")
        self.listed_words.returnPressed.connect(self.listed_words.focusNextChild)
        self.listed_words.editingFinished.connect(self._finish_rewording)
        self.bonus = label(role="strong")
        self.bonus.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.price = ElidedLabel("muted", min_scale=0.8)
        self.lower_bonus = StepButton("−", lambda: apply_choice(controller, self.shown.lower_bonus))
        self.raise_bonus = StepButton("+", lambda: apply_choice(controller, self.shown.raise_bonus))
        self.remove = Button("×", lambda: remove(self.shown), "quiet")
        steps = (self.lower_bonus, self.bonus, self.raise_bonus)
        self._line = row(self._in_story, *steps, 6, self.price, self.remove, gap=3)
        self._lines = column(with_stretch(self._line, self._in_story), gap=0)
        self.setLayout(self._lines)
        self._is_narrow = False
        self._line.insertWidget(0, self.listed_words, 1)

    @property
    def shown(self) -> ShownTrait:
        """Return the trait that this row last showed."""
        assert self._shown is not None
        return self._shown

    def resizeEvent(self, event: QResizeEvent) -> None:
        # A listed trait's words stand nowhere else, so on a narrow sheet they get their own line.
        super().resizeEvent(event)
        is_narrow = self.width() < theme.scaled(_NARROW)
        if is_narrow != self._is_narrow:
            self._is_narrow = is_narrow
            for layout in (self._line, self._lines):
                layout.removeWidget(self.listed_words)
            new_layout = self._lines if is_narrow else self._line
            new_layout.insertWidget(0, self.listed_words, 1)
            is_listed = self._shown is not None and self._shown.trait.is_listed
            self._in_story.setVisible(is_narrow or not is_listed)

    def show_trait(self, shown: ShownTrait, is_read_only: bool) -> None:
        """Fill the row with a trait, without disturbing words that are being typed."""
        trait, wording = shown.trait, shown.wording
        is_same_trait = self._shown is not None and self._shown.trait.id == trait.id
        typed = one_line(self.listed_words.storable_text())
        is_typing = self.listed_words.hasFocus() and is_same_trait and typed in (wording, "")
        self._shown = shown
        self._in_story.setVisible(self._is_narrow or not trait.is_listed)
        self.wording.setText("" if trait.is_listed else wording)
        set_tooltip(self.wording, wording)
        self.listed_words.setVisible(trait.is_listed)
        self.listed_words.setAccessibleName(shown.listed_words.name)
        self.listed_words.setReadOnly(is_read_only)
        set_tooltip(self.listed_words, shown.listed_words_hint)
        if not is_typing:
            self._show_stored_words()
        self.bonus.setText(shown.bonus)
        self.bonus.setFixedWidth(theme.scaled(28))
        self.price.setText(shown.price)
        self.price.setVisible(bool(shown.price))
        for button, offer in (
            (self.lower_bonus, shown.lower_bonus),
            (self.raise_bonus, shown.raise_bonus),
        ):
            button.setAccessibleName(offer.label)
            enable_unless(button, offer.why_not)
        self.remove.setAccessibleName(shown.removal.label)
        enable_unless(self.remove, shown.removal.why_not, shown.removal.hint)

    def _finish_rewording(self) -> None:
        """Read a bonus that was typed after the words. Blank words give way to the last ones."""
        words, bonus = split_bonus(self.listed_words.storable_text())
        trait = self.shown.trait
        if bonus is not None and self.listed_words.isModified():
            self.listed_words.setText(words)
            self._reword(words)
            if bonus != trait.bonus:
                self._set_bonus(trait.id, bonus)
        self._show_stored_words()

    def _show_stored_words(self) -> None:
        """Put a listed trait's stored words in its field."""
        self.listed_words.show_text(self.shown.listed_words.text, self.shown.trait.id)

    def _reword(self, words: str) -> None:
        """Store a listed trait's new words, unless the field is blank."""
        if words.strip():
            store_text(self._controller, self.shown.listed_words, words)


def line_up_prices(rows: Sequence[TraitRow]) -> None:
    """Give the rows' prices one width, which holds the longest if the traits can spare it."""
    metrics = QFontMetrics(theme.font(13))
    widths = [metrics.horizontalAdvance(trait_row.price.text()) for trait_row in rows]
    # In steps, so that a changing figure seldom moves the buttons.
    width = math.ceil(max([theme.scaled(160), *widths]) / 20) * 20
    for trait_row in rows:
        trait_row.price.setFixedWidth(min(width, _WIDEST_PRICE))
