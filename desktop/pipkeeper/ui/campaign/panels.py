"""Defines the base classes for each game's character sheet and its panels under the tray."""

from typing import Any, Generic, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from pipkeeper.i18n import _
from pipkeeper.play.session_end import SessionEndStage
from pipkeeper.play.stage import AnyStage
from pipkeeper.ui.campaign.controls import ChoiceButton
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.widgets.labels import caption, label
from pipkeeper.ui.widgets.layouts import STRETCH, LayoutItem, column, in_frame, row
from pipkeeper.ui.widgets.panel import Panel
from pipkeeper.ui.widgets.tab_order import tab_stops

StageT = TypeVar("StageT", bound=AnyStage)


class SheetBody(Panel):
    """Shows a game's part of the character sheet. It is redrawn only while one is selected."""

    # Stands beside the name, for the number or status that matters most.
    corner: QWidget
    # The page sets this before each redraw.
    is_editing = False
    # Where Enter leads from the player's name.
    first_field: QWidget

    def is_open(self) -> bool:
        """Return whether the rules invite changes to the selected sheet just now."""
        return False


class StagePanel(QWidget, Generic[StageT]):
    """Shows the controls under the tray for one stage of play. It decides nothing."""

    # A choice is made, and the keyboard should move on to whatever comes next.
    answered = Signal()

    def __init__(self, controller: AnyController, stage: StageT) -> None:
        super().__init__()
        self.controller = controller
        self.stage = stage

    def redraw(self) -> None:
        """Make every control agree with `stage`."""

    def initial_focus(self) -> QWidget | None:
        """Return the control to focus when this stage appears, or None for the main button."""
        return None

    def focus_after_answer(self) -> QWidget | None:
        """Return the control to focus after `answered`, or None for the main button."""
        return self.initial_focus()

    def first_control(self) -> QWidget | None:
        """Return the first enabled control, which "Go to the roll" focuses."""
        return next((control for control in tab_stops(self) if control.isEnabled()), None)

    def handle_alt_digit(self, number: int) -> None:
        """Handle Alt pressed with this digit."""

    def handle_digit(self, event: QKeyEvent) -> None:
        """Handle a digit key that the focused control did not use."""

    def lay_out(self, *items: LayoutItem, gap: int = 7) -> None:
        """Arrange these items in a column on the panel's card."""
        self.setLayout(column(in_frame(column(*items, gap=gap, margin=(12, 10, 12, 10)), "card")))


AnyStagePanel = StagePanel[Any]


class SessionEndPanel(StagePanel[SessionEndStage]):
    """Shows what ending the session will do, with a button to put it off."""

    def __init__(self, controller: AnyController, stage: SessionEndStage) -> None:
        super().__init__(controller, stage)
        self._what_follows = label(wrap=True)
        self._cancel = ChoiceButton(controller, "second")
        self.lay_out(caption(_("End of session")), self._what_follows, row(self._cancel, STRETCH))

    def redraw(self) -> None:
        self._what_follows.setText(self.stage.what_follows)
        self._cancel.show_choice(self.stage.cancel)
