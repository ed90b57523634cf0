"""Shows what taking back a journal entry would change, and lets the GM adjust and confirm it."""

from functools import partial

from PySide6.QtWidgets import QWidget

from pipkeeper.i18n import _
from pipkeeper.i18n.lists import with_label
from pipkeeper.labels.lookup import LabelledSetting
from pipkeeper.rules.prose import shortened
from pipkeeper.rules.refusal import Refusal
from pipkeeper.store.errors import FileProblem
from pipkeeper.story.entries import Entry
from pipkeeper.story.take_back import ReversedFigure, TakeBackPlan
from pipkeeper.ui import theme
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.dialogs.rule_dialogs import RuleDialog, SettingsForm
from pipkeeper.ui.widgets.dialogs import show_message_box
from pipkeeper.ui.widgets.labels import caption, label
from pipkeeper.ui.widgets.layouts import STRETCH, column, in_frame, in_scroll_area


def open_take_back_dialog(parent: QWidget, controller: AnyController, entry: Entry) -> None:
    """Open the dialog for taking back an entry, or say why it cannot be taken back."""
    # Unsaved typing also counts as a later change, so the plan must see it.
    controller.save()
    try:
        plan = controller.story.plan_take_back(entry)
    except (Refusal, FileProblem) as error:
        show_message_box(parent, _("That entry cannot be taken back"), str(error))
    else:
        TakeBackDialog(parent, controller, entry, plan).open()


def _proposed_setting(index: int, figure: ReversedFigure) -> LabelledSetting:
    """Return the form's row for one figure, set to the value that taking back would give it."""
    setting = figure.setting
    present = setting.format_value(setting.value)
    proposed = setting.format_value(figure.proposed)
    if figure.proposed == setting.value:
        # Translators: {figure} is a label, such as "Mara: Pool".
        change = _("{figure}: stays at {value}").format(figure=figure.label, value=present)
    else:
        change = with_label(figure.label, f"{present} → {proposed}")
    hint = _("Later play changed this too, so only this entry's share is reversed.")
    return LabelledSetting(
        str(index),
        change,
        figure.proposed,
        setting.low,
        setting.high,
        setting.choices,
        hint=hint if figure.changed_since else "",
    )


class TakeBackDialog(RuleDialog):
    """Shows the numbers that taking back an entry would change, for the GM to adjust."""

    def __init__(
        self, parent: QWidget, controller: AnyController, entry: Entry, plan: TakeBackPlan
    ) -> None:
        super().__init__(parent, controller, _("Take back this entry"), 540)
        self._plan = plan
        entry_text = shortened(" · ".join(part.text for part in entry.parts()), 260)
        self.form = SettingsForm(
            [_proposed_setting(index, figure) for index, figure in enumerate(plan.figures)]
        )
        other_changes = plan.other_changes
        if not other_changes and not plan.figures:
            other_changes = [_("No number changes.")]
        labels = [label(change, wrap=True) for change in other_changes]
        area = in_scroll_area(in_frame(column(*labels, self.form, STRETCH)))
        rows = len(labels) + sum(2 if figure.changed_since else 1.5 for figure in plan.figures)
        area.setFixedHeight(theme.scaled(min(16 + 26 * rows, 230)))
        note = _(
            "The entry is struck out, and leaves the chronicle. Later entries stand, and no roll "
            "is judged again. Undo brings it back."
        )
        self.lay_out(
            in_frame(column(label(entry_text, "story", wrap=True), margin=10), "card"),
            caption(_("What will change")),
            area,
            label(note, "muted", wrap=True),
        )
        self.add_button(_("Take it back"), self._take_back, main=True).setFocus()
        self.ensurePolished()
        self.resize(self.minimumWidth(), self.heightForWidth(self.minimumWidth()))

    def _take_back(self) -> None:
        """Take the entry back, with the numbers as they stand in the form."""
        chosen = zip(self._plan.figures, self.form.values().values(), strict=True)
        self.attempt(
            partial(self._plan.action, values={figure.place: value for figure, value in chosen})
        )
