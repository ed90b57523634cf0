"""Lays out a Houses of the Blooded risk in the tray, and puts its result into words."""

from collections.abc import Sequence

from pipkeeper.play.offers import Display
from pipkeeper.play.spread import (
    Die,
    DieStyle,
    Group,
    Spread,
    highest_first,
    make_dice,
    stakes_line,
)
from pipkeeper.play.stage import Correction
from pipkeeper.rules.blooded import risks
from pipkeeper.rules.blooded.state import TARGET, BloodedCampaign, Risk, name_of
from pipkeeper.rules.prose import counted, sentences, shortened

STYLES = {
    "risk": DieStyle("Thrown", "#f6efdd", "#5c1024"),
    "wager": DieStyle("Wager", "#d9a93c", "#2a1704", "diamond"),
}


def dice_for(who: int, faces: Sequence[int]) -> tuple[Die, ...]:
    """Return the tray's dice for one side of a risk."""
    return make_dice(f"risk {who}", STYLES["risk"], faces)


def risk_spread(
    who: int, faces: Sequence[int], wager: int, label: str, won: bool = False
) -> Spread:
    """Return the tray for a risk with one roller, with the wagered dice on the rim."""
    # Wagers are taken from the last die backwards, so that each keeps its place on the rim.
    gathered = dice_for(who, [0] * (len(faces) + wager))
    aside = reversed(gathered[len(faces) :])
    rim = Group("Wagers", tuple(die._replace(style=STYLES["wager"], ringed=won) for die in aside))
    return Spread((Group(label, highest_first(dice_for(who, faces)), leading=won),), rim=rim)


def thrown_display(campaign: BloodedCampaign, risk: Risk) -> Display:
    """Return the tray, headline and reason for a risk that has been thrown."""
    if risk.others:
        return _contest_display(campaign, risk)
    name = campaign.character(risk.who).in_brief
    score = f"{risk.total} against {TARGET}"
    spread = risk_spread(risk.who, risk.faces, risk.wager, f"Sum {score}", risk.privilege)
    spread = spread._replace(words=stakes_line(risk.stakes))
    if not risk.privilege:
        lost = "The wagers give nothing, and the" if risk.wager else "The"
        reason = f"{lost} GM narrates what happens to {name}."
        return Display(spread, f"No privilege, {score}", reason, "bad")
    if risk.succeeds is None:
        facts = f", and may add {counted(risk.wager, 'fact')}" if risk.wager else ""
        reason = f"{name} decides whether it succeeds{facts}."
    else:
        facts = f", and added {counted(len(risk.facts), 'fact')}" if risk.facts else ""
        reason = f"{name} chose {'success' if risk.succeeds else 'failure'}{facts}."
        reason = sentences(reason, shortened(" ".join(f"“{fact}”" for fact in risk.facts), 150))
    return Display(spread, f"Privilege, {score}", reason, "good")


def _contest_display(campaign: BloodedCampaign, risk: Risk) -> Display:
    """Return the tray, headline and reason for a contested risk that has been thrown."""
    groups = (
        Group(
            shortened(name_of(campaign, side), 18),
            highest_first(dice_for(side.who, side.faces)),
            side.who == risk.privileged,
            f"Sum {side.total} · wagered {side.wager}",
        )
        for side in risk.sides
    )
    spread = Spread(tuple(groups), stacked=True, words=stakes_line(risk.stakes))
    decided = ""
    if risk.succeeds is not None:
        decided = "It succeeded." if risk.succeeds else "It failed."
    reason = sentences(risks.why_privilege(campaign, risk), decided)
    if risk.privileged is None:
        return Display(spread, "Nobody has privilege", reason, "" if risk.ranked else "bad")
    headline = f"{shortened(name_of(campaign, risk.ranked[0]), 18)} has privilege"
    return Display(spread, headline, reason, "good" if risk.privileged > 0 else "bad")


def _correction_rule(who: int, index: int) -> Correction:
    """Return the rule that corrects the face of one die."""
    return lambda campaign, face: risks.correct_face(campaign, who, index, face)


def face_corrections(risk: Risk | None) -> dict[str, Correction]:
    """Return a rule to correct each die of a risk, by key. Empty once the risk is decided."""
    sides = risk.sides if risk and risk.succeeds is None else ()
    return {
        die.key: _correction_rule(side.who, index)
        for side in sides
        for index, die in enumerate(dice_for(side.who, side.faces))
    }
