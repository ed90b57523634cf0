"""Settles a roll: applies the effects of dominance, then failure (A11 to A15, A24 to A26, A30)."""

from msgspec import Struct
from msgspec.structs import replace

from pipkeeper.i18n import _
from pipkeeper.rules.action import Action, LineContent, LineKind
from pipkeeper.rules.ashes import consequences
from pipkeeper.rules.ashes.consequences import Consequence
from pipkeeper.rules.ashes.state import (
    AshesCampaign,
    Burden,
    Pool,
    Response,
    Roll,
    require_open_roll,
)
from pipkeeper.rules.ashes.terms import pool_name
from pipkeeper.rules.ashes.verdict import RollOutcome, judge, outcomes, pays_loss
from pipkeeper.rules.prose import join_sentences
from pipkeeper.rules.refusal import require


class SettleChoices(Struct, frozen=True):
    """Holds the choices made to settle a roll: relief, responses and the cost of failure.

    `relief` and `failure` are keyed by the roller's id, and `responses` by the id of whoever checks
    one.
    """

    relief: dict[int, Burden] = {}
    responses: dict[int, Response] = {}
    failure: dict[int, Burden] = {}


def who_suffers(roll: Roll, dominant: Pool) -> list[int]:
    """Return the ids of those who suffer when this pool dominates.

    They are the roller, or the helper who takes the hit, and then those who lent dice to the pool.
    """
    if dominant == "discipline":
        return []
    first = next((helper.who for helper in roll.helpers if helper.way == "hit"), roll.who)
    lending = {"primal": "knack", "break": "edge"}.get(dominant)
    return [first, *(helper.who for helper in roll.helpers if helper.way == lending)]


def dominance_dangers(
    campaign: AshesCampaign, roll: Roll, dominant: Pool
) -> dict[int, consequences.Danger]:
    """Return who would Crash, Snap or Break if this pool dominated, and which it would be."""
    danger_of = {"primal": consequences.primal_danger, "break": consequences.response_danger}.get(
        dominant
    )
    if danger_of is None:
        return {}
    by_bearer = {
        who: danger_of(campaign.character(who).sheet) for who in who_suffers(roll, dominant)
    }
    return {who: danger for who, danger in by_bearer.items() if danger}


def settle(campaign: AshesCampaign, choices: SettleChoices) -> Action[AshesCampaign]:
    """Close the open roll, and apply its consequences to the sheets and the Loss coffer."""
    roll = require_open_roll(campaign)
    after, by_roller = _apply_consequences(campaign, choices, final=True)
    outcome_by_roller = outcomes(roll)
    reports = []
    for side in roll.sides:
        name = campaign.character(side.who).display_name
        reports.append(_describe_settling(name, outcome_by_roller[side.who], judge(side).dominant))
        reports += (result.text for result in by_roller[side.who])
    fates = [
        (result.who, result.danger)
        for results in by_roller.values()
        for result in results
        if result.who and result.danger
    ]
    snapped = tuple(who for who, danger in fates if danger == "Snap")
    loss = after.table.loss + 1 if pays_loss(roll) else after.table.loss
    after = after.with_table(loss=loss, roll=replace(roll, settled=True, snapped=snapped))
    turning_points = tuple(
        consequences.describe_danger(campaign.character(who).display_name, danger)
        for who, danger in fates
    )
    return Action(
        after,
        LineContent(
            LineKind.SETTLE,
            join_sentences(*reports),
            roll.involved_ids,
            turning_points=turning_points,
        ),
    )


def _describe_settling(name: str, outcome: RollOutcome, dominant: Pool) -> str:
    """Return the sentence that says how one roller's part is settled."""
    pool = pool_name(dominant)
    if outcome == "success":
        return _("The roll of {name} is settled as a success, with {pool} dominant.").format(
            name=name, pool=pool
        )
    if outcome == "failure":
        return _("The roll of {name} is settled as a failure, with {pool} dominant.").format(
            name=name, pool=pool
        )
    return _("The roll of {name} is settled as a standoff, with {pool} dominant.").format(
        name=name, pool=pool
    )


def forecast(campaign: AshesCampaign, choices: SettleChoices) -> dict[int, list[Consequence]]:
    """Return what settling would do for each roller, even if responses are not yet chosen."""
    return _apply_consequences(campaign, choices, final=False)[1]


def _apply_consequences(
    campaign: AshesCampaign, choices: SettleChoices, final: bool
) -> tuple[AshesCampaign, dict[int, list[Consequence]]]:
    """Return the campaign after the open roll's consequences, and those consequences by roller.

    Unless `final`, a response that must be checked need not be chosen yet.
    """
    roll = require_open_roll(campaign)
    outcome_by_roller = outcomes(roll)
    require(
        {*choices.relief, *choices.failure} <= outcome_by_roller.keys(),
        _("Relief and failure are only for those who rolled."),
    )
    payer = next((side.who for side in roll.sides if pays_loss(side)), None)
    by_roller = {}
    for side in roll.sides:
        if not payer:
            # Translators: Pain dominates only because of Loss coins, so no coin goes into Loss.
            coin_text = _("Loss coins made it so, so none is paid.")
        elif side.who == payer:
            coin_text = _("A coin goes into Loss.")
        else:
            coin_text = ""
        results = _dominance_consequences(campaign, side, choices, coin_text, final)
        for result in results:
            campaign = _with_consequence(campaign, result)
        if burden := choices.failure.get(side.who):
            failure = _failure_consequence(campaign, side, outcome_by_roller[side.who], burden)
            results.append(failure)
            campaign = _with_consequence(campaign, failure)
        by_roller[side.who] = results
    return campaign, by_roller


def _dominance_consequences(
    campaign: AshesCampaign, side: Roll, choices: SettleChoices, coin_text: str, final: bool
) -> list[Consequence]:
    """Return what the dominant pool of one roller does to them and to their helpers."""
    dominant = judge(side).dominant
    relief = choices.relief.get(side.who)
    require(
        not relief or dominant == "discipline", _("Relief comes only when Discipline dominates.")
    )
    results = [consequences.apply_relief(campaign.character(side.who), relief)] if relief else []
    for bearer in map(campaign.character, who_suffers(side, dominant)):
        kind = choices.responses.get(bearer.id)
        if dominant == "primal":
            results.append(consequences.raise_primal(bearer))
        elif dominant == "pain":
            results.append(
                Consequence(
                    join_sentences(
                        _("The outcome costs {name} more.").format(name=bearer.display_name),
                        coin_text,
                    )
                )
            )
        elif kind or final or not bearer.sheet.open_responses:
            results.append(consequences.check_response(bearer, kind))
        else:
            results.append(
                Consequence(
                    _("{name} checks a response, and acts it out.").format(name=bearer.display_name)
                )
            )
    return results


def _failure_consequence(
    campaign: AshesCampaign, roll: Roll, outcome: RollOutcome, burden: Burden
) -> Consequence:
    """Return the result of the GM's chosen cost of failure, or refuse if it is not allowed."""
    verdict = judge(roll)
    actor = campaign.character(roll.who)
    require(outcome != "success", _("A success has no consequence of failure."))
    require(outcome != "standoff", _("A standoff has no consequence of failure."))
    if burden == "primal":
        require(
            verdict.dominant != "primal", _("Primal dominates, so failure cannot raise it too.")
        )
    else:
        require(
            verdict.dominant != "break",
            _("Break dominates, so failure cannot check a response too."),
        )
    if actor.sheet.broken:
        return Consequence(_("Failure can do no more to {name}.").format(name=actor.display_name))
    require(
        burden != "primal" or not actor.sheet.crashed,
        _("{name} has Crashed, and cannot gain Primal.").format(name=actor.display_name),
    )
    result = (
        consequences.raise_primal(actor)
        if burden == "primal"
        else consequences.check_response(actor, burden)
    )
    # Translators: {consequence} is one or more whole sentences.
    return result._replace(text=_("For the failure: {consequence}").format(consequence=result.text))


def _with_consequence(campaign: AshesCampaign, result: Consequence) -> AshesCampaign:
    """Return the campaign with the sheet that a consequence has changed, if there is one."""
    if result.who is None or result.sheet is None:
        return campaign
    return campaign.with_character(result.who, sheet=result.sheet)
