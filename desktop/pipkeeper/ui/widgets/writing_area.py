"""Builds a scroll area for growing text boxes, which keeps the text cursor in view."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLayout, QScrollArea, QTextEdit

from pipkeeper.ui.widgets.layouts import in_frame, in_scroll_area


def writing_area(layout: QLayout) -> QScrollArea:
    """Return a scroll area around the layout that follows the cursor of its text boxes."""
    page = in_frame(layout)
    area = in_scroll_area(page)

    def follow_cursor() -> None:
        focused = QApplication.focusWidget()
        if isinstance(focused, QTextEdit) and page.isAncestorOf(focused):
            cursor = focused.viewport().mapTo(page, focused.cursorRect().center())
            area.ensureVisible(cursor.x(), cursor.y(), 0, 28)

    for text_box in page.findChildren(QTextEdit):
        text_box.cursorPositionChanged.connect(follow_cursor, Qt.ConnectionType.QueuedConnection)
    return area
