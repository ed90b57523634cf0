"""Picks the current stage of play in Houses of the Blooded, and summarises its characters."""

from pipkeeper.i18n import _
from pipkeeper.play import session_end
from pipkeeper.play.blooded.drafts import DECLARED, SHARED_ROLL
from pipkeeper.play.blooded.privilege import PrivilegeStage
from pipkeeper.play.blooded.roll_display import STYLES
from pipkeeper.play.blooded.wagers import DeclaringRisk
from pipkeeper.play.situation import Situation
from pipkeeper.play.stage import AnyStage, CharacterStatus, CharacterSummary, GamePlay
from pipkeeper.rules.blooded import risks
from pipkeeper.rules.blooded.state import VIRTUES, BloodedCampaign, BloodedCharacter
from pipkeeper.rules.blooded.terms import virtue_name


def _current_stage(situation: Situation[BloodedCampaign]) -> AnyStage:
    if situation.campaign.table.open_roll:
        return PrivilegeStage(situation)
    if session_end.is_confirming(situation):
        return session_end.SessionEndStage(situation, risks.end_session, (DECLARED, SHARED_ROLL))
    return DeclaringRisk(situation)


def _status(campaign: BloodedCampaign, character: BloodedCharacter) -> CharacterStatus:
    """Return a character's Style and house for the party list."""
    return CharacterStatus(_summary(character).numbers)


def _summary(character: BloodedCharacter) -> CharacterSummary:
    """Return a character's Style, house, Virtues and aspects for the players' screen."""
    sheet = character.sheet
    best = sorted(filter(sheet.rating, VIRTUES), key=sheet.rating, reverse=True)
    virtues = ", ".join(
        f"{virtue_name(virtue)}\N{NO-BREAK SPACE}{sheet.rating(virtue)}" for virtue in best
    )
    assets = [virtues] if virtues else []
    assets += [f"{aspect.display_phrase} +{aspect.dice}" for aspect in sheet.aspects]
    style = _("Style {count}").format(count=sheet.style)
    return CharacterSummary(" · ".join(filter(None, (style, sheet.house.strip()))), assets)


PLAY = GamePlay(_current_stage, session_end.ask_to_end_session, _status, _summary, STYLES)
