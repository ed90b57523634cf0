"""Picks the current stage of play in Ashes of Gods, and summarises its characters."""

from pipkeeper.labels.ashes.warnings import sheet_warnings
from pipkeeper.play import session_end
from pipkeeper.play.ashes.drafts import DECLARED, PAIN, SHARED_ROLL
from pipkeeper.play.ashes.next_roll import NextRoll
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
        settling = SettlingStage(situation)
        return settling if settling.needs_attention else NextRoll(situation)
    if session_end.is_confirming(situation):
        return session_end.SessionEndStage(
            situation, downtime.end_session, (DECLARED, SHARED_ROLL, PAIN)
        )
    return NextRoll(situation)


def _status(campaign: AshesCampaign, character: AshesCharacter) -> CharacterStatus:
    """Return a character's main numbers and warnings for the party list."""
    sheet = character.sheet
    if sheet.broken:
        return CharacterStatus("Broken", out=True)
    numbers = f"Discipline {sheet.discipline} · Primal {sheet.primal}"
    if sheet.permanent_break:
        numbers = f"Disc {sheet.discipline} · Break {sheet.permanent_break} · Primal {sheet.primal}"
    warnings = [f"Crashed: {count_with_noun(sheet.recovery_days, 'day')}"] if sheet.crashed else []
    dangers = (consequences.primal_danger(sheet), consequences.response_danger(sheet))
    warnings += [_SHORT_WARNINGS[danger] for danger in dangers if danger]
    checked = sheet.fight_checked + sheet.flight_checked
    unchecked = sheet.fight + sheet.flight - checked
    if checked and unchecked:
        warnings.append(f"{count_with_noun(unchecked, 'response')} left")
    # There is room for only one warning at full length.
    if len(warnings) == 1:
        warnings = sheet_warnings(sheet) or warnings
    return CharacterStatus(numbers, " · ".join(warnings))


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
