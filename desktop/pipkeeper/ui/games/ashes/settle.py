"""Settling a roll: every consequence, the choices still open, and the coins that can be spent."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from pipkeeper.play.ashes.settling import Part, Question, Settling
from pipkeeper.ui.campaign.controls import Chips
from pipkeeper.ui.campaign.panels import StagePanel
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.games.ashes.offers import Offers, SpendMenu
from pipkeeper.ui.widgets.basics import Rows, ShortLabel, column, label, restyle
from pipkeeper.ui.widgets.flow import Flow


class QuestionRow(QWidget):
    answered = Signal()

    def __init__(self, desk: AnyDesk) -> None:
        super().__init__()
        self.question = Question("", [])
        self._asking, self.options = ShortLabel("strong"), Chips(desk)
        self.options.taken.connect(self._after_answer)
        self.setLayout(Flow(self._asking, self.options, spread=True))

    def show_question(self, question: Question) -> None:
        self.question = question
        self._asking.setText(question.text)
        self.options.show_options(question.options)

    def _after_answer(self) -> None:
        if self.question.is_required:
            self.answered.emit()


class PartRows(QWidget):
    answered = Signal()

    def __init__(self, desk: AnyDesk) -> None:
        super().__init__()
        self._desk = desk
        self._heading = ShortLabel("caption")
        self._lines = Rows(lambda: label(wrap=True), column(gap=1))
        self.questions = Rows(self._make_question)
        self.setLayout(column(self._heading, self._lines, self.questions, gap=3))

    def show_part(self, part: Part) -> None:
        self._heading.setText(part.heading.upper())
        for widget, line in zip(self._lines.take(len(part.lines)), part.lines, strict=True):
            widget.setText(f"Warning: {line.text}" if line.danger else line.text)
            restyle(widget, "role", "warning" if line.danger else "")
        for row, question in zip(
            self.questions.take(len(part.questions)), part.questions, strict=True
        ):
            row.show_question(question)

    def _make_question(self) -> QuestionRow:
        made = QuestionRow(self._desk)
        made.answered.connect(self.answered)
        return made


class SettlePanel(StagePanel[Settling]):
    def __init__(self, desk: AnyDesk, stage: Settling) -> None:
        super().__init__(desk, stage)
        self._parts = Rows(self._make_part, column(gap=7))
        self._spends = Rows(self._make_offers, column(gap=5))
        # A shared roll has too many spends to lay out, so each coffer has a menu.
        self._menus = Rows(lambda: SpendMenu(desk), Flow(gap=4))
        self.lay_out(self._menus, self._parts, self._spends, gap=5)

    def redraw(self) -> None:
        parts, spends = self.stage.parts(), self.stage.spends()
        for rows, part in zip(self._parts.take(len(parts)), parts, strict=True):
            rows.show_part(part)
        folded, spends = (spends, []) if len(parts) > 1 else ([], spends)
        for menu, own in zip(self._menus.take(len(folded)), folded, strict=True):
            menu.show_spends(own)
        for offers, own in zip(self._spends.take(len(spends)), spends, strict=True):
            offers.show_spends(own)

    def first_choice(self) -> QWidget | None:
        rows = (row for part in self._parts.shown for row in part.questions.shown)
        return next((row.options.shown[0] for row in rows if not row.question.is_answered), None)

    def _make_part(self) -> PartRows:
        made = PartRows(self.desk)
        made.answered.connect(self.answered)
        return made

    def _make_offers(self) -> Offers:
        made = Offers(self.desk)
        made.spent.connect(self.answered)
        return made
