"""Which stage of Ashes of Gods it is, and a character at a glance."""

from pipkeeper.play import session_end
from pipkeeper.play.ashes.dice import STYLES
from pipkeeper.play.ashes.drafts import COMPANY, DECLARED, PAIN
from pipkeeper.play.ashes.settling import Settling
from pipkeeper.play.ashes.weighing import DeclaringRoll
from pipkeeper.play.situation import Situation
from pipkeeper.play.stage import AnyStage, GamePlay, Glance, Standing, Track
from pipkeeper.rules.ashes import between, strain
from pipkeeper.rules.ashes.state import RESPONSES, AshesCampaign, AshesCharacter
from pipkeeper.rules.prose import counted

_NEAR = {"Crash": "Near Crash", "Snap": "Near Snap", "Break": "Near Breaking"}


def _stage(situation: Situation[AshesCampaign]) -> AnyStage:
    if situation.campaign.table.open_roll:
        return Settling(situation)
    if session_end.is_asked(situation):
        return session_end.SessionEnd(situation, between.end_session, (DECLARED, COMPANY, PAIN))
    return DeclaringRoll(situation)


def _standing(campaign: AshesCampaign, character: AshesCharacter) -> Standing:
    sheet = character.sheet
    if sheet.broken:
        return Standing("Broken", out=True)
    unchecked = sheet.fight + sheet.flight - sheet.fight_checked - sheet.flight_checked
    numbers = f"Disc {sheet.discipline} · Primal {sheet.primal} · {unchecked} open"
    short = [f"Crashed: {counted(sheet.recovery_days, 'day')}"] * sheet.crashed
    short += [_NEAR[d] for d in (strain.primal_danger(sheet), strain.response_danger(sheet)) if d]
    return Standing(numbers, " · ".join(short if len(short) > 1 else strain.warnings(sheet)))


def _glance(character: AshesCharacter) -> Glance:
    sheet = character.sheet
    lasting = f" · Break {sheet.permanent_break}" * bool(sheet.permanent_break)
    return Glance(
        f"Discipline {sheet.discipline} · Primal {sheet.primal}{lasting}",
        list(filter(None, sheet.knacks)),
        [Track(kind.title(), sheet.checked(kind), sheet.boxes(kind)) for kind in RESPONSES],
    )


PLAY = GamePlay(_stage, session_end.ask, _standing, _glance, STYLES)
