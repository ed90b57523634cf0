"""The parts of the window for Houses of the Blooded."""

from PySide6.QtWidgets import QWidget

from pipkeeper.play.blooded.game import PLAY
from pipkeeper.play.blooded.privilege import Privilege
from pipkeeper.play.blooded.teaching import TEACHING
from pipkeeper.play.blooded.wagering import DeclaringRisk
from pipkeeper.play.session_end import SessionEnd
from pipkeeper.ui.campaign.game import GameView
from pipkeeper.ui.campaign.panels import SessionEndPanel
from pipkeeper.ui.games.blooded.declare import DeclarePanel
from pipkeeper.ui.games.blooded.privilege import PrivilegePanel
from pipkeeper.ui.games.blooded.sheet import BloodedSheet


def _making_fields(sheet: BloodedSheet) -> dict[str, list[QWidget]]:
    return {
        "house": [sheet.house, sheet.houses, sheet.meaning],
        "virtues": list(sheet.virtues.values()),
        "aspects": [sheet.add_aspect, sheet.aspects],
    }


VIEW = GameView(
    PLAY,
    BloodedSheet,
    TEACHING,
    _making_fields,
    {DeclaringRisk: DeclarePanel, Privilege: PrivilegePanel, SessionEnd: SessionEndPanel},
    has_facts=True,
    written_sheet=lambda desk, _: BloodedSheet(desk, in_play=False),
)
