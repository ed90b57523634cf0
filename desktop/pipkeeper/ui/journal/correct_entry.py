"""Shows the dialog that puts an old entry's dice and figures right, with what that will change."""

from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import asdict, replace
from PySide6.QtWidgets import QWidget

from pipkeeper.i18n import N_, _
from pipkeeper.labels.lookup import LabelledSetting
from pipkeeper.play.tray_contents import DieStyle
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.prose import shortened
from pipkeeper.rules.refusal import Refusal
from pipkeeper.store.errors import FileProblem
from pipkeeper.story.entries import Entry
from pipkeeper.story.entry_correction import Correction, CorrectionPlan, EntryFigure
from pipkeeper.ui import theme
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.dialogs.rule_dialogs import RuleDialog, SettingsForm
from pipkeeper.ui.journal.dice_form import DiceForm
from pipkeeper.ui.widgets.dialogs import show_message_box
from pipkeeper.ui.widgets.flow_layout import wrapping_row
from pipkeeper.ui.widgets.labels import caption, label
from pipkeeper.ui.widgets.layouts import (
    STRETCH,
    column,
    in_frame,
    in_scroll_area,
    row,
    with_stretch,
)
from pipkeeper.ui.widgets.pickers import CheckBox
from pipkeeper.ui.widgets.properties import enable_unless, set_style_property

# With more figures than this, those that the entry did not change are folded away.
_FEW_FIGURES = 4
_MARGINS = (14, 10, 8, 6)
_NOTE = N_(
    "The entry stays in the story, and later rolls are not judged again. Undo reverses this."
)


def open_correction_dialog(
    parent: QWidget, controller: AnyController, entry: Entry, styles: Mapping[str, DieStyle]
) -> None:
    """Open the dialog for putting an entry's figures right, or say why that cannot be done."""
    controller.save()
    try:
        plan = controller.story.plan_correction(entry)
    except (Refusal, FileProblem) as error:
        show_message_box(parent, _("Those figures cannot be put right"), str(error))
    else:
        CorrectEntryDialog(parent, controller, entry, plan, styles).open()


def _figure_setting(key: str, figure: EntryFigure) -> LabelledSetting:
    """Return the form's row for one figure, set to what the entry left it at."""
    before = figure.setting.format_value(figure.before)
    setting = replace(figure.setting, key=key, label=figure.label)
    return LabelledSetting(
        **asdict(setting), hint=_("Before this entry: {value}").format(value=before)
    )


class CorrectEntryDialog(RuleDialog):
    """Lets the GM change a roll's dice, and the figures that any entry left."""

    def __init__(
        self,
        parent: QWidget,
        controller: AnyController,
        entry: Entry,
        plan: CorrectionPlan,
        styles: Mapping[str, DieStyle],
    ) -> None:
        super().__init__(parent, controller, _("Put the figures right"), 540)
        self._plan = plan
        self._places = {str(index): place for index, place in enumerate(plan.figures)}
        self.form = SettingsForm(
            [_figure_setting(key, plan.figures[place]) for key, place in self._places.items()],
            self._show_changes,
        )
        self._show_all = CheckBox(_("Show every figure"), lambda _on: self._show_changes())
        self._show_all.setChecked(len(plan.figures) <= _FEW_FIGURES)
        self.dice: DiceForm | None = None
        halves: list[QWidget] = []
        if plan.record:
            self.dice = DiceForm(plan.record, entry, controller.campaign, styles, self._follow_dice)
            halves.append(in_frame(column(self.dice, STRETCH, margin=_MARGINS)))
        if plan.figures:
            # Translators: a heading over the figures as a journal entry should have left them.
            heading = wrapping_row(row(caption(_("What it should have left"))), row(self._show_all))
            halves.append(in_frame(column(heading, self.form, STRETCH, margin=_MARGINS)))
        cards = [in_frame(column(in_scroll_area(half)), "card") for half in halves]
        self.changes = label(wrap=True)
        changes = in_scroll_area(in_frame(column(self.changes, STRETCH)))
        changes.setFixedHeight(theme.scaled(112))
        self.lay_out(
            label(shortened(entry.headline or entry.first.text, 150), "story", wrap=True),
            with_stretch(row(*cards, gap=10), *cards),
            caption(_("What will change")),
            changes,
            label(_(_NOTE), "muted", wrap=True),
        )
        self._show_all.setVisible(not self._show_all.isChecked())
        self._confirm = self.add_button(_("Put it right"), self._apply, main=True)
        self._show_changes()
        self.ensurePolished()
        window = parent.window().size()
        width = min(theme.scaled(940 if len(cards) > 1 else 560), window.width() - 40)
        tallest = max(half.heightForWidth(width // len(cards) - 50) for half in halves)
        self.resize(width, min(tallest + theme.scaled(270) + 80, window.height() - 30))
        self.focusNextChild()

    def _correction(self, campaign: AnyCampaign) -> Correction:
        """Return the correction that the form now describes, or raise Refusal."""
        values = {self._places[key]: value for key, value in self.form.values().items()}
        return self._plan.correct(campaign, values, self.dice.record() if self.dice else None)

    def _follow_dice(self) -> None:
        """Show the verdicts of the changed dice, and set the figures to what those would bring."""
        assert self.dice is not None
        # Dice that cannot be judged are explained by `_show_changes`.
        with suppress(Refusal):
            record = self._plan.rejudge(self.dice.record())
            self.dice.show_verdicts(record)
            suggested = self._plan.suggested_values(record)
            self.form.set_values({key: suggested[place] for key, place in self._places.items()})
        self._show_changes()

    def _show_changes(self) -> None:
        """List what the correction would change, or say why it cannot be made."""
        for key, value in self.form.values().items():
            figure = self._plan.figures[self._places[key]]
            if self._show_all.isChecked() or figure.was_changed or value != figure.before:
                self.form.rows[key].show()
            elif not self.form.rows[key].isAncestorOf(self.focusWidget()):
                self.form.rows[key].hide()
        try:
            changes, why_not = self._correction(self.controller.campaign).changes, ""
        except Refusal as refusal:
            changes, why_not = [], str(refusal)
        self.changes.setText(why_not or "\n".join(changes))
        set_style_property(self.changes, "role", "muted" if why_not else "")
        enable_unless(self._confirm, why_not)

    def _apply(self) -> None:
        self.attempt(lambda campaign: self._correction(campaign).action)
