"""The parts of the window for Houses of the Blooded."""

from pipkeeper.rules.blooded import risks
from pipkeeper.rules.blooded.state import BloodedCharacter
from pipkeeper.ui.blooded.declare import Declare
from pipkeeper.ui.blooded.dice import STYLES
from pipkeeper.ui.blooded.privilege import Privilege
from pipkeeper.ui.blooded.sheet import BloodedSheet
from pipkeeper.ui.game import GameView, Standing
from pipkeeper.ui.panels import Play, Stages


class BloodedPlay(Stages):
    def stage_type(self) -> type[Play]:
        return Privilege if self.desk.campaign.table.open_roll else Declare

    def end_session(self) -> None:
        self.desk.do(risks.end_session, tell=True)


def _standing(character: BloodedCharacter) -> Standing:
    sheet = character.sheet
    return Standing(" · ".join(filter(None, (f"Style {sheet.style}", sheet.house.strip()))))


VIEW = GameView(BloodedSheet, BloodedPlay, _standing, STYLES, facts_kind=risks.OUTCOME)
