"""The Pool's parts of the window."""

from PySide6.QtWidgets import QWidget

from pipkeeper.play.pool.choices import Death, Reward
from pipkeeper.play.pool.declaring import DeclaringRoll
from pipkeeper.play.pool.game import PLAY
from pipkeeper.play.pool.session_end import GiftStep, RefreshStep, WordsStep
from pipkeeper.play.pool.teaching import TEACHING
from pipkeeper.ui.campaign.game import GameView
from pipkeeper.ui.games.pool.choices import DeathPanel, RewardPanel
from pipkeeper.ui.games.pool.declare import DeclarePanel
from pipkeeper.ui.games.pool.session_end import GiftPanel, RefreshPanel, WordsPanel
from pipkeeper.ui.games.pool.sheet import PoolSheet
from pipkeeper.ui.games.pool.written_sheet import WrittenSheet


def _making_fields(sheet: PoolSheet) -> dict[str, list[QWidget]]:
    return {"story": [sheet.editor], "traits": [sheet.editor], "bonuses": [sheet.rows]}


VIEW = GameView(
    PLAY,
    PoolSheet,
    TEACHING,
    _making_fields,
    {
        DeclaringRoll: DeclarePanel,
        Reward: RewardPanel,
        Death: DeathPanel,
        RefreshStep: RefreshPanel,
        GiftStep: GiftPanel,
        WordsStep: WordsPanel,
    },
    written_sheet=WrittenSheet,
)
