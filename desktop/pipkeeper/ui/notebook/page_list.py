"""A list of pages: in one line each beside the party, or with their first words in the notebook."""

from collections.abc import Callable

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPoint, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDropEvent,
    QFontMetricsF,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPen,
)
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from pipkeeper.rules import notebook
from pipkeeper.rules.page import Page
from pipkeeper.rules.prose import one_line
from pipkeeper.ui import theme
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.notebook.emblems import KIND_NAMES, paint_emblem
from pipkeeper.ui.widgets.basics import Index
from pipkeeper.ui.widgets.lettering import write

_ROOT = QModelIndex()
_LEFT, _RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled
# Rows are handed to the view in batches, because it lays out every row that it knows of.
_BATCH = 30


def roll_button(row: QRectF) -> QRectF:
    """Where a pinned person or threat that is pointed at offers to go into the roll."""
    return row.adjusted(row.width() - theme.scaled(52), 3, -3, -3)


class _Pages(QAbstractListModel):
    def __init__(self, parent: QListView, spoken: Callable[[Page], str]) -> None:
        super().__init__(parent)
        self.pages: list[Page] = []
        self.known = 0
        self._spoken = spoken

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self.known

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        is_text = role == Qt.ItemDataRole.DisplayRole
        return self._spoken(self.pages[index.row()]) if is_text else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS | Qt.ItemFlag.ItemIsDropEnabled

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.MoveAction

    def canFetchMore(self, parent: Index) -> bool:
        return self.known < len(self.pages) and not parent.isValid()

    def fetchMore(self, parent: Index) -> None:
        self.reach(self.known + _BATCH)

    def reach(self, count: int) -> None:
        if (count := min(count, len(self.pages))) > self.known:
            self.beginInsertRows(_ROOT, self.known, count - 1)
            self.known = count
            self.endInsertRows()


class PageList(QListView):
    # A page's id, and for the menu its place on the screen.
    page_wanted = Signal(int)
    roll_wanted = Signal(int)
    menu_wanted = Signal(int, QPoint)

    def __init__(self, name: str, desk: AnyDesk, *, compact: bool) -> None:
        super().__init__()
        self._desk = desk
        self._model = _Pages(self, lambda page: f"{page.called}. {self.details(page)}")
        # The page that is open, and the one that is being played as a scene.
        self.marked, self.playing = 0, 0
        self.setAccessibleName(name)
        self.setModel(self._model)
        self.setItemDelegate((_Compact if compact else _Roomy)(self))
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setDragDropMode(QListView.DragDropMode.InternalMove)
        self._compact = compact

    @property
    def pages(self) -> list[Page]:
        return self._model.pages

    @property
    def current(self) -> Page | None:
        at = self.currentIndex().row()
        return self.pages[at] if at >= 0 else None

    def show_pages(self, pages: list[Page], keep_place: bool = True) -> None:
        model, current, at = self._model, self.current, self.currentIndex().row()
        if pages == model.pages:
            return
        if [page.id for page in pages] == [page.id for page in model.pages]:
            model.pages = pages
            model.dataChanged.emit(model.index(0), model.index(model.known - 1))
            return
        scrolled = self.verticalScrollBar().value()
        model.beginResetModel()
        model.pages, model.known = pages, min(max(model.known * keep_place, _BATCH), len(pages))
        model.endResetModel()
        if not keep_place:
            self.scrollToTop()
        elif current and pages:
            self.doItemsLayout()
            self.verticalScrollBar().setValue(scrolled)
            same = (place for place, page in enumerate(pages) if page.id == current.id)
            self.go_to(next(same, min(at, len(pages) - 1)))

    def go_to(self, place: int) -> None:
        self._model.reach(place + 1)
        self.setCurrentIndex(self._model.index(place))

    def neighbour(self, number: int, by: int) -> int | None:
        """The id of the page that is listed before or after that one."""
        ids = [page.id for page in self.pages]
        place = ids.index(number) + by if number in ids else -1
        return ids[place] if 0 <= place < len(ids) else None

    def numbers(self, page: Page) -> str:
        return notebook.numbers_in_words(self._desk.rules, page)

    def details(self, page: Page) -> str:
        states = (
            "Playing now" * (page.id == self.playing),
            "Pinned" * page.pinned,
            "Revealed" * page.revealed,
        )
        return " · ".join(filter(None, (KIND_NAMES[page.kind], self.numbers(page), *states)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._open(self.currentIndex())
        elif event.key() == Qt.Key.Key_End and self.pages:
            self.go_to(len(self.pages) - 1)
        elif event.text().isdecimal():
            # A digit is for the roll, and not the start of a title to look for.
            event.ignore()
        else:
            super().keyPressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        is_click = event.button() == Qt.MouseButton.LeftButton and index == self.currentIndex()
        super().mouseReleaseEvent(event)
        if not is_click or not index.isValid():
            return
        page, button = self.pages[index.row()], roll_button(QRectF(self.visualRect(index)))
        if self._compact and page.can_oppose and button.contains(event.position()):
            self.roll_wanted.emit(page.id)
        else:
            self._open(index)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        index = self.currentIndex() if by_key else self.indexAt(event.pos())
        if index.isValid():
            self.menu_wanted.emit(self.pages[index.row()].id, event.globalPos())

    def dropEvent(self, event: QDropEvent) -> None:
        """The move is a rule like any other; the list itself is never rearranged."""
        moved, target = self.current, self.indexAt(event.position().toPoint())
        event.setDropAction(Qt.DropAction.IgnoreAction)
        event.accept()
        self.setState(QListView.State.NoState)
        if moved and event.source() is self:
            onto = self.pages[target.row()].id
            self._desk.do(lambda now: notebook.move(now, moved.id, onto))

    def _open(self, index: Index) -> None:
        if index.isValid():
            self.page_wanted.emit(self.pages[index.row()].id)


class _PagePainter(QStyledItemDelegate):
    height = 0
    # The theme's names for the ground of a row that is pointed at, and for the keyboard's ring.
    ground, ring = "", ""

    def __init__(self, view: PageList) -> None:
        super().__init__(view)
        self.view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, theme.scaled(self.height))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, area = self.view, QRectF(option.rect).adjusted(1, 1, -1, -1)
        page = view.pages[index.row()]
        is_current = view.hasFocus() and index.row() == view.currentIndex().row()
        is_lit = page.id == view.marked or option.state & QStyle.StateFlag.State_MouseOver
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme.colour(self.ring), 1.5) if is_current else Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour(self.ground) if is_lit else Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(area, 6, 6)
        self.paint_page(painter, page, area.adjusted(8, 0, -7, 0))
        if option.state & QStyle.StateFlag.State_MouseOver:
            self.paint_offer(painter, page, QRectF(option.rect))
        painter.restore()

    def paint_offer(self, painter: QPainter, page: Page, row: QRectF) -> None:
        """Over a row that is pointed at."""

    def paint_page(self, painter: QPainter, page: Page, area: QRectF) -> None:
        raise NotImplementedError

    def paint_title(self, painter: QPainter, area: QRectF, aside: str, tone: str) -> QRectF:
        """Writes `aside` at the right of a line, and returns the room that is left of it."""
        painter.setFont(theme.font(12))
        painter.setPen(theme.colour(tone))
        width = min(QFontMetricsF(painter.font()).horizontalAdvance(aside), area.width() * 0.6)
        write(painter, area.adjusted(area.width() - width, 1, 0, 0), aside, _RIGHT, 1)
        return area.adjusted(0, 0, -width - 6 * bool(aside), 0)


class _Compact(_PagePainter):
    height, ground, ring = 27, "side_pick", "gold"

    def paint_page(self, painter: QPainter, page: Page, area: QRectF) -> None:
        side, is_playing = theme.scaled(15), page.id == self.view.playing
        square = QRectF(area.left(), area.center().y() - side / 2, side, side)
        paint_emblem(
            painter, page.kind, square, theme.colour("gold" if is_playing else "side_muted")
        )
        room = self.paint_title(
            painter, area.adjusted(side + 8, 0, 0, 0), "now" * is_playing, "gold"
        )
        painter.setFont(theme.font(14, serif=True))
        painter.setPen(theme.colour("side_ink"))
        write(painter, room, page.called, _LEFT, 0.93)

    def paint_offer(self, painter: QPainter, page: Page, row: QRectF) -> None:
        if page.can_oppose:
            painter.setPen(QPen(theme.colour("gold"), 1))
            painter.setBrush(theme.colour("side"))
            painter.drawRoundedRect(roll_button(row), 5, 5)
            painter.setFont(theme.font(12, bold=True))
            write(painter, roll_button(row), "To roll", Qt.AlignmentFlag.AlignHCenter)


class _Roomy(_PagePainter):
    height, ground, ring = 46, "desk", "accent"

    def paint_page(self, painter: QPainter, page: Page, area: QRectF) -> None:
        side = theme.scaled(20)
        square = QRectF(area.left(), area.center().y() - side / 2, side, side)
        paint_emblem(painter, page.kind, square, theme.colour("accent"))
        upper = area.adjusted(side + 10, 2, 0, -area.height() * 0.45)
        lower = upper.translated(0, area.height() * 0.42)
        room = self.paint_title(painter, upper, self.view.details(page), "muted")
        painter.setFont(theme.font(15, serif=True, bold=True))
        painter.setPen(theme.colour("ink"))
        write(painter, room, page.called, _LEFT, 1)
        painter.setFont(theme.font(13))
        painter.setPen(theme.colour("muted"))
        write(painter, lower, one_line(page.text[:200]), _LEFT, 1)
