"""Defines the base panel for declaring a roll, with the controls that every game shares."""

from collections.abc import Sequence
from typing import TypeVar

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from pipkeeper.play.declaring_stage import AnyDeclaring
from pipkeeper.play.offers import Option
from pipkeeper.ui.campaign.controls import (
    ChoiceButton,
    MenuButton,
    OddsBySide,
    OptionChips,
    TextInputLine,
    fill_menu,
)
from pipkeeper.ui.campaign.panels import StagePanel
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.widgets.containers import LazyWidget
from pipkeeper.ui.widgets.flow_layout import FlowLayout
from pipkeeper.ui.widgets.layouts import (
    LayoutItem,
    bring_into_view,
    column,
    row,
    separator_line,
    with_stretch,
)
from pipkeeper.ui.widgets.number_row import NumberRow
from pipkeeper.ui.widgets.properties import set_tooltip

DeclaringT = TypeVar("DeclaringT", bound=AnyDeclaring)


class SidesRow(QWidget):
    """Shows a tab for each side of a shared roll, and a button to take a side out."""

    def __init__(self, controller: AnyController) -> None:
        super().__init__()
        self.tabs = OptionChips(controller, FlowLayout(gap=3), "tab")
        self.leave = ChoiceButton(controller, "quiet")
        self.setLayout(
            column(
                with_stretch(row(self.tabs, self.leave, gap=2), self.tabs), separator_line(), gap=3
            )
        )

    def show_sides(self, stage: AnyDeclaring) -> None:
        self.tabs.show_options(stage.tabs())
        self.leave.show_choice(stage.leave_option())


class DeclaringPanel(StagePanel[DeclaringT]):
    """Shows the parts of declaring a roll that all games share: sides, stakes and odds."""

    # The number that every roll asks for: a wager, or Pain.
    numbers: NumberRow

    def __init__(self, controller: AnyController, stage: DeclaringT) -> None:
        super().__init__(controller, stage)
        self._chips: dict[int, ChoiceButton] = {}
        self._sides = LazyWidget(lambda: SidesRow(controller))
        self._modes = OptionChips(controller)
        self._against = ChoiceButton(controller, "chip", checkable=True)
        self.stakes = TextInputLine(controller)
        self.add_side = MenuButton(
            "+ Opponent" if stage.always_opposed else "+ Roller",
            lambda menu: fill_menu(menu, controller, [self.stage.join_options()]),
        )
        set_tooltip(self.add_side, stage.sharing_hint)
        self.side_odds = OddsBySide()

    def redraw(self) -> None:
        stage = self.stage
        if sides := self._sides.show_if(stage.is_shared):
            sides.show_sides(stage)
        self._modes.show_options(stage.modes() if stage.is_shared else ())
        self._against.show_choice(stage.against_option())
        self.stakes.show_words(stage.stakes())
        self.side_odds.show_odds(stage.side_odds())

    def lay_out(self, *items: LayoutItem, gap: int = 7) -> None:
        top_row = with_stretch(
            row(self._against, self.stakes, self._modes, self.add_side, gap=4), self.stakes
        )
        super().lay_out(top_row, self._sides, *items, self.side_odds, gap=gap)

    def initial_focus(self) -> QWidget | None:
        # Not Roll: one Enter too many, after the last roll, must not make another.
        return self.numbers if self.numbers.isEnabled() else None

    def handle_alt_digit(self, number: int) -> None:
        chip = self._chips.get(number)
        if chip and chip.isVisible() and chip.isEnabled():
            chip.setFocus()
            chip.click()
            bring_into_view(chip)

    def handle_digit(self, event: QKeyEvent) -> None:
        if self.numbers.isEnabled():
            self.numbers.setFocus()
            self.numbers.keyPressEvent(event)

    def assign_number_keys(self, chips: Sequence[ChoiceButton]) -> None:
        """Assign Alt+1 to Alt+9 to these buttons, and say so in their tooltips."""
        self._chips = dict(enumerate(chips, 1))
        for number, chip in enumerate(chips[:9], 1):
            if isinstance(chip.choice, Option) and chip.isEnabled():
                set_tooltip(chip, f"{chip.choice.hint}\nAlt+{number}")
