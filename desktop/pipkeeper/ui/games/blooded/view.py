"""Tells the window which sheet and panels to use for Houses of the Blooded."""

from PySide6.QtWidgets import QWidget

from pipkeeper.play.blooded.game import PLAY
from pipkeeper.play.blooded.privilege import PrivilegeStage
from pipkeeper.play.blooded.teaching import TEACHING
from pipkeeper.play.blooded.wagers import DeclaringRisk
from pipkeeper.play.session_end import SessionEndStage
from pipkeeper.ui.campaign.game import GameView
from pipkeeper.ui.campaign.panels import SessionEndPanel
from pipkeeper.ui.games.blooded.declare_panel import DeclarePanel
from pipkeeper.ui.games.blooded.privilege_panel import PrivilegePanel
from pipkeeper.ui.games.blooded.sheet import BloodedSheet


def _fields_by_guide_step(sheet: BloodedSheet) -> dict[str, list[QWidget]]:
    """Return the sheet's widgets that each step of making a character is about."""
    return {
        "house": [sheet.house, sheet.houses, sheet.meaning],
        "virtues": list(sheet.virtues.values()),
        "aspects": [sheet.add_aspect, sheet.aspects],
    }


VIEW = GameView(
    PLAY,
    BloodedSheet,
    TEACHING,
    _fields_by_guide_step,
    {DeclaringRisk: DeclarePanel, PrivilegeStage: PrivilegePanel, SessionEndStage: SessionEndPanel},
    has_facts=True,
    written_sheet=lambda controller, _: BloodedSheet(controller, in_play=False),
)
