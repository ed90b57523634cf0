"""Shows the character sheet or the notebook, or both side by side in a wide window."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QSizePolicy

from pipkeeper.play.notebook import COVERED_SHEET, is_notebook_in_front
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.sheet import SheetPage
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.notebook.panel import NotebookPanel
from pipkeeper.ui.widgets.layouts import row, with_stretch
from pipkeeper.ui.widgets.panel import Panel

_WIDTH_FOR_BOTH = 1000


class ReadingPane(Panel):
    """Shows the sheet and the notebook side by side if they fit, or else the one in front."""

    # The half that has the keyboard is about to be hidden.
    focus_lost = Signal()

    def __init__(
        self, controller: AnyController, sheet: SheetPage, notebook: NotebookPanel
    ) -> None:
        super().__init__()
        self._controller = controller
        self._sheet = sheet
        self._notebook = notebook
        self._is_wide = False
        notebook.hide()
        for half in (sheet, notebook):
            # So that the halves are equal, whatever is written in them.
            half.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setLayout(with_stretch(row(sheet, notebook, gap=10), sheet, notebook))

    def redraw(self) -> None:
        sheet, notebook = self._sheet, self._notebook
        in_front = is_notebook_in_front(self._controller.situation)
        sheet.redraw()
        if in_front or self._is_wide:
            notebook.redraw()
        front, back = (notebook, sheet) if in_front else (sheet, notebook)
        focused = QApplication.focusWidget()
        loses_focus = focused is not None and back.isAncestorOf(focused) and not self._is_wide
        front.show()
        if loses_focus:
            # The focus must not land in a text field: the next digit may be meant for the roll.
            self.focus_lost.emit()
        back.setVisible(self._is_wide)

    def show_sheet(self) -> None:
        """Bring the character sheet in front of the notebook."""
        if is_notebook_in_front(self._controller.situation):
            self._controller.change_drafts(COVERED_SHEET.cleared)

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_wide = self.width() >= theme.scaled(_WIDTH_FOR_BOTH)
        if is_wide != self._is_wide:
            self._is_wide = is_wide
            # The sheet would show the result early. It is redrawn when the dice land.
            if not self._controller.dice_in_the_air:
                self.redraw()
