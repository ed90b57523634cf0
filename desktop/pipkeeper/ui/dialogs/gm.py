"""Shows the dialogs for house rules and renaming the campaign, and the parts that they share."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLineEdit, QWidget

from pipkeeper.rules import gm
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.refusal import why_not
from pipkeeper.rules.ruleset import Edition, Setting, Value
from pipkeeper.ui import theme
from pipkeeper.ui.desk import AnyDesk, Rule
from pipkeeper.ui.widgets.basics import (
    STRETCH,
    boxed,
    column,
    label,
    named,
    row,
    rule_line,
    scrolled,
    wide,
)
from pipkeeper.ui.widgets.dialogs import Dialog, confirm
from pipkeeper.ui.widgets.pickers import Chooser, Segments, Stepper, Switch


class SettingsForm(QWidget):
    """Shows a labelled switch, list or number field for each of some settings."""

    def __init__(
        self, settings: Sequence[Setting], changed: Callable[[], object] = lambda: None
    ) -> None:
        super().__init__()
        self._changed = lambda _: changed()
        self._writers: dict[str, Callable[[Any], object]] = {}
        self._readers: dict[str, Callable[[], Value]] = {}
        self.setLayout(
            column(*(self._make_row(setting) for setting in settings), STRETCH, margin=(0, 0, 4, 0))
        )

    def values(self) -> dict[str, Value]:
        """Return each setting's value as it is now set, by key."""
        return {key: read() for key, read in self._readers.items()}

    def set_values(self, values: Mapping[str, Value]) -> None:
        """Set the controls to these values, by key."""
        for key, value in values.items():
            self._writers[key](value)

    def _make_row(self, setting: Setting) -> QWidget:
        """Return a setting's label and hint beside the control that edits it."""
        control: QWidget
        if isinstance(setting.value, bool):
            control = named(Switch("", self._changed), setting.label)
            control.setChecked(setting.value)
            self._readers[setting.key] = control.isChecked
            self._writers[setting.key] = control.setChecked
        elif isinstance(setting.value, str):
            control = Chooser(setting.label, self._changed)
            control.show_choices(setting.choices, setting.value)
            control.setMinimumWidth(theme.scaled(165))
            self._readers[setting.key] = control.value
            self._writers[setting.key] = partial(control.show_choices, setting.choices)
        else:
            control = Stepper(setting.label, self._changed)
            control.digits = 4
            control.number.replaces = False
            low, high = min(setting.low, setting.value), max(setting.high, setting.value)
            control.show_value(setting.value, low, high)
            self._readers[setting.key] = control.value
            self._writers[setting.key] = control.number.setValue
        hints = [label(setting.hint, "muted", wrap=True)] if setting.hint else []
        words = boxed(column(label(setting.label, wrap=True), *hints, gap=0))
        return boxed(wide(row(words, control, gap=14), words))


class RuleDialog(Dialog):
    """Serves as the base for dialogs that apply a rule, and stay open if the rule refuses."""

    def __init__(self, parent: QWidget, desk: AnyDesk, title: str, width: int = 460) -> None:
        super().__init__(parent, title, width)
        self.desk = desk
        self.add_cancel()

    def attempt(self, rule: Rule[AnyCampaign]) -> None:
        """Apply a rule and close the dialog, or stay open and show why the rule refuses."""
        if reason := why_not(rule, self.desk.campaign):
            self.complain(reason)
        else:
            self.accept()
            self.desk.do(rule)


class RenameDialog(RuleDialog):
    """Asks for the campaign's new name."""

    def __init__(self, parent: QWidget, desk: AnyDesk) -> None:
        super().__init__(parent, desk, "Rename the campaign")
        self.name = named(QLineEdit(desk.campaign.name), "Campaign name")
        self.lay_out(self.name)
        self.add_button("Rename", self._rename, main=True)
        self.name.selectAll()
        self.name.setFocus()

    def _rename(self) -> None:
        name = self.name.text()
        self.attempt(lambda campaign: gm.rename(campaign, name))


class HouseRulesDialog(RuleDialog):
    """Lets the GM set the campaign's house rules, one by one or by choosing an edition."""

    def __init__(self, parent: QWidget, desk: AnyDesk) -> None:
        super().__init__(parent, desk, "House rules", 540)
        rules = desk.rules
        self._rules = rules
        self.form = SettingsForm(rules.house_rules(desk.campaign.house_rules), self._show_edition)
        choices = [(edition, edition.name) for edition in rules.editions]
        self.editions = Segments("Edition", choices, self._choose_edition)
        self._about = label(role="muted", wrap=True)
        presets = boxed(column(self.editions, self._about, rule_line()))
        form = scrolled(self.form)
        form.setMinimumHeight(min(self.form.heightForWidth(self.minimumWidth() - 60), 400))
        note = "A change holds from now on. Nothing that already happened is judged again."
        self.lay_out(label(note, "muted", wrap=True), presets, form)
        presets.setVisible(bool(choices))
        self.add_button("Play by these", self._apply_house_rules, main=True)
        self._show_edition()

    def _values_of(self, edition: Edition[Any]) -> dict[str, Value]:
        """Return an edition's value for each house rule, by key."""
        return {
            setting.key: setting.value for setting in self._rules.house_rules(edition.house_rules)
        }

    def _choose_edition(self, edition: Edition[Any]) -> None:
        """Set every house rule in the form to an edition's value."""
        self.form.set_values(self._values_of(edition))
        self._show_edition()

    def _show_edition(self) -> None:
        """Mark and describe the edition that the form's values match, if any does."""
        values = self.form.values()
        edition = next(
            (edition for edition in self._rules.editions if self._values_of(edition) == values),
            None,
        )
        self.editions.show_value(edition)
        self._about.setText(edition.about if edition else "These are your table's own rules.")

    def _apply_house_rules(self) -> None:
        """Save the house rules, then offer to change the party too if a changed rule allows it."""
        desk = self.desk
        rules = desk.rules
        values = self.form.values()
        before = desk.campaign.house_rules
        if values == {setting.key: setting.value for setting in rules.house_rules(before)}:
            self.accept()
            return
        window = self.parentWidget()
        self.attempt(lambda campaign: gm.set_house_rules(campaign, rules, values))
        change = rules.party_change(before, desk.campaign.house_rules)
        if window and change and not why_not(change.rule, desk.campaign):
            change_party = partial(desk.do, change.rule, tell=True)
            confirm(
                window, "Change the party too?", change.question, "Change the party", change_party
            )
