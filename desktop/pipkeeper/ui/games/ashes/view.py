"""The parts of the window for Ashes of Gods."""

from functools import partial

from pipkeeper.rules.ashes import between, strain
from pipkeeper.rules.ashes.state import AshesCampaign, AshesCharacter
from pipkeeper.ui.campaign.game import GameView, Standing
from pipkeeper.ui.campaign.panels import Play, Stages
from pipkeeper.ui.campaign.session_end import SessionEnd
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.games.ashes.coffers import Coffers
from pipkeeper.ui.games.ashes.declare import Declare
from pipkeeper.ui.games.ashes.dice import STYLES
from pipkeeper.ui.games.ashes.settle import Settle
from pipkeeper.ui.games.ashes.sheet import AshesSheet


class Ending(SessionEnd):
    def __init__(self, desk: AnyDesk) -> None:
        super().__init__(desk, between.end_session)


class AshesPlay(Stages):
    def stage_type(self) -> type[Play]:
        if Ending.is_asked(self.desk):
            return Ending
        return Settle if self.desk.campaign.table.open_roll else Declare

    def end_session(self) -> None:
        Ending.ask(self.desk)


def _standing(campaign: AshesCampaign, character: AshesCharacter) -> Standing:
    sheet = character.sheet
    if sheet.broken:
        return Standing("Broken", out=True)
    unchecked = sheet.fight + sheet.flight - sheet.fight_checked - sheet.flight_checked
    numbers = f"Disc {sheet.discipline} · Primal {sheet.primal} · {unchecked} open"
    alarms = strain.warnings(sheet)
    short = " · ".join(
        alarm.replace("One step from", "Near").replace(" a ", " ").removesuffix(" left")
        for alarm in alarms
    )
    return Standing(numbers, short if len(alarms) > 1 else "".join(alarms))


VIEW = GameView(AshesSheet, AshesPlay, _standing, STYLES, Coffers, partial(Coffers, controls=False))
