"""Shows the controls for declaring an Ashes roll: Pain, Primal, Break, Knack, Edge, helpers."""

from PySide6.QtWidgets import QWidget

from pipkeeper.play.ashes import helpers
from pipkeeper.play.ashes.helpers import HelperControls
from pipkeeper.play.ashes.player_prompts import DeclaringRoll
from pipkeeper.ui.campaign.controls import (
    ChoiceButton,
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
from pipkeeper.ui.games.ashes.odds import OddsPanel
from pipkeeper.ui.widgets.containers import WidgetList
from pipkeeper.ui.widgets.flow_layout import FlowLayout, wrapping_row
from pipkeeper.ui.widgets.labels import ElidedLabel, label
from pipkeeper.ui.widgets.layouts import column, in_frame, row, with_stretch
from pipkeeper.ui.widgets.properties import enable_unless


class HelperRow(QWidget):
    """Shows one character who helps with a roll, and how they help."""

    def __init__(self, controller: AnyController) -> None:
        super().__init__()
        self._name = ElidedLabel("strong")
        self._ways = OptionChips(controller)
        self._how = TextInputLine(controller)
        self._leave = ChoiceButton(controller, "quiet")
        self._minimum, self._dice = NumberInputStepper(controller), NumberInputStepper(controller)
        self._edge = wrapping_row(
            row(label("GM's minimum", "muted"), self._minimum),
            row(label("Break dice", "muted"), self._dice),
        )
        head = row(self._name, self._ways, self._how, self._leave, gap=4)
        self.setLayout(column(with_stretch(head, self._name, self._how), self._edge, gap=2))

    def show_helper(self, helper: HelperControls) -> None:
        """Fill the row with a helper, and with their Break dice if they use their Edge."""
        self._name.setText(helper.name)
        self._ways.show_options(helper.ways)
        self._how.show_words(helper.how)
        self._leave.show_choice(helper.leave)
        self._edge.setVisible(helper.edge is not None)
        if helper.edge:
            minimum, dice = helper.edge
            self._minimum.show_number(minimum)
            self._dice.show_number(dice)


class DeclarePanel(DeclaringPanel[DeclaringRoll]):
    """Shows the controls for declaring a roll in Ashes of Gods."""

    def __init__(self, controller: AnyController, stage: DeclaringRoll) -> None:
        super().__init__(controller, stage)
        self.add_helper = MenuButton(
            "+ Helper", lambda menu: fill_menu(menu, controller, helpers.volunteers(self.stage))
        )
        self.helper_menu = self.add_helper.choices
        self._ladder = LadderRow(controller, "Pain", self.add_helper)
        self.numbers = self._ladder.numbers
        self.pain = self.numbers
        self.add_primal, self.edge = OptionCheckBox(controller), OptionCheckBox(controller)
        self.knack = OptionChips(controller)
        self.which_knack = OptionChips(controller, FlowLayout(gap=3), "tight")
        self.break_dice, self.minimum = (
            NumberInputStepper(controller),
            NumberInputStepper(controller),
        )
        self._minimum = in_frame(row(label("GM's minimum", "muted"), self.minimum, gap=4))
        self.helpers = WidgetList(lambda: HelperRow(controller))
        self.odds = OddsPanel()
        self.lay_out(
            self._ladder,
            wrapping_row(row(self.add_primal), row(label("Knack"), self.knack)),
            self.which_knack,
            wrapping_row(
                row(self.edge, self._minimum, gap=5),
                row(label("Temp. Break"), self.break_dice, gap=5),
            ),
            self.helpers,
            self.odds,
            gap=4,
        )

    def redraw(self) -> None:
        super().redraw()
        stage = self.stage
        self._ladder.show_ladder(stage.pain())
        self.add_primal.show_option(stage.raise_primal())
        self.knack.show_options(stage.knacks())
        self.which_knack.show_options(stage.which_knack() if stage.declared.knack else ())
        self.edge.show_option(stage.edge())
        self.break_dice.show_number(stage.break_dice())
        self._minimum.setVisible(stage.edge_minimum() is not None)
        if minimum := stage.edge_minimum():
            self.minimum.show_number(minimum)
        helping = helpers.current_helpers(stage)
        for helper_row, helper in zip(
            self.helpers.show_widgets(len(helping)), helping, strict=True
        ):
            helper_row.show_helper(helper)
        hint = "Helping takes the place of the helper's own roll."
        enable_unless(self.add_helper, helpers.why_not_add_helper(stage), hint)
        self.odds.show_stage(stage)

    def first_control(self) -> QWidget | None:
        return self.initial_focus()
