"""Shows the controls for declaring an Ashes roll: Pain, Primal, Break, Knack, Edge, helpers."""

from PySide6.QtWidgets import QWidget

from pipkeeper.play.ashes import helpers
from pipkeeper.play.ashes.helpers import Helper
from pipkeeper.play.ashes.weighing import DeclaringRoll
from pipkeeper.ui.campaign.controls import (
    Chips,
    ChoiceButton,
    Counter,
    LadderRow,
    Line,
    MenuButton,
    Tick,
    fill_menu,
)
from pipkeeper.ui.campaign.declaring import DeclaringPanel
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.games.ashes.odds import OddsPanel
from pipkeeper.ui.widgets.basics import Rows, ShortLabel, allow, boxed, column, label, row, wide
from pipkeeper.ui.widgets.flow import Flow, wrapping


class HelperRow(QWidget):
    """Shows one character who helps with a roll, and how they help."""

    def __init__(self, desk: AnyDesk) -> None:
        super().__init__()
        self._name = ShortLabel("strong")
        self._ways = Chips(desk)
        self._how = Line(desk)
        self._leave = ChoiceButton(desk, "quiet")
        self._minimum, self._dice = Counter(desk), Counter(desk)
        self._edge = wrapping(
            row(label("GM's minimum", "muted"), self._minimum),
            row(label("Break dice", "muted"), self._dice),
        )
        head = row(self._name, self._ways, self._how, self._leave, gap=4)
        self.setLayout(column(wide(head, self._name, self._how), self._edge, gap=2))

    def show_helper(self, helper: Helper) -> None:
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

    def __init__(self, desk: AnyDesk, stage: DeclaringRoll) -> None:
        super().__init__(desk, stage)
        self.add_helper = MenuButton(
            "+ Helper", lambda menu: fill_menu(menu, desk, helpers.volunteers(self.stage))
        )
        self.helper_menu = self.add_helper.choices
        self._ladder = LadderRow(desk, "Pain", self.add_helper)
        self.numbers = self._ladder.numbers
        self.pain = self.numbers
        self.add_primal, self.edge = Tick(desk), Tick(desk)
        self.knack = Chips(desk)
        self.which_knack = Chips(desk, Flow(gap=3), "tight")
        self.break_dice, self.minimum = Counter(desk), Counter(desk)
        self._minimum = boxed(row(label("GM's minimum", "muted"), self.minimum, gap=4))
        self.helpers = Rows(lambda: HelperRow(desk))
        self.odds = OddsPanel()
        self.lay_out(
            self._ladder,
            wrapping(row(self.add_primal), row(label("Knack"), self.knack)),
            self.which_knack,
            wrapping(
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
        self._minimum.setVisible(stage.minimum() is not None)
        if minimum := stage.minimum():
            self.minimum.show_number(minimum)
        helping = helpers.helpers(stage)
        for helper_row, helper in zip(self.helpers.take(len(helping)), helping, strict=True):
            helper_row.show_helper(helper)
        hint = "Helping takes the place of the helper's own roll."
        allow(self.add_helper, helpers.why_no_more(stage), hint)
        self.odds.show_stage(stage)

    def first_control(self) -> QWidget | None:
        return self.first_choice()
