"""An open campaign: the one gate through which every action, undo and draft is written."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Self

from pipkeeper.rules.action import Action
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.refusal import Refusal
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.store import rows, schema
from pipkeeper.store.errors import FileProblem, explained
from pipkeeper.store.journal import Journal, Line, Status
from pipkeeper.store.whole import written_whole

# JSON by name; None removes a draft.
Drafts = Mapping[str, str | None]


def portrait_key(image: bytes) -> str:
    """Portraits are kept by their content, so that one can never replace another."""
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
        database.atomic(),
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
    def __init__(self, path: Path, rulesets: Mapping[str, AnyRuleset]) -> None:
        self.path = path
        # Counts the writes that altered the journal, so that views know when to read it again.
        self.revision = 0
        # Typing after an undo, a redo or a restart begins a step of its own.
        self._may_merge = False
        with explained(path):
            schema.check_header(path)
            self._database = schema.connect(path)
            try:
                self.rules = self._read_rules(rulesets)
                self.campaign = rows.load(self._database, self.rules)
            except BaseException:
                self._database.close()
                raise
        self.journal = Journal(self._database, path)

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
    ) -> None:
        changes = rows.changes_between(self.campaign, action.campaign)
        if not changes and action.entry.kind == "edit":
            return
        with self._transaction():
            for portrait in (portraits or {}).items():
                self._database.execute("INSERT OR IGNORE INTO portraits VALUES (?, ?)", portrait)
            rows.apply(self._database, changes)
            self.journal.record(action.entry, self.campaign.session, changes, self._may_merge)
            self._write_drafts(drafts or {})
        self.campaign = action.campaign
        self._may_merge = True
        self.revision += 1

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

    def portrait(self, key: str) -> bytes | None:
        with explained(self.path):
            found = self._database.execute("SELECT image FROM portraits WHERE id = ?", [key])
            return next((image for (image,) in found.fetchall() if isinstance(image, bytes)), None)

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

    def _read_rules(self, rulesets: Mapping[str, AnyRuleset]) -> AnyRuleset:
        games = [game for (game,) in self._database.execute("SELECT game FROM campaign")]
        if not games:
            raise FileProblem(self.path, "the file is damaged (the campaign's own row is missing)")
        if games[0] not in rulesets:
            raise FileProblem(
                self.path, f"it is for a game that this Pipkeeper lacks ({games[0]!r})"
            )
        return rulesets[games[0]]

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
        with explained(self.path), self._database.atomic():
            yield
