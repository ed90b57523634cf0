"""Lays out a Houses of the Blooded risk in the tray, and puts its result into words."""

from collections.abc import Sequence

from pipkeeper.i18n import _, pgettext
from pipkeeper.play.offers import RollDisplay
from pipkeeper.play.stage import Correction
from pipkeeper.play.tray_contents import (
    DiceGroup,
    DieStyle,
    Side,
    TrayContents,
    TrayDie,
    highest_first,
    make_dice,
    stakes_line,
)
from pipkeeper.rules.blooded import risks
from pipkeeper.rules.blooded.state import TARGET, BloodedCampaign, Risk, side_name
from pipkeeper.rules.prose import quoted, shortened

STYLES = {
    "risk": DieStyle("risk", lambda: pgettext("kind of dice", "Thrown"), "#f6efdd", "#5c1024"),
    "wager": DieStyle(
        "wager", lambda: pgettext("kind of dice", "Wager"), "#d9a93c", "#2a1704", "diamond"
    ),
}


def dice_for(who: int, faces: Sequence[int]) -> tuple[TrayDie, ...]:
    """Return the tray's dice for one side of a risk."""
    return make_dice(f"risk {who}", STYLES["risk"], faces, Side(who, "sum"))


def _faces_of(side: Risk) -> Sequence[int]:
    """Return one side's faces, which are blank if only their sum was read out."""
    return [0] * side.reading.count if side.reading else side.faces


def risk_tray(
    who: int, faces: Sequence[int], wager: int, label: str, won: bool = False
) -> TrayContents:
    """Return the tray for a risk with one roller, with the wagered dice on the rim."""
    # Wagers are taken from the last die backwards, so that each keeps its place on the rim.
    gathered = dice_for(who, [0] * (len(faces) + wager))
    aside = reversed(gathered[len(faces) :])
    rim = DiceGroup(
        _("Wagers"), tuple(die._replace(style=STYLES["wager"], ringed=won) for die in aside)
    )
    return TrayContents(
        (DiceGroup(label, highest_first(dice_for(who, faces)), leading=won),), rim=rim
    )


def thrown_display(campaign: BloodedCampaign, risk: Risk) -> RollDisplay:
    """Return the tray, headline and reason for a risk that has been thrown."""
    if risk.others:
        return _contest_display(campaign, risk)
    name = campaign.character(risk.who).short_name
    tray_contents = risk_tray(risk.who, _faces_of(risk), risk.wager, name, risk.has_privilege)
    tray_contents = tray_contents._replace(words=_felt_words(risk))
    if risk.reading:
        figure = _("{sum} against {target}").format(sum=risk.total, target=TARGET)
        tray_contents = tray_contents._replace(figure=figure)
        headline = _("Privilege") if risk.has_privilege else _("No privilege")
    elif risk.has_privilege:
        headline = _("Privilege, {sum} against {target}").format(sum=risk.total, target=TARGET)
    else:
        headline = _("No privilege, {sum} against {target}").format(sum=risk.total, target=TARGET)
    if not risk.has_privilege:
        return RollDisplay(tray_contents, headline, _("The GM narrates."), "bad")
    reason = _decision(risk) or _("{name} decides whether it succeeds.").format(name=name)
    return RollDisplay(tray_contents, headline, reason, "good")


def _decision(risk: Risk) -> str:
    """Return how the risk was decided, or "" if it has not been."""
    if risk.succeeds is None:
        return ""
    return _("It succeeded.") if risk.succeeds else _("It failed.")


def _felt_words(risk: Risk) -> str:
    """Return what is written under the dice: the facts once there are any, or else the stakes."""
    facts = " ".join(quoted(fact) for side in risk.sides for fact in side.facts)
    return shortened(facts, 400) or stakes_line(risk.stakes)


def _side_note(risk: Risk, side: Risk) -> str:
    """Return one side's sum in a contest, and how many of its wagers it keeps."""
    if not side.wager:
        return _("Sum {sum}").format(sum=side.total)
    # Translators: a small note beside one side's dice, on how many of its wagers it keeps.
    return _("Sum {sum} · keeps {kept} of {wagers}").format(
        sum=side.total, kept=risk.wagers_kept[side.who], wagers=side.wager
    )


def _contest_display(campaign: BloodedCampaign, risk: Risk) -> RollDisplay:
    """Return the tray, headline and reason for a contested risk that has been thrown."""
    groups = (
        DiceGroup(
            shortened(side_name(campaign, side), 18),
            highest_first(dice_for(side.who, _faces_of(side))),
            side.who == risk.privileged_id,
            _side_note(risk, side),
        )
        for side in risk.sides
    )
    tray_contents = TrayContents(tuple(groups), stacked=True, words=_felt_words(risk))
    reason = _decision(risk)
    if not risk.ranked_sides:
        return RollDisplay(tray_contents, _("Nobody has privilege"), _("The GM narrates."), "bad")
    if risk.privileged_id is None:
        return RollDisplay(
            tray_contents, _("Nobody has privilege"), reason or _("It is a tie, so the GM decides.")
        )
    name = shortened(side_name(campaign, risk.ranked_sides[0]), 18)
    headline = _("{name} has privilege").format(name=name)
    return RollDisplay(tray_contents, headline, reason, "good" if risk.privileged_id > 0 else "bad")


def _correction_rule(side: Risk, index: int) -> Correction:
    """Return the rule that corrects the face of one die, or the sum that was read out."""
    if side.reading:
        return lambda campaign, total: risks.correct_figure(campaign, side.who, total)
    return lambda campaign, face: risks.correct_face(campaign, side.who, index, face)


def face_corrections(risk: Risk | None) -> dict[str, Correction]:
    """Return a rule to correct each die of a risk, by key. Empty once the risk is decided."""
    sides = risk.sides if risk and risk.succeeds is None else ()
    return {
        die.key: _correction_rule(side, index)
        for side in sides
        for index, die in enumerate(dice_for(side.who, _faces_of(side)))
    }
