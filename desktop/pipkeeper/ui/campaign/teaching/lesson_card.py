"""Shows the card under the journal that guides newcomers through a first scene."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QFrame

from pipkeeper.play import lesson
from pipkeeper.play.stage import AnyStage
from pipkeeper.play.teaching import Teaching
from pipkeeper.ui.campaign.controls import ChoiceButton
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.widgets.containers import LazyWidget
from pipkeeper.ui.widgets.labels import ElidedLabel, label, show_or_hide_text
from pipkeeper.ui.widgets.layouts import column, row, with_stretch
from pipkeeper.ui.widgets.notices import announce
from pipkeeper.ui.widgets.properties import with_role


class LessonCard(QFrame):
    """Shows one step of the guided first scene, with buttons to go on or leave."""

    def __init__(self, controller: AnyController) -> None:
        super().__init__()
        with_role(self, "guide")
        self._heading = ElidedLabel("caption")
        self._offer = label(wrap=True)
        self._text = label(role="story", wrap=True)
        self._next = ChoiceButton(controller, "chip")
        self._leave = ChoiceButton(controller, "quiet")
        head = row(self._heading, self._offer, self._next, self._leave, gap=4)
        with_stretch(head, self._heading, self._offer)
        self.setLayout(column(head, self._text, gap=2, margin=(14, 3, 6, 3)))

    def show_card(self, card: lesson.LessonCardContent) -> None:
        """Show this step, or the offer to begin, and announce a new step to screen readers."""
        if card.heading and card.text != self._text.text():
            announce(self, card.text)
        show_or_hide_text(self._heading, card.heading.upper())
        show_or_hide_text(self._offer, "" if card.heading else card.text)
        show_or_hide_text(self._text, card.text if card.heading else "")
        self._next.show_choice(card.next_button)
        self._leave.show_choice(card.leave)


class LessonPanel(LazyWidget[LessonCard]):
    """Shows the lesson's card while a guided first scene is on offer or under way."""

    # The card had the keyboard focus, and no longer has a button for going on.
    focus_lost = Signal()

    def __init__(
        self, controller: AnyController, teaching: Teaching, stage: Callable[[], AnyStage]
    ) -> None:
        super().__init__(lambda: LessonCard(controller))
        self._teaching = teaching
        self._stage = stage

    def redraw(self) -> None:
        card = lesson.current_card(self._teaching, self._stage())
        focused = QApplication.focusWidget()
        if focused and self.isAncestorOf(focused) and not (card and card.next_button):
            self.focus_lost.emit()
        widget = self.show_if(card is not None)
        if widget and card:
            widget.show_card(card)
