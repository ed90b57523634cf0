"""The parts of the window for Houses of the Blooded."""

from pipkeeper.rules.blooded import risks
from pipkeeper.rules.blooded.state import BloodedCampaign, BloodedCharacter
from pipkeeper.ui.campaign.game import GameView, Standing
from pipkeeper.ui.campaign.panels import Play, Stages
from pipkeeper.ui.campaign.session_end import SessionEnd
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.games.blooded.declare import Declare
from pipkeeper.ui.games.blooded.dice import STYLES
from pipkeeper.ui.games.blooded.privilege import Privilege
from pipkeeper.ui.games.blooded.sheet import BloodedSheet


class Ending(SessionEnd):
    def __init__(self, desk: AnyDesk) -> None:
        super().__init__(desk, risks.end_session)


class BloodedPlay(Stages):
    def stage_type(self) -> type[Play]:
        if Ending.is_asked(self.desk):
            return Ending
        return Privilege if self.desk.campaign.table.open_roll else Declare

    def end_session(self) -> None:
        Ending.ask(self.desk)


def _standing(campaign: BloodedCampaign, character: BloodedCharacter) -> Standing:
    sheet = character.sheet
    return Standing(" · ".join(filter(None, (f"Style {sheet.style}", sheet.house.strip()))))


VIEW = GameView(BloodedSheet, BloodedPlay, _standing, STYLES, has_facts=True)
