"""An open campaign, laid out: party, sheet, journal and the roll column."""

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QSplitter, QWidget

from pipkeeper.ui import theme
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.game import Game
from pipkeeper.ui.journal.panel import JournalPanel
from pipkeeper.ui.panels import Panel
from pipkeeper.ui.party import PartyList
from pipkeeper.ui.roll_column import RollColumn
from pipkeeper.ui.safekeeping import TroubleBanner
from pipkeeper.ui.sheet import SheetPage
from pipkeeper.ui.widgets.basics import (
    Button,
    ShortLabel,
    boxed,
    caption,
    column,
    row,
    wide,
)
from pipkeeper.ui.widgets.notices import Toast


class CampaignView(Panel):
    def __init__(self, desk: AnyDesk, game: Game) -> None:
        super().__init__()
        self.desk = desk
        self.game = game
        desk.setParent(self)
        self.parts = parts = game.view()
        self.party = PartyList(desk, parts.standing)
        self.sheet = SheetPage(desk, parts.sheet(desk))
        self.journal = JournalPanel(desk, parts)
        self.rolls = RollColumn(desk, parts.play(desk))
        self.aside = parts.aside(desk) if parts.aside else None
        self.banner = TroubleBanner(desk)
        self.title = ShortLabel("title")
        self.status = ShortLabel("muted")
        self._tools = row(gap=0)
        self._tool_buttons: list[tuple[Button, QAction]] = []

        self.add_button = Button("+ New character", self.sheet.add_character)
        side = column(
            row(8, caption("Party"), gap=0),
            self.party,
            self.add_button,
            gap=6,
            margin=(8, 12, 8, 10),
        )
        if self.aside:
            side.addWidget(self.aside)
        self._side = boxed(wide(side, self.party), "side")

        names = boxed(column(self.title, self.status, gap=0))
        pages = _splitter(Qt.Orientation.Vertical, (self.sheet, 460), (self.journal, 165))
        middle = boxed(
            wide(
                column(wide(row(6, names, self._tools, gap=0), names), self.banner, pages, gap=4),
                pages,
            )
        )
        columns = _splitter(Qt.Orientation.Horizontal, (middle, 575), (self.rolls, 465))
        self._splitters = {"pages": pages, "columns": columns}
        for name, splitter in self._splitters.items():
            splitter.restoreState(QByteArray(desk.preferences.layout.get(name, b"")))
        table = boxed(column(columns, margin=(12, 8, 12, 10)), "desk")
        self.setLayout(wide(row(self._side, table, gap=0), table))

        self.toast = Toast(self)
        desk.notice.connect(self.toast.show_message)
        desk.changed.connect(self.redraw)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._save_typing)

    def add_tool(self, text: str, action: QAction) -> None:
        """A button above the sheet that does what a menu item does, whenever the item can."""
        button = Button(text, action.trigger, "quiet")
        self._tools.addWidget(button)
        self._tool_buttons.append((button, action))

    def show_tools(self) -> None:
        for button, action in self._tool_buttons:
            button.setEnabled(action.isEnabled())
            button.setToolTip(action.toolTip())

    def remember_layout(self) -> None:
        for name, splitter in self._splitters.items():
            self.desk.preferences.layout[name] = bytes(splitter.saveState().data())

    def redraw(self) -> None:
        desk = self.desk
        saved = "Not saved" if desk.problem else "Saving…" if desk.is_typing else "Saved"
        self.title.setText(desk.campaign.name)
        self.status.setText(f"{self.game.rules.title} · Session {desk.campaign.session} · {saved}")
        self._side.setFixedWidth(theme.scaled(166) + 56)
        for panel in (self.banner, self.party, self.sheet, self.journal, self.rolls, self.aside):
            if panel is not None:
                panel.redraw()

    def _save_typing(self) -> None:
        if self.desk.is_typing:
            self.desk.save()


def _splitter(direction: Qt.Orientation, *parts: tuple[QWidget, int]) -> QSplitter:
    splitter = QSplitter(direction, childrenCollapsible=False, handleWidth=10)
    for part, _ in parts:
        splitter.addWidget(part)
    # Only the proportions count; large numbers keep minimum sizes from distorting them.
    splitter.setSizes([share * 10 for _, share in parts])
    return splitter
