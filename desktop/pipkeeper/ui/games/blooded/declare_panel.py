"""Shows the controls for declaring a risk: the sources of dice, then the wagers."""

from pipkeeper.play.blooded.wagers import DeclaringRisk
from pipkeeper.ui.campaign.controls import (
    LadderRow,
    MenuButton,
    NumberInputStepper,
    OptionCheckBox,
    OptionChips,
    TextInputLine,
    fill_menu,
)
from pipkeeper.ui.campaign.declaring_panel import DeclaringPanel
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.widgets.flow_layout import FlowLayout, wrapping_row
from pipkeeper.ui.widgets.labels import caption, label, show_or_hide_text
from pipkeeper.ui.widgets.layouts import column, row
from pipkeeper.ui.widgets.properties import set_tooltip


class DeclarePanel(DeclaringPanel[DeclaringRisk]):
    """Shows the controls for declaring a risk in Houses of the Blooded."""

    def __init__(self, controller: AnyController, stage: DeclaringRisk) -> None:
        super().__init__(controller, stage)
        self.virtues = OptionChips(controller, FlowLayout(gap=3), "tight")
        self.aspects = OptionChips(controller, FlowLayout(gap=3))
        self._heading = caption("One Virtue, and any aspects")
        self.opponent = TextInputLine(controller)
        self.name = OptionCheckBox(controller)
        self.tag = MenuButton(
            "+ Tag", lambda menu: fill_menu(menu, controller, self.stage.taggable())
        )
        set_tooltip(self.tag, "Turn an aspect of someone else against them, for more dice.")
        self.tagged = OptionChips(controller, FlowLayout(gap=3))
        self.tags, self.extra_dice = NumberInputStepper(controller), NumberInputStepper(controller)
        self._whose_dice = label()
        self._ladder = LadderRow(controller, "Wagers")
        self.numbers = self._ladder.numbers
        self.wager = self.numbers
        self._odds_note = label(role="muted", wrap=True)
        self.lay_out(
            column(self._heading, self.virtues, self.aspects, self.opponent, gap=4),
            wrapping_row(
                row(self.name),
                row(self.tag, self.tags, 6, gap=2),
                row(self._whose_dice, self.extra_dice, gap=5),
            ),
            self.tagged,
            self._ladder,
            self._odds_note,
            gap=5,
        )

    def redraw(self) -> None:
        super().redraw()
        stage = self.stage
        sources = stage.sheet_options()
        opponent = stage.opponent_name_input()
        self._heading.setVisible(not stage.is_shared)
        self.virtues.show_options(sources.virtues if sources else ())
        self.aspects.show_options(sources.aspects if sources else ())
        self.assign_number_keys([*self.virtues.shown, *self.aspects.shown])
        self.name.setVisible(sources is not None)
        if sources:
            self.name.show_option(sources.name)
        self.opponent.setVisible(opponent is not None)
        if opponent:
            self.opponent.show_words(opponent)
        self.tagged.show_options(stage.tagged())
        self.tags.show_number(stage.tags())
        self._whose_dice.setText("From the GM" if sources else "Their dice")
        self.extra_dice.show_number(stage.extra_dice())
        self._ladder.show_ladder(stage.wager())
        show_or_hide_text(self._odds_note, stage.odds_note)
