"""Lays out a Houses of the Blooded risk in the tray, and puts its result into words."""

from collections.abc import Sequence

from pipkeeper.play.offers import RollDisplay
from pipkeeper.play.stage import Correction
from pipkeeper.play.tray_contents import (
    DiceGroup,
    DieStyle,
    TrayContents,
    TrayDie,
    highest_first,
    make_dice,
    stakes_line,
)
from pipkeeper.rules.blooded import risks
from pipkeeper.rules.blooded.state import TARGET, BloodedCampaign, Risk, side_name
from pipkeeper.rules.prose import count_with_noun, join_sentences, shortened

STYLES = {
    "risk": DieStyle("Thrown", "#f6efdd", "#5c1024"),
    "wager": DieStyle("Wager", "#d9a93c", "#2a1704", "diamond"),
}


def dice_for(who: int, faces: Sequence[int]) -> tuple[TrayDie, ...]:
    """Return the tray's dice for one side of a risk."""
    return make_dice(f"risk {who}", STYLES["risk"], faces)


def risk_tray(
    who: int, faces: Sequence[int], wager: int, label: str, won: bool = False
) -> TrayContents:
    """Return the tray for a risk with one roller, with the wagered dice on the rim."""
    # Wagers are taken from the last die backwards, so that each keeps its place on the rim.
    gathered = dice_for(who, [0] * (len(faces) + wager))
    aside = reversed(gathered[len(faces) :])
    rim = DiceGroup(
        "Wagers", tuple(die._replace(style=STYLES["wager"], ringed=won) for die in aside)
    )
    return TrayContents(
        (DiceGroup(label, highest_first(dice_for(who, faces)), leading=won),), rim=rim
    )


def thrown_display(campaign: BloodedCampaign, risk: Risk) -> RollDisplay:
    """Return the tray, headline and reason for a risk that has been thrown."""
    if risk.others:
        return _contest_display(campaign, risk)
    name = campaign.character(risk.who).short_name
    score = f"{risk.total} against {TARGET}"
    tray_contents = risk_tray(risk.who, risk.faces, risk.wager, f"Sum {score}", risk.has_privilege)
    tray_contents = tray_contents._replace(words=stakes_line(risk.stakes))
    if not risk.has_privilege:
        lost = "The wagers give nothing, and the" if risk.wager else "The"
        reason = f"{lost} GM narrates what happens to {name}."
        return RollDisplay(tray_contents, f"No privilege, {score}", reason, "bad")
    if risk.succeeds is None:
        facts = f", and may add {count_with_noun(risk.wager, 'fact')}" if risk.wager else ""
        reason = f"{name} decides whether it succeeds{facts}."
    else:
        facts = f", and added {count_with_noun(len(risk.facts), 'fact')}" if risk.facts else ""
        reason = f"{name} chose {'success' if risk.succeeds else 'failure'}{facts}."
        reason = join_sentences(
            reason, shortened(" ".join(f"“{fact}”" for fact in risk.facts), 150)
        )
    return RollDisplay(tray_contents, f"Privilege, {score}", reason, "good")


def _contest_display(campaign: BloodedCampaign, risk: Risk) -> RollDisplay:
    """Return the tray, headline and reason for a contested risk that has been thrown."""
    groups = (
        DiceGroup(
            shortened(side_name(campaign, side), 18),
            highest_first(dice_for(side.who, side.faces)),
            side.who == risk.privileged_id,
            f"Sum {side.total} · wagered {side.wager}",
        )
        for side in risk.sides
    )
    tray_contents = TrayContents(tuple(groups), stacked=True, words=stakes_line(risk.stakes))
    decided = ""
    if risk.succeeds is not None:
        decided = "It succeeded." if risk.succeeds else "It failed."
    reason = join_sentences(risks.explain_privilege(campaign, risk), decided)
    if risk.privileged_id is None:
        return RollDisplay(
            tray_contents, "Nobody has privilege", reason, "" if risk.ranked_sides else "bad"
        )
    headline = f"{shortened(side_name(campaign, risk.ranked_sides[0]), 18)} has privilege"
    return RollDisplay(tray_contents, headline, reason, "good" if risk.privileged_id > 0 else "bad")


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
