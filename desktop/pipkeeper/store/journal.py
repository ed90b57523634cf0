"""The journal: every action, in words, with what it changed. Lines are never removed."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from sqlite3 import Connection
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import Meta
from msgspec.structs import asdict, replace

from pipkeeper.rules.action import Entry
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.party import joining
from pipkeeper.store import rows
from pipkeeper.store.errors import explained
from pipkeeper.store.rows import Change

# An undone line can be redone until a new action is taken; then it is dropped.
Status = Literal["done", "undone", "dropped"]

_MERGE_WITHIN = timedelta(minutes=2)


class Line(Entry, frozen=True, kw_only=True):
    id: int
    at: Annotated[datetime, Meta(tz=True)]
    session: Annotated[int, Meta(ge=0, le=2**31)]
    status: Status = "done"
    changes: tuple[Change, ...] = ()

    @property
    def struck(self) -> bool:
        return self.status != "done"


class Search(NamedTuple):
    words: str = ""
    who: int | None = None
    session: int | None = None
    kind: str = ""


EVERYTHING = Search()
_FOR_READING = ", ".join(field for field in Line.__struct_fields__ if field != "changes")


class Journal:
    def __init__(self, database: Connection, path: Path) -> None:
        self._path = path
        self.use(database)

    def use(self, database: Connection) -> None:
        self._database = database
        # SQLite's own LIKE ignores case only in ASCII.
        database.create_function("mentions", 3, _mentions, deterministic=True)

    def ending(self) -> list[Any]:
        """Its last line and its undo point. Every change moves one, so they tell states apart."""
        questions = ("", "WHERE status = 'done'")
        with explained(self._path):
            return [
                self._database.execute(
                    f"SELECT * FROM journal {which} ORDER BY id DESC LIMIT 1"
                ).fetchall()
                for which in questions
            ]

    def lines(self) -> Iterator[Line]:
        """Every line, oldest first."""
        return self._select("ORDER BY id")

    def story(self, campaign: AnyCampaign) -> Iterator[Line]:
        """The lines as they stand, oldest first: not what was undone, or mere edits of text."""
        standing = "WHERE status = 'done' AND kind != 'edit' ORDER BY id"
        for line in self._select(standing, columns=_FOR_READING):
            # A character joins before they are named, and the naming is an edit.
            newcomer = line.text == joining("") and line.who and campaign.find(line.who[0])
            yield replace(line, text=joining(newcomer.name)) if newcomer else line

    def page(self, size: int, before: int | None = None, search: Search = EVERYTHING) -> list[Line]:
        """The newest lines that are older than the line `before`. A size of -1 takes them all.

        They are for reading, so they come without their changes.
        """
        tests = {
            "id < ?": before,
            "kind = ?": search.kind,
            "session = ?": search.session,
            "EXISTS (SELECT 1 FROM json_each(who) WHERE value = ?)": search.who,
            "mentions(text, quotes, ?)": search.words.casefold().strip(),
        }
        asked = {test: value for test, value in tests.items() if value}
        where = " AND ".join(asked) or "1"
        clause = f"WHERE {where} ORDER BY id DESC LIMIT ?"
        return list(self._select(clause, *asked.values(), size, columns=_FOR_READING))

    def ledger(self, counter: str) -> list[tuple[Line, int, int]]:
        """The lines that moved one of the table's counters, with its value before and after.

        Read from the changes themselves, so that a ledger cannot disagree with its counter.
        """
        paths = [f"$[0].{side}.table.{counter}" for side in ("before", "after")]
        moved = "WHERE json_extract(changes, ?) != json_extract(changes, ?) ORDER BY id DESC"
        return [
            (line, before["table"][counter], after["table"][counter])
            for line in self._select(moved, *paths)
            if (before := line.changes[0].before) and (after := line.changes[0].after)
        ]

    def faces(self, typed: bool) -> list[tuple[int | None, int, int]]:
        """Who, a face, and how often it has come up for them."""
        query = """
            SELECT json_extract(handful.value, '$.who'), face.value, count(*)
            FROM journal, json_each(dice) AS handful, json_each(handful.value, '$.faces') AS face
            WHERE typed = ? AND face.value BETWEEN 1 AND 6 GROUP BY 1, 2
        """
        with explained(self._path):
            return list(self._database.execute(query, [typed]))

    def to_undo(self) -> Line | None:
        return next(self._select("WHERE status = 'done' ORDER BY id DESC LIMIT 1"), None)

    def to_redo(self) -> Line | None:
        return next(self._select("WHERE status = 'undone' ORDER BY id LIMIT 1"), None)

    def record(self, entry: Entry, session: int, changes: Sequence[Change], merge: bool) -> int:
        """Returns the id of the line that holds it."""
        now = datetime.now(UTC).replace(microsecond=0)
        self._database.execute("UPDATE journal SET status = 'dropped' WHERE status = 'undone'")
        last = next(self._select("ORDER BY id DESC LIMIT 1"), None)
        if merge and last and _continues(last, entry, now):
            merged = _merged(last.changes, changes)
            row = {"at": now.isoformat(), "text": entry.text, "changes": merged}
            rows.update(self._database, "journal", last.id, row)
            return last.id
        number = last.id + 1 if last else 1
        self.add(Line(**asdict(entry), id=number, at=now, session=session, changes=(*changes,)))
        return number

    def add(self, line: Line) -> None:
        rows.insert(self._database, "journal", asdict(line) | {"at": line.at.isoformat()})

    def mark(self, line: Line, status: Status) -> None:
        rows.update(self._database, "journal", line.id, {"status": status})

    def _select(self, clause: str, *values: object, columns: str = "*") -> Iterator[Line]:
        with explained(self._path):
            query = f"SELECT {columns} FROM journal {clause}"
            for row in rows.select(self._database, query, values):
                yield msgspec.convert(row, Line, strict=False)


def _mentions(text: str, quotes: str, words: str) -> bool:
    said = " ".join([text, *msgspec.json.decode(quotes)]).casefold()
    return all(word in said for word in words.split())


def _continues(last: Line, entry: Entry, now: datetime) -> bool:
    same_topic = bool(entry.topic) and last.topic == entry.topic
    return same_topic and not last.struck and now - last.at < _MERGE_WITHIN


def _merged(earlier: Sequence[Change], later: Sequence[Change]) -> list[Change]:
    merged = {(change.table, change.id): change for change in earlier}
    for change in later:
        row = change.table, change.id
        merged[row] = merged.get(row, change).followed_by(change)
    return list(merged.values())
