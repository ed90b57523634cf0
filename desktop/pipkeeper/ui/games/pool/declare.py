"""Shows the controls for declaring a Pool roll: GM dice, traits, wager and stakes."""

from PySide6.QtWidgets import QWidget

from pipkeeper.play.pool.declaring import DeclaringRoll
from pipkeeper.ui.campaign.controls import Chips, ChoiceButton, LadderRow, Tick
from pipkeeper.ui.campaign.declaring import DeclaringPanel
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.widgets.basics import STRETCH, caption, column, label, row
from pipkeeper.ui.widgets.flow import Flow


class DeclarePanel(DeclaringPanel[DeclaringRoll]):
    """Shows the controls for declaring a roll in The Pool."""

    def __init__(self, desk: AnyDesk, stage: DeclaringRoll) -> None:
        super().__init__(desk, stage)
        self.gm_dice = Chips(desk)
        self.lethal = Tick(desk)
        self.traits = Chips(desk, Flow())
        self._no_traits = label("No traits are underlined yet.", "muted")
        self._ladder = LadderRow(desk, "Wager")
        self.numbers = self._ladder.numbers
        self.wager = self.numbers
        self.allow_words = ChoiceButton(desk)
        self.gifts = ChoiceButton(desk, "quiet")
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
        self.give_keys(self.traits.shown)
        self._no_traits.setVisible(not self.traits.shown)
        self._ladder.show_ladder(stage.wager())
        self.allow_words.show_choice(stage.extra_words())
        self.gifts.show_choice(stage.gifts())

    def first_control(self) -> QWidget | None:
        """Return the chosen number of GM dice, where the keyboard goes first."""
        return next(
            (chip for chip in self.gm_dice.shown if chip.isChecked() and chip.isEnabled()), None
        )
