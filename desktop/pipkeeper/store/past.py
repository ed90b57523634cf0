"""Rebuilds a campaign as it stood in earlier sessions, by reversing the journal's changes."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from pipkeeper.i18n import _, ngettext, pgettext
from pipkeeper.i18n.lists import join_list
from pipkeeper.rules.action import LineKind
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.prose import join_sentences
from pipkeeper.rules.refusal import Refusal
from pipkeeper.rules.validation import validate_campaign
from pipkeeper.store.changes import Change, apply_changes, reverse_changes
from pipkeeper.store.errors import Damaged
from pipkeeper.store.journal import Journal
from pipkeeper.store.journal_line import JournalLine
from pipkeeper.store.layout import CAMPAIGN, layout_of
from pipkeeper.store.snapshot import Snapshot

# These change nothing, so the past is whole even if their record of changes is not.
_KINDS_WITHOUT_CHANGES = (LineKind.NOTE, LineKind.DICE)
# A long way back keeps a state every so many sessions, so that a step forward is short too.
_KEPT_EVERY = 12


class SessionMoment(NamedTuple):
    """Marks the point just before a session was ended or, with no time, the present."""

    session: int
    # The first line of the journal that had not yet been written.
    line: int
    at: datetime | None = None


class Past:
    """Gives the campaign as each session ended. It is valid until the next write.

    What cannot be known is refused.
    """

    def __init__(
        self, present: Snapshot, journal: Journal, portrait: Callable[[str], bytes | None]
    ) -> None:
        self._present = present
        self._journal = journal
        self._portrait = portrait
        last = journal.last()
        self.now = SessionMoment(present.campaign.session, last.id + 1 if last else 1)
        # Oldest first, and the present last.
        self.moments = [*_session_ends(journal.session_moves(), self.now.session), self.now]
        self._known = {self.now.line: present.campaign}

    def moment(self, session: int) -> SessionMoment:
        """Return the point at which a session ended."""
        for moment in self.moments:
            if moment.session == session:
                return moment
        known = sorted(moment.session for moment in self.moments)
        raise Refusal(
            # Translators: {numbers} is such as "1 to 3 and 7".
            ngettext(
                "The journal has no session {session}; it has only session {numbers}.",
                "The journal has no session {session}; it has sessions {numbers}.",
                len(known),
            ).format(session=session, numbers=_describe_numbers(known))
        )

    def campaign_at(self, moment: SessionMoment) -> AnyCampaign:
        """Return the campaign as it stood at that moment."""
        refusal = _(
            "Session {number} cannot be shown, because the journal since then is damaged."
        ).format(number=moment.session)
        return self._campaign_before_line(moment.line, refusal)

    def campaign_before(self, moment: SessionMoment) -> AnyCampaign:
        """Return the campaign as the previous session ended, or as the journal begins."""
        index = self.moments.index(moment)
        if index:
            return self.campaign_at(self.moments[index - 1])
        return self._campaign_before_line(
            1,
            _(
                "The campaign's beginning cannot be shown, because the journal since then is "
                "damaged."
            ),
        )

    def snapshot_at(self, moment: SessionMoment) -> Snapshot:
        """Return the campaign at that moment, with its portraits and its journal so far."""
        if moment == self.now:
            return self._present
        campaign = self.campaign_at(moment)
        keys = {character.portrait for character in campaign.characters}
        portraits = {key: image for key in keys if (image := self._portrait(key))}
        portraits |= self._present.portraits

        def journal() -> Iterator[JournalLine]:
            return (line for line in self._present.journal() if line.id < moment.line)

        return replace(
            self._present, campaign=campaign, portraits=portraits, journal=journal, is_past=True
        )

    def _campaign_before_line(self, line_id: int, refusal: str) -> AnyCampaign:
        """Return the campaign before a line, rewinding from the nearest known later state."""
        start = min(known_id for known_id in self._known if known_id >= line_id)
        stops = [
            moment.line for moment in self.moments[::-_KEPT_EVERY] if line_id < moment.line < start
        ]
        try:
            for end, first in pairwise([start, *stops, line_id] if start > line_id else []):
                self._known[first] = self._rewind(first, end)
        except (Damaged, Refusal) as error:
            raise Refusal(join_sentences(refusal, str(error))) from error
        return self._known[line_id]

    def _rewind(self, first: int, end: int) -> AnyCampaign:
        """Return the campaign before line `first`, from the known state before line `end`."""
        rules, later = self._present.rules, self._known[end]
        campaign = apply_changes(layout_of(rules), later, self._changes_to_rewind(first, end))
        unchanged = set(map(id, later.characters))
        validate_campaign(
            campaign,
            rules,
            [character for character in campaign.characters if id(character) not in unchanged],
        )
        return campaign

    def _changes_to_rewind(self, first: int, end: int) -> Iterator[Change]:
        """Yield the changes that undo the lines from `first` to before `end`."""
        expected = end - 1
        for line in self._journal.changes_back(first, end):
            if line.id != expected:
                break
            expected -= 1
            if line.is_undone or (
                line.kind in _KINDS_WITHOUT_CHANGES and "kind" not in line.damaged
            ):
                continue
            if {"status", "changes"} & set(line.damaged):
                raise Damaged(_("Line {number} cannot be read.").format(number=line.id))
            yield from reverse_changes(line.changes)
        if expected >= first:
            raise Damaged(_("Line {number} is missing.").format(number=expected))


def _session_ends(moves: list[JournalLine], present: int) -> list[SessionMoment]:
    """Return the moment at which each session ended, oldest first.

    The GM may have corrected the number, and so come by one twice or not at all. A session is over
    when it is ended, or when the GM moves on to a later number. A real ending counts before such a
    correction, and a later one before an earlier.
    """
    ended: dict[int, SessionMoment] = {}
    passed: dict[int, SessionMoment] = {}
    for line in moves:
        left, entered = _sessions_of(line)
        if entered > left:
            moments_by_session = ended if line.kind == LineKind.SESSION else passed
            moments_by_session[left] = SessionMoment(left, line.id, line.at)
    moments = (moment for moment in (passed | ended).values() if moment.session != present)
    return sorted(moments, key=lambda moment: moment.line)


def _sessions_of(line: JournalLine) -> tuple[int, int]:
    """Return the session's number before and after a line."""
    for change in line.changes:
        before, after = ((side or {}).get("session") for side in (change.before, change.after))
        if change.table == CAMPAIGN and isinstance(before, int) and isinstance(after, int):
            return before, after
    return line.session, line.session + 1 if line.kind == LineKind.SESSION else line.session


def _describe_numbers(numbers: list[int]) -> str:
    """Return session numbers in words, such as "1 to 3 and 7"."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return join_list(
        pgettext("range of numbers", "{first} to {last}").format(first=run[0], last=run[-1])
        if len(run) > 1
        else str(run[0])
        for run in runs
    )
