"""An open campaign: the one gate through which every action, undo and draft is written."""

import re
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple, Self

from sqlite_utils import Database

from pipkeeper.rules.action import Action, Entry, Kind
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.refusal import Refusal
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.store import database as sqlite
from pipkeeper.store import migrations, rows
from pipkeeper.store.atomic_write import atomic_write
from pipkeeper.store.backups import Backups
from pipkeeper.store.changes import Change, backwards, changes_between, replayed
from pipkeeper.store.errors import ChangedOutside, Damaged, FileProblem, HistoryLost, explained
from pipkeeper.store.header import check_header
from pipkeeper.store.home import find_home
from pipkeeper.store.journal import Journal
from pipkeeper.store.layout import layout_of
from pipkeeper.store.lines import Line, Status
from pipkeeper.store.past import Past
from pipkeeper.store.snapshot import Snapshot

# JSON by name; None removes a draft.
Drafts = Mapping[str, str | None]

_MERGE_WITHIN = timedelta(minutes=2)


def create_campaign(path: Path, snapshot: Snapshot, drafts: Drafts | None = None) -> None:
    with atomic_write(path, overwrite=False) as draft, sqlite.connect_draft(draft) as database:
        migrations.create_tables(database, layout_of(snapshot.rules))
        with database.atomic():
            rows.store(database, snapshot.rules, None, snapshot.campaign)
            rows.add_portraits(database, snapshot.all_portraits())
            Journal(database, path).add_all(snapshot.journal())
            rows.write_drafts(database, drafts or {})


class _Reading(NamedTuple):
    database: Database
    rules: AnyRuleset
    campaign: AnyCampaign
    ending: object
    # None if `database` is not the file itself, or cannot be trusted to be.
    marks: object


class CampaignFile:
    """Opening never writes. A file of an older format is upgraded before the first write."""

    def __init__(
        self,
        path: Path,
        rulesets: Mapping[str, AnyRuleset],
        *,
        read_only: bool = False,
        wait: float = sqlite.PATIENT,
    ) -> None:
        """With `read_only` it is copied into memory, so that the window can go on writing to it."""
        self.path = path
        self._rulesets = rulesets
        self._wait = wait
        # Counts the writes that altered the journal, so that views know when to read it again.
        self.revision = 0
        # The newest line and the state before it, while more typing may still become part of it.
        self._growing: tuple[Line, AnyCampaign] | None = None
        self._portraits: dict[str, bytes] = {}
        self._database, self.rules, self.campaign, self._ending, self._seen = self._read(read_only)
        self._layout = layout_of(self.rules)
        self.journal = Journal(self._database, path)
        try:
            # Held in memory, so that a copy can still be made if the drive is pulled out.
            self._hold_pictures()
        except FileProblem:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    def commit(
        self,
        action: Action[AnyCampaign],
        drafts: Drafts | None = None,
        portraits: Mapping[str, bytes] | None = None,
    ) -> int | None:
        """Returns the id of its line in the journal, or None for an edit that changes nothing."""
        after, entry = action
        if after == self.campaign and entry.kind == Kind.EDIT:
            return None
        with self._transaction(), rows.refusing("That cannot be saved"):
            rows.store(self._database, self.rules, self.campaign, after)
            number, start = self._line_for(entry)
            changes = changes_between(self._layout, start, after)
            if replayed(self._layout, after, backwards(changes)) != start:
                raise Damaged("it could not be undone")
            line = Line.of(entry, number, self.campaign.session, changes)
            self.journal.write(line)
            rows.add_portraits(self._database, portraits or {})
            rows.write_drafts(self._database, drafts or {})
        self.campaign, self._growing = after, (line, start)
        self._portraits.update(portraits or {})
        self.revision += 1
        return number

    def undo(self) -> Line:
        self.prepare_to_write()
        line = self.journal.to_undo()
        if line is None:
            raise Refusal("There is nothing to undo.")
        self._replay(line, backwards(line.changes), "undone", "That cannot be undone")
        return line

    def redo(self) -> Line:
        self.prepare_to_write()
        line = self.journal.to_redo()
        if line is None:
            raise Refusal("There is nothing to redo.")
        self._replay(line, line.changes, "done", "That cannot be redone")
        return line

    def portrait(self, key: str) -> bytes | None:
        if key and key not in self._portraits:
            self._portraits |= self._read_portraits("id = ?", key)
        return self._portraits.get(key)

    def snapshot(self) -> Snapshot:
        """It can give its journal for as long as the file is open and nothing more is written."""

        def journal() -> Iterator[Line]:
            with self._history():
                yield from self.journal.lines()

        def old_portraits() -> dict[str, bytes]:
            with self._history():
                return self._read_portraits("1")

        return Snapshot(self.rules, self.campaign, dict(self._portraits), journal, old_portraits)

    def past(self) -> Past:
        with self._history():
            return Past(self.snapshot(), self.journal, self.portrait)

    def drafts(self) -> dict[str, str]:
        """What was half done in the window: not part of the story, so not in the journal."""
        with explained(self.path):
            found = list(self._database.table("drafts").rows)
        return {row["id"]: row["value"] for row in found if _is_text(row["id"], row["value"])}

    def save_drafts(self, drafts: Drafts) -> None:
        with self._transaction():
            rows.write_drafts(self._database, drafts)

    def prepare_to_write(self) -> None:
        """Carry on with the file that is at our path now, but only if it holds what we left."""
        if self._seen is not None and self._marks(self._database) == self._seen:
            return
        if not self.path.exists():
            raise FileProblem(
                self.path, "the file has gone; it was moved, or its drive is unplugged"
            )
        reading = self._read_what_we_left()
        if reading.marks is None:
            reading.database.close()
            self._upgrade()
            reading = self._read_what_we_left()
        self._database.close()
        self._database, self._seen = reading.database, reading.marks
        self.journal.use(self._database)

    def _read_what_we_left(self) -> _Reading:
        reading = self._read()
        if (reading.campaign, reading.ending) != (self.campaign, self._ending):
            reading.database.close()
            raise ChangedOutside(self.path)
        return reading

    def _read(self, in_memory: bool = False) -> _Reading:
        with explained(self.path), ExitStack() as on_failure:
            check_header(self.path)
            database = file = on_failure.enter_context(sqlite.connect(self.path, self._wait))
            sqlite.check_pages(file, self.path)
            game = rows.game_of(file)
            if game not in self._rulesets:
                raise FileProblem(
                    self.path, f"it is for a game that this Pipkeeper lacks ({game!r})"
                )
            rules = self._rulesets[game]
            layout = layout_of(rules)
            if (older := migrations.is_older(file, layout)) or in_memory:
                database = on_failure.enter_context(sqlite.in_memory(file))
                file.close()
            # One reading, so that nobody writes between its parts.
            with database.atomic():
                if older:
                    migrations.upgrade(database, layout)
                migrations.check_tables(database, layout)
                campaign, ending = rows.load(database, rules), Journal(database, self.path).ending()
                marks = self._marks(file) if database is file else None
            on_failure.pop_all()
        return _Reading(database, rules, campaign, ending, marks)

    def _upgrade(self) -> None:
        """The same upgrade has just been tried on a copy in memory, and gave our campaign."""
        Backups(find_home(), self.path).keep_as_it_is("before an upgrade")
        with explained(self.path), sqlite.connect(self.path, self._wait) as file, file.atomic():
            migrations.upgrade(file, self._layout)

    def _marks(self, database: Database) -> object:
        """What differs once anyone else has written to the file, or put another in its place."""
        with suppress(OSError, sqlite3.Error):
            found = self.path.stat()
            (writes,) = database.execute("PRAGMA data_version").fetchone()
            return found.st_ino, found.st_size, found.st_mtime_ns, writes
        return object()

    def _line_for(self, entry: Entry) -> tuple[int, AnyCampaign]:
        """The id of the line that is to hold an entry, and the state that the line starts from."""
        if self._growing and entry.topic:
            line, start = self._growing
            if line.topic == entry.topic and datetime.now(UTC) - line.at < _MERGE_WITHIN:
                return line.id, start
        last = self.journal.last()
        return last.id + 1 if last else 1, self.campaign

    def _replay(self, line: Line, changes: Sequence[Change], status: Status, refusal: str) -> None:
        with self._transaction(), rows.refusing(refusal):
            after = replayed(self._layout, self.campaign, changes)
            rows.store(self._database, self.rules, self.campaign, after)
            self.journal.mark(line, status)
        self.campaign, self._growing = after, None
        self.revision += 1
        with suppress(FileProblem):
            self._hold_pictures()

    def _hold_pictures(self) -> None:
        """Those of pages that are not pinned are read when wanted: there may be hundreds."""
        for character in self.campaign.characters:
            self.portrait(character.portrait)
        for page in self.campaign.notebook:
            if page.pinned:
                self.portrait(page.picture)

    def _read_portraits(self, where: str, *values: str) -> dict[str, bytes]:
        with explained(self.path):
            found = list(self._database.table("portraits").rows_where(where, values))
        return {
            r["id"]: r["image"] for r in found if _is_text(r["id"]) and type(r["image"]) is bytes
        }

    @contextmanager
    def _history(self) -> Iterator[None]:
        """Around reading the file for a copy: someone else's journal must not pass for ours."""
        try:
            self._require_ours()
            yield
            self._require_ours()
        except FileProblem as problem:
            raise HistoryLost(self.path, problem.cause) from problem

    def _require_ours(self) -> None:
        with explained(self.path):
            # SQLite trusts its cache if the other version has had as many commits as ours.
            self._database.execute("PRAGMA shrink_memory")
            found = rows.load(self._database, self.rules), self.journal.ending()
        if found != (self.campaign, self._ending):
            raise ChangedOutside(self.path)

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        self.prepare_to_write()
        # After a failure the connection is renewed: the file may be writable again, or remounted.
        seen, self._seen = self._seen, None
        with explained(self.path), self._database.atomic():
            # Asked again now that nobody else can commit before we do.
            if self._marks(self._database) != seen:
                raise ChangedOutside(self.path)
            yield
            ending = self.journal.ending()
        self._seen, self._ending = self._marks(self._database), ending


def _is_text(*cells: object) -> bool:
    """Bytes that are not UTF-8 are read as lone surrogates."""
    return all(isinstance(cell, str) and not re.search("[\udc80-\udcff]", cell) for cell in cells)
