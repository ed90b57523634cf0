"""Shows the controls for declaring an Ashes roll: Pain, Primal, Break, Knack, Edge, helpers."""

from PySide6.QtWidgets import QMenu, QWidget

from pipkeeper.i18n import N_, _
from pipkeeper.play.ashes import helpers
from pipkeeper.play.ashes.helpers import HelperControls
from pipkeeper.play.ashes.player_prompts import DeclaringRoll
from pipkeeper.play.offers import NumberInput, Option
from pipkeeper.rules.ashes.terms import pool_name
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
from pipkeeper.ui.campaign.roller_row import ChosenMenu, RollerRow
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.games.ashes.odds import OddsPanel
from pipkeeper.ui.widgets.containers import WidgetList
from pipkeeper.ui.widgets.flow_layout import FlowLayout, wrapping_row
from pipkeeper.ui.widgets.folding_row import FoldingRow
from pipkeeper.ui.widgets.labels import ElidedLabel, label
from pipkeeper.ui.widgets.layouts import STRETCH, column, in_frame, row, with_stretch
from pipkeeper.ui.widgets.properties import enable_unless, set_tooltip

_HELP_HINT = N_("Helping takes the place of the helper's own roll.")
_WIDEST_NAME = 200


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
            row(label(_("GM's minimum"), "muted"), self._minimum),
            row(label(_("Break dice"), "muted"), self._dice),
        )
        self._how.setMinimumWidth(70)
        help_given = with_stretch(row(self._ways, self._how, self._leave, gap=4), self._how)
        self.setLayout(column(FoldingRow(row(self._name), help_given), self._edge, gap=2))

    def show_helper(self, helper: HelperControls) -> None:
        """Fill the row with a helper, and with their Break dice if they use their Edge."""
        self._name.setText(helper.name)
        self._name.setMinimumWidth(min(self._name.sizeHint().width(), _WIDEST_NAME))
        set_tooltip(self._name, helper.name)
        self._ways.show_options(helper.ways)
        self._how.show_words(helper.how)
        self._leave.show_choice(helper.leave)
        self._edge.setVisible(helper.edge is not None)
        if helper.edge:
            minimum, dice = helper.edge
            self._minimum.show_number(minimum)
            self._dice.show_number(dice)


class EdgeRow(QWidget):
    """Shows the fewest Break dice that the GM asks of one roller's Edge."""

    def __init__(self, controller: AnyController) -> None:
        super().__init__()
        self._name = ElidedLabel("muted")
        self._minimum = NumberInputStepper(controller)
        self.setLayout(row(self._name, self._minimum, STRETCH, gap=5))

    def show_minimum(self, minimum: NumberInput) -> None:
        self._name.setText(minimum.name)
        self._minimum.show_number(minimum)


class AshesRollerRow(RollerRow[DeclaringRoll]):
    """Shows what one roller adds to a shared roll: Primal, a Knack, their Edge and Break."""

    def __init__(self, controller: AnyController) -> None:
        super().__init__(controller)
        self._powers = ChosenMenu(self._list_powers)
        self._break_dice = NumberInputStepper(controller)
        self.lay_out(self._powers, label(pool_name("break"), "muted"), self._break_dice)

    def show_choices(self, name: str) -> None:
        self._powers.show_chosen(
            _("Powers of {name}").format(name=name), self._power_options(), _("Primal, Knack…")
        )
        dice = self.stage.break_dice()
        self._break_dice.show_number(
            dice._replace(name=_("Temporary Break for {name}").format(name=name))
        )

    def _power_options(self) -> list[Option]:
        stage = self.stage
        knacks = [knack._replace(label=knack.name) for knack in stage.knacks()]
        return [stage.raise_primal(), *knacks, stage.edge()]

    def _list_powers(self, menu: QMenu) -> None:
        stage = self.stage
        which_knack = stage.which_knack() if stage.declared.knack else []
        fill_menu(menu, self.controller, [self._power_options(), which_knack])
        menu.addSeparator()
        helper_menu = QMenu(_("Add a helper"), menu, toolTipsVisible=True)
        fill_menu(helper_menu, self.controller, helpers.volunteers(stage))
        enable_unless(menu.addMenu(helper_menu), helpers.why_not_add_helper(stage), _(_HELP_HINT))


class DeclarePanel(DeclaringPanel[DeclaringRoll]):
    """Shows the controls for declaring a roll in Ashes of Gods."""

    def __init__(self, controller: AnyController, stage: DeclaringRoll) -> None:
        super().__init__(controller, stage, AshesRollerRow)
        self.add_helper = MenuButton(
            _("+ Helper"), lambda menu: fill_menu(menu, controller, helpers.volunteers(self.stage))
        )
        # It keeps its room while a shared roll hides it, so that Pain holds still.
        policy = self.add_helper.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.add_helper.setSizePolicy(policy)
        self.helper_menu = self.add_helper.choices
        self._ladder = LadderRow(controller, pool_name("pain"), self.add_helper)
        self.numbers = self._ladder.numbers
        self.pain = self.numbers
        self.add_primal, self.edge = OptionCheckBox(controller), OptionCheckBox(controller)
        self.knack = OptionChips(controller)
        self.which_knack = OptionChips(controller, FlowLayout(gap=3), "tight")
        self.break_dice = NumberInputStepper(controller)
        self._edges = WidgetList(lambda: EdgeRow(controller))
        self.helpers = WidgetList(lambda: HelperRow(controller))
        self.odds = OddsPanel()
        # Translators: short for "Temporary Break", beside a number. There is little room.
        break_title = label(_("Temp. Break"))
        self.solo = in_frame(
            column(
                wrapping_row(row(self.add_primal), row(label(_("Knack")), self.knack)),
                wrapping_row(row(self.edge), row(break_title, self.break_dice, gap=5)),
                self.which_knack,
                gap=4,
            )
        )
        # What a choice brings with it goes under all the choices, so that none of them moves.
        self.lay_out(
            self._ladder, self.solo, self.rollers, self._edges, self.helpers, self.odds, gap=4
        )

    def redraw(self) -> None:
        super().redraw()
        stage = self.stage
        self._ladder.show_ladder(self.as_shown(stage).pain())
        self.add_helper.setVisible(not stage.is_shared)
        self._show_edges_and_helpers()
        self.odds.show_stage(stage, is_unfolded=self.is_unfolded)

    def show_solo(self, stage: DeclaringRoll) -> None:
        raising = stage.raise_primal()
        self.add_primal.show_option(raising._replace(label=raising.name))
        self.knack.show_options(stage.knacks())
        self.which_knack.show_options(stage.which_knack() if stage.declared.knack else ())
        self.edge.show_option(stage.edge())
        self.break_dice.show_number(stage.break_dice())
        enable_unless(self.add_helper, helpers.why_not_add_helper(stage), _(_HELP_HINT))

    def first_control(self) -> QWidget | None:
        return self.initial_focus()

    def _show_edges_and_helpers(self) -> None:
        """Show a row for each roller's Edge and for each helper."""
        stages = [self.stage.for_side(side.who) for side in self.stage.sides]
        minimums = [minimum for stage in stages if (minimum := stage.edge_minimum())]
        for edge_row, minimum in zip(
            self._edges.show_widgets(len(minimums)), minimums, strict=True
        ):
            edge_row.show_minimum(minimum)
        helping = [helper for stage in stages for helper in helpers.current_helpers(stage)]
        for helper_row, helper in zip(
            self.helpers.show_widgets(len(helping)), helping, strict=True
        ):
            helper_row.show_helper(helper)
