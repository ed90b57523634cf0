"""Shows the fields in which a player with privilege states one fact for each wager."""

from PySide6.QtWidgets import QWidget

from pipkeeper.play.blooded.privilege import PrivilegeStage
from pipkeeper.ui.campaign.controls import TextInputLine
from pipkeeper.ui.campaign.panels import StagePanel
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.widgets.containers import WidgetList
from pipkeeper.ui.widgets.labels import ElidedLabel, label


class PrivilegePanel(StagePanel[PrivilegeStage]):
    """Shows one text field for each fact that the wagers have won."""

    def __init__(self, controller: AnyController, stage: PrivilegeStage) -> None:
        super().__init__(controller, stage)
        self._heading = ElidedLabel("caption")
        self._advice = label(role="muted", wrap=True)
        self.facts = WidgetList(self._make_fact_field)
        self.lay_out(self._heading, self._advice, self.facts)

    def redraw(self) -> None:
        self._heading.setText(self.stage.heading.upper())
        self._advice.setText(self.stage.advice())
        facts = self.stage.facts()
        for line, fact in zip(self.facts.show_widgets(len(facts)), facts, strict=True):
            line.show_words(fact)

    def initial_focus(self) -> QWidget | None:
        """Return the first fact's field, where the keyboard goes first."""
        return self.facts.shown[0] if self.facts.shown else None

    def focus_after_answer(self) -> None:
        """Return None, so that the keyboard leaves the facts once they are finished."""
        return

    def _make_fact_field(self) -> TextInputLine:
        """Make a fact's field. Return moves to the next one or, if it is empty, finishes."""
        line = TextInputLine(self.controller)
        line.returnPressed.connect(
            lambda: line.focusNextChild() if line.text() else self.answered.emit()
        )
        return line
