"""Tells the window which sheet and panels to use for The Pool."""

from PySide6.QtWidgets import QWidget

from pipkeeper.play.pool.declaring_stage import DeclaringRoll
from pipkeeper.play.pool.game import PLAY
from pipkeeper.play.pool.reward_and_death import DeathStage, RewardStage
from pipkeeper.play.pool.session_end import GiftStep, RefreshStep, WordsStep
from pipkeeper.play.pool.teaching import TEACHING
from pipkeeper.ui.campaign.game import GameView
from pipkeeper.ui.games.pool.choice_panels import DeathPanel, RewardPanel
from pipkeeper.ui.games.pool.declare_panel import DeclarePanel
from pipkeeper.ui.games.pool.preview_sheet import PoolPreviewSheet
from pipkeeper.ui.games.pool.session_end_panels import GiftPanel, RefreshPanel, WordsPanel
from pipkeeper.ui.games.pool.sheet import PoolSheet


def _fields_by_guide_step(sheet: PoolSheet) -> dict[str, list[QWidget]]:
    """Return the sheet's widgets that each step of making a character is about."""
    return {"story": [sheet.editor], "traits": [sheet.editor], "bonuses": [sheet.rows]}


VIEW = GameView(
    PLAY,
    PoolSheet,
    TEACHING,
    _fields_by_guide_step,
    {
        DeclaringRoll: DeclarePanel,
        RewardStage: RewardPanel,
        DeathStage: DeathPanel,
        RefreshStep: RefreshPanel,
        GiftStep: GiftPanel,
        WordsStep: WordsPanel,
    },
    written_sheet=PoolPreviewSheet,
)
