"""The card under the journal that leads a first scene."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QFrame

from pipkeeper.play import lesson
from pipkeeper.play.stage import AnyStage
from pipkeeper.play.teaching import Teaching
from pipkeeper.ui.campaign.controls import ChoiceButton
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.widgets.basics import (
    STRETCH,
    OnDemand,
    ShortLabel,
    column,
    label,
    row,
    say,
    styled,
)
from pipkeeper.ui.widgets.notices import announce


class LessonCard(QFrame):
    def __init__(self, desk: AnyDesk) -> None:
        super().__init__()
        styled(self, "guide")
        self._heading, self._offer = ShortLabel("caption"), ShortLabel()
        self._text = label(role="story", wrap=True)
        self.onward, self._leave = ChoiceButton(desk, "chip"), ChoiceButton(desk, "quiet")
        head = row(self._heading, self._offer, STRETCH, self.onward, self._leave, gap=4)
        self.setLayout(column(head, self._text, gap=2, margin=(14, 3, 6, 3)))

    def show_card(self, card: lesson.Card) -> None:
        if card.heading and card.text != self._text.text():
            announce(self, card.text)
        say(self._heading, card.heading.upper())
        say(self._offer, "" if card.heading else card.text)
        say(self._text, card.text if card.heading else "")
        self.onward.show_choice(card.onward)
        self._leave.show_choice(card.leave)


class Lesson(OnDemand[LessonCard]):
    # Its button had the keyboard, and has gone.
    focus_lost = Signal()

    def __init__(self, desk: AnyDesk, teaching: Teaching, stage: Callable[[], AnyStage]) -> None:
        super().__init__(lambda: LessonCard(desk))
        self._teaching = teaching
        self._stage = stage

    def redraw(self) -> None:
        card = lesson.card(self._teaching, self._stage())
        focused = QApplication.focusWidget()
        if focused and self.isAncestorOf(focused) and not (card and card.onward):
            self.focus_lost.emit()
        if (widget := self.shown_if(card is not None)) and card:
            widget.show_card(card)
