"""Starting a campaign: the few things that are hard to change later."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.prose import one_line
from pipkeeper.rules.ruleset import Edition
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.header import SUFFIX
from pipkeeper.store.home import file_name, free_path
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.game import Game
from pipkeeper.ui.widgets.basics import (
    Button,
    ShortLabel,
    boxed,
    caption,
    column,
    label,
    named,
    row,
    wide,
)
from pipkeeper.ui.widgets.dialogs import CAMPAIGN_FILES, Dialog, pick_new_file
from pipkeeper.ui.widgets.pickers import Segments


class NewCampaignDialog(Dialog):
    def __init__(
        self, parent: QWidget, game: Game, folder: Path, create: Callable[[AnyCampaign, Path], None]
    ) -> None:
        super().__init__(parent, f"A new campaign of {game.rules.title}")
        self._rules = game.rules
        self._folder = folder
        self._create = create
        self._chosen: Path | None = None
        self.name = named(QLineEdit(placeholderText="What is the story called?"), "Campaign name")
        self._place = ShortLabel("muted")
        self._place.setText("Kept with your other campaigns, and saved as you play.")
        elsewhere = Button("Keep it elsewhere…", self._choose_place, "quiet")
        editions = game.rules.editions
        self._edition = editions[0] if editions else None
        choice = Segments("Edition", [(own, own.name) for own in editions], self._take_edition)
        self._about = label(role="muted", wrap=True)
        # The dialog keeps its size, whichever is chosen.
        self._about.setMinimumHeight(theme.scaled(56))
        self._about.setAlignment(Qt.AlignmentFlag.AlignTop)
        which = boxed(column(caption("Which rules"), choice, self._about, gap=4))
        self.lay_out(self.name, which, wide(row(self._place, elsewhere), self._place))
        which.setVisible(bool(editions))
        if editions:
            choice.show_value(editions[0])
            self._take_edition(editions[0])
        self.add_cancel()
        self.add_button("Start", self._start, main=True)
        self.name.setFocus()

    def _take_edition(self, edition: Edition[Any]) -> None:
        self._edition = edition
        usual = " If you are not sure, choose this." * (edition is self._rules.editions[0])
        self._about.setText(edition.about + usual)

    def _title(self) -> str:
        return one_line(self.name.text()) or "Untitled campaign"

    def _choose_place(self) -> None:
        def chosen(path: Path) -> None:
            self._chosen = path
            self._place.setText(str(path))

        pick_new_file(
            self,
            "Keep the campaign as",
            CAMPAIGN_FILES,
            file_name(self._title(), SUFFIX),
            chosen,
            may_replace=False,
        )

    def _start(self) -> None:
        campaign = self._rules.new_campaign(self._title())
        if self._edition:
            campaign = replace(campaign, house_rules=self._edition.house_rules)
        try:
            self._create(campaign, self._chosen or free_path(self._folder, self._title()))
        except FileProblem as problem:
            self.complain(f"{problem}.")
        else:
            self.accept()
