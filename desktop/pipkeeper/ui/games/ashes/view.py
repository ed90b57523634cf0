"""The parts of the window for Ashes of Gods."""

from functools import partial

from pipkeeper.play.ashes.game import PLAY
from pipkeeper.play.ashes.settling import Settling
from pipkeeper.play.ashes.weighing import DeclaringRoll
from pipkeeper.play.session_end import SessionEnd
from pipkeeper.ui.campaign.game import GameView
from pipkeeper.ui.campaign.panels import SessionEndPanel
from pipkeeper.ui.games.ashes.coffers import Coffers
from pipkeeper.ui.games.ashes.declare import DeclarePanel
from pipkeeper.ui.games.ashes.settle import SettlePanel
from pipkeeper.ui.games.ashes.sheet import AshesSheet

VIEW = GameView(
    PLAY,
    AshesSheet,
    {DeclaringRoll: DeclarePanel, Settling: SettlePanel, SessionEnd: SessionEndPanel},
    Coffers,
    partial(Coffers, controls=False),
)
