"""Reads journal entries from an open campaign on demand, and remembers the answers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any, Protocol, TypeVar

from pipkeeper.i18n import present_catalogue
from pipkeeper.rules.action import LineKind
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.party import PREPARATION_KINDS
from pipkeeper.rules.reading import Reading
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.journal import Journal, LineFilter
from pipkeeper.store.journal_line import EDITS, JournalLine
from pipkeeper.story.entries import Entry, group_entries, is_about_deleted_characters
from pipkeeper.story.entry_correction import CorrectionPlan, check_can_correct
from pipkeeper.story.entry_history import EntryHistory, line_states
from pipkeeper.story.recap import PLAY_KINDS, what_mattered
from pipkeeper.story.roll_telling import describe_turning_point
from pipkeeper.story.search import JournalIndex, entry_has_words, search_words
from pipkeeper.story.take_back import TakeBackPlan, check_can_take_back

AnswerT = TypeVar("AnswerT")

_BATCH = 30
_SEARCH_BATCH = 16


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
        self._answers_are_for: object = None
        self._answers: dict[object, Any] = {}
        self._index = JournalIndex()

    def read(self, search: LineFilter, before: int | None = None) -> Iterator[Entry]:
        """Yield the matching entries, newest first. It may raise FileProblem at any step."""
        find = self._with_words if search_words(search.words) else self._by_lines
        entries = find(search, before)
        return (entry for entry in entries if _matches(entry, search, self._file.campaign))

    def prepare_search(self) -> None:
        """Bring the index of the journal's words up to date, so that the next search is quick."""
        self._cached("index", lambda: self._index.update(self._file.journal), None)

    @property
    def newest_line_id(self) -> int:
        """Return the id of the journal's last line, or 0 if it has none."""
        line = self._cached("last", self._file.journal.last, None)
        return line.id if line else 0

    def _by_lines(self, search: LineFilter, before: int | None) -> Iterator[Entry]:
        """Yield the entries that have a matching line, newest first."""
        is_narrow = search.who or search.session or search.kinds
        seen: set[int] = set()
        size = 1 if search.kinds else _BATCH
        while lines := self._file.journal.newest_lines(size, before, search):
            before, size = lines[-1].id, _BATCH
            # An older first line comes with a later batch, unless the filter leaves it out.
            due = [
                line
                for line in lines
                if line.is_undone
                or line.entry_id >= before
                or (is_narrow and line.kind != LineKind.CORRECTION)
            ]
            for entry in reversed(self._entries_holding(due)):
                if entry.id not in seen:
                    seen.add(entry.id)
                    yield entry

    def _with_words(self, search: LineFilter, before: int | None) -> Iterator[Entry]:
        """Yield the entries that have all the words of a search, newest first."""
        file = self._file
        self._index.update(file.journal)
        words = search_words(search.words)
        likely = self._index.candidates(search, file.campaign)
        if search.session:
            lines = file.journal.newest_lines(-1, search=LineFilter(session=search.session))
            likely &= {line.entry_id for line in lines}
        candidates = iter(sorted(likely, reverse=True))
        while entry_ids := list(islice(candidates, _SEARCH_BATCH)):
            for entry in reversed(self._group(file.journal.lines_of_entries(entry_ids))):
                is_wanted = entry.first.entry_id in entry_ids and (not before or entry.id < before)
                if is_wanted and entry_has_words(entry, file.campaign, words):
                    yield entry

    def entry(self, line_id: int) -> Entry | None:
        """Return the entry that holds a line."""

        def find() -> Entry | None:
            line = self._file.journal.line(line_id)
            return self._entries_holding([line])[0] if line else None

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

    def readings(self) -> list[tuple[int | None, Reading]]:
        """Return each figure that was read out for real dice, with its roller."""
        return self._file.journal.readings()

    def ledger(self, counter: str) -> list[tuple[JournalLine, int, int]]:
        """Return the lines that moved one of the table's counters, with its old and new value."""
        return self._file.journal.ledger(counter)

    def turning_points(self, who: int, session: int) -> list[str]:
        """Return a sentence for each turning point of a character's rolls in a session."""
        search = LineFilter(who=who, session=session, story_only=True)
        return [
            describe_turning_point(point, self._file.campaign)
            for entry in sorted(self.read(search), key=lambda entry: entry.id)
            if entry.record and not entry.is_struck
            for point in entry.record.turning_points
            if point.who == who
        ]

    def plan_take_back(self, entry: Entry) -> TakeBackPlan:
        """Work out what taking an entry back would change. It may raise Refusal or FileProblem."""
        entry = self.entry(entry.id) or entry
        check_can_take_back(entry)
        return TakeBackPlan(self._history_of(entry))

    def plan_correction(self, entry: Entry) -> CorrectionPlan:
        """Find an entry's dice and figures to correct. It may raise Refusal or FileProblem."""
        entry = self.entry(entry.id) or entry
        check_can_correct(entry)
        return CorrectionPlan(self._history_of(entry))

    def _history_of(self, entry: Entry) -> EntryHistory:
        """Return an entry with the states that it went through, and what has happened since."""
        file, journal = self._file, self._file.journal
        since = journal.done_since(entry.id)
        later = [line for line in since if line.entry_id > entry.id]
        return EntryHistory(
            file.rules,
            file.campaign,
            entry,
            list(line_states(file.rules, file.campaign, entry, since)),
            group_entries(later, file.campaign),
            self.entry(entry.first.refers_to) if entry.kind == LineKind.TAKE_BACK else None,
            journal.roll_on_table(),
            self.entry(journal.roll_on_table(before=entry.id)),
            self.has_taken_part,
        )

    def _entries_holding(self, lines: Sequence[JournalLine]) -> list[Entry]:
        """Return the entries that these lines belong to, oldest first."""
        wanted = {line.id for line in lines}
        in_groups = {line.entry_id for line in lines if line.roll or line.entry_id != line.id}
        others = self._file.journal.lines_of_entries(in_groups, wanted) if in_groups else []
        entries = self._group([*lines, *others])
        return [entry for entry in entries if any(line.id in wanted for line in entry.lines)]

    def _group(self, lines: Iterable[JournalLine]) -> list[Entry]:
        """Return the entries of these lines, and of the later lines that refer to them."""
        by_id = {line.id: line for line in lines}
        by_id |= {line.id: line for line in self._file.journal.referring_to(by_id)}
        return group_entries((by_id[line_id] for line_id in sorted(by_id)), self._file.campaign)

    def _cached(self, question: object, ask: Callable[[], AnswerT], unread: AnswerT) -> AnswerT:
        """Return the answer to a question, asked once for each state of the journal and language.

        If the journal cannot be read the answer is `unread`; the journal's own list says why.
        """
        state = self._file.revision, present_catalogue()
        if self._answers_are_for != state:
            self._answers_are_for, self._answers = state, {}
        if question not in self._answers:
            self._answers[question] = unread
            with suppress(FileProblem):
                self._answers[question] = ask()
        answer: AnswerT = self._answers[question]
        return answer


def _matches(entry: Entry, search: LineFilter, campaign: AnyCampaign) -> bool:
    """Return whether an entry is of the character, session and kinds that a filter asks for."""
    if search.story_only and (
        entry.first.is_undone or entry.kind in EDITS or is_about_deleted_characters(entry, campaign)
    ):
        return False
    return (
        (not search.who or search.who in entry.who)
        and (not search.session or search.session == entry.first.session)
        and (not search.kinds or any(line.kind in search.kinds for line in entry.lines))
    )
