"""Puts the dice and figures of an old entry right, while the entry stays in the story.

Only that entry's own roll is judged again. Later rolls stand, and a figure that they also moved
changes by the difference.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from pipkeeper.i18n import _
from pipkeeper.i18n.lists import join_list, with_label
from pipkeeper.labels.dice_names import dice_kind_name
from pipkeeper.labels.lookup import labels_of
from pipkeeper.rules import gm
from pipkeeper.rules.action import Action, LineContent, LineKind
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.dice import Handful
from pipkeeper.rules.prose import join_sentences
from pipkeeper.rules.reading import Reading
from pipkeeper.rules.refusal import require
from pipkeeper.rules.roll_record import FigureId, RollRecord, TurningPoint, TurningPointKind
from pipkeeper.rules.ruleset import Setting, SettingValue
from pipkeeper.rules.validation import validate_campaign
from pipkeeper.story.entries import Entry
from pipkeeper.story.entry_history import EntryHistory
from pipkeeper.story.roll_results import describe_verdict
from pipkeeper.story.roll_telling import describe_turning_point, roller_name

# A turning point leaves the story if the entry no longer changes this figure of its character.
_FIGURE_OF: dict[TurningPointKind, str] = {
    "death": "dead",
    "rage_and_death": "dead",
    "crash": "crashes",
    "snap": "discipline",
    "broken": "discipline",
}


class EntryFigure(NamedTuple):
    """Describes a figure as the entry found it and left it."""

    label: str
    before: SettingValue
    # Its value is what the entry left.
    setting: Setting

    @property
    def was_changed(self) -> bool:
        """Return whether the entry changed this figure at all."""
        return self.before != self.setting.value


class Correction(NamedTuple):
    """Holds the action that corrects an entry, and a sentence for each thing that it changes."""

    action: Action[AnyCampaign]
    changes: list[str]


def check_can_correct(entry: Entry) -> None:
    """Refuse an entry that is struck out, or that has no dice or figures to put right."""
    require(not entry.is_struck, _("That entry is struck out, so its figures no longer count."))
    require(entry.kind != LineKind.TAKE_BACK, _("Undo this line, or take it back, instead."))
    damaged = any("changes" in line.damaged for line in entry.lines)
    require(not damaged, _("The record of what that entry changed is damaged."))
    has_figures = (
        entry.record or entry.amounts or entry.kind == LineKind.BONUS or entry.is_corrected
    )
    require(has_figures or entry.kind == LineKind.CORRECTION, _("That entry changed no figures."))


def parse_faces(text: str) -> tuple[int, ...]:
    """Return the faces in a text such as "4 1, 6", or refuse if it holds anything else."""
    digits = re.sub(r"[\s,;]", "", text)
    require(re.fullmatch("[1-6]*", digits), _("A die shows a face from 1 to 6."))
    return tuple(map(int, digits))


class CorrectionPlan:
    """Offers an entry's dice and figures for correction. Making one may raise Refusal."""

    def __init__(self, history: EntryHistory) -> None:
        self._history = history
        self._rules = history.rules
        self._is_on_table = history.roll_on_table == history.entry.id
        require(
            not (self._is_on_table and self._rules.roll_is_open(history.campaign)),
            _("That roll is still open. Finish it first, or press Undo to declare it again."),
        )
        # None for an entry that is no roll.
        self.record = history.entry.record
        self._throw = history.steps[-1].after.table.roll
        self.figures = dict(self._entry_figures())
        require(self.record or self.figures, _("That entry changed no figures."))

    def rejudge(self, record: RollRecord) -> RollRecord:
        """Return the record with the verdicts that its corrected dice give, or refuse."""
        require(
            all(any(handful.count for handful in roller.dice) for roller in record.rollers),
            _("Each side of a roll needs at least one die."),
        )
        for roller in record.rollers:
            for handful in roller.dice:
                if handful.reading:
                    handful.reading.check()
        return self._rules.rejudge(record, self._throw)

    def suggested_values(self, record: RollRecord) -> dict[FigureId, SettingValue]:
        """Return what each figure would have been left at, had the roll had these dice."""
        assert self.record is not None
        old = self._rules.usual_effects(self.record, self._throw)
        new = self._rules.usual_effects(self.rejudge(record), self._throw)
        values = {place: figure.setting.value for place, figure in self.figures.items()}
        for place in (old | new).keys() & values.keys():
            setting = self.figures[place].setting
            value = int(setting.value) + new.get(place, 0) - old.get(place, 0)
            values[place] = min(max(value, setting.low), max(setting.high, int(setting.value)))
        return values

    def correct(
        self,
        campaign: AnyCampaign,
        values: Mapping[FigureId, SettingValue],
        record: RollRecord | None = None,
    ) -> Correction:
        """Return the correction that makes the entry leave these `values`, and have these dice."""
        history = self._history
        require(campaign == history.campaign, _("The campaign has changed since. Try again."))
        changes: list[str] = []
        if self.record:
            record = self.rejudge(record or self.record)
            record = replace(record, turning_points=self._standing_points(record, values))
            changes += self._describe_dice(self.record, record)
        # Its dice must not be corrected again in the tray, where they would be out of date.
        after = self._rules.without_roll(campaign) if self._is_in_tray() else campaign
        to_set: dict[int | None, dict[str, SettingValue]] = defaultdict(dict)
        for (who, key), value in values.items():
            figure = self.figures[who, key]
            present = history.figures_at(campaign, who)[key]
            corrected = _corrected_value(present, figure, value)
            if corrected != present.value:
                to_set[who][key] = corrected
                old, new = present.format_value(present.value), present.format_value(corrected)
                changes.append(with_label(figure.label, f"{old} → {new}."))
        require(changes, _("Nothing has been changed."))
        was_open = self._rules.roll_is_open(after)
        for who, figures in to_set.items():
            after = gm.with_figures(after, self._rules, who, figures)
        if was_open and not self._rules.roll_is_open(after):
            changes.append(_("The open roll is abandoned."))
        validate_campaign(after, self._rules)
        line = LineContent(
            LineKind.CORRECTION,
            join_sentences(_("GM correction."), *changes),
            tuple(dict.fromkeys([*history.entry.who, *filter(None, to_set)])),
            refers_to=history.entry.id,
            roll=history.entry.id if self.record else 0,
            record=record,
        )
        return Correction(Action(after, line), changes)

    def _is_in_tray(self) -> bool:
        """Return whether the entry's roll is still the throw on the table."""
        history = self._history
        return (
            self._is_on_table and history.campaign.table.roll == history.steps[0].after.table.roll
        )

    def _entry_figures(self) -> Iterator[tuple[FigureId, EntryFigure]]:
        """Yield the figures that the entry changed and, for a roll, those that it could have."""
        history = self._history
        labels = labels_of(self._rules)
        changed = history.changed_figures()
        owners = dict.fromkeys([*history.entry.who, *(who for who, _key in changed if who), None])
        for who in owners:
            at_first = history.figures_at(history.steps[-1].before, who)
            for key, present in history.figures_at(history.campaign, who).items():
                changes = changed.get((who, key), [])
                is_bookkeeping = key in labels.rare_figures and isinstance(present.value, bool)
                could_change = self.record is not None and key in labels.roll_effects
                if key == "session" or is_bookkeeping or key not in at_first:
                    continue
                if changes or could_change:
                    before = changes[-1][0].value if changes else at_first[key].value
                    setting = replace(present, value=_value_left(before, changes))
                    yield (
                        (who, key),
                        EntryFigure(history.figure_label(who, present), before, setting),
                    )

    def _standing_points(
        self, record: RollRecord, values: Mapping[FigureId, SettingValue]
    ) -> tuple[TurningPoint, ...]:
        """Return the record's turning points, without those whose figure no longer changes."""
        unchanged = {
            place for place, value in values.items() if value == self.figures[place].before
        }
        return tuple(
            point
            for point in record.turning_points
            if (point.who, _FIGURE_OF.get(point.kind)) not in unchanged
        )

    def _describe_dice(self, old: RollRecord, new: RollRecord) -> Iterator[str]:
        """Yield a sentence for each change to a roll's dice, verdicts and turning points."""
        campaign = self._history.campaign
        yield from _describe_faces(dice_kind_name("pain"), old.opposition, new.opposition)
        for before, after in zip(old.rollers, new.rollers, strict=True):
            # With no titles, because players read this line and a page may be hidden later.
            name = roller_name(after, campaign, {})
            yield from _describe_faces(name, before.dice, after.dice)
            if before.wager != after.wager:
                yield _describe_wager(name, before.wager, after.wager)
            old_verdict, new_verdict = describe_verdict(before, old), describe_verdict(after, new)
            if old_verdict != new_verdict:
                yield with_label(name, f"{old_verdict} → {new_verdict}.")
            if before.dominant != after.dominant:
                # Translators: {pool} is Discipline, Primal, Break or Pain.
                yield _("For {name}, {pool} now dominates.").format(
                    name=name, pool=dice_kind_name(after.dominant)
                )
        for point in old.turning_points:
            if point not in new.turning_points:
                # Translators: a correction removes {sentence}, such as "Ana Crashes."
                yield _("This leaves the story: “{sentence}”").format(
                    sentence=describe_turning_point(point, campaign)
                )


def _describe_faces(name: str, old: Sequence[Handful], new: Sequence[Handful]) -> Iterator[str]:
    """Yield a sentence for the faces that no longer count, and one for those that now do."""
    removed: list[int] = []
    added: list[int] = []
    for before, after in zip(old, new, strict=True):
        if before.reading and after.reading and before.reading != after.reading:
            yield from _describe_reading(name, before.reading, after.reading)
        removed += (Counter(before.faces) - Counter(after.faces)).elements()
        added += (Counter(after.faces) - Counter(before.faces)).elements()
    if removed:
        # Translators: {name} is a character, an opponent or Pain. {faces} is such as "2 and 5".
        yield _("Taken out of the dice of {name}: {faces}.").format(
            name=name, faces=join_list(map(str, removed))
        )
    if added:
        # Translators: {name} is a character, an opponent or Pain. {faces} is such as "2 and 5".
        yield _("Added to the dice of {name}: {faces}.").format(
            name=name, faces=join_list(map(str, added))
        )


def _describe_reading(name: str, old: Reading, new: Reading) -> Iterator[str]:
    """Yield the sentences for a change to a figure that was read out, or to its dice."""
    if old.describe() != new.describe():
        # Translators: {old} and {new} are labels for what was read out, such as "sum 12".
        yield _("The dice of {name}: {old} → {new}.").format(
            name=name, old=old.describe(), new=new.describe()
        )
    if old.count_of("wager") != new.count_of("wager"):
        yield _describe_wager(name, old.count_of("wager"), new.count_of("wager"))


def _describe_wager(name: str, old: int, new: int) -> str:
    return _("The wager of {name} is {new}, not {old}.").format(name=name, new=new, old=old)


def _value_left(before: SettingValue, changes: list[tuple[Setting, Setting]]) -> SettingValue:
    """Return what an entry's changes, newest first, made of a figure, leaving out later play."""
    if type(before) is int:
        return before + sum(int(after.value) - int(old.value) for old, after in changes)
    return changes[0][1].value if changes else before


def _corrected_value(present: Setting, figure: EntryFigure, value: SettingValue) -> SettingValue:
    """Return what a figure becomes now, if the entry should have left it at `value`."""
    if value == figure.setting.value:
        return present.value
    if isinstance(value, bool):
        return value
    corrected = int(present.value) + int(value) - int(figure.setting.value)
    require(
        present.low <= corrected and (present.grows or corrected <= present.high),
        # Translators: {figure} is a label such as "Ana, Pool".
        _("{figure} is {value} now, and that would make it {result}.").format(
            figure=figure.label, value=present.value, result=corrected
        ),
    )
    return corrected
