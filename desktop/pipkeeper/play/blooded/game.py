"""Which stage of Houses of the Blooded it is, and a character at a glance."""

from pipkeeper.play import session_end
from pipkeeper.play.blooded.dice import STYLES
from pipkeeper.play.blooded.drafts import COMPANY, DECLARED
from pipkeeper.play.blooded.privilege import Privilege
from pipkeeper.play.blooded.wagering import DeclaringRisk
from pipkeeper.play.situation import Situation
from pipkeeper.play.stage import AnyStage, GamePlay, Glance, Standing
from pipkeeper.rules.blooded import risks
from pipkeeper.rules.blooded.state import VIRTUES, BloodedCampaign, BloodedCharacter


def _stage(situation: Situation[BloodedCampaign]) -> AnyStage:
    if situation.campaign.table.open_roll:
        return Privilege(situation)
    if session_end.is_asked(situation):
        return session_end.SessionEnd(situation, risks.end_session, (DECLARED, COMPANY))
    return DeclaringRisk(situation)


def _standing(campaign: BloodedCampaign, character: BloodedCharacter) -> Standing:
    return Standing(_glance(character).numbers)


def _glance(character: BloodedCharacter) -> Glance:
    sheet = character.sheet
    best = sorted(filter(sheet.rating, VIRTUES), key=sheet.rating, reverse=True)
    virtues = ", ".join(
        f"{virtue.title()}\N{NO-BREAK SPACE}{sheet.rating(virtue)}" for virtue in best
    )
    return Glance(
        " · ".join(filter(None, (f"Style {sheet.style}", sheet.house.strip()))),
        [*filter(None, [virtues]), *(f"{own.called} +{own.dice}" for own in sheet.aspects)],
    )


PLAY = GamePlay(_stage, session_end.ask, _standing, _glance, STYLES)
