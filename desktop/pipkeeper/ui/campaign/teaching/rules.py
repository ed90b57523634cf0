"""The rules in brief, laid over the sheet so that they stand beside the roll."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QApplication, QFrame, QTextEdit, QWidget

from pipkeeper.play.teaching import SHOW_RULES
from pipkeeper.ui import theme
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.widgets.basics import STRETCH, Button, column, label, named, row, styled

# Longer lines are hard to read.
_WIDEST = 640


class RulesCard(QFrame):
    def __init__(
        self, parent: QWidget, over: QWidget, desk: AnyDesk, glossary: Mapping[str, str]
    ) -> None:
        super().__init__(parent)
        styled(self, "guide")
        self._over = over
        self._desk = desk
        self._glossary = glossary
        self._written: object = None
        self._came_from: QWidget | None = None
        self.text = named(
            styled(QTextEdit(readOnly=True, tabChangesFocus=True), "book"), "The rules"
        )
        close = named(Button("Close", self._close, "quiet"), "Close the rules")
        head = row(label("The rules in brief", "title"), STRETCH, close)
        self.setLayout(column(head, self.text, gap=4, margin=(14, 8, 8, 8)))
        over.installEventFilter(self)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._follow_focus)
        self.hide()

    def redraw(self) -> None:
        wanted, was_shown = self._desk.drafts[SHOW_RULES], not self.isHidden()
        if wanted:
            self._write()
            self._place()
        elif self.isAncestorOf(QApplication.focusWidget() or self._over) and self._came_from:
            self._came_from.setFocus()
        self.setVisible(wanted)
        if wanted and not was_shown:
            self._came_from = QApplication.focusWidget()
            self.raise_()
            self.text.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._close()
        else:
            super().keyPressEvent(event)

    def _place(self) -> None:
        room = QRect(
            self.mapToParent(self.mapFromGlobal(self._over.mapToGlobal(QPoint()))),
            self._over.size(),
        )
        room.setLeft(max(room.left(), room.right() - theme.scaled(_WIDEST)))
        self.setGeometry(room)

    def _write(self) -> None:
        brief = self._desk.rules.brief(self._desk.campaign.house_rules)
        if (brief, theme.current()) == self._written:
            return
        self._written = brief, theme.current()
        self.text.clear()
        self.text.document().setDocumentMargin(8)
        cursor, plain, strong = (
            QTextCursor(self.text.document()),
            QTextCharFormat(),
            QTextCharFormat(),
        )
        strong.setFontWeight(600)
        strong.setForeground(theme.colour("accent"))
        block = cursor.blockFormat()
        block.setBottomMargin(7)
        cursor.setBlockFormat(block)
        words = sorted(
            (term[0].upper() + term[1:], means) for term, means in self._glossary.items()
        )
        for head, text in (
            *((f"{h}. ", t) for h, t in brief),
            ("\nThe game's words", ""),
            *((f"{h}: ", t) for h, t in words),
        ):
            cursor.insertText(head, strong)
            cursor.insertText(f"{text}\n", plain)
        self.text.moveCursor(QTextCursor.MoveOperation.Start)

    def _follow_focus(self) -> None:
        focused = QApplication.focusWidget()
        if not self.isHidden() and focused and self._over.isAncestorOf(focused):
            self._close()

    def _close(self) -> None:
        self._desk.change(SHOW_RULES.cleared)
