"""A risk in the tray, with its wagers on the rim, and the verdict under it."""

from collections.abc import Sequence

from pipkeeper.play.spread import Die, DieStyle, Group, Spread, dice_of
from pipkeeper.rules.blooded.state import TARGET, BloodedCampaign, Risk
from pipkeeper.rules.prose import counted, sentences, shortened
from pipkeeper.ui.campaign.panels import Scene

STYLES = {
    "risk": DieStyle("Thrown", "#f6efdd", "#5c1024"),
    "wager": DieStyle("Wager", "#d9a93c", "#2a1704", "diamond"),
}


def risk_spread(faces: Sequence[int], wager: int, label: str, won: bool = False) -> Spread:
    # Numbered on from the far end, so that each die set aside keeps its place on the rim.
    last = len(faces) + wager - 1
    aside = tuple(
        Die(f"risk:{last - index}", STYLES["wager"], ringed=won) for index in range(wager)
    )
    thrown = Group(label, dice_of("risk", STYLES["risk"], faces), leading=won)
    return Spread((thrown,), rim=Group("Wagers", aside))


def thrown_scene(campaign: BloodedCampaign, risk: Risk) -> Scene:
    name, score = campaign.character(risk.who).in_brief, f"{risk.total} against {TARGET}"
    spread = risk_spread(
        sorted(risk.faces, reverse=True), risk.wager, f"Sum {score}", risk.privilege
    )
    if not risk.privilege:
        lost = "The wagers give nothing, and the" if risk.wager else "The"
        return Scene(
            spread, f"No privilege, {score}", f"{lost} GM narrates what happens to {name}.", "bad"
        )
    if risk.succeeds is None:
        facts = f", and may add {counted(risk.wager, 'fact')}" if risk.wager else ""
        reason = f"{name} decides whether it succeeds{facts}."
    else:
        facts = f", and added {counted(len(risk.facts), 'fact')}" if risk.facts else ""
        reason = f"{name} chose {'success' if risk.succeeds else 'failure'}{facts}."
        told = shortened(" ".join(f"“{fact}”" for fact in risk.facts), 150)
        reason = sentences(reason, told)
    return Scene(spread, f"Privilege, {score}", reason, "good")
