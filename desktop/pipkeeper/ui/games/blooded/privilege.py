"""Using privilege: one line for each wager's fact, then success or failure."""

from functools import partial

from PySide6.QtWidgets import QWidget

from pipkeeper.rules.blooded import risks
from pipkeeper.rules.blooded.state import BloodedCampaign
from pipkeeper.ui.campaign.panels import Confirm, Play, Scene
from pipkeeper.ui.desk import Desk
from pipkeeper.ui.games.blooded.dice import thrown_scene
from pipkeeper.ui.widgets.basics import Rows, caption, label
from pipkeeper.ui.widgets.fields import LineField


class Privilege(Play):
    def __init__(self, desk: Desk[BloodedCampaign]) -> None:
        super().__init__(desk)
        self._desk = desk
        self._advice = label(role="muted", wrap=True)
        self.facts = Rows(self._make_line)
        self.lay_out(caption("The player's privilege"), self._advice, self.facts)

    def redraw(self) -> None:
        wager = risks.open_roll(self._desk.campaign).wager
        self._advice.setText(
            "Each wager may add one fact about the result. Leave a line empty to add fewer."
            if wager
            else "The player says how it goes. With no wagers, there are no facts to add."
        )
        written: list[str] = self._desk.draft("facts", list[str], [])
        for index, line in enumerate(self.facts.take(wager)):
            line.setAccessibleName(f"Fact {index + 1}")
            line.setPlaceholderText(f"Fact {index + 1}")
            line.show_text(written[index] if index < len(written) else "")

    def scene(self) -> Scene:
        return thrown_scene(self._desk.campaign, risks.open_roll(self._desk.campaign))

    def endings(self) -> list[Confirm]:
        facts = [line.written() for line in self.facts.shown]
        return [
            Confirm(text, partial(risks.decide, succeeds=succeeds, facts=facts), {"facts": None})
            for text, succeeds in (("It succeeds", True), ("It fails", False))
        ]

    def first_choice(self) -> QWidget | None:
        return self.facts.shown[0] if self.facts.shown else None

    def next_choice(self) -> None:
        return None

    def _make_line(self) -> LineField:
        line = LineField("Fact", lambda _: self._keep_facts())
        line.returnPressed.connect(
            lambda: line.focusNextChild() if line.text() else self.answered.emit()
        )
        return line

    def _keep_facts(self) -> None:
        self._desk.set_draft("facts", [line.written() for line in self.facts.shown])
