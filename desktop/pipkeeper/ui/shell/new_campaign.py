"""Shows the dialog that starts a campaign: its name, its edition and where it is kept."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from pipkeeper.i18n import _
from pipkeeper.labels.game_labels import Edition
from pipkeeper.labels.lookup import labels_of
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.prose import join_sentences, one_line
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.header import SUFFIX
from pipkeeper.store.home import file_name, free_path
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.game import Game
from pipkeeper.ui.widgets.buttons import Button
from pipkeeper.ui.widgets.dialogs import Dialog, campaign_file_filter, pick_new_file
from pipkeeper.ui.widgets.labels import ElidedLabel, caption, label, show_or_hide_text
from pipkeeper.ui.widgets.layouts import column, in_frame, row, with_stretch
from pipkeeper.ui.widgets.pickers import SegmentedButtons
from pipkeeper.ui.widgets.properties import with_accessible_name


class NewCampaignDialog(Dialog):
    """Asks for a new campaign's name, edition of the rules and file, then creates it.

    An adventure may suggest the name. If it gives house rules, no edition is asked for.
    """

    def __init__(
        self,
        parent: QWidget,
        game: Game,
        folder: Path,
        create: Callable[[AnyCampaign, Path], None],
        name: str = "",
        house_rules: object = None,
    ) -> None:
        super().__init__(parent, _("A new campaign of {game}").format(game=game.rules.title))
        self._rules = game.rules
        self._folder = folder
        self._create = create
        self._house_rules = house_rules
        self._chosen_path: Path | None = None
        self.name = with_accessible_name(
            QLineEdit(name, placeholderText=_("What is the story called?")), _("Campaign name")
        )
        self._usual_place = label(
            _("Kept with your other campaigns, and saved as you play."), "muted", wrap=True
        )
        self._path_label = ElidedLabel("muted")
        self._path_label.hide()
        elsewhere = Button(_("Keep it elsewhere…"), self._choose_path, "quiet")
        editions = labels_of(game.rules).editions if house_rules is None else ()
        self._edition = editions[0] if editions else None
        choice = SegmentedButtons(
            _("Edition"), [(edition, edition.name) for edition in editions], self._choose_edition
        )
        self._about = label(role="muted", wrap=True)
        # The dialog keeps its size, whichever is chosen.
        self._about.setMinimumHeight(theme.scaled(56))
        self._about.setAlignment(Qt.AlignmentFlag.AlignTop)
        edition_box = in_frame(column(caption(_("Which rules")), choice, self._about, gap=4))
        places = (self._usual_place, self._path_label)
        self.lay_out(self.name, edition_box, with_stretch(row(*places, elsewhere), *places))
        edition_box.setVisible(bool(editions))
        if editions:
            choice.show_value(editions[0])
            self._choose_edition(editions[0])
        self.add_cancel()
        self.add_button(_("Start"), self._create_campaign, main=True)
        self.name.selectAll()
        self.name.setFocus()

    def _choose_edition(self, edition: Edition) -> None:
        """Choose this edition of the rules, and show its description."""
        self._edition = edition
        is_usual = edition == labels_of(self._rules).editions[0]
        advice = _("If you are not sure, choose this.") if is_usual else ""
        self._about.setText(join_sentences(edition.about, advice))

    def _campaign_name(self) -> str:
        """Return the typed name on one line, or a default if it is empty."""
        return one_line(self.name.text()) or _("Untitled campaign")

    def _choose_path(self) -> None:
        """Ask the user where to keep the campaign's file."""

        def set_path(path: Path) -> None:
            self._chosen_path = path
            self._usual_place.hide()
            show_or_hide_text(self._path_label, str(path))

        pick_new_file(
            self,
            _("Keep the campaign as"),
            campaign_file_filter(),
            file_name(self._campaign_name(), SUFFIX),
            set_path,
            may_replace=False,
        )

    def _create_campaign(self) -> None:
        """Create the campaign and close the dialog, or show why that failed."""
        campaign = self._rules.new_campaign(self._campaign_name())
        if self._edition:
            campaign = replace(campaign, house_rules=self._edition.house_rules)
        elif self._house_rules is not None:
            campaign = replace(campaign, house_rules=self._house_rules)
        try:
            self._create(
                campaign, self._chosen_path or free_path(self._folder, self._campaign_name())
            )
        except FileProblem as problem:
            self.show_error(str(problem))
        else:
            self.accept()
