"""The journal's entries under their scenes, newest first, read as the list is scrolled."""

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

_PAGE = 16
_ROOT = QModelIndex()


class Row(NamedTuple):
    """An entry, or a heading. A scene, and the end of a session, are both."""

    passage: Passage | None
    heading: str = ""
    parts: tuple[Part, ...] = ()
    # A few words on who sees it, or why it is struck out.
    remark: str = ""

    def spoken(self) -> str:
        passage, said = self.passage, [self.remark, self.heading]
        said += (part.text for part in self.parts)
        if passage and passage.dice:
            faces = " ".join(str(face) for handful in passage.dice for face in handful.faces)
            said.append(f"{'Typed dice' if passage.typed else 'Dice'}: {faces}.")
        return sentences(*said)


def rows(story: StoryReader, campaign: AnyCampaign, search: Search) -> Iterator[Row]:
    """A scene's heading stands above its entries, though it is older than they are."""
    # The session and the scene's line of the heading that the entries are now under.
    under = (campaign.session, 0)
    for passage in story.read(search):
        session = passage.first.session
        if passage.kind == Kind.SESSION and not passage.struck:
            under = (session, 0)
            yield _session_end(passage, campaign, story)
            continue
        if not under[1] or under[0] != session or passage.id < under[1]:
            scene = story.scene_at(passage)
            if under != (under := (session, scene.id if scene else 0)):
                yield _scene(scene, campaign) if scene else Row(None, f"Session {session}")
        if passage.id != under[1]:
            yield _entry(passage)


def _entry(passage: Passage) -> Row:
    damage = [Part("mechanics", line.damage) for line in passage.lines if line.damage]
    remark = "Private" * (passage.first.private and passage.kind == Kind.NOTE)
    if passage.struck:
        remark = "Taken back" if passage.taken_back else "Undone"
    return Row(passage, "", (*passage.parts(), *damage), remark)


def _scene(scene: Passage, campaign: AnyCampaign) -> Row:
    first = scene.first
    page = campaign.page(first.about.page) if first.about else None
    remarks = [
        "Name not revealed" * (not first.quotes and not (page and page.revealed)),
        f"Session {first.session}" * (first.session != campaign.session),
    ]
    return Row(scene, scene.name or "A scene", remark=" · ".join(filter(None, remarks)))


def _session_end(passage: Passage, campaign: AnyCampaign, story: StoryReader) -> Row:
    summary = campaign.summary(passage.first.session)
    heading = ": ".join(filter(None, (f"Session {summary.id}", one_line(summary.title))))
    parts = [Part("words", summary.text.strip())]
    if summary.id == campaign.session - 1 and not story.play_has_begun:
        parts += (Part("words", f"• {point}") for point in story.what_mattered(summary.id))
    parts += (part._replace(role="mechanics") for part in _entry(passage).parts)
    return Row(passage, heading, tuple(part for part in parts if part.text))


class JournalModel(QAbstractListModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._unread: Iterator[Row] | None = None
        self.rows: list[Row] = []
        self.problem = ""

    @property
    def passages(self) -> list[Passage]:
        return [row.passage for row in self.rows if row.passage]

    def reload(self, unread: Iterator[Row], at_least: int = 0) -> None:
        self.beginResetModel()
        self._unread, self.problem = unread, ""
        self.rows = self._read(max(at_least, _PAGE))
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        return self.rows[index.row()].spoken() if role == Qt.ItemDataRole.DisplayRole else None

    def canFetchMore(self, parent: Index) -> bool:
        return self._unread is not None and not parent.isValid()

    def fetchMore(self, parent: Index) -> None:
        if older := self._read(2 * _PAGE):
            self.beginInsertRows(_ROOT, len(self.rows), len(self.rows) + len(older) - 1)
            self.rows += older
            self.endInsertRows()

    def _read(self, count: int) -> list[Row]:
        try:
            found = list(islice(self._unread or (), count))
        except FileProblem as problem:
            found, self.problem = [], f"The journal cannot be read: {problem.cause}."
        if len(found) < count:
            self._unread = None
        return found
