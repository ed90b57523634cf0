"""The journal's lines, newest first, read a page at a time as the list is scrolled."""

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, Qt

from pipkeeper.store.errors import FileProblem
from pipkeeper.store.journal import EVERYTHING, Journal, Search
from pipkeeper.store.lines import Line
from pipkeeper.ui.widgets.basics import Index

_PAGE = 30
_ROOT = QModelIndex()


def spoken(line: Line) -> str:
    faces = " ".join(str(face) for handful in line.dice for face in handful.faces)
    dice = f"{'Typed dice' if line.typed else 'Dice'}: {faces}." if faces else ""
    return " ".join(
        filter(None, ("Undone:" * line.struck, line.text, *line.quotes, dice, line.damage))
    )


class JournalModel(QAbstractListModel):
    def __init__(self, journal: Journal, parent: QObject) -> None:
        super().__init__(parent)
        self._journal = journal
        self._search = EVERYTHING
        self._more = False
        self.lines: list[Line] = []
        self.problem = ""

    def reload(self, search: Search) -> None:
        self._search = search
        self.beginResetModel()
        self.problem = ""
        self.lines = self._page(None)
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        return spoken(self.lines[index.row()]) if role == Qt.ItemDataRole.DisplayRole else None

    def canFetchMore(self, parent: Index) -> bool:
        return self._more and not parent.isValid()

    def fetchMore(self, parent: Index) -> None:
        if self._more and (older := self._page(self.lines[-1].id)):
            self.beginInsertRows(_ROOT, len(self.lines), len(self.lines) + len(older) - 1)
            self.lines += older
            self.endInsertRows()

    def _page(self, before: int | None) -> list[Line]:
        try:
            page = self._journal.page(_PAGE, before, self._search)
        except FileProblem as problem:
            page, self.problem = [], f"The journal cannot be read: {problem.cause}."
        self._more = len(page) == _PAGE
        return page
