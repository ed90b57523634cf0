"""Shows the dialogs for house rules and renaming the campaign, and the parts that they share."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLineEdit, QWidget

from pipkeeper.i18n import _, pgettext
from pipkeeper.labels.game_labels import Edition
from pipkeeper.labels.lookup import LabelledSetting, labels_of, with_labels
from pipkeeper.rules import gm
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.refusal import why_not
from pipkeeper.rules.ruleset import SettingValue
from pipkeeper.ui import theme
from pipkeeper.ui.controller import AnyController, Rule
from pipkeeper.ui.widgets.dialogs import Dialog, confirm
from pipkeeper.ui.widgets.labels import label
from pipkeeper.ui.widgets.layouts import (
    STRETCH,
    column,
    in_frame,
    in_scroll_area,
    row,
    separator_line,
    with_stretch,
)
from pipkeeper.ui.widgets.pickers import CheckBox, DropDown, SegmentedButtons, Stepper
from pipkeeper.ui.widgets.properties import with_accessible_name


class SettingsForm(QWidget):
    """Shows a labelled switch, list or number field for each of some settings."""

    def __init__(
        self, settings: Sequence[LabelledSetting], changed: Callable[[], object] = lambda: None
    ) -> None:
        super().__init__()
        self._changed = lambda _value: changed()
        self._writers: dict[str, Callable[[Any], object]] = {}
        self._readers: dict[str, Callable[[], SettingValue]] = {}
        self.rows = {setting.key: self._make_row(setting) for setting in settings}
        self.setLayout(column(*self.rows.values(), STRETCH, margin=(0, 0, 4, 0)))

    def values(self) -> dict[str, SettingValue]:
        """Return each setting's value as it is now set, by key."""
        return {key: read() for key, read in self._readers.items()}

    def set_values(self, values: Mapping[str, SettingValue]) -> None:
        """Set the controls to these values, by key."""
        for key, value in values.items():
            self._writers[key](value)

    def _make_row(self, setting: LabelledSetting) -> QWidget:
        """Return a setting's label and hint beside the control that edits it."""
        control: QWidget
        if isinstance(setting.value, bool):
            control = with_accessible_name(CheckBox("", self._changed), setting.label)
            control.setChecked(setting.value)
            self._readers[setting.key] = control.isChecked
            self._writers[setting.key] = control.setChecked
        elif isinstance(setting.value, str):
            control = DropDown(setting.label, self._changed)
            control.show_choices(setting.choices, setting.value)
            control.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToContents)
            control.setMinimumWidth(max(theme.scaled(165), control.sizeHint().width()))
            self._readers[setting.key] = control.value
            self._writers[setting.key] = partial(control.show_choices, setting.choices)
        else:
            control = Stepper(setting.label, self._changed)
            control.min_digits = 4
            control.number.digit_replaces_value = False
            low, high = min(setting.low, setting.value), max(setting.high, setting.value)
            control.show_value(setting.value, low, high)
            self._readers[setting.key] = control.value
            self._writers[setting.key] = control.number.setValue
        hints = [label(setting.hint, "muted", wrap=True)] if setting.hint else []
        words = in_frame(column(label(setting.label, wrap=True), *hints, gap=0))
        return in_frame(with_stretch(row(words, control, gap=14), words))


class RuleDialog(Dialog):
    """Serves as the base for dialogs that apply a rule, and stay open if the rule refuses."""

    def __init__(
        self, parent: QWidget, controller: AnyController, title: str, width: int = 460
    ) -> None:
        super().__init__(parent, title, width)
        self.controller = controller
        self.add_cancel()

    def attempt(self, rule: Rule[AnyCampaign]) -> None:
        """Apply a rule and close the dialog, or stay open and show why the rule refuses."""
        if reason := why_not(rule, self.controller.campaign):
            self.show_error(reason)
        else:
            self.accept()
            self.controller.apply_rule(rule)


class RenameDialog(RuleDialog):
    """Asks for the campaign's new name."""

    def __init__(self, parent: QWidget, controller: AnyController) -> None:
        super().__init__(parent, controller, _("Rename the campaign"))
        self.name = with_accessible_name(QLineEdit(controller.campaign.name), _("Campaign name"))
        self.lay_out(self.name)
        self.add_button(pgettext("button", "Rename"), self._rename, main=True)
        self.name.selectAll()
        self.name.setFocus()

    def _rename(self) -> None:
        name = self.name.text()
        self.attempt(lambda campaign: gm.rename_campaign(campaign, name))


class HouseRulesDialog(RuleDialog):
    """Lets the GM set the campaign's house rules, one by one or by choosing an edition."""

    def __init__(self, parent: QWidget, controller: AnyController) -> None:
        super().__init__(parent, controller, _("House rules"), 540)
        rules = controller.rules
        self._rules = rules
        self.form = SettingsForm(
            with_labels(rules, rules.house_rule_settings(controller.campaign.house_rules)),
            self._show_edition,
        )
        choices = [(edition, edition.name) for edition in labels_of(rules).editions]
        self.editions = SegmentedButtons(
            pgettext("of a game", "Edition"), choices, self._choose_edition
        )
        self._about = label(role="muted", wrap=True)
        presets = in_frame(column(self.editions, self._about, separator_line()))
        form = in_scroll_area(self.form)
        note = _("A change holds from now on. Nothing that already happened is judged again.")
        self.lay_out(label(note, "muted", wrap=True), presets, form)
        # The style sheet makes the controls taller, so it is applied before they are measured.
        self.ensurePolished()
        form.setMinimumHeight(min(self.form.heightForWidth(self.minimumWidth() - 60), 400))
        presets.setVisible(bool(choices))
        self.add_button(_("Play by these"), self._apply_house_rules, main=True)
        self._show_edition()

    def _values_of(self, edition: Edition) -> dict[str, SettingValue]:
        """Return an edition's value for each house rule, by key."""
        return {
            setting.key: setting.value
            for setting in self._rules.house_rule_settings(edition.house_rules)
        }

    def _choose_edition(self, edition: Edition) -> None:
        """Set every house rule in the form to an edition's value."""
        self.form.set_values(self._values_of(edition))
        self._show_edition()

    def _show_edition(self) -> None:
        """Mark and describe the edition that the form's values match, if any does."""
        values = self.form.values()
        edition = next(
            (
                edition
                for edition in labels_of(self._rules).editions
                if self._values_of(edition) == values
            ),
            None,
        )
        self.editions.show_value(edition)
        self._about.setText(edition.about if edition else _("These are your table's own rules."))

    def _apply_house_rules(self) -> None:
        """Save the house rules, then offer to change the party too if a changed rule allows it."""
        controller = self.controller
        rules = controller.rules
        values = self.form.values()
        before = controller.campaign.house_rules
        if values == {setting.key: setting.value for setting in rules.house_rule_settings(before)}:
            self.accept()
            return
        window = self.parentWidget()
        self.attempt(lambda campaign: gm.set_house_rules(campaign, rules, values))
        change = rules.party_change(before, controller.campaign.house_rules)
        if window and change and not why_not(change.rule, controller.campaign):
            change_party = partial(controller.apply_rule, change.rule, show_notice=True)
            confirm(
                window,
                _("Change the party too?"),
                change.question,
                _("Change the party"),
                change_party,
            )
