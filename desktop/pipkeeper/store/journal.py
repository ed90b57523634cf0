"""Reads, searches and adds the rows of the journal's table. Lines are never removed."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from sqlite_utils import Database

from pipkeeper.i18n import _
from pipkeeper.rules.action import LineKind
from pipkeeper.rules.reading import Reading
from pipkeeper.rules.roll_record import RollRecord
from pipkeeper.store.errors import Damaged, reporting_file_problems
from pipkeeper.store.journal_line import EDITS, JournalLine, Status
from pipkeeper.store.layout import Row, TableLayout

JOURNAL = TableLayout.of("journal", JournalLine)

# The file is let go between batches, so that a long reading never holds up a write.
_BATCH = 500
# A line whose status is damaged counts as done.
_STANDING = "status NOT IN ('undone', 'dropped')"
# For a damaged field that has no default.
_STAND_INS: Row = {
    "kind": LineKind.NOTE,
    "text": "",
    "session": 0,
    "at": datetime(2000, 1, 1, tzinfo=UTC),
}


class LineFilter(NamedTuple):
    """Says which lines of the journal are wanted."""

    # The story's reader looks for these. The queries here do not.
    words: str = ""
    who: int | None = None
    session: int | None = None
    kinds: tuple[LineKind, ...] = ()
    # Whether to leave out edits, and what was undone.
    story_only: bool = False


EVERYTHING = LineFilter()
# The plus keeps SQLite from choosing the index of statuses, which narrows almost nothing.
_DONE = "+status = 'done'"
_ROLL_DATA = ("roll", "record", "page_words")
_WORDS = " || ' ' || ".join(("text", "quotes", "stakes", "against", "about", "wordings"))


class Journal:
    """Queries and writes the journal's table in one campaign file."""

    def __init__(self, database: Database, path: Path) -> None:
        self._path = path
        self.reconnect(database)

    def reconnect(self, database: Database) -> None:
        """Switch to another connection to the same file."""
        self._table = database.table(JOURNAL.name)

    def line(self, line_id: int) -> JournalLine | None:
        """Return the line with this id, or None."""
        return self._first("id = ?", "id", line_id)

    def last(self) -> JournalLine | None:
        """Return the newest line, even if it is undone."""
        return self._first("1", "id desc")

    def end_marker(self) -> tuple[JournalLine | None, JournalLine | None]:
        """Return the last line and the line to undo. Every write moves one of them."""
        return self.last(), self.line_to_undo()

    def line_to_undo(self) -> JournalLine | None:
        """Return the line that Undo would reverse, skipping any whose changes are damaged."""
        line = self._first("status = 'done'", "id desc")
        while line and "changes" in line.damaged:
            line = self._first("status = 'done' AND id < ?", "id desc", line.id)
        return line

    def line_to_redo(self) -> JournalLine | None:
        """Return the line that Redo would repeat, skipping any whose changes are damaged."""
        line = self._first("status = 'undone'", "id")
        while line and "changes" in line.damaged:
            line = self._first("status = 'undone' AND id > ?", "id", line.id)
        return line

    def lines(self) -> Iterator[JournalLine]:
        """Yield every line, oldest first."""
        reached = 0
        while batch := self._select("id > ?", "id", _BATCH, reached):
            yield from batch
            reached = batch[-1].id

    def newest_lines(
        self, size: int, before: int | None = None, search: LineFilter = EVERYTHING
    ) -> list[JournalLine]:
        """Return the newest matching lines older than the line `before`. A size of -1 takes all."""
        values = search._asdict() | {"before": before}
        conditions = {
            "before": "id < :before",
            "kinds": _kind_condition(search.kinds),
            "story_only": f"{_DONE} AND NOT {_kind_condition(EDITS)}",
            "session": "session = :session",
            "who": f":who IN (SELECT value FROM json_each({_json_or_empty('who')}))",
        }
        where = " AND ".join(condition for name, condition in conditions.items() if values[name])
        return self._lines(where or "1", values, "id desc", size)

    def roll_on_table(self, before: int = 2**31) -> int:
        """Return the id of the last roll that was put on the table before that line, or 0."""
        where = f"id < ? AND +roll > 0 AND {_DONE} AND +kind != 'correction'"
        line = self._first(where, "id desc", before)
        return line.roll if line else 0

    def record_of(self, roll_id: int) -> RollRecord | None:
        """Return a roll's record as its latest line left it."""
        line = self._first(f"roll = ? AND record != 'null' AND {_DONE}", "id desc", roll_id)
        return line.record if line else None

    def lines_of_entries(
        self, entry_ids: Iterable[int], but_for: Iterable[int] = ()
    ) -> list[JournalLine]:
        """Return these first lines, and the lines that name them as their roll.

        The lines whose ids are in `but_for` are left out.
        """
        ids = "(SELECT value FROM json_each(:ids))"
        where = (
            f"(id IN {ids} OR (roll IN {ids} AND +kind != 'take_back')) "
            "AND id NOT IN (SELECT value FROM json_each(:but_for))"
        )
        values = {"ids": _json_list(entry_ids), "but_for": _json_list(but_for)}
        return self._lines(where, values, "id", -1)

    def words_since(self, line_id: int) -> list[tuple[JournalLine, str]]:
        """Return each line from this one on with all its words as stored, for a search's index.

        The lines hold only what they refer to, because decoding the rest would be slow.
        """
        cells = f"id, kind, who, roll, refers_to, against, about, {_WORDS} AS words"
        with reporting_file_problems(self._path):
            rows = list(self._table.rows_where("id >= ?", (line_id,), "id", cells))
        return [(JournalLine(**_STAND_INS | _decode_row(row)), row["words"]) for row in rows]

    def referring_to(self, line_ids: Iterable[int]) -> list[JournalLine]:
        """Return the lines that reword, correct or take back these, or take those back."""
        where = f"refers_to IN (SELECT value FROM json_each(?)) AND {_DONE}"
        lines = self._select(where, "id", -1, _json_list(line_ids))
        return lines + self.referring_to(line.id for line in lines) if lines else []

    def done_since(self, line_id: int) -> list[JournalLine]:
        """Return a line and all later ones, oldest first, leaving out those that are undone."""
        return self._select(f"id >= ? AND {_DONE}", "id", -1, line_id)

    def first_of_session(self, session: int) -> JournalLine | None:
        """Return a session's oldest line that is not undone."""
        return self._first(f"session = ? AND {_DONE}", "id", session)

    def ledger(self, counter: str) -> list[tuple[JournalLine, int, int]]:
        """Return the lines that moved one of the table's counters, with its old and new value.

        They are found from the stored changes, so that a ledger cannot disagree with its counter.
        """
        paths = [f"$[0].{side}.table.{counter}" for side in ("before", "after")]
        moved = " AND ".join([f"json_type({_json_or_empty('changes')}, ?) = 'integer'"] * 2)
        return [
            (line, before["table"][counter], after["table"][counter])
            for line in self._select(moved, "id desc", -1, *paths)
            for change in line.changes[:1]
            if (before := change.before) and (after := change.after)
        ]

    def face_counts(self, typed: bool) -> list[tuple[int | None, int, int]]:
        """Return each roller, a face, and how often it came up on typed dice or on the app's."""
        with reporting_file_problems(self._path):
            rows = list(
                self._table.rows_where("dice != '[]' AND kind != 'face'", select="typed, dice")
            )
        counts = Counter(
            (handful.who, face)
            for row in map(_decode_row, rows)
            for handful in row["dice"]
            if (row["typed"] and not handful.by_app) == typed
            for face in handful.faces
        )
        ranked = sorted(counts, key=lambda key: (key[0] or 0, key[1]))
        return [(*key, counts[key]) for key in ranked]

    def readings(self) -> list[tuple[int | None, Reading]]:
        """Return each figure that was read out for real dice, with its roller."""
        with reporting_file_problems(self._path):
            where = "instr(dice, '\"reading\"') AND kind != 'face'"
            rows = list(self._table.rows_where(where, select="dice"))
        return [
            (handful.who, handful.reading)
            for row in map(_decode_row, rows)
            for handful in row["dice"]
            if handful.reading
        ]

    def session_moves(self) -> list[JournalLine]:
        """Return every done line that changed the session's number, and a few others."""
        moved = "kind = 'session' OR instr(changes, '\"session\"')"
        return self._select(f"{_STANDING} AND ({moved})", "id", -1)

    def changes_back(self, first: int, end: int) -> Iterator[JournalLine]:
        """Yield the lines from `first` to before `end`, newest first, without words or dice."""
        while first < end:
            with reporting_file_problems(self._path):
                where, cells = "id >= ? AND id < ?", "id, kind, status, changes"
                rows = list(self._table.rows_where(where, (first, end), "id desc", cells, _BATCH))
            yield from (JournalLine(**_STAND_INS | _decode_row(row)) for row in rows)
            end = rows[-1]["id"] if rows else first

    def involves_character(self, who: int, but_for: tuple[LineKind, ...]) -> bool:
        """Return whether a done line of any kind but those in `but_for` is about this character."""
        named = f"? IN (SELECT value FROM json_each({_json_or_empty('who')}))"
        where = f"{_STANDING} AND kind NOT IN (SELECT value FROM json_each(?)) AND {named}"
        return bool(self._first(where, "id desc", _json_list(but_for), who))

    def add_all(self, lines: Iterable[JournalLine]) -> None:
        """Insert lines as they are, to fill a new file."""
        self._table.insert_all(JOURNAL.to_cells(JOURNAL.values(line)) for line in lines)

    def write(self, line: JournalLine) -> None:
        """Add a line, or replace the one of its id. What was undone can then not be redone."""
        # The table API updates one row at a time, and a long run of undos may be dropped here.
        self._table.db.execute("UPDATE journal SET status = 'dropped' WHERE status = 'undone'")
        self._table.insert(JOURNAL.to_cells(JOURNAL.values(line)), replace=True)
        if self.line(line.id) != line:
            raise Damaged(_("Its line in the journal would not be read back as it is."))

    def add_roll_data(self, line: JournalLine) -> None:
        """Store what an upgrade has worked out about an old line. Its other cells stay."""
        cells = JOURNAL.to_cells({name: getattr(line, name) for name in _ROLL_DATA})
        self._table.update(line.id, cells)

    def set_status(self, line: JournalLine, status: Status) -> None:
        """Mark a line as done or undone."""
        self._table.update(line.id, {"status": status})

    def _first(self, where: str, order: str, *values: object) -> JournalLine | None:
        """Return the first line that meets an SQL condition, or None."""
        return next(iter(self._select(where, order, 1, *values)), None)

    def _select(self, where: str, order: str, limit: int, *values: object) -> list[JournalLine]:
        """Return the lines that meet an SQL condition with positional values."""
        return self._lines(where, values, order, limit)

    def _lines(
        self, where: str, values: Sequence[object] | dict[str, Any], order: str, limit: int
    ) -> list[JournalLine]:
        """Run a query of the journal's table, and decode its rows as lines."""
        with reporting_file_problems(self._path):
            # Fetched at once: a cursor left half read would hold a lock on the file.
            rows = list(self._table.rows_where(where, values, order, limit=limit))
        return [_decode_line(**row) for row in rows]


@lru_cache(maxsize=256, typed=True)
def _decode_line(**cells: object) -> JournalLine:
    """Return the line that a row holds.

    The newest rows are read again after every action. They are remembered by all their cells, so a
    row that has changed in any way is decoded afresh.
    """
    return JournalLine(**_decode_row(cells))


def _decode_row(cells: Row) -> Row:
    """Decode a row, putting a stand-in in the place of each damaged cell."""
    values, damaged = {}, []
    for name, column in JOURNAL.columns.items():
        if name in cells:
            try:
                values[name] = column.from_cell(cells[name])
            except Damaged:
                values[name] = cells[name] if name == "id" else _STAND_INS.get(name, column.default)
                damaged.append(name)
    return values | {"damaged": tuple(damaged)} if damaged else values


def _json_list(values: Iterable[object]) -> str:
    """Return values as a JSON list, for SQL's `json_each`."""
    return msgspec.json.encode(list(values)).decode()


def _json_or_empty(column: str) -> str:
    """Return SQL for a column's value, or for an empty list if it is not valid JSON."""
    return f"iif(json_valid({column}), {column}, '[]')"


def _kind_condition(kinds: Iterable[LineKind]) -> str:
    """Return SQL that is true for lines of these kinds."""
    return f"kind IN ({', '.join(repr(kind.value) for kind in kinds)})"
