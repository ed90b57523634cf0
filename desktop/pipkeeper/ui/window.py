"""The one window. It shows the welcome screen or a campaign, and opens and closes campaigns."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from pipkeeper.exchange.pictures import PICTURE_FILES
from pipkeeper.exchange.samples import create_sample, sample_campaign
from pipkeeper.store.campaign_file import CampaignFile, create_campaign
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.home import campaigns_folder, free_path
from pipkeeper.store.schema import SUFFIX
from pipkeeper.ui import theme
from pipkeeper.ui.campaign_view import CampaignView
from pipkeeper.ui.desk import AnyDesk, Desk
from pipkeeper.ui.game import Game
from pipkeeper.ui.menus import Menus
from pipkeeper.ui.preferences import Recent, load_preferences, save_preferences
from pipkeeper.ui.welcome import NewCampaignDialog, Welcome
from pipkeeper.ui.widgets.dialogs import pick_files, tell
from pipkeeper.ui.widgets.tab_order import order_tabs

if TYPE_CHECKING:
    from pipkeeper.ui.transfer import Transfer


class Window(QMainWindow):
    def __init__(self, games: Mapping[str, Game], home: Path, campaign: Path | None = None) -> None:
        super().__init__()
        self.games = games
        self.rulesets = {key: game.rules for key, game in games.items()}
        self.home = home
        self.preferences = load_preferences(home)
        self.view: CampaignView | None = None
        self.menus = Menus(self)
        self.setAcceptDrops(True)
        self.resize(1280, 720)
        self.restoreGeometry(QByteArray(self.preferences.layout.get("window", b"")))
        last = self.preferences.last_open
        if first := campaign or (Path(last) if last else None):
            self.open_campaign(first)
        if self.view is None:
            self.show_welcome()

    def show_welcome(self) -> None:
        if not self._leave_campaign():
            return
        self.preferences.last_open = ""
        self.save_preferences()
        self.apply_theme()
        welcome = Welcome(self.games, self.preferences.recent)
        welcome.start.connect(self.start_campaign)
        welcome.sample.connect(self.try_sample)
        welcome.open.connect(self.open_campaign)
        welcome.browse.connect(self.browse)
        self.setCentralWidget(welcome)
        self._redraw()

    def start_campaign(self, key: str) -> None:
        rules = self.rulesets[key]

        def create(name: str, path: Path) -> None:
            create_campaign(path, rules, rules.new_campaign(name))
            self.open_campaign(path)

        NewCampaignDialog(self, self.games[key], campaigns_folder(self.home), create).open()

    def try_sample(self, key: str) -> None:
        try:
            path = free_path(campaigns_folder(self.home), sample_campaign(self.rulesets[key]).name)
            create_sample(path, self.rulesets[key])
        except FileProblem as problem:
            tell(self, "The sample cannot be made", f"{problem}.")
        else:
            self.open_campaign(path)

    def browse(self) -> None:
        folder = campaigns_folder(self.home)
        pick_files(
            self,
            "Open a campaign",
            f"Campaigns and their exports (*{SUFFIX} *.json)",
            lambda paths: self.open_campaign(paths[0]),
            folder=folder,
        )

    def open_campaign(self, path: Path) -> None:
        path = path.resolve()
        if self.view and self.view.desk.file.path == path:
            return
        try:
            if path.suffix.lower() == ".json":
                path = self._from_export(path)
            desk: AnyDesk = Desk(CampaignFile(path, self.rulesets), self.preferences)
        except FileProblem as problem:
            tell(self, "This campaign cannot be opened", f"{problem}.")
            return
        if not self._leave_campaign():
            desk.close()
            return
        game = self.games[desk.file.rules.key]
        self.apply_theme(game)
        self.view = CampaignView(desk, game)
        self.menus.attach(self.view)
        self.setCentralWidget(self.view)
        desk.changed.connect(self._redraw)
        desk.changed.emit()
        self.view.party.setFocus()
        if self.view.rolls.keypad.isVisibleTo(self.view) or desk.file.rules.roll_is_open(
            desk.campaign
        ):
            self.view.rolls.take_focus()

    def transfer(self) -> "Transfer":
        # Import and export load when first wanted, to keep the start quick.
        from pipkeeper.ui.transfer import Transfer

        assert self.view is not None
        return Transfer(self.view, self.games)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if not paths:
            return
        event.acceptProposedAction()
        suffix = paths[0].suffix.lower()
        if self.view is None or suffix == SUFFIX:
            self.open_campaign(paths[0])
        elif (
            f"*{suffix} " in PICTURE_FILES.replace(")", " ") and self.view.desk.selected is not None
        ):
            self.view.sheet.set_portrait(paths[0])
        else:
            self.transfer().import_files(paths)

    def apply_theme(self, game: Game | None = None) -> None:
        game = game or (self.view.game if self.view else None)
        theme.apply_theme(theme.load_theme("light", game.accent if game else theme.HOUSE_ACCENT))

    def prefer(self, **choices: object) -> None:
        for name, choice in choices.items():
            setattr(self.preferences, name, choice)
        self.save_preferences()
        self.apply_theme()
        if self.view:
            self.view.desk.changed.emit()

    def save_preferences(self) -> None:
        save_preferences(self.home, self.preferences)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._leave_campaign():
            event.ignore()
            return
        self.preferences.layout["window"] = bytes(self.saveGeometry().data())
        self.save_preferences()

    def focusNextPrevChild(self, forward: bool) -> bool:
        order_tabs(self.centralWidget())
        return super().focusNextPrevChild(forward)

    def _from_export(self, path: Path) -> Path:
        from pipkeeper.exchange.own_json import read_campaign

        exported = read_campaign(path, self.rulesets)
        new = free_path(campaigns_folder(self.home), exported.campaign.name)
        exported.create(new)
        return new.resolve()

    def _leave_campaign(self) -> bool:
        if self.view is None:
            return True
        desk = self.view.desk
        if not desk.save():
            tell(self, "Your typing is not saved", f"{desk.problem}.")
            return False
        self.view.rolls.tray.skip()
        self.view.remember_layout()
        self.view = None
        desk.close()
        self.setCentralWidget(QWidget())
        return True

    def _redraw(self) -> None:
        self.menus.redraw()
        if self.view is None:
            self.setWindowTitle("Pipkeeper")
            return
        desk = self.view.desk
        # Doubled, "[*]" is shown as typed, and not taken for Qt's mark of a modified file.
        self.setWindowTitle(f"{desk.campaign.name.replace('[*]', '[*][*]')} – Pipkeeper")
        recent = Recent(str(desk.file.path), desk.campaign.name, desk.file.rules.key)
        if self.preferences.recent[:1] != [recent] or self.preferences.last_open != recent.path:
            self.preferences.remember(recent)
            self.save_preferences()
