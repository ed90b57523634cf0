"""Shows the journal's scrolling list of entries, and reports clicks and keys on them."""

from collections.abc import Iterator, Mapping

from PySide6.QtCore import QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QListView, QWidget

from pipkeeper.play.tray_contents import DieStyle
from pipkeeper.story.entries import Entry
from pipkeeper.ui.journal.model import JournalModel, JournalRow
from pipkeeper.ui.journal.row_painter import RowPainter


class EntryList(QListView):
    """Lists the journal's entries, and reports when one's menu, editor or link is asked for."""

    # Each signal carries an entry. The menu's also carries a position on the screen.
    menu_wanted = Signal(object, QPoint)
    edit_wanted = Signal(object)
    link_followed = Signal(object)

    def __init__(self, parent: QWidget, dice: Mapping[str, DieStyle]) -> None:
        super().__init__()
        self.journal_model = JournalModel(parent)
        self.painter = RowPainter(self, self.journal_model, dice)
        self.setAccessibleName("Journal")
        self.setModel(self.journal_model)
        self.setItemDelegate(self.painter)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWordWrap(True)
        self.setMouseTracking(True)
        self.setMinimumHeight(40)

    @property
    def chosen_entry(self) -> Entry | None:
        """Return the entry that has the keyboard, or else the newest."""
        current_row = self.currentIndex().row()
        if current_row >= 0 and self.hasFocus():
            return self.journal_model.rows[current_row].entry
        return max(self.journal_model.entries, key=lambda entry: entry.lines[-1].id, default=None)

    def show_rows(self, rows: Iterator[JournalRow], keep_place: bool) -> None:
        """Fill the list with new rows, and scroll to the top unless it should keep its place.

        Keeping its place lets an old entry that has just been edited stay where it is being read.
        """
        current_row = self.currentIndex().row()
        count = len(self.journal_model.rows)
        if not keep_place or not count:
            self.journal_model.reload(rows)
            self.scrollToTop()
            return
        scrolled = self.verticalScrollBar().value()
        self.journal_model.reload(rows, count if scrolled else 0)
        if current_row >= 0:
            self.setCurrentIndex(
                self.journal_model.index(min(current_row, len(self.journal_model.rows) - 1))
            )
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            self._open_menu()
            return
        entry, _ = self._hit_test(QPointF(event.pos()))
        if entry:
            self.menu_wanted.emit(entry, event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._open_menu()
        elif event.key() == Qt.Key.Key_F2 and self.chosen_entry:
            self.edit_wanted.emit(self.chosen_entry)
        elif event.text().isdecimal():
            # A digit is for the roll, and not the start of an entry to look for.
            event.ignore()
        else:
            super().keyPressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        shapes = Qt.CursorShape
        _, part = self._hit_test(event.position())
        self.viewport().setCursor(shapes.PointingHandCursor if part else shapes.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        entry, part = self._hit_test(event.position())
        if event.button() == Qt.MouseButton.LeftButton and part == "dots":
            self.menu_wanted.emit(entry, event.globalPosition().toPoint())
        elif event.button() == Qt.MouseButton.LeftButton and part == "link":
            self.link_followed.emit(entry)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        entry, part = self._hit_test(event.position())
        if entry and not part:
            self.edit_wanted.emit(entry)

    def _open_menu(self) -> None:
        """Ask for the chosen entry's menu, at the middle of its row."""
        if entry := self.chosen_entry:
            place = self.visualRect(self.currentIndex()).intersected(self.viewport().rect())
            self.menu_wanted.emit(entry, self.viewport().mapToGlobal(place.center()))

    def _hit_test(self, point: QPointF) -> tuple[Entry | None, str]:
        """Return the entry at a point, and the part of it there: "dots", "link" or ""."""
        index = self.indexAt(point.toPoint())
        entry = self.journal_model.rows[index.row()].entry if index.isValid() else None
        if entry is None:
            return None, ""
        inside = point - QPointF(self.visualRect(index).topLeft())
        places = {
            "dots": self.painter.menu_dots_rectangle(),
            "link": self.painter.link_rectangle(index),
        }
        return entry, next(
            (name for name, rectangle in places.items() if rectangle.contains(inside)), ""
        )
