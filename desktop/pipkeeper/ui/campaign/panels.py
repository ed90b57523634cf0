"""The parts of the window that each game fills in."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from pipkeeper.play.spread import Spread
from pipkeeper.rules.action import Action
from pipkeeper.rules.dice import Faces
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.widgets.basics import STRETCH, Item, boxed, column
from pipkeeper.ui.widgets.panel import Panel
from pipkeeper.ui.widgets.tab_order import tab_stops


class SheetBody(Panel):
    """A game's part of the character sheet. It is redrawn only while a character is selected."""

    # Stands beside the name, for the number or status that matters most.
    corner: QWidget


class Throw(NamedTuple):
    """A roll that is ready. Its faces go to the blank dice of `spread`, in order."""

    label: str
    spread: Spread
    rule: Callable[[Any, Faces], Action[Any]]
    # Drafts to set, or with None to clear, once it is thrown.
    drafts: Mapping[str, object]
    why_not: str = ""


class Confirm(NamedTuple):
    """The last choice of a roll. Its button stays in view however long the stage is."""

    label: str
    rule: Callable[[Any], Action[Any]]
    drafts: Mapping[str, object]
    why_not: str = ""


class Scene(NamedTuple):
    """What everyone at the table may see: the tray, and the verdict with its reason."""

    spread: Spread
    headline: str = ""
    reason: str = ""
    tone: Literal["", "good", "bad"] = ""


class Play(Panel):
    """One stage of the controls under the tray, such as declaring a roll or settling it."""

    # A choice is made, and the keyboard should move on to whatever comes next.
    answered = Signal()

    def __init__(self, desk: AnyDesk) -> None:
        super().__init__()

    def scene(self) -> Scene:
        raise NotImplementedError

    def throw(self) -> Throw | None:
        return None

    def endings(self) -> list[Confirm]:
        """At most two, the usual one first."""
        return []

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

    def back_out(self) -> None:
        """Esc was pressed."""

    def lay_out(self, *items: Item, gap: int = 7) -> None:
        self.setLayout(column(boxed(column(*items, gap=gap, margin=(12, 10, 12, 10)), "card")))


class Nobody(Play):
    def redraw(self) -> None:
        pass

    def scene(self) -> Scene:
        return Scene(Spread(words="The dice are waiting for a character."))


class Stages(Panel):
    """A game's stages. The state says which one is showing; each is built when first needed."""

    answered = Signal()

    def __init__(self, desk: AnyDesk, *below: QWidget) -> None:
        super().__init__()
        self.desk = desk
        self._stages: dict[type[Play], Play] = {}
        self._box = column(*below, STRETCH, gap=4)
        self.setLayout(self._box)

    def stage_type(self) -> type[Play]:
        raise NotImplementedError

    def end_session(self) -> None:
        raise NotImplementedError

    @property
    def stage(self) -> Play:
        kind = Nobody if self.desk.selected is None else self.stage_type()
        if kind not in self._stages:
            self._stages[kind] = kind(self.desk)
            self._box.insertWidget(0, self._stages[kind])
            self._stages[kind].hide()
            self._stages[kind].answered.connect(self.answered)
        return self._stages[kind]

    def redraw(self) -> None:
        current = self.stage
        current.redraw()
        for stage in self._stages.values():
            stage.setVisible(stage is current)
