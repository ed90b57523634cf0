"""Using privilege: one line for each wager's fact, then success or failure."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from pipkeeper.rules.blooded import risks
from pipkeeper.rules.blooded.state import BloodedCampaign
from pipkeeper.ui.blooded.dice import thrown_scene
from pipkeeper.ui.desk import Desk
from pipkeeper.ui.panels import Play, Scene
from pipkeeper.ui.widgets.basics import Button, Rows, caption, label, row, say
from pipkeeper.ui.widgets.fields import LineField


class FactLine(LineField):
    def __init__(self, edited: Callable[[], None]) -> None:
        super().__init__("Fact", lambda _: edited())
        self.returnPressed.connect(self.focusNextChild)


class Privilege(Play):
    def __init__(self, desk: Desk[BloodedCampaign]) -> None:
        super().__init__(desk)
        self._desk = desk
        self._advice = label(role="muted", wrap=True)
        self.facts = Rows(lambda: FactLine(self._keep_facts))
        self.succeed = Button("It succeeds", partial(self._decide, True), "primary")
        self.fail = Button("It fails", partial(self._decide, False), "second")
        self.lay_out(
            caption("The player's privilege"),
            self._advice,
            self.facts,
            row(self.succeed, self.fail),
        )

    def redraw(self) -> None:
        wager = risks.open_roll(self._desk.campaign).wager
        say(
            self._advice,
            "Each wager may add one fact about the result. Leave a line empty to add fewer."
            if wager
            else "",
        )
        written: list[str] = self._desk.draft("facts", list[str], [])
        for index, line in enumerate(self.facts.take(wager)):
            line.setAccessibleName(f"Fact {index + 1}")
            line.setPlaceholderText(f"Fact {index + 1}")
            line.show_text(written[index] if index < len(written) else "")

    def scene(self) -> Scene:
        return thrown_scene(self._desk.campaign, risks.open_roll(self._desk.campaign))

    def first_choice(self) -> QWidget:
        return self.facts.shown[0] if self.facts.shown else self.succeed

    def _keep_facts(self) -> None:
        self._desk.set_draft("facts", [line.written() for line in self.facts.shown])

    def _decide(self, succeeds: bool) -> None:
        facts = [line.written() for line in self.facts.shown]
        self._desk.do(lambda now: risks.decide(now, succeeds, facts), drafts={"facts": None})
