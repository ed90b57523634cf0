"""Shows the three steps that end a Pool session: the refresh, gifts, and new words."""

from collections.abc import Sequence
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from pipkeeper.play.offers import Option
from pipkeeper.play.pool.session_end import GiftStep, RefreshStep, Step, WordsStep
from pipkeeper.ui.campaign.controls import Chips, ChoiceButton, Counter, take
from pipkeeper.ui.campaign.panels import StagePanel
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.widgets.basics import STRETCH, Item, caption, column, label, row, wide
from pipkeeper.ui.widgets.pickers import Chooser

StepT = TypeVar("StepT", bound=Step)


class _StepPanel(StagePanel[StepT]):
    """Shows one step of ending a session, under its heading and advice."""

    def lay_out(self, *items: Item, gap: int = 9) -> None:
        """Stack the step's heading, its advice and these items on a card."""
        self._advice = label(wrap=True)
        super().lay_out(caption(self.stage.heading), self._advice, *items, gap=gap)

    def redraw(self) -> None:
        self._advice.setText(self.stage.advice())


class RefreshPanel(_StepPanel[RefreshStep]):
    """Shows the step in which the pools are refreshed, with a button to cancel."""

    def __init__(self, desk: AnyDesk, stage: RefreshStep) -> None:
        super().__init__(desk, stage)
        cancel = ChoiceButton(desk, "second")
        self.lay_out(row(cancel, STRETCH))
        cancel.show_choice(stage.cancel)


class GiftPanel(_StepPanel[GiftStep]):
    """Shows the step in which characters give dice to one another."""

    def __init__(self, desk: AnyDesk, stage: GiftStep) -> None:
        super().__init__(desk, stage)
        self.giver = Chooser("Who gives", lambda index: take(desk, self.stage.givers()[index]))
        self.taker = Chooser("Who receives", lambda index: take(desk, self.stage.takers()[index]))
        self.number = Counter(desk)
        self.give, self.next = ChoiceButton(desk, "second"), ChoiceButton(desk, "primary")
        names = wide(row(self.giver, label("to"), self.taker), self.giver, self.taker)
        self.lay_out(names, row(self.number, self.give, STRETCH, self.next))

    def redraw(self) -> None:
        super().redraw()
        stage = self.stage
        _show_options(self.giver, stage.givers())
        _show_options(self.taker, stage.takers())
        self.number.show_number(stage.amount())
        self.give.show_choice(stage.give())
        self.next.show_choice(stage.onward)

    def first_choice(self) -> QWidget:
        return self.next


class WordsPanel(_StepPanel[WordsStep]):
    """Shows the step in which players add new words to their descriptions."""

    def __init__(self, desk: AnyDesk, stage: WordsStep) -> None:
        super().__init__(desk, stage)
        self.writers = Chips(desk, column(gap=3))
        self.back, self.done = ChoiceButton(desk, "second"), ChoiceButton(desk, "primary")
        self.lay_out(self.writers, row(self.back, STRETCH, self.done))

    def redraw(self) -> None:
        super().redraw()
        self.writers.show_options(self.stage.writers())
        self.back.show_choice(self.stage.back)
        self.done.show_choice(self.stage.begin())

    def first_choice(self) -> QWidget:
        return self.done


def _show_options(chooser: Chooser, options: Sequence[Option]) -> None:
    """Fill a drop-down list with options, and select the one that is chosen."""
    chosen = next((index for index, option in enumerate(options) if option.chosen), None)
    chooser.show_choices([(index, option.label) for index, option in enumerate(options)], chosen)
