"""Shows the guide under a new character's sheet, which says what to fill in next."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication, QFrame, QWidget

from pipkeeper.i18n import _, pgettext
from pipkeeper.play.teaching import (
    EXAMPLE,
    MAKING,
    PICKED,
    MakingStep,
    Teaching,
    current_example,
    current_making_steps,
    step_to_show,
)
from pipkeeper.ui.campaign.sheet_parts import focus_field
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.widgets.buttons import Button
from pipkeeper.ui.widgets.containers import LazyWidget, WidgetList
from pipkeeper.ui.widgets.flow_layout import FlowLayout
from pipkeeper.ui.widgets.labels import label, show_or_hide_text
from pipkeeper.ui.widgets.layouts import column, row, with_stretch
from pipkeeper.ui.widgets.pickers import Chip
from pipkeeper.ui.widgets.properties import set_tooltip, with_accessible_name, with_role

# By each step's key, the parts of the sheet that it is about.
FieldsByStep = Mapping[str, Sequence[QWidget]]


class MakingCard(QFrame):
    """Shows the steps of making a character, with advice and an example for the present one."""

    def __init__(self, controller: AnyController, fields: FieldsByStep) -> None:
        super().__init__()
        with_role(self, "guide")
        self._controller = controller
        self._fields = fields
        self.step: MakingStep | None = None
        self._steps = WidgetList(self._make_chip, FlowLayout(gap=0))
        self._advice = label(wrap=True)
        self._meaning = label(role="strong", wrap=True)
        self._example = label(role="example", wrap=True)
        self._example_button = Button(_("Example"), self._show_next_example, "quiet")
        ready = with_accessible_name(
            Button(pgettext("the character is finished", "Ready"), self._dismiss, "quiet"),
            _("The character is ready"),
        )
        # Translators: "View" and "Show hints" must be worded as they are in the menu bar.
        set_tooltip(ready, _("Put this guide away. View > Show hints turns it off for good."))
        for button in (self._example_button, ready):
            # A click leaves the keyboard in the field that is being written.
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._example_button.accepts_double_click = True
        head = with_stretch(row(self._steps, self._example_button, ready, gap=0), self._steps)
        words = column(self._advice, self._meaning, self._example, gap=2, margin=(8, 0, 4, 0))
        self.setLayout(column(head, words, gap=2, margin=(6, 4, 6, 8)))

    def show_steps(self, steps: Sequence[MakingStep], step: MakingStep) -> None:
        self.step = step
        for chip, chip_step in zip(self._steps.show_widgets(len(steps)), steps, strict=True):
            tick = "✓ " if chip_step.is_done else ""
            chip.show_chip(chip_step.key, f"{tick}{chip_step.title}", chip_step is step)
            if chip_step.is_done:
                chip.setAccessibleName(_("Step: {title}, done").format(title=chip_step.title))
            else:
                chip.setAccessibleName(_("Step: {title}").format(title=chip_step.title))
        self._advice.setText(step.advice)
        show_or_hide_text(self._meaning, step.meaning)
        example, _next = current_example(step, self._controller.drafts[EXAMPLE])
        show_or_hide_text(self._example, example)

    def _make_chip(self) -> Chip:
        chip = Chip(lambda key, _on: self._go_to_step(key), "tab")
        chip.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        return chip

    def _go_to_step(self, key: str) -> None:
        """Show the step with this key, and focus its first field on the sheet."""
        for part in self._fields[key]:
            if focus_field(part):
                break
        self._controller.change_drafts(PICKED.to(key))

    def _show_next_example(self) -> None:
        """Show the next example for the present step."""
        if self.step:
            _example, next_example = current_example(self.step, self._controller.drafts[EXAMPLE])
            self._controller.change_drafts(EXAMPLE.to(next_example))

    def _dismiss(self) -> None:
        """Put the guide away for the selected character."""
        controller = self._controller
        controller.change_drafts(
            MAKING.to(tuple(who for who in controller.drafts[MAKING] if who != controller.selected))
        )


class MakingGuide(LazyWidget[MakingCard]):
    """Shows the guide to making a character, at the focused field's step or the next undone."""

    # Whether it is showing.
    toggled = Signal(bool)
    # The sheet sets this. One that is being read has no fields for the guide to lead to.
    is_sheet_edited = False

    def __init__(self, controller: AnyController, teaching: Teaching, fields: FieldsByStep) -> None:
        super().__init__(lambda: MakingCard(controller, fields))
        self._controller = controller
        self._teaching = teaching
        self._fields = fields
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._follow_focus)

    def redraw(self) -> None:
        controller = self._controller
        focused = QApplication.focusWidget()
        steps = (
            current_making_steps(self._teaching, controller.situation)
            if controller.preferences.show_hints and self.is_sheet_edited
            else []
        )
        focused_keys = [
            key
            for key, fields in self._fields.items()
            if focused and any(field.isAncestorOf(focused) for field in fields)
        ]
        if focused and self.isAncestorOf(focused) and self.content.step:
            focused_keys = [self.content.step.key]
        step = step_to_show(steps, focused_keys, controller.drafts[PICKED])
        if self.isHidden() != (step is None):
            self.toggled.emit(step is not None)
        card = self.show_if(step is not None)
        if card and step:
            card.show_steps(steps, step)

    def _follow_focus(self) -> None:
        """Redraw the guide for the field that has just gained the keyboard focus."""
        if (
            not self.isHidden()
            and QApplication.focusWidget()
            and not self._controller.dice_in_the_air
        ):
            self.redraw()
