"""Reads journal entries from an open campaign on demand, and remembers the answers."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Protocol, TypeVar

from pipkeeper.rules.action import LineKind
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.party import PREPARATION_KINDS
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.journal import Journal, LineFilter
from pipkeeper.store.journal_line import JournalLine
from pipkeeper.story.entries import ROLL_ENDERS, ROLL_PARTS, Entry, group_entries
from pipkeeper.story.recap import PLAY_KINDS, what_mattered
from pipkeeper.story.take_back import TakeBackPlan

AnswerT = TypeVar("AnswerT")

_BATCH = 30
_OF_ROLLS = (LineKind.ROLL, *ROLL_PARTS)


class JournalSource(Protocol):
    """Names what the reader needs of an open campaign file."""

    rules: AnyRuleset
    campaign: AnyCampaign
    journal: Journal
    revision: int


class StoryReader:
    """Answers the window's questions about the story, reading as few lines as it can."""

    def __init__(self, file: JournalSource) -> None:
        self._file = file
        self._revision = -1
        self._answers: dict[object, Any] = {}

    def read(self, search: LineFilter, before: int | None = None) -> Iterator[Entry]:
        """Yield the matching entries, newest first. It may raise FileProblem at any step."""
        is_narrow = search != LineFilter(story_only=search.story_only)
        seen: set[int] = set()
        size = 1 if search.kinds else _BATCH
        while lines := self._file.journal.newest_lines(size, before, search):
            before, size = lines[-1].id, _BATCH
            for entry in reversed(self._entries_holding(lines, scattered=is_narrow)):
                # Unless it is filtered out, an older first line comes with a later batch.
                is_due = is_narrow or entry.id >= before
                if is_due and entry.id not in seen and entry.mentions(search.words):
                    seen.add(entry.id)
                    yield entry

    def entry(self, line_id: int) -> Entry | None:
        """Return the entry that holds a line."""

        def find() -> Entry | None:
            line = self._file.journal.line(line_id)
            return self._entries_holding([line], scattered=True)[0] if line else None

        return self._cached(("line", line_id), find, None)

    def newest(
        self, kinds: Sequence[LineKind], session: int | None = None, before: int | None = None
    ) -> Entry | None:
        """Return the newest entry of these kinds that is neither undone nor taken back."""

        def find(kind: LineKind) -> Entry | None:
            matches = self.read(LineFilter(session=session, kinds=(kind,), story_only=True), before)
            return next((entry for entry in matches if not entry.is_struck), None)

        # One kind at a time, or SQLite would first sort all the lines of those kinds.
        candidates = (
            self._cached((kind, session, before), partial(find, kind), None) for kind in kinds
        )
        return max(filter(None, candidates), key=lambda entry: entry.id, default=None)

    @property
    def scene(self) -> Entry | None:
        """Return the scene that is being played. A scene ends with its session."""
        return self.newest([LineKind.SCENE], self._file.campaign.session)

    def scene_at(self, entry: Entry) -> Entry | None:
        """Return the scene that an entry is, or belongs to."""
        session = entry.first.session
        last = self.newest([LineKind.SCENE], session)
        if last is None or last.id <= entry.id:
            return last
        return self.newest([LineKind.SCENE], session, entry.id + 1)

    @property
    def play_has_begun(self) -> bool:
        """Return whether the present session has a roll, a scene or an evening on paper yet."""
        return self.newest(PLAY_KINDS, self._file.campaign.session) is not None

    def what_mattered(self, session: int) -> list[str]:
        """Return a session's highlights, as sentences that players may read."""
        file = self._file

        def work_out() -> list[str]:
            first = file.journal.first_of_session(session)
            lines = file.journal.done_since(first.id) if first else []
            return what_mattered(file.rules, file.campaign, lines).get(session, [])

        return self._cached(session, work_out, [])

    def pages_met(self, session: int) -> list[int]:
        """Return the ids of the pages played as scenes or rolled against, earliest first."""

        def find() -> list[int]:
            search = LineFilter(session=session, kinds=PLAY_KINDS, story_only=True)
            lines = [entry.first for entry in self.read(search) if not entry.is_struck]
            mentions = (
                mention
                for line in reversed(lines)
                for mention in (line.about, *line.against)
                if mention
            )
            return list(dict.fromkeys(mention.page for mention in mentions))

        return self._cached(("pages", session), find, [])

    def has_taken_part(self, who: int) -> bool:
        """Return whether a character has done more than be prepared for play."""
        return self._file.journal.involves_character(who, PREPARATION_KINDS)

    def face_counts(self, typed: bool) -> list[tuple[int | None, int, int]]:
        """Return each roller, a face, and how often it has come up on real or on the app's dice."""
        return self._file.journal.face_counts(typed)

    def ledger(self, counter: str) -> list[tuple[JournalLine, int, int]]:
        """Return the lines that moved one of the table's counters, with its old and new value."""
        return self._file.journal.ledger(counter)

    def plan_take_back(self, entry: Entry) -> TakeBackPlan:
        """Work out what taking an entry back would change. It may raise Refusal or FileProblem."""
        file = self._file
        return TakeBackPlan(file.rules, file.campaign, entry, file.journal.done_since(entry.id))

    def _entries_holding(self, wanted_lines: Sequence[JournalLine], scattered: bool) -> list[Entry]:
        """Return the entries that these lines belong to, oldest first."""
        journal, wanted = self._file.journal, {line.id for line in wanted_lines}
        lines = {line.id: line for line in wanted_lines}
        of_rolls = [
            line.id for line in wanted_lines if line.kind in _OF_ROLLS and not line.is_undone
        ]
        read: set[int] = set()
        for line_id in of_rolls:
            if line_id not in read:
                first = line_id if scattered else of_rolls[-1]
                around = journal.rolls_around(first, line_id, (*_OF_ROLLS, *ROLL_ENDERS))
                lines |= {line.id: line for line in around}
                read.update(line.id for line in around)
        lines |= {line.id: line for line in journal.referring_to(lines)}
        candidates = group_entries(
            (lines[line_id] for line_id in sorted(lines)), self._file.campaign
        )
        return [entry for entry in candidates if any(line.id in wanted for line in entry.lines)]

    def _cached(self, question: object, ask: Callable[[], AnswerT], unread: AnswerT) -> AnswerT:
        """Return the answer to a question, asked once for each state of the journal.

        If the journal cannot be read the answer is `unread`; the journal's own list says why.
        """
        if self._revision != self._file.revision:
            self._revision, self._answers = self._file.revision, {}
        if question not in self._answers:
            self._answers[question] = unread
            with suppress(FileProblem):
                self._answers[question] = ask()
        answer: AnswerT = self._answers[question]
        return answer
