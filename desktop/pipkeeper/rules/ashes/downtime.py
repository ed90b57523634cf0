"""Defines the actions between rolls: split responses, pass a day, end a session (A1, A16, A23)."""

from msgspec.structs import replace

from pipkeeper.i18n import _, ngettext
from pipkeeper.rules.action import Action, LineContent, LineKind
from pipkeeper.rules.ashes.state import (
    AshesCampaign,
    characters_in_play,
    require_in_play,
    require_no_open_roll,
)
from pipkeeper.rules.prose import join_sentences
from pipkeeper.rules.refusal import require


def split_responses(campaign: AshesCampaign, who: int, fight: int) -> Action[AshesCampaign]:
    """Set how many of a character's responses are Fight. The rest become Flight."""
    require_no_open_roll(campaign)
    character = require_in_play(campaign, who)
    sheet = character.sheet
    flight = sheet.fight + sheet.flight - fight
    require(fight >= sheet.fight_checked, _("No open Fight response is left to turn into Flight."))
    require(
        flight >= sheet.flight_checked, _("No open Flight response is left to turn into Fight.")
    )
    text = _("The responses of {name} are {fight} Fight and {flight} Flight.").format(
        name=character.display_name, fight=fight, flight=flight
    )
    return Action(
        campaign.with_sheet(who, fight=fight, flight=flight),
        LineContent(LineKind.EDIT, text, (who,), topic=f"responses:{who}"),
    )


def refit_responses(campaign: AshesCampaign) -> Action[AshesCampaign]:
    """Give everyone in play the house rule's number of responses, keeping each one's mix."""
    wanted = campaign.house_rules.responses
    reports = []
    changed_ids = []
    for character in characters_in_play(campaign):
        sheet = character.sheet
        boxes = sheet.fight + sheet.flight
        if boxes != wanted:
            fight = round(wanted * sheet.fight / boxes) if boxes else wanted - wanted // 2
            flight = wanted - fight
            campaign = campaign.with_sheet(
                character.id,
                fight=fight,
                flight=flight,
                fight_checked=min(sheet.fight_checked, fight),
                flight_checked=min(sheet.flight_checked, flight),
            )
            reports.append(
                _("{name} now has {fight} Fight and {flight} Flight.").format(
                    name=character.display_name, fight=fight, flight=flight
                )
            )
            changed_ids.append(character.id)
    require(changed_ids, _("Everyone has that many responses already."))
    return Action(
        campaign, LineContent(LineKind.HOUSE, join_sentences(*reports), tuple(changed_ids))
    )


def pass_day(campaign: AshesCampaign) -> Action[AshesCampaign]:
    """Let one day pass, which brings each Crashed character a day nearer to recovery."""
    require_no_open_roll(campaign)
    resting = [character for character in characters_in_play(campaign) if character.sheet.crashed]
    reports = []
    for character in resting:
        days_left = character.sheet.recovery_days - 1
        campaign = campaign.with_sheet(character.id, recovery_days=days_left)
        name = character.display_name
        reports.append(
            ngettext(
                "{name} needs {count} more day.", "{name} needs {count} more days.", days_left
            ).format(name=name, count=days_left)
            if days_left
            else _("{name} recovers.").format(name=name)
        )
    return Action(
        campaign,
        LineContent(
            LineKind.DAY,
            join_sentences(_("A day passes."), *reports),
            tuple(character.id for character in resting),
        ),
    )


def end_session(campaign: AshesCampaign) -> Action[AshesCampaign]:
    """End the session, clear the last roll, and empty Redemption if a house rule says so."""
    require_no_open_roll(campaign)
    table = campaign.table
    expired = table.redemption if campaign.house_rules.redemption_expires else 0
    coffers = (
        ngettext(
            "By house rule, Redemption is emptied of {count} coin; Loss carries over.",
            "By house rule, Redemption is emptied of {count} coins; Loss carries over.",
            expired,
        ).format(count=expired)
        if expired
        else _("The coffers carry over.")
    )
    after = replace(campaign, session=campaign.session + 1).with_table(
        redemption=table.redemption - expired, roll=None
    )
    return Action(
        after,
        LineContent(
            LineKind.SESSION,
            join_sentences(_("Session {session} ends.").format(session=campaign.session), coffers),
        ),
    )
