"""Picks the current stage of play in Ashes of Gods, and summarises its characters."""

from pipkeeper.i18n import _, ngettext
from pipkeeper.labels.ashes.warnings import sheet_warnings
from pipkeeper.play import session_end
from pipkeeper.play.ashes import danger_wording
from pipkeeper.play.ashes.drafts import DECLARED, PAIN, SHARED_ROLL
from pipkeeper.play.ashes.next_roll import NextRoll
from pipkeeper.play.ashes.roll_display import STYLES
from pipkeeper.play.ashes.settling_stage import SettlingStage
from pipkeeper.play.situation import Situation
from pipkeeper.play.stage import AnyStage, BoxRow, CharacterStatus, CharacterSummary, GamePlay
from pipkeeper.rules.ashes import consequences, downtime
from pipkeeper.rules.ashes.state import RESPONSES, AshesCampaign, AshesCharacter
from pipkeeper.rules.ashes.terms import pool_name, response_name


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
        # Translators: under a name in the party. It must suit any gender; a noun will do.
        return CharacterStatus(_("Broken"), out=True)
    numbers = _summary(character).numbers
    if sheet.permanent_break:
        # Translators: Disc is short for Discipline. The line has room for about 30 letters.
        numbers = _("Disc {discipline} · Break {permanent} · Primal {primal}").format(
            discipline=sheet.discipline, permanent=sheet.permanent_break, primal=sheet.primal
        )
    days = sheet.recovery_days
    # Translators: the days until a character recovers. It must suit any gender; a noun will do.
    crashed = ngettext("Crashed: {count} day", "Crashed: {count} days", days).format(count=days)
    warnings = [crashed] if sheet.crashed else []
    dangers = (consequences.primal_danger(sheet), consequences.response_danger(sheet))
    warnings += [danger_wording.near_label(danger) for danger in dangers if danger]
    checked = sheet.fight_checked + sheet.flight_checked
    unchecked = sheet.fight + sheet.flight - checked
    if checked and unchecked:
        warnings.append(
            ngettext("{count} response left", "{count} responses left", unchecked).format(
                count=unchecked
            )
        )
    # There is room for only one warning at full length.
    if len(warnings) == 1:
        warnings = sheet_warnings(sheet) or warnings
    return CharacterStatus(numbers, " · ".join(warnings))


def _summary(character: AshesCharacter) -> CharacterSummary:
    """Return a character's numbers, Knacks and responses for the players' screen."""
    sheet = character.sheet
    pools = {"discipline": sheet.discipline, "primal": sheet.primal}
    if sheet.permanent_break:
        pools["break"] = sheet.permanent_break
    return CharacterSummary(
        " · ".join(f"{pool_name(pool)} {size}" for pool, size in pools.items()),
        list(filter(None, sheet.knacks)),
        [BoxRow(response_name(kind), sheet.checked(kind), sheet.boxes(kind)) for kind in RESPONSES],
    )


PLAY = GamePlay(_current_stage, session_end.ask_to_end_session, _status, _summary, STYLES)
