"""Shows _("The rules in brief") on a card that lies over the sheet, beside the roll column."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QApplication, QFrame, QTextEdit, QWidget

from pipkeeper.i18n import _
from pipkeeper.labels.lookup import labels_of
from pipkeeper.play.teaching import SHOW_RULES
from pipkeeper.story.search import fold
from pipkeeper.ui import theme
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.widgets.buttons import Button
from pipkeeper.ui.widgets.labels import label
from pipkeeper.ui.widgets.layouts import STRETCH, column, row
from pipkeeper.ui.widgets.properties import with_accessible_name, with_role

# Longer lines are hard to read.
_MAX_WIDTH = 640


class RulesCard(QFrame):
    """Shows the game's rules in brief and its glossary, on top of another widget."""

    def __init__(
        self,
        parent: QWidget,
        covered: QWidget,
        controller: AnyController,
        glossary: Mapping[str, str],
    ) -> None:
        super().__init__(parent)
        with_role(self, "guide")
        self._covered = covered
        self._controller = controller
        self._glossary = glossary
        self._filled_with: object = None
        self._previous_focus: QWidget | None = None
        self.text = with_accessible_name(
            with_role(QTextEdit(readOnly=True, tabChangesFocus=True), "book"), _("The rules")
        )
        close = with_accessible_name(Button(_("Close"), self._close, "quiet"), _("Close the rules"))
        head = row(label(_("The rules in brief"), "title"), STRETCH, close)
        self.setLayout(column(head, self.text, gap=4, margin=(14, 8, 8, 8)))
        covered.installEventFilter(self)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._close_if_hiding_focus)
        self.hide()

    def redraw(self) -> None:
        wanted = self._controller.drafts[SHOW_RULES]
        was_shown = not self.isHidden()
        if wanted:
            self._fill_text()
            self._update_geometry()
        elif (
            self.isAncestorOf(QApplication.focusWidget() or self._covered) and self._previous_focus
        ):
            self._previous_focus.setFocus()
        self.setVisible(wanted)
        if wanted and not was_shown:
            self._previous_focus = QApplication.focusWidget()
            self.raise_()
            self.text.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._update_geometry()
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._close()
        else:
            super().keyPressEvent(event)

    def _update_geometry(self) -> None:
        """Move the card over the right-hand part of the widget that it covers."""
        room = QRect(
            self.mapToParent(self.mapFromGlobal(self._covered.mapToGlobal(QPoint()))),
            self._covered.size(),
        )
        room.setLeft(max(room.left(), room.right() - theme.scaled(_MAX_WIDTH)))
        self.setGeometry(room)

    def _fill_text(self) -> None:
        """Fill the card with the rules and the glossary, if they or the theme have changed."""
        brief = labels_of(self._controller.rules).brief(self._controller.campaign.house_rules)
        if (brief, theme.current()) == self._filled_with:
            return
        self._filled_with = brief, theme.current()
        self.text.clear()
        self.text.document().setDocumentMargin(8)
        cursor = QTextCursor(self.text.document())
        plain = QTextCharFormat()
        strong = QTextCharFormat()
        strong.setFontWeight(600)
        strong.setForeground(theme.colour("accent"))
        block = cursor.blockFormat()
        block.setBottomMargin(7)
        cursor.setBlockFormat(block)
        terms = sorted(
            ((term[0].upper() + term[1:], meaning) for term, meaning in self._glossary.items()),
            key=lambda entry: fold(entry[0]),
        )
        paragraphs = [(f"{heading}. ", text) for heading, text in brief]
        paragraphs.append(("\n" + _("The game's words"), ""))
        paragraphs += [(f"{term}: ", meaning) for term, meaning in terms]
        for head, text in paragraphs:
            cursor.insertText(head, strong)
            cursor.insertText(f"{text}\n", plain)
        self.text.moveCursor(QTextCursor.MoveOperation.Start)

    def _close_if_hiding_focus(self) -> None:
        """Close the card when the keyboard focus moves to something that it covers."""
        focused = QApplication.focusWidget()
        if not self.isHidden() and focused and self._covered.isAncestorOf(focused):
            self._close()

    def _close(self) -> None:
        self._controller.change_drafts(SHOW_RULES.cleared)
