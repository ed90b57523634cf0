"""Settling a roll: dominance first, then failure (A11 to A15, A24 to A26)."""

from msgspec import Struct
from msgspec.structs import replace

from pipkeeper.rules.action import Action, Entry, Kind
from pipkeeper.rules.ashes import strain
from pipkeeper.rules.ashes.state import AshesCampaign, Burden, Pool, Response, Roll, open_roll
from pipkeeper.rules.ashes.strain import Consequence
from pipkeeper.rules.ashes.verdict import judge, pays_loss
from pipkeeper.rules.prose import sentences
from pipkeeper.rules.refusal import require


class Choices(Struct, frozen=True):
    relief: Burden | None = None
    responses: dict[int, Response] = {}
    failure: Burden | None = None


def bearers(roll: Roll, dominant: Pool) -> list[int]:
    """Who suffers a dominant pool: the roller or who takes the hit, and those who lent to it."""
    if dominant == "discipline":
        return []
    first = next((helper.who for helper in roll.helpers if helper.way == "hit"), roll.who)
    lending = {"primal": "knack", "break": "edge"}.get(dominant)
    return [first, *(helper.who for helper in roll.helpers if helper.way == lending)]


def dangers(campaign: AshesCampaign, roll: Roll, dominant: Pool) -> dict[int, strain.Danger]:
    """Who would Crash, Snap or Break from this pool's dominance."""
    test = {"primal": strain.primal_danger, "break": strain.response_danger}.get(dominant)
    found = (
        {who: test(campaign.character(who).sheet) for who in bearers(roll, dominant)}
        if test
        else {}
    )
    return {who: danger for who, danger in found.items() if danger}


def settle(campaign: AshesCampaign, choices: Choices) -> Action[AshesCampaign]:
    roll = open_roll(campaign)
    after, results = _work_out(campaign, choices, final=True)
    verdict = judge(roll)
    text = sentences(
        f"The roll of {campaign.character(roll.who).called} is settled as a "
        f"{'success' if verdict.success else 'failure'}, with {verdict.dominant.title()} dominant.",
        *(result.text for result in results),
    )
    snapped = tuple(result.who for result in results if result.who and result.danger == "Snap")
    after = after.with_table(
        loss=after.table.loss + pays_loss(roll), roll=replace(roll, settled=True, snapped=snapped)
    )
    return Action(after, Entry(Kind.SETTLE, text, roll.involved))


def forecast(campaign: AshesCampaign, choices: Choices) -> list[Consequence]:
    """What settling would do, though some responses may not be chosen yet."""
    return _work_out(campaign, choices, final=False)[1]


def _work_out(
    campaign: AshesCampaign, choices: Choices, final: bool
) -> tuple[AshesCampaign, list[Consequence]]:
    roll = open_roll(campaign)
    dominant = judge(roll).dominant
    require(
        not choices.relief or dominant == "discipline",
        "Relief comes only when Discipline dominates.",
    )
    results = []
    if choices.relief:
        results.append(strain.ease(campaign.character(roll.who), choices.relief))
    for bearer in map(campaign.character, bearers(roll, dominant)):
        kind = choices.responses.get(bearer.id)
        if dominant == "primal":
            results.append(strain.raise_primal(bearer))
        elif dominant == "pain":
            coin = (
                "A coin goes into Loss."
                if pays_loss(roll)
                else "Loss coins made it so, so none is paid."
            )
            results.append(Consequence(f"The outcome costs {bearer.called} more. {coin}"))
        elif kind or final or not bearer.sheet.open_responses:
            results.append(strain.check_response(bearer, kind))
        else:
            results.append(Consequence(f"{bearer.called} checks a response, and acts it out."))
    for result in results:
        campaign = _suffered(campaign, result)
    if choices.failure:
        results.append(_failure(campaign, roll, choices.failure))
        campaign = _suffered(campaign, results[-1])
    return campaign, results


def _failure(campaign: AshesCampaign, roll: Roll, burden: Burden) -> Consequence:
    verdict, actor = judge(roll), campaign.character(roll.who)
    require(not verdict.success, "A success has no consequence of failure.")
    if burden == "primal":
        require(verdict.dominant != "primal", "Primal dominates, so failure cannot raise it too.")
    else:
        require(
            verdict.dominant != "break", "Break dominates, so failure cannot check a response too."
        )
    if actor.sheet.broken:
        return Consequence(f"Failure can do no more to {actor.called}.")
    require(
        burden != "primal" or not actor.sheet.crashed,
        f"{actor.called} has Crashed, and cannot gain Primal.",
    )
    result = (
        strain.raise_primal(actor) if burden == "primal" else strain.check_response(actor, burden)
    )
    return result._replace(text=f"For the failure: {result.text}")


def _suffered(campaign: AshesCampaign, result: Consequence) -> AshesCampaign:
    if result.who is None or result.sheet is None:
        return campaign
    return campaign.with_character(result.who, sheet=result.sheet)
