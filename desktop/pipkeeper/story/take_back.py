"""Works out how to reverse one journal entry while the later ones stand. No rule is replayed.

It is all or nothing: what cannot be put back whole is refused, with the reason.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from pipkeeper.i18n import _
from pipkeeper.i18n.lists import with_label
from pipkeeper.rules import gm
from pipkeeper.rules.action import Action, LineContent, LineKind
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.prose import join_sentences, shortened
from pipkeeper.rules.refusal import require
from pipkeeper.rules.roll_record import FigureId
from pipkeeper.rules.ruleset import Setting, SettingValue
from pipkeeper.rules.validation import validate_campaign
from pipkeeper.store.journal_line import EDITS
from pipkeeper.story.entries import Entry
from pipkeeper.story.entry_history import EntryHistory
from pipkeeper.story.reversal import CHANGED_SINCE, reverse_change


class ReversedFigure(NamedTuple):
    """Describes a number or a switch that the entry changed, and its proposed value."""

    place: FigureId
    label: str
    setting: Setting
    proposed: SettingValue
    changed_since: bool


def check_can_take_back(entry: Entry) -> None:
    """Refuse an entry that is struck out already, or whose changes cannot be read."""
    require(
        not entry.first.is_undone, _("That entry was undone, so there is nothing to take back.")
    )
    require(not entry.taken_back, _("That entry has been taken back already."))
    damaged = any("changes" in line.damaged for line in entry.lines)
    require(not damaged, _("The record of what that entry changed is damaged."))


class TakeBackPlan:
    """Plans the taking back of one entry. Making a plan raises Refusal if it cannot be done."""

    def __init__(self, history: EntryHistory) -> None:
        self._history = history
        self._rules = history.rules
        self._later_rolls = [
            entry
            for entry in history.later_entries
            if entry.kind == LineKind.ROLL and not entry.is_struck
        ]
        require(
            history.target is None or history.target.kind != LineKind.TAKE_BACK,
            _("That line brought an entry back. Take back the entry itself instead."),
        )
        self._require_sessions_in_order()
        self._reversed = history.campaign
        for before, after in history.steps:
            self._reversed = reverse_change(self._rules, self._reversed, after, before)
        self._require_nobody_lost()
        self._restored_roll = self._restore_table_roll()
        self.figures = list(self._reverse_figures())
        if history.entry.kind == LineKind.ROLL:
            self._keep_what_later_rolls_set()
        self.other_changes = list(self._other_changes())
        # Tried now, so that a result which the rules forbid is refused before it is offered.
        self.action(history.campaign, {})

    def action(
        self, campaign: AnyCampaign, values: Mapping[FigureId, SettingValue]
    ) -> Action[AnyCampaign]:
        """Return the action that takes the entry back, with the GM's `values` for its figures."""
        history = self._history
        require(
            campaign == history.campaign,
            _("The campaign has changed since. Choose Take back again."),
        )
        after = self._reversed
        descriptions = []
        to_set: dict[int | None, dict[str, SettingValue]] = defaultdict(dict)
        for figure in self.figures:
            (who, key), setting = figure.place, figure.setting
            value = values.get(figure.place, figure.proposed)
            if value != figure.proposed:
                setting.check(value)
            if value != history.figures_at(after, who)[key].value:
                to_set[who][key] = value
            if value != setting.value:
                old, new = setting.format_value(setting.value), setting.format_value(value)
                descriptions.append(with_label(figure.label, f"{old} → {new}."))
        for who, figures in to_set.items():
            after = gm.with_figures(after, self._rules, who, figures)
        validate_campaign(after, self._rules)
        entry = history.entry
        opening = entry.first.text if entry.is_throw else entry.parts()[0].text
        line = LineContent(
            LineKind.TAKE_BACK,
            join_sentences(
                _("Taken back: “{entry}”").format(entry=shortened(opening, 70)), *descriptions
            ),
            entry.who,
            private=True,
            refers_to=entry.id,
            roll=self._restored_roll,
        )
        return Action(after, line)

    def _require_sessions_in_order(self) -> None:
        """Refuse to move the session's number once anything has happened under the new one."""
        history = self._history
        if all(step.before.session == step.after.session for step in history.steps):
            return
        has_gone_on = any(
            not entry.is_struck and entry.kind not in (*EDITS, LineKind.TAKE_BACK)
            for entry in history.later_entries
        )
        require(
            not has_gone_on and history.campaign.session == history.steps[0].after.session,
            join_sentences(
                _("Play has gone on since, so the sessions would be muddled."),
                _("A GM correction can still put the numbers right."),
            ),
        )

    def _require_nobody_lost(self) -> None:
        """Refuse to remove a character who has taken part, as Delete does."""
        history = self._history
        for character in history.campaign.characters:
            if not self._reversed.find_character(character.id):
                require(
                    not history.has_taken_part(character.id),
                    _("{name} has taken part in the story. They can retire instead.").format(
                        name=character.display_name
                    ),
                )

    def _restore_table_roll(self) -> int:
        """Put back the roll that lay on the table before the entry. Return its id, or 0."""
        history, rules = self._history, self._rules
        before, after = history.steps[-1].before, history.steps[0].after
        is_this_roll = history.roll_on_table == history.entry.id
        if not is_this_roll and all(
            step.before.table.roll == step.after.table.roll for step in history.steps
        ):
            return 0
        is_as_it_was_left = history.campaign.table.roll == after.table.roll
        is_untouched = (
            is_as_it_was_left
            and not self._later_rolls
            and history.campaign.session == after.session
            and (is_this_roll or history.entry.kind != LineKind.ROLL)
        )
        if not is_untouched:
            require(
                not rules.roll_is_open(before),
                _(
                    "That would open a roll again, but play has gone on since. Make the roll "
                    "afresh."
                ),
            )
            if is_this_roll and (is_as_it_was_left or rules.roll_is_open(history.campaign)):
                self._reversed = rules.without_roll(self._reversed)
            return 0
        earlier = history.earlier_roll
        restored = self._reversed.with_table(roll=before.table.roll)
        if earlier and earlier != history.target and self._is_out_of_date(earlier):
            restored = rules.without_roll(restored)
        self._reversed = restored
        return earlier.id if earlier else 0

    def _is_out_of_date(self, roll: Entry) -> bool:
        """Return whether a roll has been corrected or taken back since the entry began."""
        history = self._history
        if roll.lines[-1].id > history.entry.id:
            return True
        return any(
            later.kind == LineKind.TAKE_BACK and later.first.refers_to == roll.id
            for later in history.later_entries
            if not later.is_struck
        )

    def _reverse_figures(self) -> Iterator[ReversedFigure]:
        """Yield each figure that the entry changed, with the entry's share reversed."""
        history = self._history
        for (who, key), changes in history.changed_figures().items():
            setting = history.figures_at(history.campaign, who).get(key)
            require(setting, _(CHANGED_SINCE))
            if setting is None or key not in history.figures_at(self._reversed, who):
                continue
            value = setting.value
            changed_since = False
            for before, after in changes:
                changed_since |= value != after.value
                value = _without_change(value, before.value, after.value)
            label = history.figure_label(who, setting)
            if changed_since and type(value) is int:
                require(
                    setting.low <= value and (setting.grows or value <= setting.high),
                    # Translators: {figure} is a label such as "Ana, Pool".
                    _(
                        "{figure} is {value} now, so it cannot go back by the whole amount: "
                        "that would make it {result}. Put the entry's figures right instead, or "
                        "correct that number first."
                    ).format(figure=label, value=setting.value, result=value),
                )
            if value != setting.value or changed_since:
                yield ReversedFigure((who, key), label, setting, value, changed_since)

    def _keep_what_later_rolls_set(self) -> None:
        """Keep what a later roll would also have set, such as a closed sheet. Numbers go back."""
        rollers = {who for entry in self._later_rolls for who in entry.first.who}
        if not rollers:
            return
        campaign = self._history.campaign
        table = replace(campaign.table, roll=self._reversed.table.roll)
        self._reversed = replace(self._reversed, table=table)
        for character in filter(None, map(campaign.find_character, rollers)):
            self._reversed = self._reversed.with_character(character.id, sheet=character.sheet)
        self.figures = [
            figure
            for figure in self.figures
            if type(figure.proposed) is int or figure.place[0] not in {*rollers, None}
        ]

    def _other_changes(self) -> Iterator[str]:
        """Yield a sentence for each change that is not a figure."""
        present, after, rules = self._history.campaign, self._reversed, self._rules
        if rules.roll_is_open(present) != rules.roll_is_open(after):
            yield (
                _("The roll is open again.")
                if rules.roll_is_open(after)
                else _("The roll is removed.")
            )
        if present.name != after.name:
            yield _("The campaign is called {name} again.").format(name=after.name)
        for current, restored in zip(
            rules.house_rule_settings(present.house_rules),
            rules.house_rule_settings(after.house_rules),
            strict=True,
        ):
            if current.value != restored.value:
                old, new = current.format_value(current.value), current.format_value(restored.value)
                yield with_label(current.label, f"{old} → {new}.")
        yield from self._changes_to_the_party()
        if present.notebook != after.notebook:
            # Translators: "it" is the entry that is being taken back.
            yield _("What it changed in the notebook is put back.")
        if present.summaries != after.summaries:
            yield _("What it changed in the session's title or summary is put back.")

    def _changes_to_the_party(self) -> Iterator[str]:
        """Yield a sentence for each character who comes, goes, or has words put back."""
        present, after = self._history.campaign, self._reversed
        has_figures = {figure.place[0] for figure in self.figures}
        everyone = (*present.characters, *after.characters)
        for who in dict.fromkeys(character.id for character in everyone):
            old, new = present.find_character(who), after.find_character(who)
            if old and not new:
                yield _("{name} leaves the party.").format(name=old.display_name)
            elif new and not old:
                yield _("{name} is back in the party.").format(name=new.display_name)
            elif old and new and old.retired != new.retired:
                if new.retired:
                    # Translators: of any gender. Their player is not at the table.
                    yield _("{name} is away again.").format(name=new.display_name)
                else:
                    yield _("{name} is back in play.").format(name=new.display_name)
            elif old and new and old != new:
                words = self._rules.linked_words
                if who not in has_figures or words(old.sheet) != words(new.sheet):
                    yield _("What it changed on the sheet of {name} is put back.").format(
                        name=old.display_name
                    )


def _without_change(
    present: SettingValue, before: SettingValue, after: SettingValue
) -> SettingValue:
    """Return a figure's present value without the change from `before` to `after`."""
    if type(present) is int:
        return present - (int(after) - int(before))
    return before if present == after else present
