"""Shows the fields in which a player with privilege states one fact for each wager."""

from PySide6.QtWidgets import QWidget

from pipkeeper.play.blooded.privilege import Privilege
from pipkeeper.ui.campaign.controls import Line
from pipkeeper.ui.campaign.panels import StagePanel
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.widgets.basics import Rows, ShortLabel, label


class PrivilegePanel(StagePanel[Privilege]):
    """Shows one text field for each fact that the wagers have won."""

    def __init__(self, desk: AnyDesk, stage: Privilege) -> None:
        super().__init__(desk, stage)
        self._heading = ShortLabel("caption")
        self._advice = label(role="muted", wrap=True)
        self.facts = Rows(self._make_fact_field)
        self.lay_out(self._heading, self._advice, self.facts)

    def redraw(self) -> None:
        self._heading.setText(self.stage.heading.upper())
        self._advice.setText(self.stage.advice())
        facts = self.stage.facts()
        for line, fact in zip(self.facts.take(len(facts)), facts, strict=True):
            line.show_words(fact)

    def first_choice(self) -> QWidget | None:
        """Return the first fact's field, where the keyboard goes first."""
        return self.facts.shown[0] if self.facts.shown else None

    def next_choice(self) -> None:
        """Return None, so that the keyboard leaves the facts once they are finished."""
        return

    def _make_fact_field(self) -> Line:
        """Make a fact's field. Return moves to the next one or, if it is empty, finishes."""
        line = Line(self.desk)
        line.returnPressed.connect(
            lambda: line.focusNextChild() if line.text() else self.answered.emit()
        )
        return line
