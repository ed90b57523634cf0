"""Defines the base panel for declaring a roll, with the controls that every game shares."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from pipkeeper.i18n import _, pgettext
from pipkeeper.play.offers import Option
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.controls import (
    ChoiceButton,
    MenuButton,
    OddsBySide,
    OptionChips,
    TextInputLine,
    apply_choice,
    fill_menu,
)
from pipkeeper.ui.campaign.panels import StagePanel
from pipkeeper.ui.campaign.roller_row import DeclaringT, RollerRow
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.widgets.containers import WidgetList
from pipkeeper.ui.widgets.folding_row import FoldingRow
from pipkeeper.ui.widgets.key_names import native_keys
from pipkeeper.ui.widgets.layouts import (
    LayoutItem,
    bring_into_view,
    column,
    row,
    with_stretch,
)
from pipkeeper.ui.widgets.number_row import NumberRow
from pipkeeper.ui.widgets.properties import set_tooltip


class DeclaringPanel(StagePanel[DeclaringT]):
    """Shows the parts of declaring a roll that all games share: stakes, rollers and odds."""

    # The number that every roll asks for: a wager, or Pain.
    numbers: NumberRow
    # The game's controls for a roll with one roller. `rollers` takes their place in a shared roll.
    solo: QWidget

    def __init__(
        self,
        controller: AnyController,
        stage: DeclaringT,
        make_row: Callable[[AnyController], RollerRow[Any]],
    ) -> None:
        super().__init__(controller, stage)
        self._chips: dict[int, ChoiceButton] = {}
        self._modes = OptionChips(controller)
        self._against = ChoiceButton(controller, "chip", checkable=True)
        self.stakes = TextInputLine(controller)
        # Translators: in a narrow field, for what a roll will decide.
        self.stakes.short_hint = pgettext("of a roll", "Stakes")
        self.add_side = MenuButton(
            # Translators: small buttons that add someone to a roll. A roller throws dice too.
            _("+ Opponent") if stage.always_opposed else _("+ Roller"),
            lambda menu: fill_menu(menu, controller, [self.stage.join_options()]),
        )
        set_tooltip(self.add_side, stage.sharing_hint)
        self.rollers = WidgetList(lambda: make_row(controller), column(gap=6))
        self._current_row: RollerRow[Any] | None = None
        self.side_odds = OddsBySide()

    @property
    def is_unfolded(self) -> bool:
        """Return whether the GM wants all the odds, and not only the one chance."""
        return self.controller.preferences.odds_unfolded

    def as_shown(self, stage: DeclaringT) -> DeclaringT:
        """Return the stage that gives the choices, with their odds only if those are unfolded."""
        return stage if self.is_unfolded else stage.without_odds()

    def redraw(self) -> None:
        stage = self.stage
        self._modes.show_options(stage.modes() if stage.is_shared else ())
        self._against.show_choice(stage.against_option())
        self.stakes.show_words(stage.stakes())
        # Between a page and the kinds of roll, the row folds before the stakes get too narrow.
        is_crowded = stage.is_shared and not self._against.isHidden()
        self.stakes.setMinimumWidth(theme.scaled(150) if is_crowded else 90)
        side_odds = stage.side_odds()
        self._show_rollers([odds.percent for odds in side_odds])
        self.side_odds.show_odds(side_odds if self.is_unfolded else ())
        if not stage.is_shared:
            self.show_solo(self.as_shown(stage))
        self.solo.setVisible(not stage.is_shared)

    def show_solo(self, stage: DeclaringT) -> None:
        """Make the controls for a roll with one roller agree with this stage."""
        raise NotImplementedError

    def keyed_options(self) -> Sequence[Option]:
        """Return the current roller's options that Alt+1 to Alt+9 choose."""
        return ()

    def lay_out(self, *items: LayoutItem, gap: int = 7) -> None:
        top_row = FoldingRow(
            with_stretch(row(self._against, self.stakes, gap=4), self.stakes),
            row(self._modes, self.add_side, gap=4),
        )
        super().lay_out(top_row, *items, self.side_odds, gap=gap)

    def initial_focus(self) -> QWidget | None:
        # Not Roll: one Enter too many, after the last roll, must not make another.
        numbers = self._current_numbers()
        return numbers if numbers.isEnabled() else None

    def handle_alt_digit(self, number: int) -> None:
        if self.stage.is_shared:
            for option in self.keyed_options()[number - 1 : number]:
                if not option.why_not:
                    apply_choice(self.controller, option)
        elif (chip := self._chips.get(number)) and chip.isVisible() and chip.isEnabled():
            chip.setFocus()
            chip.click()
            bring_into_view(chip)

    def handle_digit(self, event: QKeyEvent) -> None:
        numbers = self._current_numbers()
        if numbers.isEnabled():
            numbers.setFocus()
            numbers.keyPressEvent(event)

    def assign_number_keys(self, chips: Sequence[ChoiceButton]) -> None:
        """Assign Alt+1 to Alt+9 to these buttons, and say so in their tooltips."""
        self._chips = dict(enumerate(chips, 1))
        for number, chip in enumerate(chips[:9], 1):
            if isinstance(chip.choice, Option) and chip.isEnabled():
                keys = native_keys(f"Alt+{number}")
                set_tooltip(chip, f"{chip.choice.hint}\n{keys}")

    def _current_numbers(self) -> NumberRow:
        """Return the row of numbers that a digit key sets."""
        return (self._current_row and self._current_row.numbers) or self.numbers

    def _show_rollers(self, chances: Sequence[str]) -> None:
        """Show a row for each roller of a shared roll. `chances` is empty if odds are hidden."""
        stage = self.stage
        sides = stage.sides if stage.is_shared else ()
        focused = self.window().focusWidget()
        had_number_keys = focused is self._current_numbers()
        self._current_row = None
        for index, roller in enumerate(self.rollers.show_widgets(len(sides))):
            who = sides[index].who
            is_current = who == stage.declared.who
            chance = chances[index] if chances else ""
            roller.show_roller(self.as_shown(stage.for_side(who)), chance, is_current)
            if is_current:
                self._current_row = roller
        if had_number_keys and focused is not self._current_numbers():
            # A digit must not set the wager of whoever was choosing before.
            self._current_numbers().setFocus()
