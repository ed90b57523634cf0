"""Turns the journal's entries into the rows of its list, reading more as the list is scrolled."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, Qt

from pipkeeper.rules.action import Kind
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.prose import one_line, sentences
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.journal import Search
from pipkeeper.store.passages import Part, Passage
from pipkeeper.store.story_reader import StoryReader
from pipkeeper.ui.widgets.basics import Index

_BATCH = 16
_ROOT = QModelIndex()


class JournalRow(NamedTuple):
    """Holds one row of the journal's list: an entry, a heading, or both.

    A scene, and the end of a session, are both.
    """

    passage: Passage | None
    heading: str = ""
    parts: tuple[Part, ...] = ()
    # A few words on who sees it, or why it is struck out.
    remark: str = ""

    def spoken(self) -> str:
        """Return the row as text for a screen reader."""
        texts = [self.remark, self.heading, *(part.text for part in self.parts)]
        passage = self.passage
        if passage and passage.dice:
            faces = " ".join(str(face) for handful in passage.dice for face in handful.faces)
            texts.append(f"{'Typed dice' if passage.typed else 'Dice'}: {faces}.")
        return sentences(*texts)


def journal_rows(story: StoryReader, campaign: AnyCampaign, search: Search) -> Iterator[JournalRow]:
    """Yield the rows for the entries that match a search, newest first, under their headings.

    A scene's heading stands above its entries, though it is older than they are.
    """
    # The heading that the entries are now under: its session, and its scene's id or 0.
    heading_session = campaign.session
    heading_scene_id = 0
    for passage in story.read(search):
        session = passage.first.session
        if passage.kind == Kind.SESSION and not passage.struck:
            heading_session = session
            heading_scene_id = 0
            yield _session_end_row(passage, campaign, story)
            continue
        if not heading_scene_id or heading_session != session or passage.id < heading_scene_id:
            scene = story.scene_at(passage)
            scene_id = scene.id if scene else 0
            if (session, scene_id) != (heading_session, heading_scene_id):
                heading_session = session
                heading_scene_id = scene_id
                yield (
                    _scene_row(scene, campaign) if scene else JournalRow(None, f"Session {session}")
                )
        if passage.id != heading_scene_id:
            yield _entry_row(passage)


def _entry_row(passage: Passage) -> JournalRow:
    """Return the row for an ordinary entry, marked if it is private, undone or taken back."""
    damage = [Part("mechanics", line.damage) for line in passage.lines if line.damage]
    remark = "Private" if passage.first.private and passage.kind == Kind.NOTE else ""
    if passage.struck:
        remark = "Taken back" if passage.taken_back else "Undone"
    return JournalRow(passage, "", (*passage.parts(), *damage), remark)


def _scene_row(scene: Passage, campaign: AnyCampaign) -> JournalRow:
    """Return the heading row for a scene."""
    first = scene.first
    page = campaign.page(first.about.page) if first.about else None
    remarks = []
    if not first.quotes and not (page and page.revealed):
        remarks.append("Name not revealed")
    if first.session != campaign.session:
        remarks.append(f"Session {first.session}")
    return JournalRow(scene, scene.name or "A scene", remark=" · ".join(remarks))


def _session_end_row(passage: Passage, campaign: AnyCampaign, story: StoryReader) -> JournalRow:
    """Return the heading row for a session that has ended, with its title and summary."""
    summary = campaign.summary(passage.first.session)
    heading = ": ".join(filter(None, (f"Session {summary.id}", one_line(summary.title))))
    parts = [Part("words", summary.text.strip())]
    if summary.id == campaign.session - 1 and not story.play_has_begun:
        parts += (Part("words", f"• {point}") for point in story.what_mattered(summary.id))
    parts += (part._replace(role="mechanics") for part in _entry_row(passage).parts)
    return JournalRow(passage, heading, tuple(part for part in parts if part.text))


class JournalModel(QAbstractListModel):
    """Holds the journal's rows for its list, and reads older ones when they are needed."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._unread: Iterator[JournalRow] | None = None
        self.rows: list[JournalRow] = []
        self.problem = ""

    @property
    def passages(self) -> list[Passage]:
        """Return the entries in the rows that have been read so far."""
        return [row.passage for row in self.rows if row.passage]

    def reload(self, unread: Iterator[JournalRow], at_least: int = 0) -> None:
        """Replace all the rows with the first batch from a new source."""
        self.beginResetModel()
        self._unread = unread
        self.problem = ""
        self.rows = self._read_rows(max(at_least, _BATCH))
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        return self.rows[index.row()].spoken() if role == Qt.ItemDataRole.DisplayRole else None

    def canFetchMore(self, parent: Index) -> bool:
        return self._unread is not None and not parent.isValid()

    def fetchMore(self, parent: Index) -> None:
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
