"""The journal under the sheet."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListView

from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.game import GameView
from pipkeeper.ui.journal.facts import show_facts
from pipkeeper.ui.journal.lines import LinePainter
from pipkeeper.ui.journal.model import JournalModel
from pipkeeper.ui.panels import Panel
from pipkeeper.ui.widgets.basics import (
    STRETCH,
    Button,
    boxed,
    caption,
    column,
    label,
    named,
    row,
    say,
    wide,
)


class JournalPanel(Panel):
    def __init__(self, desk: AnyDesk, game: GameView) -> None:
        super().__init__()
        self._desk = desk
        self._revision = -1
        self.model = JournalModel(desk.file.journal, self)
        self.list = named(QListView(), "Journal")
        self.list.setModel(self.model)
        self.list.setItemDelegate(LinePainter(self.list, self.model, game.dice))
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        self.list.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setWordWrap(True)
        self.list.setMinimumHeight(40)
        self._empty = label(role="muted", wrap=True)
        head = row(4, caption("Journal"), STRETCH, gap=0)
        if game.facts_kind:
            head.addWidget(
                Button("Facts", lambda: show_facts(self, desk, game.facts_kind), "quiet")
            )
        inside = column(head, self._empty, self.list, gap=4, margin=(16, 8, 6, 4))
        self.setLayout(column(boxed(wide(inside, self.list), "paper")))

    def redraw(self) -> None:
        if self._revision == self._desk.file.revision:
            return
        self._revision = self._desk.file.revision
        self.model.reload()
        self.list.scrollToTop()
        invitation = "Every roll and change is written here, and each can be undone."
        say(self._empty, self.model.problem or ("" if self.model.lines else invitation))
