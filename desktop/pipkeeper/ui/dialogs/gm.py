"""The GM's dialogs: renaming the campaign, and house rules."""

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
    def __init__(
        self, settings: Sequence[Setting], changed: Callable[[], object] = lambda: None
    ) -> None:
        super().__init__()
        self._changed = lambda _: changed()
        self._writers: dict[str, Callable[[Any], object]] = {}
        self._readers: dict[str, Callable[[], Value]] = {}
        self.setLayout(
            column(*(self._row(setting) for setting in settings), STRETCH, margin=(0, 0, 4, 0))
        )

    def values(self) -> dict[str, Value]:
        return {key: read() for key, read in self._readers.items()}

    def set_values(self, values: Mapping[str, Value]) -> None:
        for key, value in values.items():
            self._writers[key](value)

    def _row(self, setting: Setting) -> QWidget:
        control: QWidget
        if isinstance(setting.value, bool):
            control = switch = named(Switch("", self._changed), setting.label)
            switch.setChecked(setting.value)
            self._readers[setting.key] = switch.isChecked
            self._writers[setting.key] = switch.setChecked
        elif isinstance(setting.value, str):
            control = chooser = Chooser(setting.label, self._changed)
            chooser.show_choices(setting.choices, setting.value)
            chooser.setMinimumWidth(theme.scaled(165))
            self._readers[setting.key] = chooser.value
            self._writers[setting.key] = partial(chooser.show_choices, setting.choices)
        else:
            control = stepper = Stepper(setting.label, self._changed)
            stepper.digits, stepper.number.replaces = 4, False
            low, high = min(setting.low, setting.value), max(setting.high, setting.value)
            stepper.show_value(setting.value, low, high)
            self._readers[setting.key] = stepper.value
            self._writers[setting.key] = stepper.number.setValue
        hints = [label(setting.hint, "muted", wrap=True)] if setting.hint else []
        words = boxed(column(label(setting.label, wrap=True), *hints, gap=0))
        return boxed(wide(row(words, control, gap=14), words))


class RuleDialog(Dialog):
    """A dialog whose main button applies a rule, and which stays open if the rule refuses."""

    def __init__(self, parent: QWidget, desk: AnyDesk, title: str, width: int = 460) -> None:
        super().__init__(parent, title, width)
        self.desk = desk
        self.add_cancel()

    def attempt(self, rule: Rule[AnyCampaign]) -> None:
        if reason := why_not(rule, self.desk.campaign):
            self.complain(reason)
        else:
            self.accept()
            self.desk.do(rule)


class RenameDialog(RuleDialog):
    def __init__(self, parent: QWidget, desk: AnyDesk) -> None:
        super().__init__(parent, desk, "Rename the campaign")
        self.name = named(QLineEdit(desk.campaign.name), "Campaign name")
        self.lay_out(self.name)
        self.add_button("Rename", self._rename, main=True)
        self.name.selectAll()
        self.name.setFocus()

    def _rename(self) -> None:
        name = self.name.text()
        self.attempt(lambda now: gm.rename(now, name))


class HouseRulesDialog(RuleDialog):
    def __init__(self, parent: QWidget, desk: AnyDesk) -> None:
        super().__init__(parent, desk, "House rules", 540)
        self._rules = rules = desk.rules
        self.form = SettingsForm(rules.house_rules(desk.campaign.house_rules), self._show_edition)
        choices = [(edition, edition.name) for edition in rules.editions]
        self.editions = Segments("Edition", choices, self._take_edition)
        self._about = label(role="muted", wrap=True)
        presets = boxed(column(self.editions, self._about, rule_line()))
        form = scrolled(self.form)
        form.setMinimumHeight(min(self.form.heightForWidth(self.minimumWidth() - 60), 400))
        note = "A change holds from now on. Nothing that already happened is judged again."
        self.lay_out(label(note, "muted", wrap=True), presets, form)
        presets.setVisible(bool(choices))
        self.add_button("Play by these", self._set, main=True)
        self._show_edition()

    def _values_of(self, edition: Edition[Any]) -> dict[str, Value]:
        return {s.key: s.value for s in self._rules.house_rules(edition.house_rules)}

    def _take_edition(self, edition: Edition[Any]) -> None:
        self.form.set_values(self._values_of(edition))
        self._show_edition()

    def _show_edition(self) -> None:
        values = self.form.values()
        edition = next((e for e in self._rules.editions if self._values_of(e) == values), None)
        self.editions.show_value(edition)
        self._about.setText(edition.about if edition else "These are your table's own rules.")

    def _set(self) -> None:
        rules, values = self.desk.rules, self.form.values()
        if values == {s.key: s.value for s in rules.house_rules(self.desk.campaign.house_rules)}:
            self.accept()
        else:
            desk, window, before = self.desk, self.parentWidget(), self.desk.campaign.house_rules
            self.attempt(lambda now: gm.set_house_rules(now, rules, values))
            change = rules.party_change(before, desk.campaign.house_rules)
            if window and change and not why_not(change.rule, desk.campaign):
                take = partial(desk.do, change.rule, tell=True)
                confirm(window, "Change the party too?", change.question, "Change the party", take)
