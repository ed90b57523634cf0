"""Picks the current stage of play in Ashes of Gods, and summarises its characters."""

from pipkeeper.labels.ashes.warnings import sheet_warnings
from pipkeeper.play import session_end
from pipkeeper.play.ashes.drafts import DECLARED, PAIN, SHARED_ROLL
from pipkeeper.play.ashes.player_prompts import DeclaringRoll
from pipkeeper.play.ashes.roll_display import STYLES
from pipkeeper.play.ashes.settling_stage import SettlingStage
from pipkeeper.play.situation import Situation
from pipkeeper.play.stage import AnyStage, BoxRow, CharacterStatus, CharacterSummary, GamePlay
from pipkeeper.rules.ashes import consequences, downtime
from pipkeeper.rules.ashes.state import RESPONSES, AshesCampaign, AshesCharacter
from pipkeeper.rules.prose import count_with_noun

_SHORT_WARNINGS = {"Crash": "Near Crash", "Snap": "Near Snap", "Break": "Near Breaking"}


def _current_stage(situation: Situation[AshesCampaign]) -> AnyStage:
    if situation.campaign.table.open_roll:
        return SettlingStage(situation)
    if session_end.is_confirming(situation):
        return session_end.SessionEndStage(
            situation, downtime.end_session, (DECLARED, SHARED_ROLL, PAIN)
        )
    return DeclaringRoll(situation)


def _status(campaign: AshesCampaign, character: AshesCharacter) -> CharacterStatus:
    """Return a character's main numbers and warnings for the party list."""
    sheet = character.sheet
    if sheet.broken:
        return CharacterStatus("Broken", out=True)
    unchecked = sheet.fight + sheet.flight - sheet.fight_checked - sheet.flight_checked
    numbers = f"Disc {sheet.discipline} · Primal {sheet.primal} · {unchecked} open"
    warnings = [f"Crashed: {count_with_noun(sheet.recovery_days, 'day')}"] if sheet.crashed else []
    dangers = (consequences.primal_danger(sheet), consequences.response_danger(sheet))
    warnings += [_SHORT_WARNINGS[danger] for danger in dangers if danger]
    # There is room for only one warning at full length.
    return CharacterStatus(
        numbers, " · ".join(warnings if len(warnings) > 1 else sheet_warnings(sheet))
    )


def _summary(character: AshesCharacter) -> CharacterSummary:
    """Return a character's numbers, Knacks and responses for the players' screen."""
    sheet = character.sheet
    permanent_break = f" · Break {sheet.permanent_break}" if sheet.permanent_break else ""
    return CharacterSummary(
        f"Discipline {sheet.discipline} · Primal {sheet.primal}{permanent_break}",
        list(filter(None, sheet.knacks)),
        [BoxRow(kind.title(), sheet.checked(kind), sheet.boxes(kind)) for kind in RESPONSES],
    )


PLAY = GamePlay(_current_stage, session_end.ask_to_end_session, _status, _summary, STYLES)
