"""Works out how to reverse one journal entry while the later ones stand. No rule is replayed."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from pipkeeper.rules import gm
from pipkeeper.rules.action import Action, LineContent, LineKind
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.prose import join_sentences, shortened
from pipkeeper.rules.refusal import Refusal, require
from pipkeeper.rules.ruleset import AnyRuleset, Setting, SettingValue
from pipkeeper.rules.validation import validate_campaign
from pipkeeper.store.changes import apply_changes, reverse_changes
from pipkeeper.store.errors import Damaged
from pipkeeper.store.journal_line import JournalLine
from pipkeeper.store.layout import layout_of
from pipkeeper.story.entries import Entry

# Whose figure it is (None for the table's), and its key.
Place = tuple[int | None, str]
# The campaign's fields whose rows come and go.
_BY_ID = ("characters", "notebook", "summaries")


class ReversedFigure(NamedTuple):
    """Describes a number or a switch that the entry changed, and its proposed value."""

    place: Place
    label: str
    setting: Setting
    proposed: SettingValue
    changed_since: bool


def check_can_take_back(entry: Entry) -> None:
    require(not entry.first.is_undone, "That entry was undone, so there is nothing to take back.")
    require(not entry.taken_back, "That entry has been taken back already.")
    damaged = any("changes" in line.damaged for line in entry.lines)
    require(not damaged, "The record of what that entry changed is damaged.")


class TakeBackPlan:
    """Plans the taking back of one entry. Making a plan raises Refusal if it cannot be done."""

    def __init__(
        self, rules: AnyRuleset, campaign: AnyCampaign, entry: Entry, since: Sequence[JournalLine]
    ) -> None:
        """Make the plan from `since`: every done line from the entry's first to the present."""
        check_can_take_back(entry)
        self._rules, self._campaign, self._entry_paragraphs = rules, campaign, entry
        steps = list(self._steps(since))
        self._reversed = campaign
        for before, after in steps:
            self._reversed = _reverse_change(self._reversed, after, before)
        played_on = any(line.kind == LineKind.ROLL and line.id > entry.id for line in since)
        if played_on and rules.roll_is_open(campaign):
            # It may happen to be just like the roll that is taken back.
            self._reversed = self._reversed.with_table(roll=campaign.table.roll)
        elif played_on and rules.roll_is_open(self._reversed):
            self._reversed = rules.without_roll(self._reversed)
        self.figures = list(self._figures(steps))
        if entry.kind == LineKind.ROLL:
            self._leave_what_later_rolls_set(since)
        self._require_edit_untouched(steps)
        self.other_changes = list(self._other_changes())

    def action(
        self, campaign: AnyCampaign, values: Mapping[Place, SettingValue]
    ) -> Action[AnyCampaign]:
        """Return the action that takes the entry back, with the GM's `values` for its figures."""
        require(
            campaign == self._campaign, "The campaign has changed since. Choose Take back again."
        )
        after, descriptions = self._reversed, []
        to_set: dict[int | None, dict[str, SettingValue]] = defaultdict(dict)
        for figure in self.figures:
            (who, key), setting = figure.place, figure.setting
            value = values.get(figure.place, figure.proposed)
            if value != figure.proposed:
                setting.check(value)
            if value != _figures_by_key(after, self._rules, who).get(key, setting).value:
                to_set[who][key] = value
            if value != setting.value:
                old = setting.format_value(setting.value)
                descriptions.append(f"{figure.label}: {old} → {setting.format_value(value)}.")
        for who, figures in to_set.items():
            after = gm.with_figures(after, self._rules, who, figures)
        validate_campaign(after, self._rules)
        entry = self._entry_paragraphs
        opening = entry.first.text if entry.is_throw else entry.parts()[0].text
        text = join_sentences(f"Taken back: “{shortened(opening, 70)}”", *descriptions)
        line_content = LineContent(
            LineKind.TAKE_BACK, text, entry.who, private=True, refers_to=entry.id
        )
        return Action(after, line_content)

    def _steps(self, since: Sequence[JournalLine]) -> Iterator[tuple[AnyCampaign, AnyCampaign]]:
        """Yield the campaign before and after each of the entry's lines, newest first."""
        entry_line_ids = {line.id for line in self._entry_paragraphs.lines}
        indices = [index for index, line in enumerate(since) if line.id in entry_line_ids]
        layout, state = layout_of(self._rules), self._campaign
        try:
            for end, index in pairwise([len(since), *reversed(indices)]):
                later = (change for line in since[index + 1 : end] for change in line.changes)
                after = apply_changes(layout, state, reverse_changes(later))
                state = apply_changes(layout, after, reverse_changes(since[index].changes))
                yield state, after
        except Damaged as error:
            raise Refusal(
                f"The journal does not lead back to that entry ({error}). "
                "A GM correction can still put the numbers right."
            ) from error

    def _figures(
        self, steps: Sequence[tuple[AnyCampaign, AnyCampaign]]
    ) -> Iterator[ReversedFigure]:
        """Yield each figure that the entry changed, with the entry's share reversed."""
        rules, campaign = self._rules, self._campaign
        for who in (*(character.id for character in campaign.characters), None):
            pairs = [[_figures_by_key(state, rules, who) for state in step] for step in steps]
            remaining = _figures_by_key(self._reversed, rules, who)
            for key, setting in _figures_by_key(campaign, rules, who).items():
                value, changed_since = setting.value, False
                for before, after in pairs:
                    if key in before and key in after and before[key].value != after[key].value:
                        changed_since |= value != after[key].value
                        value = _reverse_value(value, before[key].value, after[key].value)
                if changed_since and type(value) is int:
                    value = min(max(value, setting.low), max(setting.high, int(setting.value)))
                if key in remaining and (value != setting.value or changed_since):
                    owner = "" if who is None else f"{campaign.character(who).display_name}, "
                    yield ReversedFigure(
                        (who, key), owner + setting.label, setting, value, changed_since
                    )

    def _leave_what_later_rolls_set(self, since: Sequence[JournalLine]) -> None:
        """Keep what a later roll would also have set, such as a closed sheet. Numbers go back."""
        taken_back = {line.refers_to for line in since if line.kind == LineKind.TAKE_BACK}
        later = [
            line
            for line in since
            if line.kind == LineKind.ROLL and line.id > self._entry_paragraphs.id
        ]
        rollers = {who for line in later if line.id not in taken_back for who in line.who}
        if not rollers:
            return
        campaign = self._campaign
        self._reversed = replace(
            self._reversed, table=replace(campaign.table, roll=self._reversed.table.roll)
        )
        for character in filter(None, map(campaign.find_character, rollers)):
            self._reversed = self._reversed.with_character(character.id, sheet=character.sheet)
        self.figures = [
            figure
            for figure in self.figures
            if type(figure.proposed) is int or figure.place[0] not in {*rollers, None}
        ]

    def _require_edit_untouched(self, steps: Sequence[tuple[AnyCampaign, AnyCampaign]]) -> None:
        """Refuse to reverse half of an edit, whose parts (a text and its marks) must agree."""
        if self._entry_paragraphs.kind in (LineKind.EDIT, LineKind.PARTY) and not self.figures:
            for before, after in steps:
                clashes: list[object] = []
                _reverse_change(self._campaign, after, before, clashes)
                require(
                    not clashes,
                    "What that entry made or changed has been changed again since, so it cannot "
                    "be taken back alone. Change it directly instead.",
                )

    def _other_changes(self) -> Iterator[str]:
        """Yield a sentence for each change that is not a figure."""
        present, after, rules = self._campaign, self._reversed, self._rules
        if rules.roll_is_open(present) != rules.roll_is_open(after):
            yield "The roll is open again." if rules.roll_is_open(after) else "The roll is removed."
        if present.name != after.name:
            yield f"The campaign is called {after.name} again."
        house_rules = zip(
            *(rules.house_rule_settings(state.house_rules) for state in (present, after)),
            strict=True,
        )
        for current, restored in house_rules:
            if current.value != restored.value:
                old_words, new_words = (
                    current.format_value(current.value),
                    restored.format_value(restored.value),
                )
                yield f"{current.label}: {old_words} → {new_words}."
        counted = {figure.place[0] for figure in self.figures}
        for who in dict.fromkeys(
            character.id for character in (*present.characters, *after.characters)
        ):
            old, new = present.find_character(who), after.find_character(who)
            if old and new and old.retired != new.retired:
                yield (
                    f"{new.display_name} "
                    f"{'is retired again' if new.retired else 'is back in play'}."
                )
            elif old and new and old != new and who not in counted:
                yield f"What it changed on the sheet of {old.display_name} is put back."
            elif old and not new:
                yield f"{old.display_name} leaves the party."
            elif new and not old:
                yield f"{new.display_name} is back in the party."
        if present.notebook != after.notebook:
            yield "What it changed in the notebook is put back."
        if present.summaries != after.summaries:
            yield "What it changed in the session's title or summary is put back."


def _figures_by_key(
    campaign: AnyCampaign, rules: AnyRuleset, who: int | None
) -> dict[str, Setting]:
    is_there = who is None or campaign.find_character(who)
    return (
        {setting.key: setting for setting in gm.correctable_figures(campaign, rules, who)}
        if is_there
        else {}
    )


def _reverse_value(
    present: SettingValue, before: SettingValue, after: SettingValue
) -> SettingValue:
    """Return the present value without the change from `before` to `after`."""
    if type(present) is int:
        return present - (int(after) - int(before))
    return before if present == after else present


def _reverse_change(
    present: Any, after: Any, before: Any, clashes: list[object] | None = None
) -> Any:
    """Return `present` with the change from `before` to `after` undone, where it still stands."""
    if after == before:
        return present
    if present == after:
        return before
    if isinstance(present, Struct) and type(present) is type(after) is type(before):
        changes = {}
        for name in present.__struct_fields__:
            states = [getattr(state, name) for state in (present, after, before)]
            if name in _BY_ID:
                changes[name] = _reverse_rows(states, clashes)
            elif name != "roll" or states[0] == states[1]:
                # A later throw is left whole.
                changes[name] = _reverse_change(states[0], states[1], states[2], clashes)
        return replace(present, **changes)
    if clashes is not None:
        clashes.append(present)
    return present


def _reverse_rows(states: Sequence[Any], clashes: list[object] | None) -> tuple[Any, ...]:
    present, after, before = ({row.id: row for row in rows} for rows in states)
    merged = {
        key: _reverse_change(present.get(key), after.get(key), before.get(key), clashes)
        for key in present | before
    }
    order = list(before if list(present) == list(after) else present)
    for index, key in enumerate(before):
        if key not in present and key not in order:
            order.insert(index, key)
    order += sorted(present.keys() - order)
    return tuple(merged[key] for key in order if merged[key] is not None)
