"""Shows the journal's scrolling list of entries, and reports clicks and keys on them."""

from collections.abc import Iterator, Mapping

from PySide6.QtCore import QModelIndex, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QListView, QWidget

from pipkeeper.i18n import _
from pipkeeper.play.tray_contents import DieStyle
from pipkeeper.story.entries import Entry
from pipkeeper.ui.journal.model import JournalModel, JournalRow
from pipkeeper.ui.journal.row_painter import RowPainter


class EntryList(QListView):
    """Lists the journal's entries, and reports when one's menu, editor or link is asked for."""

    # Each of these carries an entry. The menu's also carries a position on the screen.
    menu_wanted = Signal(object, QPoint)
    edit_wanted = Signal(object)
    link_followed = Signal(object)
    # Carries the row of a search's result.
    result_chosen = Signal(object)

    def __init__(self, parent: QWidget, dice: Mapping[str, DieStyle]) -> None:
        super().__init__()
        self.journal_model = JournalModel(parent, dice)
        self.painter = RowPainter(self, self.journal_model, dice)
        self.setAccessibleName(_("Journal"))
        self.setModel(self.journal_model)
        self.setItemDelegate(self.painter)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWordWrap(True)
        self.setMouseTracking(True)
        self.setMinimumHeight(40)
        self._pressed_row: JournalRow | None = None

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

    def go_to(self, number: int) -> None:
        """Give a row the keyboard, and scroll it to the middle."""
        index = self.journal_model.index(number)
        self.setFocus()
        self.setCurrentIndex(index)
        self.doItemsLayout()
        self.scrollTo(index, QListView.ScrollHint.PositionAtCenter)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            self._open_menu()
            return
        entry, _part = self._hit_test(QPointF(event.pos()))
        if entry:
            self.menu_wanted.emit(entry, event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        row = self._row_at(index)
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if row and row.leads_somewhere and is_enter:
            self.result_chosen.emit(row)
        elif row and row.roll and event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._set_open(index, event.key() == Qt.Key.Key_Right)
        elif row and row.roll and event.key() == Qt.Key.Key_Space:
            self._set_open(index, not self.journal_model.is_open(row))
        elif row and row.leads_somewhere and event.key() == Qt.Key.Key_Space:
            self.result_chosen.emit(row)
        elif is_enter or event.key() == Qt.Key.Key_Space:
            if not event.isAutoRepeat():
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
        _entry, part = self._hit_test(event.position())
        row = self._row_at(self.indexAt(event.position().toPoint()))
        is_clickable = part or (row and (row.roll or row.leads_somewhere))
        self.viewport().setCursor(shapes.PointingHandCursor if is_clickable else shapes.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_row = self._row_at(self.indexAt(event.position().toPoint()))
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        index = self.indexAt(event.position().toPoint())
        row = self._row_at(index)
        if event.button() != Qt.MouseButton.LeftButton or not row or row != self._pressed_row:
            return
        entry, part = self._hit_test(event.position())
        if part == "dots":
            self.menu_wanted.emit(entry, event.globalPosition().toPoint())
        elif part == "link":
            self.link_followed.emit(entry)
        elif row.leads_somewhere:
            self.result_chosen.emit(row)
        elif row.roll:
            self._set_open(index, not self.journal_model.is_open(row))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # The first click may have put another row under the pointer.
        pressed, self._pressed_row = self._pressed_row, None
        entry, part = self._hit_test(event.position())
        if entry and not part and pressed and pressed.entry == entry and not pressed.place:
            self.edit_wanted.emit(entry)

    def _row_at(self, index: QModelIndex) -> JournalRow | None:
        return self.journal_model.rows[index.row()] if index.isValid() else None

    def _set_open(self, index: QModelIndex, is_open: bool) -> None:
        """Show or hide the details of the roll in a row."""
        model = self.journal_model
        if entry := model.rows[index.row()].entry:
            if is_open:
                model.opened.add(entry.id)
            else:
                model.opened.discard(entry.id)
            model.dataChanged.emit(index, index)
            self.doItemsLayout()
            self.scrollTo(index)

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
