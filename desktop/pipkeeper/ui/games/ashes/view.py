"""Tells the window which sheet and panels to use for Ashes of Gods."""

from functools import partial

from PySide6.QtWidgets import QWidget

from pipkeeper.labels.ashes.questions import QUESTIONS
from pipkeeper.play.ashes.game import PLAY
from pipkeeper.play.ashes.next_roll import NextRoll
from pipkeeper.play.ashes.settling_stage import SettlingStage
from pipkeeper.play.ashes.teaching import TEACHING
from pipkeeper.play.session_end import SessionEndStage
from pipkeeper.ui.campaign.game import GameView
from pipkeeper.ui.campaign.panels import SessionEndPanel
from pipkeeper.ui.games.ashes.coffers import CoffersPanel
from pipkeeper.ui.games.ashes.next_roll_panel import NextRollPanel
from pipkeeper.ui.games.ashes.settle_panel import SettlePanel
from pipkeeper.ui.games.ashes.sheet import AshesSheet


def _fields_by_guide_step(sheet: AshesSheet) -> dict[str, list[QWidget]]:
    """Return the sheet's widgets that each step of making a character is about."""
    return {
        "concept": [sheet.fields["concept"]],
        "responses": [sheet.more_fight, sheet.more_flight],
        "knacks": [sheet.fields["first_knack"], sheet.fields["second_knack"]],
        "edge": [sheet.fields["edge"]],
        "questions": [sheet.fields[key] for key in QUESTIONS],
    }


VIEW = GameView(
    PLAY,
    AshesSheet,
    TEACHING,
    _fields_by_guide_step,
    {NextRoll: NextRollPanel, SettlingStage: SettlePanel, SessionEndStage: SessionEndPanel},
    CoffersPanel,
    partial(CoffersPanel, has_controls=False),
)
