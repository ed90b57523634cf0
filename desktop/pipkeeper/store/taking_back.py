"""Reversing one entry of the journal, and leaving the later ones standing. No rule is replayed."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from pipkeeper.rules import gm
from pipkeeper.rules.action import Action, Entry, Kind
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.prose import sentences, shortened
from pipkeeper.rules.refusal import Refusal, require
from pipkeeper.rules.ruleset import AnyRuleset, Setting, Value
from pipkeeper.rules.soundness import check_sound
from pipkeeper.store.changes import backwards, replayed
from pipkeeper.store.errors import Damaged
from pipkeeper.store.layout import layout_of
from pipkeeper.store.lines import Line
from pipkeeper.store.passages import Passage

# Whose figure it is (None for the table's), and its key.
Place = tuple[int | None, str]
# The campaign's fields whose rows come and go.
_BY_ID = ("characters", "notebook", "summaries")


class Figure(NamedTuple):
    """A number or a switch that the entry changed."""

    place: Place
    label: str
    now: Setting
    proposed: Value
    changed_since: bool


def check_can_take_back(passage: Passage) -> None:
    require(not passage.first.struck, "That entry was undone, so there is nothing to take back.")
    require(not passage.taken_back, "That entry has been taken back already.")
    damaged = any("changes" in line.damaged for line in passage.lines)
    require(not damaged, "The record of what that entry changed is damaged.")


class TakingBack:
    """What would change. Making one raises a Refusal if the entry cannot be taken back."""

    def __init__(
        self, rules: AnyRuleset, campaign: AnyCampaign, passage: Passage, since: Sequence[Line]
    ) -> None:
        """`since` is every line that is done, from the passage's first to the present."""
        check_can_take_back(passage)
        self._rules, self._campaign, self._passage = rules, campaign, passage
        steps = list(self._steps(since))
        self._reversed = campaign
        for before, after in steps:
            self._reversed = _merged(self._reversed, after, before)
        played_on = any(line.kind == Kind.ROLL and line.id > passage.id for line in since)
        if played_on and rules.roll_is_open(campaign):
            # It may happen to be just like the roll that is taken back.
            self._reversed = self._reversed.with_table(roll=campaign.table.roll)
        elif played_on and rules.roll_is_open(self._reversed):
            self._reversed = rules.without_roll(self._reversed)
        self.figures = list(self._figures(steps))
        if passage.kind == Kind.ROLL:
            self._leave_what_later_rolls_set(since)
        self._require_edit_untouched(steps)
        self.other_changes = list(self._other_changes())

    def action(self, now: AnyCampaign, values: Mapping[Place, Value]) -> Action[AnyCampaign]:
        """`values` are the GM's, in place of those that were proposed."""
        require(now == self._campaign, "The campaign has changed since. Choose Take back again.")
        after, said = self._reversed, []
        to_set: dict[int | None, dict[str, Value]] = defaultdict(dict)
        for figure in self.figures:
            (who, key), setting = figure.place, figure.now
            value = values.get(figure.place, figure.proposed)
            if value != figure.proposed:
                setting.check(value)
            if value != _by_key(after, self._rules, who).get(key, setting).value:
                to_set[who][key] = value
            if value != setting.value:
                was = setting.worded(setting.value)
                said.append(f"{figure.label}: {was} → {setting.worded(value)}.")
        for who, own in to_set.items():
            after = gm.with_figures(after, self._rules, who, own)
        check_sound(after, self._rules)
        passage = self._passage
        opening = passage.first.text if passage.is_throw else passage.parts()[0].text
        text = sentences(f"Taken back: “{shortened(opening, 70)}”", *said)
        entry = Entry(Kind.TAKE_BACK, text, passage.who, private=True, refers_to=passage.id)
        return Action(after, entry)

    def _steps(self, since: Sequence[Line]) -> Iterator[tuple[AnyCampaign, AnyCampaign]]:
        """The campaign before and after each of the passage's lines, newest first."""
        own = {line.id for line in self._passage.lines}
        places = [place for place, line in enumerate(since) if line.id in own]
        layout, state = layout_of(self._rules), self._campaign
        try:
            for end, place in pairwise([len(since), *reversed(places)]):
                later = (change for line in since[place + 1 : end] for change in line.changes)
                after = replayed(layout, state, backwards(later))
                state = replayed(layout, after, backwards(since[place].changes))
                yield state, after
        except Damaged as error:
            raise Refusal(
                f"The journal does not lead back to that entry ({error}). "
                "A GM correction can still put the numbers right."
            ) from error

    def _figures(self, steps: Sequence[tuple[AnyCampaign, AnyCampaign]]) -> Iterator[Figure]:
        rules, campaign = self._rules, self._campaign
        for who in (*(character.id for character in campaign.characters), None):
            pairs = [[_by_key(state, rules, who) for state in step] for step in steps]
            remaining = _by_key(self._reversed, rules, who)
            for key, now in _by_key(campaign, rules, who).items():
                value, changed_since = now.value, False
                for before, after in pairs:
                    if key in before and key in after and before[key].value != after[key].value:
                        changed_since |= value != after[key].value
                        value = _less(value, before[key].value, after[key].value)
                if changed_since and type(value) is int:
                    value = min(max(value, now.low), max(now.high, int(now.value)))
                if key in remaining and (value != now.value or changed_since):
                    owner = "" if who is None else f"{campaign.character(who).called}, "
                    yield Figure((who, key), owner + now.label, now, value, changed_since)

    def _leave_what_later_rolls_set(self, since: Sequence[Line]) -> None:
        """Such as a closed sheet: a later roll would have closed it too. Only numbers go back."""
        gone = {line.refers_to for line in since if line.kind == Kind.TAKE_BACK}
        later = [n for n in since if n.kind == Kind.ROLL and n.id > self._passage.id]
        rollers = {who for line in later if line.id not in gone for who in line.who}
        if not rollers:
            return
        now = self._campaign
        self._reversed = replace(
            self._reversed, table=replace(now.table, roll=self._reversed.table.roll)
        )
        for character in filter(None, map(now.find, rollers)):
            self._reversed = self._reversed.with_character(character.id, sheet=character.sheet)
        self.figures = [
            figure
            for figure in self.figures
            if type(figure.proposed) is int or figure.place[0] not in {*rollers, None}
        ]

    def _require_edit_untouched(self, steps: Sequence[tuple[AnyCampaign, AnyCampaign]]) -> None:
        """Half of an edit must not be reversed: its parts, such as a text and its marks, agree."""
        if self._passage.kind in (Kind.EDIT, Kind.PARTY) and not self.figures:
            for before, after in steps:
                clashes: list[object] = []
                _merged(self._campaign, after, before, clashes)
                require(
                    not clashes,
                    "What that entry made or changed has been changed again since, so it cannot "
                    "be taken back alone. Change it directly instead.",
                )

    def _other_changes(self) -> Iterator[str]:
        """In words, whatever is not a figure."""
        now, after, rules = self._campaign, self._reversed, self._rules
        if rules.roll_is_open(now) != rules.roll_is_open(after):
            yield "The roll is open again." if rules.roll_is_open(after) else "The roll is removed."
        if now.name != after.name:
            yield f"The campaign is called {after.name} again."
        house = zip(*(rules.house_rules(own.house_rules) for own in (now, after)), strict=True)
        for was, then in house:
            if was.value != then.value:
                yield f"{was.label}: {was.worded(was.value)} → {then.worded(then.value)}."
        counted = {figure.place[0] for figure in self.figures}
        for who in dict.fromkeys(c.id for c in (*now.characters, *after.characters)):
            old, new = now.find(who), after.find(who)
            if old and new and old.retired != new.retired:
                yield f"{new.called} {'is retired again' if new.retired else 'is back in play'}."
            elif old and new and old != new and who not in counted:
                yield f"What it changed on the sheet of {old.called} is put back."
            elif one := (None if old and new else old or new):
                yield f"{one.called} {'leaves' if old else 'is back in'} the party."
        if now.notebook != after.notebook:
            yield "What it changed in the notebook is put back."
        if now.summaries != after.summaries:
            yield "What it changed in the session's title or summary is put back."


def _by_key(campaign: AnyCampaign, rules: AnyRuleset, who: int | None) -> dict[str, Setting]:
    is_there = who is None or campaign.find(who)
    return {own.key: own for own in gm.figures(campaign, rules, who)} if is_there else {}


def _less(now: Value, before: Value, after: Value) -> Value:
    if type(now) is int:
        return now - (int(after) - int(before))
    return before if now == after else now


def _merged(now: Any, after: Any, before: Any, clashes: list[object] | None = None) -> Any:
    """`now`, with whatever went from `before` to `after` put back, unless it has changed since."""
    if after == before:
        return now
    if now == after:
        return before
    if isinstance(now, Struct) and type(now) is type(after) is type(before):
        changes = {}
        for name in now.__struct_fields__:
            own = [getattr(state, name) for state in (now, after, before)]
            if name in _BY_ID:
                changes[name] = _merged_rows(own, clashes)
            elif name != "roll" or own[0] == own[1]:
                # A later throw is left whole.
                changes[name] = _merged(own[0], own[1], own[2], clashes)
        return replace(now, **changes)
    if clashes is not None:
        clashes.append(now)
    return now


def _merged_rows(states: Sequence[Any], clashes: list[object] | None) -> tuple[Any, ...]:
    now, after, before = ({row.id: row for row in rows} for rows in states)
    merged = {
        key: _merged(now.get(key), after.get(key), before.get(key), clashes) for key in now | before
    }
    order = list(before if list(now) == list(after) else now)
    for place, key in enumerate(before):
        if key not in now and key not in order:
            order.insert(place, key)
    order += sorted(now.keys() - order)
    return tuple(merged[key] for key in order if merged[key] is not None)
