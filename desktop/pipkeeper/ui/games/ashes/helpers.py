"""One helper's row in a roll that is being declared."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from pipkeeper.rules.ashes.rolling import MOST_BREAK
from pipkeeper.rules.ashes.state import Help, Way
from pipkeeper.ui.widgets.basics import (
    Button,
    ShortLabel,
    allow,
    column,
    label,
    row,
    wide,
)
from pipkeeper.ui.widgets.fields import LineField
from pipkeeper.ui.widgets.flow import wrapping
from pipkeeper.ui.widgets.pickers import Segments, Stepper

WAYS: dict[Way, tuple[str, str]] = {
    "knack": ("Knack", "Lends their Primal dice. If Primal dominates, it rises for both."),
    "edge": ("Edge", "Lends 1 to 6 Break dice. If Break dominates, both check a response."),
    "hit": (
        "Take the hit",
        "Suffers the dominant pool in the roller's place, unless it is Discipline.",
    ),
}


def helping(who: int, way: Way, how: str = "") -> Help:
    least = 1 if way == "edge" else 0
    return Help(who, way, least, least, how)


class HelperRow(QWidget):
    def __init__(self, changed: Callable[[int, Help | None], None]) -> None:
        super().__init__()
        self._help = Help(0, "hit")
        self._name = ShortLabel("strong")

        def change(new: Help | None) -> None:
            changed(self._help.who, new)

        self.way = Segments(
            "Way",
            [(way, text) for way, (text, _) in WAYS.items()],
            lambda way: change(helping(self._help.who, way, self._help.how)),
        )
        self.dice = Stepper("Dice", lambda dice: change(replace(self._help, dice=dice)))
        self.minimum = Stepper(
            "Minimum",
            lambda least: change(
                replace(self._help, minimum=least, dice=max(least, self._help.dice))
            ),
        )
        self.how = LineField("How", lambda how: change(replace(self._help, how=how)), "How?")
        self.remove = Button("×", lambda: change(None), "quiet")
        self._edge = wrapping(
            row(label("GM's minimum", "muted"), self.minimum),
            row(label("Break dice", "muted"), self.dice),
        )
        self.setLayout(
            column(
                wide(row(self._name, self.way, self.how, self.remove, gap=4), self._name, self.how),
                self._edge,
                gap=2,
            )
        )

    def show_help(self, helper: Help, name: str, why_not: Callable[[Help], str]) -> None:
        self._help = helper
        self._name.setText(name)
        self.way.show_value(helper.way)
        for way, (text, hint) in WAYS.items():
            button = self.way.buttons[way]
            button.setAccessibleName(f"{name} helps: {text}")
            allow(button, "" if way == helper.way else why_not(helping(helper.who, way)), hint)
        self.how.setAccessibleName(f"How {name} helps")
        self.how.show_text(helper.how, helper.who)
        self.remove.setAccessibleName(f"{name} does not help")
        self._edge.setVisible(helper.way == "edge")
        self.dice.set_name(f"Break dice from {name}")
        self.dice.show_value(helper.dice, max(helper.minimum, 1), MOST_BREAK)
        self.minimum.set_name(f"Minimum for {name}")
        self.minimum.show_value(helper.minimum, 1, MOST_BREAK)
