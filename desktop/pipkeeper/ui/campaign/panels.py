"""The parts of the window that each game fills in."""

from typing import Any, Generic, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from pipkeeper.play.session_end import SessionEnd
from pipkeeper.play.stage import AnyStage
from pipkeeper.ui.campaign.controls import ChoiceButton
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.widgets.basics import STRETCH, Item, boxed, caption, column, label, row
from pipkeeper.ui.widgets.panel import Panel
from pipkeeper.ui.widgets.tab_order import tab_stops

StageT = TypeVar("StageT", bound=AnyStage)


class SheetBody(Panel):
    """A game's part of the character sheet. It is redrawn only while a character is selected."""

    # Stands beside the name, for the number or status that matters most.
    corner: QWidget


class StagePanel(QWidget, Generic[StageT]):
    """The controls under the tray for one stage of play. It draws, and decides nothing."""

    # A choice is made, and the keyboard should move on to whatever comes next.
    answered = Signal()

    def __init__(self, desk: AnyDesk, stage: StageT) -> None:
        super().__init__()
        self.desk = desk
        self.stage = stage

    def redraw(self) -> None:
        """Make every control agree with `stage`."""

    def first_choice(self) -> QWidget | None:
        """Where the keyboard goes when this stage appears, if not to the Roll button."""
        return None

    def next_choice(self) -> QWidget | None:
        """The same, after `answered`."""
        return self.first_choice()

    def first_control(self) -> QWidget | None:
        """Where the keyboard goes when it is sent to the roll."""
        return next((stop for stop in tab_stops(self) if stop.isEnabled()), None)

    def press_number(self, number: int) -> None:
        """Alt and this digit were pressed."""

    def take_digit(self, event: QKeyEvent) -> None:
        """A digit was pressed that no control wanted."""

    def lay_out(self, *items: Item, gap: int = 7) -> None:
        self.setLayout(column(boxed(column(*items, gap=gap, margin=(12, 10, 12, 10)), "card")))


AnyStagePanel = StagePanel[Any]


class SessionEndPanel(StagePanel[SessionEnd]):
    def __init__(self, desk: AnyDesk, stage: SessionEnd) -> None:
        super().__init__(desk, stage)
        self._what_follows = label(wrap=True)
        self._cancel = ChoiceButton(desk, "second")
        self.lay_out(caption("End of session"), self._what_follows, row(self._cancel, STRETCH))

    def redraw(self) -> None:
        self._what_follows.setText(self.stage.what_follows)
        self._cancel.show_choice(self.stage.cancel)
