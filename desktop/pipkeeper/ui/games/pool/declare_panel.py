"""Shows the controls for declaring a Pool roll: GM dice, traits, wager and stakes."""

from PySide6.QtWidgets import QWidget

from pipkeeper.play.pool.declaring_stage import DeclaringRoll
from pipkeeper.ui.campaign.controls import ChoiceButton, LadderRow, OptionCheckBox, OptionChips
from pipkeeper.ui.campaign.declaring_panel import DeclaringPanel
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.widgets.flow_layout import FlowLayout
from pipkeeper.ui.widgets.labels import caption, label
from pipkeeper.ui.widgets.layouts import STRETCH, column, row


class DeclarePanel(DeclaringPanel[DeclaringRoll]):
    """Shows the controls for declaring a roll in The Pool."""

    def __init__(self, controller: AnyController, stage: DeclaringRoll) -> None:
        super().__init__(controller, stage)
        self.gm_dice = OptionChips(controller)
        self.lethal = OptionCheckBox(controller)
        self.traits = OptionChips(controller, FlowLayout())
        self._no_traits = label("No traits are underlined yet.", "muted")
        self._ladder = LadderRow(controller, "Wager")
        self.numbers = self._ladder.numbers
        self.wager = self.numbers
        self.allow_words = ChoiceButton(controller)
        self.gifts = ChoiceButton(controller, "quiet")
        self.lay_out(
            row(caption("GM dice"), self.gm_dice, STRETCH, self.lethal),
            column(caption("Traits that apply"), self.traits, self._no_traits, gap=4),
            self._ladder,
            self.allow_words,
        )
        if layout := self.layout():
            layout.addWidget(self.gifts)

    def redraw(self) -> None:
        super().redraw()
        stage = self.stage
        self.gm_dice.show_options(stage.gm_dice())
        self.lethal.show_option(stage.lethal())
        self.traits.show_options(stage.traits())
        self.assign_number_keys(self.traits.shown)
        self._no_traits.setVisible(not self.traits.shown)
        self._ladder.show_ladder(stage.wager())
        self.allow_words.show_choice(stage.extra_words())
        self.gifts.show_choice(stage.gifts())

    def first_control(self) -> QWidget | None:
        """Return the chosen number of GM dice, where the keyboard goes first."""
        return next(
            (chip for chip in self.gm_dice.shown if chip.isChecked() and chip.isEnabled()), None
        )
