"""An open campaign: the one gate through which every action, undo and draft is written."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from sqlite3 import Connection
from typing import Self

from pipkeeper.rules.action import Action
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.refusal import Refusal
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.store import rows, schema
from pipkeeper.store.backups import Backups, copy_checked
from pipkeeper.store.errors import ChangedOutside, FileProblem, explained
from pipkeeper.store.home import find_home
from pipkeeper.store.journal import Journal, Line, Status
from pipkeeper.store.migrations import is_older, migrate
from pipkeeper.store.whole import written_whole

# JSON by name; None removes a draft.
Drafts = Mapping[str, str | None]
_Marks = tuple[int, ...] | None


def portrait_key(image: bytes) -> str:
    """Portraits are kept by their content, so that one can never replace another."""
    import hashlib

    return hashlib.sha256(image).hexdigest()[:24]


def create_campaign(
    path: Path,
    rules: AnyRuleset,
    campaign: AnyCampaign,
    portraits: Mapping[str, bytes] | None = None,
    journal: Iterable[Line] = (),
) -> None:
    with (
        written_whole(path, overwrite=False) as draft,
        closing(schema.connect(draft)) as database,
        schema.atomic(database),
    ):
        schema.create_tables(database)
        rows.insert(
            database, "campaign", {"id": 1, "game": rules.key} | rows.campaign_row(campaign)
        )
        for character in campaign.characters:
            rows.insert(
                database, "characters", {"id": character.id} | rows.character_row(character)
            )
        for key, image in (portraits or {}).items():
            rows.insert(database, "portraits", {"id": key, "image": image})
        history = Journal(database, path)
        for line in journal:
            history.add(line)


class CampaignFile:
    def __init__(
        self, path: Path, rulesets: Mapping[str, AnyRuleset], *, read_only: bool = False
    ) -> None:
        """With `read_only`, a file of an older format is upgraded in memory and left as it is."""
        self.path = path
        self._read_only = read_only
        # Counts the writes that altered the journal, so that views know when to read it again.
        self.revision = 0
        # Typing after an undo, a redo or a restart begins a step of its own.
        self._may_merge = False
        self._rulesets = rulesets
        self._portraits: dict[str, bytes] = {}
        self._database, self.rules, self.campaign, self._seen = self._connect()
        self.journal = Journal(self._database, path)
        try:
            self._ending = self.journal.ending()
            # Held in memory, so that a copy can still be made if the drive is pulled out.
            for character in self.campaign.characters:
                self.portrait(character.portrait)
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
        changes = rows.changes_between(self.campaign, action.campaign)
        if not changes and action.entry.kind == "edit":
            return None
        with self._transaction():
            for portrait in (portraits or {}).items():
                self._database.execute("INSERT OR IGNORE INTO portraits VALUES (?, ?)", portrait)
            rows.apply(self._database, changes)
            session = self.campaign.session
            line = self.journal.record(action.entry, session, changes, self._may_merge)
            self._write_drafts(drafts or {})
        self.campaign = action.campaign
        self._portraits.update(portraits or {})
        self._may_merge = True
        self.revision += 1
        return line

    def undo(self) -> Line:
        line = self.journal.to_undo()
        if line is None:
            raise Refusal("There is nothing to undo.")
        self._replay(line, [change.reversed() for change in line.changes], "undone")
        return line

    def redo(self) -> Line:
        line = self.journal.to_redo()
        if line is None:
            raise Refusal("There is nothing to redo.")
        self._replay(line, line.changes, "done")
        return line

    @property
    def portraits_in_use(self) -> Mapping[str, bytes]:
        return self._portraits

    def portrait(self, key: str) -> bytes | None:
        if key not in self._portraits:
            with explained(self.path):
                found = self._database.execute("SELECT image FROM portraits WHERE id = ?", [key])
                self._portraits.update(
                    (key, i) for (i,) in found.fetchall() if isinstance(i, bytes)
                )
        return self._portraits.get(key)

    def copy_to(self, path: Path, *, overwrite: bool = False) -> None:
        copy_checked(self._database, path, overwrite=overwrite)

    def portraits(self) -> dict[str, bytes]:
        with explained(self.path):
            return dict(self._database.execute("SELECT id, image FROM portraits").fetchall())

    def drafts(self) -> dict[str, str]:
        """What was half done in the window: not part of the story, so not in the journal."""
        with explained(self.path):
            return dict(self._database.execute("SELECT id, value FROM drafts").fetchall())

    def save_drafts(self, drafts: Drafts) -> None:
        with self._transaction():
            self._write_drafts(drafts)

    def _connect(self) -> tuple[Connection, AnyRuleset, AnyCampaign, _Marks]:
        with explained(self.path), ExitStack() as on_failure:
            schema.check_header(self.path)
            database = on_failure.enter_context(closing(schema.connect(self.path)))
            schema.check_pages(database, self.path)
            if is_older(database):
                if self._read_only:
                    database = on_failure.enter_context(closing(schema.moved_to_memory(database)))
                else:
                    Backups(find_home(), self.path).make("before an upgrade")
                migrate(database, self.path, self._read)
            # One reading, so that nobody writes between its parts.
            database.execute("BEGIN")
            rules, campaign = self._read(database)
            marks = self._marks(database)
            database.execute("COMMIT")
            on_failure.pop_all()
        return database, rules, campaign, marks

    def _read(self, database: Connection) -> tuple[AnyRuleset, AnyCampaign]:
        games = [game for (game,) in database.execute("SELECT game FROM campaign")]
        if not games:
            raise FileProblem(self.path, "the file is damaged (the campaign's own row is missing)")
        if games[0] not in self._rulesets:
            raise FileProblem(
                self.path, f"it is for a game that this Pipkeeper lacks ({games[0]!r})"
            )
        rules = self._rulesets[games[0]]
        return rules, rows.load(database, rules)

    def _marks(self, database: Connection) -> _Marks:
        """What differs once anyone else has written to the file, or put another in its place."""
        try:
            found = self.path.stat()
            (writes,) = database.execute("PRAGMA data_version").fetchone()
        except (OSError, sqlite3.Error):
            return None
        return found.st_ino, found.st_size, found.st_mtime_ns, writes

    def _reconnect(self) -> None:
        """Carry on with the file that is at our path now, but only if it holds what we left."""
        if not self.path.exists():
            raise FileProblem(
                self.path, "the file has gone; it was moved, or its drive is unplugged"
            )
        database, _, campaign, marks = self._connect()
        journal = Journal(database, self.path)
        if (campaign, journal.ending()) != (self.campaign, self._ending):
            database.close()
            raise ChangedOutside(self.path)
        self._database.close()
        self._database = database
        self.journal.use(database)
        self._seen = marks

    def _replay(self, line: Line, changes: Iterable[rows.Change], status: Status) -> None:
        with self._transaction():
            rows.apply(self._database, changes)
            self.journal.mark(line, status)
            # Read back before the commit: rows that do not load must not be kept.
            campaign = rows.load(self._database, self.rules)
        self.campaign = campaign
        self._may_merge = False
        self.revision += 1

    def _write_drafts(self, drafts: Drafts) -> None:
        for key, value in drafts.items():
            if value is None:
                self._database.execute("DELETE FROM drafts WHERE id = ?", [key])
            else:
                self._database.execute("INSERT OR REPLACE INTO drafts VALUES (?, ?)", [key, value])

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        if self._seen is None or self._marks(self._database) != self._seen:
            self._reconnect()
        # After a failure the connection is renewed: the file may be writable again, or remounted.
        seen, self._seen = self._seen, None
        with explained(self.path), schema.atomic(self._database):
            # Asked again now that nobody else can commit before we do.
            if self._marks(self._database) != seen:
                raise ChangedOutside(self.path)
            yield
            ending = self.journal.ending()
        self._seen, self._ending = self._marks(self._database), ending
