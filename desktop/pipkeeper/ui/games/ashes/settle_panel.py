"""Shows an Ashes roll being settled: its consequences, open choices and coins to spend."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from pipkeeper.i18n import _
from pipkeeper.play.ashes.settling_stage import (
    RollerOutcome,
    RollerSettlement,
    SettlingChoice,
    SettlingStage,
)
from pipkeeper.rules.ashes.consequences import Consequence
from pipkeeper.rules.prose import join_sentences
from pipkeeper.ui.campaign.controls import OptionChips
from pipkeeper.ui.campaign.panels import StagePanel
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.games.ashes.spend_buttons import SpendButtons, SpendMenus
from pipkeeper.ui.widgets.containers import WidgetList
from pipkeeper.ui.widgets.flow_layout import FlowLayout
from pipkeeper.ui.widgets.labels import ElidedLabel, label, show_or_hide_text
from pipkeeper.ui.widgets.layouts import column, row, with_stretch


def _warnings(lines: Sequence[Consequence]) -> str:
    """Return a line of warning for each of these consequences that is a danger."""
    return "\n".join(
        _("Warning: {danger}").format(danger=line.text) for line in lines if line.danger
    )


class QuestionRow(QWidget):
    """Shows a question that a roll raises, with a button for each answer."""

    answered = Signal()

    def __init__(self, controller: AnyController) -> None:
        super().__init__()
        self.question = SettlingChoice("", [])
        self._question_label = ElidedLabel("strong")
        self.options = OptionChips(controller)
        self.options.chosen.connect(self._after_answer)
        # From the left, so that a scroll bar which comes with a warning moves no answer.
        self.setLayout(FlowLayout(self._question_label, self.options))

    def show_question(self, question: SettlingChoice) -> None:
        """Fill the row with a question and its answers."""
        self.question = question
        self._question_label.setText(question.text)
        self.options.show_options(question.options)

    def _after_answer(self) -> None:
        """Signal that the keyboard should move on, if this question had to be answered."""
        if self.question.is_required:
            self.answered.emit()


class RollerResult(QWidget):
    """Shows what a roll means for one roller: a heading, consequences and questions."""

    answered = Signal()

    def __init__(self, controller: AnyController) -> None:
        super().__init__()
        self._controller = controller
        self._heading = ElidedLabel("strong")
        self._reason = label(role="muted", wrap=True)
        self._lines = label(wrap=True)
        self._warnings = label(role="warning", wrap=True)
        self.questions = WidgetList(self._make_question, column(gap=2))
        self.questions.hide()
        head = with_stretch(row(self._heading, self._reason, gap=8), self._reason)
        self.setLayout(column(head, self._lines, self._warnings, self.questions, gap=1))

    def show_outcome(self, outcome: RollerOutcome) -> None:
        """Fill in one roller's heading and consequences."""
        show_or_hide_text(self._heading, outcome.heading)
        show_or_hide_text(self._reason, outcome.reason)
        harmless = (line.text for line in outcome.lines if not line.danger)
        show_or_hide_text(self._lines, join_sentences(*harmless))
        show_or_hide_text(self._warnings, _warnings(outcome.lines))

    def show_part(self, part: RollerSettlement) -> None:
        """Fill in one roller's outcome and questions."""
        self.show_outcome(part.outcome)
        for question_row, question in zip(
            self.questions.show_widgets(len(part.questions)), part.questions, strict=True
        ):
            question_row.show_question(question)

    def _make_question(self) -> QuestionRow:
        """Make a row for a question, and pass its `answered` signal on."""
        question_row = QuestionRow(self._controller)
        question_row.answered.connect(self.answered)
        return question_row


class SettlePanel(StagePanel[SettlingStage]):
    """Shows the controls for settling an open roll in Ashes of Gods."""

    def __init__(self, controller: AnyController, stage: SettlingStage) -> None:
        super().__init__(controller, stage)
        self._parts = WidgetList(self._make_part, column(gap=4))
        self._spends = WidgetList(self._make_spend_buttons, column(gap=5))
        # A shared roll has too many spends to lay out, so each coffer has a menu.
        self._menus = SpendMenus(controller, FlowLayout(gap=4))
        self._menus.spent.connect(self.answered)
        # Last, because it comes and goes with the answers.
        self._chosen_dangers = label(role="warning", wrap=True)
        self.lay_out(self._menus, self._parts, self._spends, self._chosen_dangers, gap=5)

    def redraw(self) -> None:
        parts = self.stage.settlements()
        for result, part in zip(self._parts.show_widgets(len(parts)), parts, strict=True):
            result.show_part(part)
        is_shared = len(parts) > 1
        self._menus.show_spends(self.stage.spends_by_coffer() if is_shared else [])
        on_buttons = [] if is_shared else self.stage.spends()
        for buttons, spends in zip(
            self._spends.show_widgets(len(on_buttons)), on_buttons, strict=True
        ):
            buttons.show_spends(spends)
        show_or_hide_text(self._chosen_dangers, _warnings(self.stage.chosen_dangers()))

    def initial_focus(self) -> QWidget | None:
        """Return the first button of the first question that is not yet answered."""
        rows = (row for part in self._parts.shown for row in part.questions.shown)
        return next((row.options.shown[0] for row in rows if not row.question.is_answered), None)

    def _make_part(self) -> RollerResult:
        """Make the widget for one roller's result, and pass its `answered` signal on."""
        result = RollerResult(self.controller)
        result.answered.connect(self.answered)
        return result

    def _make_spend_buttons(self) -> SpendButtons:
        """Make the buttons for one coffer's spends. A spend counts as an answer."""
        buttons = SpendButtons(self.controller)
        buttons.spent.connect(self.answered)
        return buttons
