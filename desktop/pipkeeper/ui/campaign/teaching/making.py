"""Shows the guide under a new character's sheet, which says what to fill in next."""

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
FieldsByStep = Mapping[str, Sequence[QWidget]]


class MakingCard(QFrame):
    """Shows the steps of making a character, with advice and an example for the present one."""

    def __init__(self, desk: AnyDesk, fields: FieldsByStep) -> None:
        super().__init__()
        styled(self, "guide")
        self._desk = desk
        self._fields = fields
        self.step: MakingStep | None = None
        self._steps = Rows(self._make_chip, Flow(gap=0))
        self._advice = label(wrap=True)
        self._meaning = label(role="strong", wrap=True)
        self._example = label(role="example", wrap=True)
        self._example_button = Button("Example", self._show_next_example, "quiet")
        ready = named(Button("Ready", self._dismiss, "quiet"), "The character is ready")
        tip(ready, "Put this guide away. View > Show hints turns it off for good.")
        for button in (self._example_button, ready):
            # A click leaves the keyboard in the field that is being written.
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._example_button.repeats = True
        head = wide(row(self._steps, self._example_button, ready, gap=0), self._steps)
        words = column(self._advice, self._meaning, self._example, gap=2, margin=(8, 0, 4, 0))
        self.setLayout(column(head, words, gap=2, margin=(6, 4, 6, 8)))

    def show_steps(self, steps: Sequence[MakingStep], step: MakingStep) -> None:
        self.step = step
        for chip, chip_step in zip(self._steps.take(len(steps)), steps, strict=True):
            tick = "✓ " if chip_step.is_done else ""
            done = ", done" if chip_step.is_done else ""
            chip.show_chip(chip_step.key, f"{tick}{chip_step.title}", chip_step is step)
            chip.setAccessibleName(f"Step: {chip_step.title}{done}")
        self._advice.setText(step.advice)
        say(self._meaning, step.meaning)
        example, _ = example_of(step, self._desk.drafts[EXAMPLE])
        say(self._example, example)

    def _make_chip(self) -> Chip:
        chip = Chip(lambda key, _: self._go_to_step(key), "tab")
        chip.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        return chip

    def _go_to_step(self, key: str) -> None:
        """Show the step with this key, and focus its first field on the sheet."""
        controls = (control for field in self._fields[key] for control in tab_stops(field))
        if first := next((control for control in controls if control.isEnabled()), None):
            first.setFocus()
            bring_into_view(first)
        self._desk.change(PICKED.to(key))

    def _show_next_example(self) -> None:
        """Show the next example for the present step."""
        if self.step:
            _, next_example = example_of(self.step, self._desk.drafts[EXAMPLE])
            self._desk.change(EXAMPLE.to(next_example))

    def _dismiss(self) -> None:
        """Put the guide away for the selected character."""
        desk = self._desk
        desk.change(MAKING.to(tuple(who for who in desk.drafts[MAKING] if who != desk.selected)))


class MakingGuide(OnDemand[MakingCard]):
    """Shows the guide to making a character, at the focused field's step or the next undone."""

    # Whether it is showing.
    toggled = Signal(bool)

    def __init__(self, desk: AnyDesk, teaching: Teaching, fields: FieldsByStep) -> None:
        super().__init__(lambda: MakingCard(desk, fields))
        self._desk = desk
        self._teaching = teaching
        self._fields = fields
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._follow_focus)

    def redraw(self) -> None:
        desk = self._desk
        focused = QApplication.focusWidget()
        steps = steps_for(self._teaching, desk.situation) if desk.preferences.show_hints else []
        focused_keys = [
            key
            for key, fields in self._fields.items()
            if focused and any(field.isAncestorOf(focused) for field in fields)
        ]
        if focused and self.isAncestorOf(focused) and self.content.step:
            focused_keys = [self.content.step.key]
        step = step_to_show(steps, focused_keys, desk.drafts[PICKED])
        if self.isHidden() != (step is None):
            self.toggled.emit(step is not None)
        card = self.shown_if(step is not None)
        if card and step:
            card.show_steps(steps, step)

    def _follow_focus(self) -> None:
        """Redraw the guide for the field that has just gained the keyboard focus."""
        if not self.isHidden() and QApplication.focusWidget() and not self._desk.dice_in_the_air:
            self.redraw()
