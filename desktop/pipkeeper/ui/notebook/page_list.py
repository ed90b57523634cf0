"""Shows a list of notebook pages: one line each beside the party, or two in the notebook."""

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

from pipkeeper.i18n import _, pgettext
from pipkeeper.play.notebook_list import neighbour_id, page_details, page_excerpt
from pipkeeper.play.notebook_offers import offer_move
from pipkeeper.rules.notebook_page import Page
from pipkeeper.ui import theme
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.notebook.page_icons import paint_page_icon
from pipkeeper.ui.widgets.fitted_text import paint_fitted_text
from pipkeeper.ui.widgets.properties import ModelIndex

_ROOT = QModelIndex()
_LEFT, _RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled
# Rows are handed to the view in batches, because it lays out every row that it knows of.
_BATCH = 30


def _roll_button_label() -> str:
    # Translators: a very small button that brings a person or a threat into the roll.
    return _("To roll")


def roll_button_rectangle(row: QRectF) -> QRectF:
    """Return where the "To roll" button is in the row of a pinned person or threat."""
    words = QFontMetricsF(theme.font(12, bold=True)).horizontalAdvance(_roll_button_label())
    return row.adjusted(row.width() - min(words + theme.scaled(17), row.width() / 2), 3, -3, -3)


class _PageModel(QAbstractListModel):
    """Hands a list of pages to its view in batches, with the text for a screen reader."""

    def __init__(self, parent: QListView, describe: Callable[[Page], str]) -> None:
        super().__init__(parent)
        self.pages: list[Page] = []
        self.fetched_count = 0
        self._describe = describe

    def rowCount(self, parent: ModelIndex = _ROOT) -> int:
        return 0 if parent.isValid() else self.fetched_count

    def data(self, index: ModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        is_text = role == Qt.ItemDataRole.DisplayRole
        return self._describe(self.pages[index.row()]) if is_text else None

    def flags(self, index: ModelIndex) -> Qt.ItemFlag:
        return _FLAGS | Qt.ItemFlag.ItemIsDropEnabled

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.MoveAction

    def canFetchMore(self, parent: ModelIndex) -> bool:
        return self.fetched_count < len(self.pages) and not parent.isValid()

    def fetchMore(self, parent: ModelIndex) -> None:
        self.fetch_up_to(self.fetched_count + _BATCH)

    def fetch_up_to(self, count: int) -> None:
        """Give the view more rows, until it has `count` of them or all the pages."""
        count = min(count, len(self.pages))
        if count > self.fetched_count:
            self.beginInsertRows(_ROOT, self.fetched_count, count - 1)
            self.fetched_count = count
            self.endInsertRows()


class PageList(QListView):
    """Lists notebook pages, and reports which to open, bring into the roll or show a menu for."""

    # Each signal carries a page's id. The menu's also carries a position on the screen.
    page_wanted = Signal(int)
    roll_wanted = Signal(int)
    menu_wanted = Signal(int, QPoint)

    def __init__(self, name: str, controller: AnyController, *, compact: bool) -> None:
        super().__init__()
        self._controller = controller
        self._model = _PageModel(self, lambda page: f"{page.display_title}. {self.details(page)}")
        self.open_page_id = 0
        self.scene_page_id = 0
        self.setAccessibleName(name)
        self.setModel(self._model)
        self.setItemDelegate(_OneLinePainter(self) if compact else _TwoLinePainter(self))
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setDragDropMode(QListView.DragDropMode.InternalMove)
        self._compact = compact

    @property
    def pages(self) -> list[Page]:
        """Return the pages that are listed, in order."""
        return self._model.pages

    @property
    def current(self) -> Page | None:
        """Return the page at the list's keyboard cursor, if there is one."""
        row = self.currentIndex().row()
        return self.pages[row] if row >= 0 else None

    def mark_pages(self, open_page_id: int, scene_page_id: int) -> None:
        """Mark the page that is open and the one that is being played as a scene. 0 marks none."""
        if (open_page_id, scene_page_id) != (self.open_page_id, self.scene_page_id):
            self.open_page_id = open_page_id
            self.scene_page_id = scene_page_id
            self.viewport().update()

    def show_pages(self, pages: list[Page], keep_place: bool = True) -> None:
        """List these pages, either keeping the scroll position and cursor or going to the top."""
        model = self._model
        current = self.current
        current_row = self.currentIndex().row()
        if pages == model.pages:
            return
        if [page.id for page in pages] == [page.id for page in model.pages]:
            model.pages = pages
            model.dataChanged.emit(model.index(0), model.index(model.fetched_count - 1))
            return
        scrolled = self.verticalScrollBar().value()
        model.beginResetModel()
        rows_to_keep = model.fetched_count if keep_place else 0
        model.pages = pages
        model.fetched_count = min(max(rows_to_keep, _BATCH), len(pages))
        model.endResetModel()
        if not keep_place:
            self.scrollToTop()
        elif current and pages:
            self.doItemsLayout()
            self.verticalScrollBar().setValue(scrolled)
            rows_of_current = (row for row, page in enumerate(pages) if page.id == current.id)
            self.go_to(next(rows_of_current, min(current_row, len(pages) - 1)))

    def go_to(self, row: int) -> None:
        """Move the list's keyboard cursor to a row."""
        self._model.fetch_up_to(row + 1)
        self.setCurrentIndex(self._model.index(row))

    def neighbour_in_list(self, page_id: int, step: int) -> int | None:
        """Return the id of the page that is listed before (step -1) or after (step 1) a page."""
        return neighbour_id(self.pages, page_id, step)

    def details(self, page: Page) -> str:
        """Return a page's kind, numbers and states in one line."""
        return page_details(self._controller.rules, page, self.scene_page_id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._open_page_at(self.currentIndex())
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
        page = self.pages[index.row()]
        button = roll_button_rectangle(QRectF(self.visualRect(index)))
        if self._compact and page.can_oppose and button.contains(event.position()):
            self.roll_wanted.emit(page.id)
        else:
            self._open_page_at(index)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        index = self.currentIndex() if by_key else self.indexAt(event.pos())
        if index.isValid():
            self.menu_wanted.emit(self.pages[index.row()].id, event.globalPos())

    def dropEvent(self, event: QDropEvent) -> None:
        """Move the dragged page by a rule. The list is redrawn, and never rearranges itself."""
        moved = self.current
        target = self.indexAt(event.position().toPoint())
        event.setDropAction(Qt.DropAction.IgnoreAction)
        event.accept()
        self.setState(QListView.State.NoState)
        if moved and event.source() is self:
            onto_page_id = self.pages[target.row()].id
            self._controller.apply_rule(
                offer_move(self._controller.situation, moved, onto_page_id).rule
            )

    def _open_page_at(self, index: ModelIndex) -> None:
        """Ask for the page in a row to be opened."""
        if index.isValid():
            self.page_wanted.emit(self.pages[index.row()].id)


class _PagePainter(QStyledItemDelegate):
    """Paints the background and focus ring of a page's row. Subclasses paint what is in it."""

    height = 0
    # The theme's names for the colours of a highlighted row and of the keyboard's focus ring.
    highlight_colour = ""
    ring_colour = ""

    def __init__(self, view: PageList) -> None:
        super().__init__(view)
        self.view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: ModelIndex) -> QSize:
        return QSize(100, theme.scaled(self.height))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        view = self.view
        area = QRectF(option.rect).adjusted(1, 1, -1, -1)
        page = view.pages[index.row()]
        is_current = view.hasFocus() and index.row() == view.currentIndex().row()
        is_lit = page.id == view.open_page_id or option.state & QStyle.StateFlag.State_MouseOver
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(
            QPen(theme.colour(self.ring_colour), 1.5) if is_current else Qt.PenStyle.NoPen
        )
        painter.setBrush(theme.colour(self.highlight_colour) if is_lit else Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(area, 6, 6)
        self.paint_page(painter, page, area.adjusted(8, 0, -7, 0))
        if option.state & QStyle.StateFlag.State_MouseOver:
            self.paint_roll_button(painter, page, QRectF(option.rect))
        painter.restore()

    def paint_roll_button(self, painter: QPainter, page: Page, row: QRectF) -> None:
        """Do nothing. A painter whose rows have a "To roll" button overrides this."""

    def paint_page(self, painter: QPainter, page: Page, area: QRectF) -> None:
        """Paint a page's icon and words in its row."""
        raise NotImplementedError

    def paint_aside(self, painter: QPainter, area: QRectF, aside: str, tone: str) -> QRectF:
        """Write a short text at the right of a line, and return the room left for the title."""
        painter.setFont(theme.font(12))
        painter.setPen(theme.colour(tone))
        width = min(QFontMetricsF(painter.font()).horizontalAdvance(aside), area.width() * 0.6)
        paint_fitted_text(painter, area.adjusted(area.width() - width, 1, 0, 0), aside, _RIGHT, 1)
        gap = 6 if aside else 0
        return area.adjusted(0, 0, -width - gap, 0)


class _OneLinePainter(_PagePainter):
    """Paints a pinned page in one line: its icon and its title."""

    height = 27
    highlight_colour = "side_pick"
    ring_colour = "gold"

    def paint_page(self, painter: QPainter, page: Page, area: QRectF) -> None:
        side = theme.scaled(15)
        is_playing = page.id == self.view.scene_page_id
        square = QRectF(area.left(), area.center().y() - side / 2, side, side)
        paint_page_icon(
            painter, page.kind, square, theme.colour("gold" if is_playing else "side_muted")
        )
        # Translators: beside the scene that is being played. There is room for a short word.
        aside = pgettext("scene being played", "now") if is_playing else ""
        room = self.paint_aside(painter, area.adjusted(side + 8, 0, 0, 0), aside, "gold")
        painter.setFont(theme.font(14, serif=True))
        painter.setPen(theme.colour("side_ink"))
        paint_fitted_text(painter, room, page.display_title, _LEFT, 0.93)

    def paint_roll_button(self, painter: QPainter, page: Page, row: QRectF) -> None:
        if page.can_oppose:
            painter.setPen(QPen(theme.colour("gold"), 1))
            painter.setBrush(theme.colour("side"))
            painter.drawRoundedRect(roll_button_rectangle(row), 5, 5)
            painter.setFont(theme.font(12, bold=True))
            paint_fitted_text(
                painter,
                roll_button_rectangle(row),
                _roll_button_label(),
                Qt.AlignmentFlag.AlignHCenter,
            )


class _TwoLinePainter(_PagePainter):
    """Paints a page in two lines: its title and details, then the start of its text."""

    height = 46
    highlight_colour = "desk"
    ring_colour = "accent"

    def paint_page(self, painter: QPainter, page: Page, area: QRectF) -> None:
        side = theme.scaled(20)
        square = QRectF(area.left(), area.center().y() - side / 2, side, side)
        paint_page_icon(painter, page.kind, square, theme.colour("accent"))
        upper = area.adjusted(side + 10, 2, 0, -area.height() * 0.45)
        lower = upper.translated(0, area.height() * 0.42)
        room = self.paint_aside(painter, upper, self.view.details(page), "muted")
        painter.setFont(theme.font(15, serif=True, bold=True))
        painter.setPen(theme.colour("ink"))
        paint_fitted_text(painter, room, page.display_title, _LEFT, 1)
        painter.setFont(theme.font(13))
        painter.setPen(theme.colour("muted"))
        paint_fitted_text(painter, lower, page_excerpt(page), _LEFT, 1)
