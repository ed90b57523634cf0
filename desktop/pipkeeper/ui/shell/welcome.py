"""Shows the welcome screen, where the user starts a campaign, tries a sample or opens a file."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QWidget

from pipkeeper.i18n import _
from pipkeeper.labels.lookup import labels_of
from pipkeeper.play.tray_contents import TrayDie
from pipkeeper.rules.prose import shortened
from pipkeeper.store.header import SUFFIX
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.game import Game
from pipkeeper.ui.preferences import Preferences, RecentCampaign
from pipkeeper.ui.tray import cube
from pipkeeper.ui.tray.felt import empty_tray_image
from pipkeeper.ui.tray.pose import Pose, rotation_about
from pipkeeper.ui.widgets.buttons import Button
from pipkeeper.ui.widgets.flow_layout import FlowLayout
from pipkeeper.ui.widgets.labels import caption, label
from pipkeeper.ui.widgets.layouts import (
    STRETCH,
    column,
    in_frame,
    in_scroll_area,
    row,
    with_stretch,
)
from pipkeeper.ui.widgets.properties import set_tooltip, with_accessible_name

# For each die on a game's cover: x and y as shares of its size, the face, and the angle.
_COVER_DICE = [
    (0.27, 0.47, 5, -0.4),
    (0.47, 0.56, 1, 0.25),
    (0.66, 0.42, 6, 0.6),
    (0.82, 0.6, 3, -0.2),
]


def known_campaigns(preferences: Preferences, folder: Path) -> list[RecentCampaign]:
    """Return the recent campaigns, then any others in the data folder.

    The folder is searched so that losing the settings hides no campaign.
    """
    known = {recent.path: recent for recent in preferences.recent}
    with suppress(OSError):
        for path in sorted(folder.resolve().glob(f"*{SUFFIX}")):
            known.setdefault(str(path), RecentCampaign(str(path), path.stem, ""))
    return list(known.values())


class _GameCover(QWidget):
    """Paints a small tray of a game's dice, at the top of its card."""

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._felt = QColor(game.accent.felt)
        self._styles = list(game.view().play.dice.values())
        self.setFixedHeight(132)

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio = self.devicePixelRatioF()
        felt = QRectF(self.rect()).adjusted(6, 6, -6, -6)
        with QPainter(self) as painter:
            painter.drawPixmap(
                0, 0, empty_tray_image(self.size(), ratio, felt, self._felt, theme.colour("paper"))
            )
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            for index, (across, down, face, heading) in enumerate(_COVER_DICE):
                pose = Pose(
                    self.width() * (across - 0.04),
                    self.height() * down,
                    40,
                    rotation_about(0, 0, 1, heading),
                )
                cube.paint_shadow(painter, pose)
                cube.paint_die(
                    painter, TrayDie("", self._styles[index % len(self._styles)], face), pose, ratio
                )


class WelcomeScreen(QWidget):
    """Shows a card for each game, and a button for each known campaign."""

    start = Signal(str)
    sample = Signal(str)
    open = Signal(Path)
    browse = Signal()

    def __init__(
        self,
        games: Mapping[str, Game],
        recent: Sequence[RecentCampaign],
        make_adventure_menu: Callable[[QWidget], QMenu],
    ) -> None:
        super().__init__()
        title = label("Pipkeeper", "display")
        tagline = label(
            _("It keeps the characters and the dice. You keep the story going."), "story", wrap=True
        )
        for text in (title, tagline):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        cards = [self._make_game_card(game) for game in games.values()]
        name_counts = Counter(campaign.name for campaign in recent)
        open_buttons = [
            self._make_open_button(campaign, games, name_is_shared=name_counts[campaign.name] > 1)
            for campaign in recent
        ]
        browse = Button(_("Open a file…"), self.browse.emit, "second")
        adventure = Button(_("Start from an adventure…"), role="second")
        adventure.setMenu(make_adventure_menu(self))
        set_tooltip(
            adventure, _("An adventure, or a folder of your own notes. You can drop it here.")
        )
        heading = caption(_("Carry on") if recent else _("Already have a campaign?"))
        page = in_frame(
            column(
                STRETCH,
                title,
                tagline,
                14,
                with_stretch(row(*cards, gap=16), *cards),
                14,
                heading,
                in_frame(FlowLayout(*open_buttons, browse, adventure, gap=8)),
                STRETCH,
                gap=6,
                margin=16,
            )
        )
        page.setMaximumWidth(1080)
        centred = row(STRETCH, page, STRETCH)
        centred.setStretchFactor(page, 100)
        self.setLayout(column(in_scroll_area(in_frame(centred))))
        self.first_button = open_buttons[0] if open_buttons else cards[0].findChildren(Button)[0]

    def _make_game_card(self, game: Game) -> QWidget:
        """Return a game's card, with its description and buttons to start or try it."""
        key = game.rules.key
        title = game.rules.title
        start = with_accessible_name(
            Button(_("Start a campaign"), partial(self.start.emit, key), "primary"),
            _("Start a campaign of {game}").format(game=title),
        )
        sample = with_accessible_name(
            Button(_("Try the sample"), partial(self.sample.emit, key), "second"),
            _("Try the sample of {game}").format(game=title),
        )
        words = (
            label(title, "title", wrap=True),
            label(labels_of(game.rules).credit, "muted", wrap=True),
            4,
            label(_(game.blurb), "story", wrap=True),
        )
        return in_frame(
            column(
                _GameCover(game),
                8,
                *words,
                STRETCH,
                10,
                in_frame(FlowLayout(start, sample, gap=8)),
                gap=2,
                margin=16,
            ),
            "card",
        )

    def _make_open_button(
        self, campaign: RecentCampaign, games: Mapping[str, Game], name_is_shared: bool
    ) -> Button:
        """Return a button that opens a campaign. It names the file if `name_is_shared`."""
        game = games[campaign.game].rules.title if campaign.game in games else campaign.game
        detail = shortened(Path(campaign.path).name, 44) if name_is_shared else game
        text = "  ·  ".join(filter(None, (shortened(campaign.name, 44), detail)))
        button = Button(text, partial(self.open.emit, Path(campaign.path)), "second")
        set_tooltip(button, campaign.path)
        return button
