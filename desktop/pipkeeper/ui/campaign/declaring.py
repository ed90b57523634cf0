"""What the games' first stages share: a declaration, kept as a draft until it is thrown."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from pipkeeper.rules.prose import dice
from pipkeeper.ui.campaign.panels import Play
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.widgets.basics import bring_into_view, tip
from pipkeeper.ui.widgets.number_row import NumberRow
from pipkeeper.ui.widgets.pickers import Chip

DeclarationT = TypeVar("DeclarationT", bound=Struct)

DECLARED = "declared"


class Declaring(Play, Generic[DeclarationT]):
    # The number that every roll asks for: a wager, or Pain.
    numbers: NumberRow

    def __init__(self, desk: AnyDesk, kind: type[DeclarationT]) -> None:
        super().__init__(desk)
        self._desk = desk
        self._kind = kind
        self._chips: dict[int, Chip] = {}

    def first_choice(self) -> QWidget | None:
        # Not Roll: one Enter too many, after the last roll, must not make another.
        return self.numbers if self.numbers.isEnabled() else None

    def press_number(self, number: int) -> None:
        if (chip := self._chips.get(number)) and chip.isVisible() and chip.isEnabled():
            chip.setFocus()
            chip.click()
            bring_into_view(chip)

    def take_digit(self, event: QKeyEvent) -> None:
        if self.numbers.isEnabled():
            self.numbers.setFocus()
            self.numbers.keyPressEvent(event)

    def _give_keys(self, chips: Sequence[Chip]) -> None:
        self._chips = dict(enumerate(chips, 1))
        for number, chip in self._chips.items():
            tip(chip, "\n".join(filter(None, (chip.hint, f"Alt+{number}" * (number < 10)))))

    def _declared(self) -> DeclarationT:
        """The draft, less whatever the rules have come to forbid since it was made."""
        raise NotImplementedError

    def _draft(self) -> DeclarationT | None:
        """None if the selected character has declared nothing yet."""
        draft = self._desk.draft(DECLARED, self._kind, None)
        return draft if getattr(draft, "who", 0) == self._desk.selected else None

    def _change(self, **changes: object) -> None:
        self._desk.set_draft(DECLARED, replace(self._declared(), **changes))

    def _toggle(self, field: str, item: int, on: bool) -> None:
        others = tuple(other for other in getattr(self._declared(), field) if other != item)
        self._change(**{field: (*others, item) if on else others})

    def _roll_label(self, count: int) -> str:
        name = self._desk.campaign.character(self._desk.selected).in_brief
        return f"Roll {dice(count)} for {name}" if count else "Roll"
