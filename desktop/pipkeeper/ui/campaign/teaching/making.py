"""The card under a new character's sheet that says what to do next."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication, QFrame, QWidget

from pipkeeper.play.teaching import (
    EXAMPLE,
    MAKING,
    PICKED,
    MakingStep,
    Teaching,
    example_of,
    step_to_show,
    steps_for,
)
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.widgets.basics import (
    Button,
    OnDemand,
    Rows,
    bring_into_view,
    column,
    label,
    named,
    row,
    say,
    styled,
    tip,
    wide,
)
from pipkeeper.ui.widgets.flow import Flow
from pipkeeper.ui.widgets.pickers import Chip
from pipkeeper.ui.widgets.tab_order import tab_stops

# By each step's key, the parts of the sheet that it is about.
Fields = Mapping[str, Sequence[QWidget]]


class MakingCard(QFrame):
    def __init__(self, desk: AnyDesk, fields: Fields) -> None:
        super().__init__()
        styled(self, "guide")
        self._desk = desk
        self._fields = fields
        self.step: MakingStep | None = None
        self._steps = Rows(self._make_chip, Flow(gap=0))
        self._advice, self._meaning = label(wrap=True), label(role="strong", wrap=True)
        self._example = label(role="example", wrap=True)
        self._stuck = Button("Example", self._next_example, "quiet")
        ready = named(Button("Ready", self._finish, "quiet"), "The character is ready")
        tip(ready, "Put this guide away. View > Show hints turns it off for good.")
        for button in (self._stuck, ready):
            # A click leaves the keyboard in the field that is being written.
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._stuck.repeats = True
        head = wide(row(self._steps, self._stuck, ready, gap=0), self._steps)
        words = column(self._advice, self._meaning, self._example, gap=2, margin=(8, 0, 4, 0))
        self.setLayout(column(head, words, gap=2, margin=(6, 4, 6, 8)))

    def show_steps(self, steps: Sequence[MakingStep], step: MakingStep) -> None:
        self.step = step
        for chip, own in zip(self._steps.take(len(steps)), steps, strict=True):
            chip.show_chip(own.key, f"{'✓ ' * own.is_done}{own.title}", own is step)
            chip.setAccessibleName(f"Step: {own.title}{', done' * own.is_done}")
        self._advice.setText(step.advice)
        say(self._meaning, step.meaning)
        say(self._example, example_of(step, self._desk.drafts[EXAMPLE])[0])

    def _make_chip(self) -> Chip:
        chip = Chip(lambda key, _: self._go_to(key), "tab")
        chip.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        return chip

    def _go_to(self, key: str) -> None:
        stops = (stop for field in self._fields[key] for stop in tab_stops(field))
        if first := next((stop for stop in stops if stop.isEnabled()), None):
            first.setFocus()
            bring_into_view(first)
        self._desk.change(PICKED.to(key))

    def _next_example(self) -> None:
        if self.step:
            self._desk.change(EXAMPLE.to(example_of(self.step, self._desk.drafts[EXAMPLE])[1]))

    def _finish(self) -> None:
        desk = self._desk
        desk.change(MAKING.to(tuple(who for who in desk.drafts[MAKING] if who != desk.selected)))


class MakingGuide(OnDemand[MakingCard]):
    """It is about the field that has the keyboard, or else the first step that is not done."""

    # Whether it is showing.
    toggled = Signal(bool)

    def __init__(self, desk: AnyDesk, teaching: Teaching, fields: Fields) -> None:
        super().__init__(lambda: MakingCard(desk, fields))
        self._desk = desk
        self._teaching = teaching
        self._fields = fields
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._follow_focus)

    def redraw(self) -> None:
        desk, focused = self._desk, QApplication.focusWidget()
        steps = steps_for(self._teaching, desk.situation) if desk.preferences.show_hints else []
        at = [
            key
            for key, fields in self._fields.items()
            if focused and any(field.isAncestorOf(focused) for field in fields)
        ]
        if focused and self.isAncestorOf(focused) and self.content.step:
            at = [self.content.step.key]
        step = step_to_show(steps, at, desk.drafts[PICKED])
        if self.isHidden() != (step is None):
            self.toggled.emit(step is not None)
        if (card := self.shown_if(step is not None)) and step:
            card.show_steps(steps, step)

    def _follow_focus(self) -> None:
        if not self.isHidden() and QApplication.focusWidget() and not self._desk.dice_in_the_air:
            self.redraw()
