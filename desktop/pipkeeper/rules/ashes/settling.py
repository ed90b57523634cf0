"""Settling a roll: dominance first, then failure (A11 to A15, A24 to A26, A30)."""

from msgspec import Struct
from msgspec.structs import replace

from pipkeeper.rules.action import Action, Entry, Kind
from pipkeeper.rules.ashes import strain
from pipkeeper.rules.ashes.state import AshesCampaign, Burden, Pool, Response, Roll, open_roll
from pipkeeper.rules.ashes.strain import Consequence
from pipkeeper.rules.ashes.verdict import Outcome, judge, outcomes, pays_loss
from pipkeeper.rules.prose import sentences
from pipkeeper.rules.refusal import require


class Choices(Struct, frozen=True):
    """Relief and failure are by roller, and responses by whoever checks one."""

    relief: dict[int, Burden] = {}
    responses: dict[int, Response] = {}
    failure: dict[int, Burden] = {}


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
    after, by_roller = _work_out(campaign, choices, final=True)
    said, ends = [], outcomes(roll)
    for side in roll.sides:
        said.append(
            f"The roll of {campaign.character(side.who).called} is settled as a "
            f"{ends[side.who]}, with {judge(side).dominant.title()} dominant."
        )
        said += (result.text for result in by_roller[side.who])
    fates = [(r.who, r.danger) for own in by_roller.values() for r in own if r.who and r.danger]
    snapped = tuple(who for who, danger in fates if danger == "Snap")
    after = after.with_table(
        loss=after.table.loss + pays_loss(roll), roll=replace(roll, settled=True, snapped=snapped)
    )
    turns = tuple(f"{campaign.character(who).called} {strain.BEFALLS[d]}." for who, d in fates)
    return Action(after, Entry(Kind.SETTLE, sentences(*said), roll.involved, turning_points=turns))


def forecast(campaign: AshesCampaign, choices: Choices) -> dict[int, list[Consequence]]:
    """What settling would do, by roller, though some responses may not be chosen yet."""
    return _work_out(campaign, choices, final=False)[1]


def _work_out(
    campaign: AshesCampaign, choices: Choices, final: bool
) -> tuple[AshesCampaign, dict[int, list[Consequence]]]:
    roll = open_roll(campaign)
    ends = outcomes(roll)
    require(
        {*choices.relief, *choices.failure} <= ends.keys(),
        "Relief and failure are only for those who rolled.",
    )
    by_roller, payer = {}, next((side.who for side in roll.sides if pays_loss(side)), None)
    for side in roll.sides:
        coin = "A coin goes into Loss." if side.who == payer else ""
        coin = coin if payer else "Loss coins made it so, so none is paid."
        results = by_roller[side.who] = _dominance(campaign, side, choices, coin, final)
        for result in results:
            campaign = _suffered(campaign, result)
        if burden := choices.failure.get(side.who):
            results.append(_failure(campaign, side, ends[side.who], burden))
            campaign = _suffered(campaign, results[-1])
    return campaign, by_roller


def _dominance(
    campaign: AshesCampaign, side: Roll, choices: Choices, coin: str, final: bool
) -> list[Consequence]:
    dominant, relief = judge(side).dominant, choices.relief.get(side.who)
    require(not relief or dominant == "discipline", "Relief comes only when Discipline dominates.")
    results = [strain.ease(campaign.character(side.who), relief)] if relief else []
    for bearer in map(campaign.character, bearers(side, dominant)):
        kind = choices.responses.get(bearer.id)
        if dominant == "primal":
            results.append(strain.raise_primal(bearer))
        elif dominant == "pain":
            results.append(Consequence(sentences(f"The outcome costs {bearer.called} more.", coin)))
        elif kind or final or not bearer.sheet.open_responses:
            results.append(strain.check_response(bearer, kind))
        else:
            results.append(Consequence(f"{bearer.called} checks a response, and acts it out."))
    return results


def _failure(campaign: AshesCampaign, roll: Roll, outcome: Outcome, burden: Burden) -> Consequence:
    verdict, actor = judge(roll), campaign.character(roll.who)
    require(outcome == "failure", f"A {outcome} has no consequence of failure.")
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
