"""The Pool's parts of the window."""

from pipkeeper.play.pool.choices import Death, Reward
from pipkeeper.play.pool.declaring import DeclaringRoll
from pipkeeper.play.pool.game import PLAY
from pipkeeper.play.pool.session_end import GiftStep, RefreshStep, WordsStep
from pipkeeper.ui.campaign.game import GameView
from pipkeeper.ui.games.pool.choices import DeathPanel, RewardPanel
from pipkeeper.ui.games.pool.declare import DeclarePanel
from pipkeeper.ui.games.pool.session_end import GiftPanel, RefreshPanel, WordsPanel
from pipkeeper.ui.games.pool.sheet import PoolSheet
from pipkeeper.ui.games.pool.written_sheet import WrittenSheet

VIEW = GameView(
    PLAY,
    PoolSheet,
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
