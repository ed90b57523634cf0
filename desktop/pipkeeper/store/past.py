"""A campaign as it stood in earlier sessions, read back from the journal without calling a rule."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from pipkeeper.rules.action import Kind
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.prose import listed
from pipkeeper.rules.refusal import Refusal
from pipkeeper.rules.soundness import check_sound
from pipkeeper.store.changes import Change, backwards, replayed
from pipkeeper.store.errors import Damaged
from pipkeeper.store.journal import Journal
from pipkeeper.store.layout import CAMPAIGN, layout_of
from pipkeeper.store.lines import Line
from pipkeeper.store.snapshot import Snapshot

# These change nothing, so the past is whole even if their record of changes is not.
_MERE_WORDS = (Kind.NOTE, Kind.DICE)
# A long way back keeps a state every so many sessions, so that a step forward is short too.
_KEPT_EVERY = 12


class Moment(NamedTuple):
    """Just before a session was ended or, with no time, the present."""

    session: int
    # The first line of the journal that had not yet been written.
    line: int
    at: datetime | None = None


class Past:
    """It holds for as long as nothing more is written. What cannot be known is refused."""

    def __init__(
        self, present: Snapshot, journal: Journal, portrait: Callable[[str], bytes | None]
    ) -> None:
        self._present = present
        self._journal = journal
        self._portrait = portrait
        last = journal.last()
        self.now = Moment(present.campaign.session, last.id + 1 if last else 1)
        # Oldest first, and the present last.
        self.moments = [*_endings(journal.session_moves(), self.now.session), self.now]
        self._known = {self.now.line: present.campaign}

    def moment(self, session: int) -> Moment:
        found = next((moment for moment in self.moments if moment.session == session), None)
        if found is None:
            known = _ranges(sorted(moment.session for moment in self.moments))
            raise Refusal(f"The journal has no session {session}; it has {known}.")
        return found

    def campaign_at(self, moment: Moment) -> AnyCampaign:
        return self._before_line(moment.line, f"Session {moment.session}")

    def campaign_before(self, moment: Moment) -> AnyCampaign:
        """As the session before it ended, or as the journal begins."""
        place = self.moments.index(moment)
        if place:
            return self.campaign_at(self.moments[place - 1])
        return self._before_line(1, "The campaign's beginning")

    def snapshot_at(self, moment: Moment) -> Snapshot:
        if moment == self.now:
            return self._present
        campaign = self.campaign_at(moment)
        keys = {character.portrait for character in campaign.characters}
        portraits = {key: image for key in keys if (image := self._portrait(key))}
        portraits |= self._present.portraits

        def journal() -> Iterator[Line]:
            return (line for line in self._present.journal() if line.id < moment.line)

        return replace(
            self._present, campaign=campaign, portraits=portraits, journal=journal, is_past=True
        )

    def _before_line(self, number: int, what: str) -> AnyCampaign:
        """Back from the nearest state that is known, so that a step costs one session's lines."""
        start = min(own for own in self._known if own >= number)
        stops = [m.line for m in self.moments[::-_KEPT_EVERY] if number < m.line < start]
        try:
            for end, first in pairwise([start, *stops, number] if start > number else []):
                self._known[first] = self._undone(first, end)
        except (Damaged, Refusal) as error:
            cause = str(error).rstrip(".")
            raise Refusal(
                f"{what} cannot be shown, because the journal since then is damaged ({cause})."
            ) from error
        return self._known[number]

    def _undone(self, first: int, end: int) -> AnyCampaign:
        rules, later = self._present.rules, self._known[end]
        campaign = replayed(layout_of(rules), later, self._undoing(first, end))
        kept = set(map(id, later.characters))
        check_sound(campaign, rules, [c for c in campaign.characters if id(c) not in kept])
        return campaign

    def _undoing(self, first: int, end: int) -> Iterator[Change]:
        expected = end - 1
        for line in self._journal.changes_back(first, end):
            if line.id != expected:
                break
            expected -= 1
            if line.struck or (line.kind in _MERE_WORDS and "kind" not in line.damaged):
                continue
            if {"status", "changes"} & set(line.damaged):
                raise Damaged(f"line {line.id} cannot be read")
            yield from backwards(line.changes)
        if expected >= first:
            raise Damaged(f"line {expected} is missing")


def _endings(moves: list[Line], present: int) -> list[Moment]:
    """One for each number. The GM may have corrected it, and so come by one twice or not at all.

    A session is over when it is ended, or when the GM moves on to a later number. A real ending
    counts before such a correction, and a later one before an earlier.
    """
    ended: dict[int, Moment] = {}
    passed: dict[int, Moment] = {}
    for line in moves:
        left, entered = _sessions_of(line)
        if entered > left:
            (ended if line.kind == Kind.SESSION else passed)[left] = Moment(left, line.id, line.at)
    moments = (moment for moment in (passed | ended).values() if moment.session != present)
    return sorted(moments, key=lambda moment: moment.line)


def _sessions_of(line: Line) -> tuple[int, int]:
    """The session's number before and after it."""
    for change in line.changes:
        before, after = ((side or {}).get("session") for side in (change.before, change.after))
        if change.table == CAMPAIGN and isinstance(before, int) and isinstance(after, int):
            return before, after
    return line.session, line.session + (line.kind == Kind.SESSION)


def _ranges(numbers: list[int]) -> str:
    """Such as: sessions 1 to 3 and 7."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    parts = listed(f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return f"sessions {parts}" if numbers[1:] else f"only session {parts}"
