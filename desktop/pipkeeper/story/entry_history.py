"""Rebuilds the campaign before and after each line of one entry, to take it back or correct it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from pipkeeper.i18n import _
from pipkeeper.rules import gm
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.prose import join_sentences
from pipkeeper.rules.refusal import Refusal
from pipkeeper.rules.roll_record import FigureId
from pipkeeper.rules.ruleset import AnyRuleset, Setting
from pipkeeper.store.changes import apply_changes, reverse_changes
from pipkeeper.store.errors import Damaged
from pipkeeper.store.journal_line import JournalLine
from pipkeeper.store.layout import layout_of
from pipkeeper.story.entries import Entry


class LineStates(NamedTuple):
    """Holds the campaign just before and just after one line."""

    before: AnyCampaign
    after: AnyCampaign


class EntryHistory(NamedTuple):
    """Holds an old entry, the states that it went through, and what has happened since."""

    rules: AnyRuleset
    campaign: AnyCampaign
    entry: Entry
    # For each of the entry's lines, newest first.
    steps: list[LineStates]
    later_entries: list[Entry]
    # The entry that this one takes back, if it is a take-back.
    target: Entry | None
    # The id of the last roll that was put on the table, and the one there before this entry.
    roll_on_table: int
    earlier_roll: Entry | None
    # Given a character's id, says whether they have done more than be prepared for play.
    has_taken_part: Callable[[int], bool]

    def figures_at(self, campaign: AnyCampaign, who: int | None) -> dict[str, Setting]:
        """Return a character's figures, or the table's, by key. An absent character has none."""
        if who is not None and not campaign.find_character(who):
            return {}
        return {
            setting.key: setting for setting in gm.correctable_figures(campaign, self.rules, who)
        }

    def changed_figures(self) -> dict[FigureId, list[tuple[Setting, Setting]]]:
        """Return each figure that the entry changed, before and after each change, newest first."""
        changed: dict[FigureId, list[tuple[Setting, Setting]]] = {}
        owners = [character.id for character in self.steps[0].after.characters]
        for who in (*owners, None):
            for step in self.steps:
                before = self.figures_at(step.before, who)
                for key, after in self.figures_at(step.after, who).items():
                    if key in before and before[key].value != after.value:
                        changed.setdefault((who, key), []).append((before[key], after))
        return changed

    def figure_label(self, who: int | None, setting: Setting) -> str:
        """Return a figure's label with the name of the character whose figure it is."""
        character = self.campaign.find_character(who) or self.steps[0].after.find_character(who)
        return f"{character.display_name}, {setting.label}" if character else setting.label


def line_states(
    rules: AnyRuleset, campaign: AnyCampaign, entry: Entry, since: Sequence[JournalLine]
) -> Iterator[LineStates]:
    """Yield the states around each of an entry's lines, newest first.

    `since` is every done line from the entry's first to the present.
    """
    entry_line_ids = {line.id for line in entry.lines}
    indices = [index for index, line in enumerate(since) if line.id in entry_line_ids]
    layout = layout_of(rules)
    try:
        for end, index in pairwise([len(since), *reversed(indices)]):
            later = (change for line in since[index + 1 : end] for change in line.changes)
            after = apply_changes(layout, campaign, reverse_changes(later))
            campaign = apply_changes(layout, after, reverse_changes(since[index].changes))
            yield LineStates(campaign, after)
    except Damaged as error:
        raise Refusal(
            join_sentences(
                _("The journal does not lead back to that entry."),
                str(error),
                _("A GM correction can still put the numbers right."),
            )
        ) from error
