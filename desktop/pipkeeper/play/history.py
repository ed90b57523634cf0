"""Works out a character's history: their sheet at the end of each session, and what changed."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from pipkeeper.i18n import _
from pipkeeper.labels.lookup import labels_of, with_labels
from pipkeeper.labels.sheet_history import ChartSegment, HistoryText, SheetHistory, compare_text
from pipkeeper.rules import party
from pipkeeper.rules.campaign import AnyCampaign, AnyCharacter
from pipkeeper.rules.corrections import describe_figure_change
from pipkeeper.rules.prose import join_sentences
from pipkeeper.rules.refusal import Refusal
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.store.past import Past, SessionMoment
from pipkeeper.story.reader import StoryReader

# The chart holds this many sessions, so a step never has to read the whole journal.
CHARTED = 12


class StyledRun(NamedTuple):
    """Holds a piece of text that is all underlined or not, and all new or not."""

    text: str
    underlined: bool = False
    new: bool = False
    # What stands after an underline, such as a bonus.
    after: str = ""


class HistoryStep(NamedTuple):
    """Holds a character as they were at one moment. If there is none, `remark` says why."""

    character: AnyCharacter | None = None
    sheet_history: SheetHistory | None = None
    changes: tuple[str, ...] = ()
    remark: str = ""


class CharacterHistory:
    """Reads one character's past sheets, and a chart of their numbers, from the journal."""

    def __init__(self, past: Past, rules: AnyRuleset, who: int, story: StoryReader) -> None:
        self.past = past
        self._rules = rules
        self._who = who
        self._story = story
        self._chart_ends = len(past.moments)

    def step(self, moment: SessionMoment) -> HistoryStep:
        """Return the character's sheet at a moment, with what changed in that session."""
        try:
            campaign = self.past.campaign_at(moment)
        except Refusal as refusal:
            return HistoryStep(remark=str(refusal))
        if (character := campaign.find_character(self._who)) is None:
            name = self.past.campaign_at(self.past.now).character(self._who).display_name
            return HistoryStep(remark=_("{name} had not yet joined the party.").format(name=name))
        try:
            before = self.past.campaign_before(moment)
            remark = ""
        except Refusal as refusal:
            before = campaign
            remark = join_sentences(_("What changed is not known."), str(refusal))
        earlier = before.find_character(self._who)
        base = earlier or character
        sheet_history = labels_of(self._rules).sheet_history(character.sheet, base.sheet)
        sheet_history.texts.append(compare_text(_("Notes"), character.notes, base.notes))
        changes = (
            (
                *self._changes(before, campaign),
                *(field.change_note for field in sheet_history.texts if field.change_note),
            )
            if earlier
            else (party.describe_joining(character.name),)
        )
        changes += tuple(self._story.turning_points(self._who, moment.session))
        if not remark and not changes:
            remark = _("Nothing changed.")
        return HistoryStep(character, sheet_history, changes, remark)

    def chart(self, moment: SessionMoment) -> list[tuple[SessionMoment, list[ChartSegment]]]:
        """Return the chart's bars for the sessions around a moment.

        The same sessions stay in the chart until `moment` is outside them.
        """
        moments = self.past.moments
        index = moments.index(moment)
        if index >= self._chart_ends:
            self._chart_ends = min(index + CHARTED, len(moments))
        elif index < self._chart_ends - CHARTED:
            self._chart_ends = max(index + 1, CHARTED)
        charted = moments[max(self._chart_ends - CHARTED, 0) : self._chart_ends]
        # Newest first, because each is read back from the one after it.
        return [
            (charted_moment, self._bars(charted_moment)) for charted_moment in reversed(charted)
        ][::-1]

    def _bars(self, moment: SessionMoment) -> list[ChartSegment]:
        """Return the character's charted numbers at a moment, or nothing if they are unknown."""
        with suppress(Refusal):
            if character := self.past.campaign_at(moment).find_character(self._who):
                return labels_of(self._rules).chart_segments(character.sheet)
        return []

    def _changes(self, before: AnyCampaign, after: AnyCampaign) -> Iterator[str]:
        """Yield a line of text for each way in which the character changed."""
        rules = self._rules
        old, new = before.character(self._who), after.character(self._who)
        if old.display_name != new.display_name:
            yield _("Name: {old} → {new}").format(old=old.display_name, new=new.display_name)
        if old.player != new.player:
            player = new.player.strip()
            yield (
                _("Now played by {player}").format(player=player)
                if player
                else _("Now played by nobody")
            )
        if old.portrait != new.portrait:
            yield _("A new portrait") if new.portrait else _("The portrait is removed")
        if old.retired != new.retired:
            # Translators: among the changes to a character, whose player is absent or is back.
            yield _("Is away") if new.retired else _("Returns to play")
        earlier = {setting.key: setting for setting in rules.figures(before, self._who)}
        for setting in with_labels(rules, rules.figures(after, self._who)):
            old_setting = earlier.get(setting.key, setting)
            if old_setting.value != setting.value and (setting.item or not setting.rare):
                yield describe_figure_change(old_setting, setting.value)
        yield from map(rules.gain_label, rules.gains(old.sheet, new.sheet))
        yield from (rules.gain_label(loss, lost=True) for loss in rules.gains(new.sheet, old.sheet))


def styled_runs(field: HistoryText) -> list[StyledRun]:
    """Split a text wherever an underline or a run of new words starts or ends."""
    text_after = {end: after for _start, end, after in field.underlines}
    underline_ends = {start: end for start, end, _after in field.underlines}
    new_ends = dict(field.new)
    cuts = {0, len(field.text)}
    cuts.update(underline_ends, underline_ends.values(), new_ends, new_ends.values())
    runs = []
    underline_end, new_end = 0, 0
    for start, end in pairwise(sorted(cuts)):
        underline_end = underline_ends.get(start, underline_end)
        new_end = new_ends.get(start, new_end)
        text = field.text[start:end]
        runs.append(
            StyledRun(text, start < underline_end, start < new_end, text_after.get(end, ""))
        )
    return runs
