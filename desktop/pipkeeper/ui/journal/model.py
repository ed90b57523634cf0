"""Turns the journal's entries into the rows of its list, reading more as the list is scrolled."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, Qt

from pipkeeper.rules.action import LineKind
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.prose import join_sentences, one_line
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.journal import LineFilter
from pipkeeper.story.entries import Entry, EntryPart
from pipkeeper.story.reader import StoryReader
from pipkeeper.ui.widgets.properties import ModelIndex

_BATCH = 16
_ROOT = QModelIndex()


class JournalRow(NamedTuple):
    """Holds one row of the journal's list: an entry, a heading, or both.

    A scene, and the end of a session, are both.
    """

    entry: Entry | None
    heading: str = ""
    parts: tuple[EntryPart, ...] = ()
    # A few words on who sees it, or why it is struck out.
    remark: str = ""

    def accessible_text(self) -> str:
        """Return the row as text for a screen reader."""
        texts = [self.remark, self.heading, *(part.text for part in self.parts)]
        entry = self.entry
        if entry and entry.dice:
            faces = " ".join(str(face) for handful in entry.dice for face in handful.faces)
            texts.append(f"{'Typed dice' if entry.typed else 'Dice'}: {faces}.")
        return join_sentences(*texts)


def journal_rows(
    story: StoryReader, campaign: AnyCampaign, search: LineFilter
) -> Iterator[JournalRow]:
    """Yield the rows for the entries that match a search, newest first, under their headings.

    A scene's heading stands above its entries, though it is older than they are.
    """
    # The heading that the entries are now under: its session, and its scene's id or 0.
    heading_session = campaign.session
    heading_scene_id = 0
    for entry in story.read(search):
        session = entry.first.session
        if entry.kind == LineKind.SESSION and not entry.is_struck:
            heading_session = session
            heading_scene_id = 0
            yield _session_end_row(entry, campaign, story)
            continue
        if not heading_scene_id or heading_session != session or entry.id < heading_scene_id:
            scene = story.scene_at(entry)
            scene_id = scene.id if scene else 0
            if (session, scene_id) != (heading_session, heading_scene_id):
                heading_session = session
                heading_scene_id = scene_id
                yield (
                    _scene_row(scene, campaign) if scene else JournalRow(None, f"Session {session}")
                )
        if entry.id != heading_scene_id:
            yield _entry_row(entry)


def _entry_row(entry: Entry) -> JournalRow:
    """Return the row for an ordinary entry, marked if it is private, undone or taken back."""
    damage = [EntryPart("mechanics", line.damage) for line in entry.lines if line.damage]
    remark = "Private" if entry.first.private and entry.kind == LineKind.NOTE else ""
    if entry.is_struck:
        remark = "Taken back" if entry.taken_back else "Undone"
    return JournalRow(entry, "", (*entry.parts(), *damage), remark)


def _scene_row(scene: Entry, campaign: AnyCampaign) -> JournalRow:
    """Return the heading row for a scene."""
    first = scene.first
    page = campaign.find_page(first.about.page) if first.about else None
    remarks = []
    if not first.quotes and not (page and page.revealed):
        remarks.append("Name not revealed")
    if first.session != campaign.session:
        remarks.append(f"Session {first.session}")
    return JournalRow(scene, scene.name or "A scene", remark=" · ".join(remarks))


def _session_end_row(entry: Entry, campaign: AnyCampaign, story: StoryReader) -> JournalRow:
    """Return the heading row for a session that has ended, with its title and summary."""
    summary = campaign.summary(entry.first.session)
    heading = ": ".join(filter(None, (f"Session {summary.id}", one_line(summary.title))))
    parts = [EntryPart("words", summary.text.strip())]
    if summary.id == campaign.session - 1 and not story.play_has_begun:
        parts += (EntryPart("words", f"• {point}") for point in story.what_mattered(summary.id))
    parts += (part._replace(role="mechanics") for part in _entry_row(entry).parts)
    return JournalRow(entry, heading, tuple(part for part in parts if part.text))


class JournalModel(QAbstractListModel):
    """Holds the journal's rows for its list, and reads older ones when they are needed."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._unread: Iterator[JournalRow] | None = None
        self.rows: list[JournalRow] = []
        self.problem = ""

    @property
    def entries(self) -> list[Entry]:
        """Return the entries in the rows that have been read so far."""
        return [row.entry for row in self.rows if row.entry]

    def reload(self, unread: Iterator[JournalRow], at_least: int = 0) -> None:
        """Replace all the rows with the first batch from a new source."""
        self.beginResetModel()
        self._unread = unread
        self.problem = ""
        self.rows = self._read_rows(max(at_least, _BATCH))
        self.endResetModel()

    def rowCount(self, parent: ModelIndex = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: ModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        return (
            self.rows[index.row()].accessible_text()
            if role == Qt.ItemDataRole.DisplayRole
            else None
        )

    def canFetchMore(self, parent: ModelIndex) -> bool:
        return self._unread is not None and not parent.isValid()

    def fetchMore(self, parent: ModelIndex) -> None:
        if older := self._read_rows(2 * _BATCH):
            self.beginInsertRows(_ROOT, len(self.rows), len(self.rows) + len(older) - 1)
            self.rows += older
            self.endInsertRows()

    def _read_rows(self, count: int) -> list[JournalRow]:
        """Read up to `count` more rows. If the journal cannot be read, note the problem."""
        try:
            rows = list(islice(self._unread or (), count))
        except FileProblem as problem:
            rows = []
            self.problem = f"The journal cannot be read: {problem.cause}."
        if len(rows) < count:
            self._unread = None
        return rows
