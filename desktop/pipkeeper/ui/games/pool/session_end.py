"""The end of a session, in three steps: the refresh, gifts, and new words."""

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
    def lay_out(self, *items: Item, gap: int = 9) -> None:
        self._advice = label(wrap=True)
        super().lay_out(caption(self.stage.heading), self._advice, *items, gap=gap)

    def redraw(self) -> None:
        self._advice.setText(self.stage.advice())


class RefreshPanel(_StepPanel[RefreshStep]):
    def __init__(self, desk: AnyDesk, stage: RefreshStep) -> None:
        super().__init__(desk, stage)
        cancel = ChoiceButton(desk, "second")
        self.lay_out(row(cancel, STRETCH))
        cancel.show_choice(stage.cancel)


class GiftPanel(_StepPanel[GiftStep]):
    def __init__(self, desk: AnyDesk, stage: GiftStep) -> None:
        super().__init__(desk, stage)
        self.giver = Chooser("Who gives", lambda place: take(desk, self.stage.givers()[place]))
        self.taker = Chooser("Who receives", lambda place: take(desk, self.stage.takers()[place]))
        self.number = Counter(desk)
        self.give, self.next = ChoiceButton(desk, "second"), ChoiceButton(desk, "primary")
        who = wide(row(self.giver, label("to"), self.taker), self.giver, self.taker)
        self.lay_out(who, row(self.number, self.give, STRETCH, self.next))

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
    chosen = next((place for place, option in enumerate(options) if option.chosen), None)
    chooser.show_choices([(place, option.label) for place, option in enumerate(options)], chosen)
