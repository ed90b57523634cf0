"""Shows the three steps that end a Pool session: the refresh, gifts, and new words."""

from collections.abc import Sequence
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from pipkeeper.i18n import _, pgettext
from pipkeeper.play.offers import Option
from pipkeeper.play.pool.session_end import GiftStep, RefreshStep, SessionEndStep, WordsStep
from pipkeeper.ui.campaign.controls import (
    ChoiceButton,
    NumberInputStepper,
    OptionChips,
    apply_choice,
)
from pipkeeper.ui.campaign.panels import StagePanel
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.widgets.labels import caption, label
from pipkeeper.ui.widgets.layouts import STRETCH, LayoutItem, column, row, with_stretch
from pipkeeper.ui.widgets.pickers import DropDown

StepT = TypeVar("StepT", bound=SessionEndStep)


class _StepPanel(StagePanel[StepT]):
    """Shows one step of ending a session, under its heading and advice."""

    def lay_out(self, *items: LayoutItem, gap: int = 9) -> None:
        """Stack the step's heading, its advice and these items on a card."""
        self._advice = label(wrap=True)
        super().lay_out(caption(self.stage.heading), self._advice, *items, gap=gap)

    def redraw(self) -> None:
        self._advice.setText(self.stage.advice())


class RefreshPanel(_StepPanel[RefreshStep]):
    """Shows the step in which the pools are refreshed, with a button to cancel."""

    def __init__(self, controller: AnyController, stage: RefreshStep) -> None:
        super().__init__(controller, stage)
        cancel = ChoiceButton(controller, "second")
        self.lay_out(row(cancel, STRETCH))
        cancel.show_choice(stage.cancel)


class GiftPanel(_StepPanel[GiftStep]):
    """Shows the step in which characters give dice to one another."""

    def __init__(self, controller: AnyController, stage: GiftStep) -> None:
        super().__init__(controller, stage)
        self.giver = DropDown(
            _("Who gives"), lambda index: apply_choice(controller, self.stage.givers()[index])
        )
        self.taker = DropDown(
            _("Who receives"), lambda index: apply_choice(controller, self.stage.takers()[index])
        )
        self.number = NumberInputStepper(controller)
        self.give, self.next = (
            ChoiceButton(controller, "second"),
            ChoiceButton(controller, "primary"),
        )
        names = with_stretch(
            row(
                self.giver,
                label(pgettext("between who gives dice and who receives them", "to")),
                self.taker,
            ),
            self.giver,
            self.taker,
        )
        self.lay_out(names, row(self.number, self.give, STRETCH, self.next))

    def redraw(self) -> None:
        super().redraw()
        stage = self.stage
        _show_options(self.giver, stage.givers())
        _show_options(self.taker, stage.takers())
        self.number.show_number(stage.amount())
        self.give.show_choice(stage.give())
        self.next.show_choice(stage.onward)

    def initial_focus(self) -> QWidget:
        return self.next


class WordsPanel(_StepPanel[WordsStep]):
    """Shows the step in which players add new words to their descriptions."""

    def __init__(self, controller: AnyController, stage: WordsStep) -> None:
        super().__init__(controller, stage)
        self.writers = OptionChips(controller, column(gap=3))
        self.back, self.done = (
            ChoiceButton(controller, "second"),
            ChoiceButton(controller, "primary"),
        )
        self.lay_out(self.writers, row(self.back, STRETCH, self.done))

    def redraw(self) -> None:
        super().redraw()
        self.writers.show_options(self.stage.writers())
        self.back.show_choice(self.stage.back)
        self.done.show_choice(self.stage.begin())

    def initial_focus(self) -> QWidget:
        return self.done


def _show_options(chooser: DropDown, options: Sequence[Option]) -> None:
    """Fill a drop-down list with options, and select the one that is chosen."""
    chosen = next((index for index, option in enumerate(options) if option.chosen), None)
    chooser.show_choices([(index, option.label) for index, option in enumerate(options)], chosen)
