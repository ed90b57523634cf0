"""Opens a campaign file, and writes every action, undo and draft to it in a checked transaction."""

import re
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple, Self

from sqlite_utils import Database

from pipkeeper.i18n import _
from pipkeeper.rules.action import Action, LineContent, LineKind
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.refusal import Refusal
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.store import database as sqlite
from pipkeeper.store import migrations, rows
from pipkeeper.store.atomic_write import atomic_write
from pipkeeper.store.backups import Backups
from pipkeeper.store.changes import Change, apply_changes, changes_between, reverse_changes
from pipkeeper.store.errors import (
    ChangedOutside,
    Damaged,
    FileProblem,
    HistoryLost,
    reporting_file_problems,
)
from pipkeeper.store.header import check_header
from pipkeeper.store.home import find_home
from pipkeeper.store.journal import Journal
from pipkeeper.store.journal_line import JournalLine, Status
from pipkeeper.store.layout import layout_of
from pipkeeper.store.past import Past
from pipkeeper.store.roll_lines import continues_roll, with_record
from pipkeeper.store.snapshot import Snapshot

# JSON by name; None removes a draft.
DraftValues = Mapping[str, str | None]

_MERGE_WITHIN = timedelta(minutes=2)


def create_campaign(path: Path, snapshot: Snapshot, drafts: DraftValues | None = None) -> None:
    """Write a new campaign file that holds a snapshot. An existing file is never replaced."""
    with (
        atomic_write(path, overwrite=False) as temporary,
        sqlite.connect_temporary(temporary) as database,
    ):
        migrations.create_tables(database, layout_of(snapshot.rules))
        with database.atomic():
            rows.store(database, snapshot.rules, None, snapshot.campaign)
            rows.add_portraits(database, snapshot.all_portraits())
            Journal(database, path).add_all(snapshot.journal())
            rows.write_drafts(database, drafts or {})


class _OpenedFile(NamedTuple):
    """Holds what was found when the file was opened and read."""

    database: Database
    rules: AnyRuleset
    campaign: AnyCampaign
    journal_end: object
    # None if `database` is not the file itself, or cannot be trusted to be.
    fingerprint: object


class CampaignFile:
    """Holds an open campaign, and saves each action, undo and redo to its file.

    Opening never writes. A file of an older format is upgraded before the first write.
    """

    def __init__(
        self,
        path: Path,
        rulesets: Mapping[str, AnyRuleset],
        *,
        read_only: bool = False,
        wait: float = sqlite.LONG_WAIT,
    ) -> None:
        """Open the file. With `read_only`, copy it into memory so that others can still write."""
        self.path = path
        self._rulesets = rulesets
        self._wait = wait
        # Counts the writes that altered the journal, so that views know when to read it again.
        self.revision = 0
        # The newest line and the state before it, while more typing may still become part of it.
        self._mergeable: tuple[JournalLine, AnyCampaign] | None = None
        self._portraits: dict[str, bytes] = {}
        self._database, self.rules, self.campaign, self._journal_end, self._known_fingerprint = (
            self._read(read_only)
        )
        self._layout = layout_of(self.rules)
        self.journal = Journal(self._database, path)
        try:
            # Held in memory, so that a copy can still be made if the drive is pulled out.
            self._preload_pictures()
        except FileProblem:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    def commit(
        self,
        action: Action[AnyCampaign],
        drafts: DraftValues | None = None,
        portraits: Mapping[str, bytes] | None = None,
    ) -> int | None:
        """Save an action, and return its journal line's id (None if an edit changed nothing)."""
        after, line_content = action
        if after == self.campaign and line_content.kind == LineKind.EDIT:
            return None
        with self._transaction(), rows.refusing_unstorable(_("That cannot be saved.")):
            rows.store(self._database, self.rules, self.campaign, after)
            line_id, start = self._line_for(line_content)
            changes = changes_between(self._layout, start, after)
            if apply_changes(self._layout, after, reverse_changes(changes)) != start:
                raise Damaged(_("It could not be undone."))
            line = JournalLine.of(line_content, line_id, self.campaign.session, changes)
            line = self._tied_to_roll(line, after)
            self.journal.write(line)
            rows.add_portraits(self._database, portraits or {})
            rows.write_drafts(self._database, drafts or {})
        self.campaign, self._mergeable = after, (line, start)
        self._portraits.update(portraits or {})
        self.revision += 1
        return line_id

    def undo(self, drafts: DraftValues | None = None) -> JournalLine:
        """Reverse the newest done line in the file, save any drafts with it, and return it."""
        self.prepare_to_write()
        line = self.journal.line_to_undo()
        if line is None:
            raise Refusal(_("There is nothing to undo."))
        refusal = _("That cannot be undone.")
        self._replay(line, reverse_changes(line.changes), "undone", refusal, drafts)
        return line

    def redo(self, drafts: DraftValues | None = None) -> JournalLine:
        """Repeat the oldest undone line in the file, save any drafts with it, and return it."""
        self.prepare_to_write()
        line = self.journal.line_to_redo()
        if line is None:
            raise Refusal(_("There is nothing to redo."))
        self._replay(line, line.changes, "done", _("That cannot be redone."), drafts)
        return line

    def portrait(self, key: str) -> bytes | None:
        """Return the stored picture with this key, a character's or a page's, or None."""
        if key and key not in self._portraits:
            self._portraits |= self._read_portraits("id = ?", key)
        return self._portraits.get(key)

    def snapshot(self) -> Snapshot:
        """Return the campaign's state. Its journal is readable until the next write or closing."""

        def journal() -> Iterator[JournalLine]:
            with self._reading_history():
                yield from self.journal.lines()

        def old_portraits() -> dict[str, bytes]:
            with self._reading_history():
                return self._read_portraits("1")

        return Snapshot(self.rules, self.campaign, dict(self._portraits), journal, old_portraits)

    def past(self) -> Past:
        """Return a reader of the campaign as it stood in earlier sessions."""
        with self._reading_history():
            return Past(self.snapshot(), self.journal, self.portrait)

    def drafts(self) -> dict[str, str]:
        """Return the stored drafts, which are half-done work, as JSON by name."""
        with reporting_file_problems(self.path):
            draft_rows = list(self._database.table("drafts").rows)
        return {row["id"]: row["value"] for row in draft_rows if _is_text(row["id"], row["value"])}

    def save_drafts(self, drafts: DraftValues) -> None:
        with self._transaction():
            rows.write_drafts(self._database, drafts)

    def prepare_to_write(self) -> None:
        """Reopen or upgrade the file if need be. Refuse if another program has changed it."""
        if (
            self._known_fingerprint is not None
            and self._fingerprint(self._database) == self._known_fingerprint
        ):
            return
        if not self.path.exists():
            raise FileProblem(
                self.path, _("The file has gone; it was moved, or its drive is unplugged.")
            )
        opened = self._read_unchanged()
        if opened.fingerprint is None:
            opened.database.close()
            self._upgrade()
            opened = self._read_unchanged()
        self._database.close()
        self._database, self._known_fingerprint = opened.database, opened.fingerprint
        self.journal.reconnect(self._database)

    def _read_unchanged(self) -> _OpenedFile:
        """Read the file again, and raise ChangedOutside unless it holds what was last saved."""
        opened = self._read()
        if (opened.campaign, opened.journal_end) != (self.campaign, self._journal_end):
            opened.database.close()
            raise ChangedOutside(self.path)
        return opened

    def _read(self, in_memory: bool = False) -> _OpenedFile:
        """Open and check the file. An older format is upgraded in a copy in memory."""
        with reporting_file_problems(self.path), ExitStack() as on_failure:
            check_header(self.path)
            database = file = on_failure.enter_context(sqlite.connect(self.path, self._wait))
            sqlite.check_pages(file, self.path)
            game = rows.game_of(file)
            if game not in self._rulesets:
                raise FileProblem(
                    self.path,
                    _("It is for a game that this Pipkeeper lacks (“{game}”).").format(game=game),
                )
            rules = self._rulesets[game]
            layout = layout_of(rules)
            if (is_older := migrations.is_older(file, layout)) or in_memory:
                database = on_failure.enter_context(sqlite.in_memory(file))
                file.close()
            # One reading, so that nobody writes between its parts.
            with database.atomic():
                if is_older:
                    migrations.upgrade(database, layout)
                migrations.check_tables(database, layout)
                campaign, journal_end = (
                    rows.load(database, rules),
                    Journal(database, self.path).end_marker(),
                )
                fingerprint = self._fingerprint(file) if database is file else None
            on_failure.pop_all()
        return _OpenedFile(database, rules, campaign, journal_end, fingerprint)

    def _upgrade(self) -> None:
        """Back the file up and upgrade it. The same upgrade has just worked on a copy in memory."""
        Backups(find_home(), self.path).make_permanent_backup("before an upgrade")
        with (
            reporting_file_problems(self.path),
            sqlite.connect(self.path, self._wait) as file,
            file.atomic(),
        ):
            migrations.upgrade(file, self._layout)

    def _fingerprint(self, database: Database) -> object:
        """Return a value that changes once anyone else writes to the file or replaces it."""
        with suppress(OSError, sqlite3.Error):
            status = self.path.stat()
            (writes,) = database.execute("PRAGMA data_version").fetchone()
            return status.st_ino, status.st_size, status.st_mtime_ns, writes
        return object()

    def _line_for(self, line_content: LineContent) -> tuple[int, AnyCampaign]:
        """Return the id of the line that is to hold an action, and the state that it starts from.

        Typing on one topic is merged into one line, for up to two minutes.
        """
        if self._mergeable and line_content.topic:
            line, start = self._mergeable
            if line.topic == line_content.topic and datetime.now(UTC) - line.at < _MERGE_WITHIN:
                return line.id, start
        last = self.journal.last()
        return last.id + 1 if last else 1, self.campaign

    def _tied_to_roll(self, line: JournalLine, after: AnyCampaign) -> JournalLine:
        """Return a new line with its roll's id and record, if it begins or continues a roll."""
        if line.kind == LineKind.ROLL:
            return with_record(line, self.rules, after.table.roll, line.id, None)
        if continues_roll(line.kind, self.rules.roll_is_open(self.campaign)):
            roll_id = self.journal.roll_on_table()
            earlier = self.journal.record_of(roll_id)
            return with_record(line, self.rules, after.table.roll, roll_id, earlier)
        return line

    def _replay(
        self,
        line: JournalLine,
        changes: Sequence[Change],
        status: Status,
        refusal: str,
        drafts: DraftValues | None,
    ) -> None:
        """Apply a line's stored changes for an undo or a redo, and set the line's status."""
        with self._transaction(), rows.refusing_unstorable(refusal):
            after = apply_changes(self._layout, self.campaign, changes)
            rows.store(self._database, self.rules, self.campaign, after)
            self.journal.set_status(line, status)
            rows.write_drafts(self._database, drafts or {})
        self.campaign, self._mergeable = after, None
        self.revision += 1
        with suppress(FileProblem):
            self._preload_pictures()

    def _preload_pictures(self) -> None:
        """Read the portraits and the pinned pages' pictures. Others, maybe hundreds, wait."""
        for character in self.campaign.characters:
            self.portrait(character.portrait)
        for page in self.campaign.notebook:
            if page.pinned:
                self.portrait(page.picture)

    def _read_portraits(self, where: str, *values: str) -> dict[str, bytes]:
        with reporting_file_problems(self.path):
            picture_rows = list(self._database.table("portraits").rows_where(where, values))
        return {
            row["id"]: row["image"]
            for row in picture_rows
            if _is_text(row["id"]) and type(row["image"]) is bytes
        }

    @contextmanager
    def _reading_history(self) -> Iterator[None]:
        """Check, before and after reading the journal, that no other program has replaced it."""
        try:
            self._require_unchanged()
            yield
            self._require_unchanged()
        except FileProblem as problem:
            raise HistoryLost(self.path, problem.cause) from problem

    def _require_unchanged(self) -> None:
        """Raise ChangedOutside unless the file still holds what was last saved."""
        with reporting_file_problems(self.path):
            # SQLite trusts its cache if the other version has had as many commits as ours.
            self._database.execute("PRAGMA shrink_memory")
            on_disk = rows.load(self._database, self.rules), self.journal.end_marker()
        if on_disk != (self.campaign, self._journal_end):
            raise ChangedOutside(self.path)

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        """Run a block in one transaction, unless another program has changed the file."""
        self.prepare_to_write()
        # After a failure the connection is renewed: the file may be writable again, or remounted.
        known, self._known_fingerprint = self._known_fingerprint, None
        with reporting_file_problems(self.path), self._database.atomic():
            # Asked again now that nobody else can commit before we do.
            if self._fingerprint(self._database) != known:
                raise ChangedOutside(self.path)
            yield
            journal_end = self.journal.end_marker()
        self._known_fingerprint, self._journal_end = self._fingerprint(self._database), journal_end


def _is_text(*cells: object) -> bool:
    """Return whether all cells are valid text. Bytes that are not UTF-8 read as lone surrogates."""
    return all(isinstance(cell, str) and not re.search("[\udc80-\udcff]", cell) for cell in cells)
