"""The parts of the window for Houses of the Blooded."""

from pipkeeper.play.blooded.game import PLAY
from pipkeeper.play.blooded.privilege import Privilege
from pipkeeper.play.blooded.wagering import DeclaringRisk
from pipkeeper.play.session_end import SessionEnd
from pipkeeper.ui.campaign.game import GameView
from pipkeeper.ui.campaign.panels import SessionEndPanel
from pipkeeper.ui.games.blooded.declare import DeclarePanel
from pipkeeper.ui.games.blooded.privilege import PrivilegePanel
from pipkeeper.ui.games.blooded.sheet import BloodedSheet

VIEW = GameView(
    PLAY,
    BloodedSheet,
    {DeclaringRisk: DeclarePanel, Privilege: PrivilegePanel, SessionEnd: SessionEndPanel},
    has_facts=True,
)
