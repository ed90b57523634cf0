"""Lays out The Pool's rolls in the tray, and puts their results into words."""

from collections.abc import Iterable, Sequence

from pipkeeper.play.offers import RollDisplay
from pipkeeper.play.stage import Correction
from pipkeeper.play.tray_contents import (
    DiceGroup,
    DieStyle,
    TrayContents,
    TrayDie,
    make_dice,
    stakes_line,
)
from pipkeeper.rules.pool.roll_actions import correct_face, describe_winners
from pipkeeper.rules.pool.sessions import describe_refresh
from pipkeeper.rules.pool.state import CharacterDice, PoolCampaign, Rage, Refresh, Roll, SharedRoll
from pipkeeper.rules.prose import format_dice_count, join_list, join_sentences

GM_DIE = DieStyle("GM", "#f6efdd", "#221d18")
TRAIT_DIE = DieStyle("Traits", "#2f63b8", "#ffffff")
WAGER_DIE = DieStyle("Wager", "#b8242c", "#fff6e6", "diamond")
STYLES = {"gm": GM_DIE, "wager": WAGER_DIE, "trait": TRAIT_DIE, "refresh": GM_DIE}


def _group_with_ones_ringed(
    key: str, label: str, style: DieStyle, faces: Iterable[int]
) -> DiceGroup:
    """Return a group of dice for the tray, with each 1 ringed."""
    return DiceGroup(
        label, tuple(die._replace(ringed=die.face == 1) for die in make_dice(key, style, faces))
    )


def die_key(who: int, index: int) -> str:
    """Return the key that identifies one of a roller's dice in the tray."""
    return f"{who}:{index}"


def _groups_by_source(thrown: Roll) -> list[DiceGroup]:
    """Return a group each for the GM's dice, the traits' and the wager, with the 1s first."""
    groups = []
    start = 0
    for style, faces in (
        (GM_DIE, thrown.gm_faces),
        (TRAIT_DIE, thrown.trait_faces),
        (WAGER_DIE, thrown.wager_faces),
    ):
        source_dice = (
            TrayDie(die_key(thrown.who, index), style, face, ringed=face == 1)
            for index, face in enumerate(faces, start)
        )
        groups.append(DiceGroup(style.name, tuple(sorted(source_dice, key=lambda die: die.face))))
        start += len(faces)
    return groups


def roll_tray(
    gm: Sequence[int], traits: Sequence[int], wager: Sequence[int], who: int = 0
) -> TrayContents:
    """Return the tray for one roller, given the faces from each source."""
    return TrayContents(tuple(_groups_by_source(Roll(who, tuple(gm), tuple(traits), tuple(wager)))))


def shared_roll_tray(campaign: PoolCampaign, shared: SharedRoll) -> TrayContents:
    """Return the tray for a shared roll, with a line for each roller."""
    groups = (
        DiceGroup(
            campaign.character(roll.who).short_name,
            tuple(die for source in _groups_by_source(roll) for die in source.dice),
            roll.who in shared.winners,
            _ones_text(roll) if all(roll.faces) else "",
        )
        for roll in shared.rolls
    )
    return TrayContents(tuple(groups), stacked=True)


def _ones_text(thrown: Roll) -> str:
    """Return in words how many 1s were thrown."""
    return {0: "no 1", 1: "a 1"}.get(thrown.ones, f"{thrown.ones} ones")


def _shared_display(campaign: PoolCampaign, shared: SharedRoll) -> RollDisplay:
    """Return the tray, headline and reason for a shared roll that has been thrown."""

    def name(roll: Roll) -> str:
        return campaign.character(roll.who).short_name

    if shared.opposed:
        threw = f"{join_list(f'{name(roll)} threw {_ones_text(roll)}' for roll in shared.rolls)}."
        tied = any(roll.success for roll in shared.rolls) and not shared.winners
        why = join_sentences(threw, "In a tie for the most 1s, nobody prevails." if tied else "")
    elif shared.winners:
        why = f"{join_list(name(roll) for roll in shared.rolls if roll.success)} threw a 1."
    else:
        why = "Nobody threw a 1, and the GM tells what goes wrong."
    lost = join_list(
        f"{name(roll)} loses {format_dice_count(len(roll.wager_faces))}"
        for roll in shared.rolls
        if roll.wager_faces and not roll.success
    )
    later = [roll for roll in shared.rolls if roll.waiting][1:]
    dying = (f"{name(roll)} will face death." for roll in later if roll.waiting == "death")
    rage = thrown_display(campaign, shared.rage) if shared.rage else None
    if rage and not campaign.table.open_roll:
        return rage
    return RollDisplay(
        shared_roll_tray(campaign, shared)._replace(words=stakes_line(shared.rolls[0].stakes)),
        describe_winners(campaign, shared),
        join_sentences(
            why, f"{lost}." if lost else "", f"{rage.headline}." if rage else "", *dying
        ),
        "good" if shared.winners else "bad",
    )


def rage_tray(campaign: PoolCampaign, shares: Iterable[CharacterDice]) -> TrayContents:
    """Return the tray for a rage against death, with a group for each giver's dice."""
    return TrayContents(
        tuple(
            _group_with_ones_ringed(
                f"rage {share.who}",
                campaign.character(share.who).display_name,
                WAGER_DIE,
                share.faces,
            )
            for share in shares
        )
    )


def refresh_tray(campaign: PoolCampaign, shares: Iterable[CharacterDice]) -> TrayContents:
    """Return the tray for the refresh, with a group for each character."""
    return TrayContents(
        tuple(
            DiceGroup(
                campaign.character(share.who).display_name,
                make_dice(f"refresh {share.who}", GM_DIE, share.faces),
            )
            for share in shares
        )
    )


def thrown_display(
    campaign: PoolCampaign, thrown: Roll | SharedRoll | Rage | Refresh
) -> RollDisplay:
    """Return the tray, headline and reason for a roll, rage or refresh that was thrown."""
    if isinstance(thrown, Refresh):
        tray_contents = refresh_tray(campaign, thrown.shares)
        return RollDisplay(
            tray_contents, "The session has ended", describe_refresh(campaign, thrown)
        )
    if isinstance(thrown, SharedRoll):
        return _shared_display(campaign, thrown)
    name = campaign.character(thrown.who).short_name
    if isinstance(thrown, Rage):
        tray_contents = rage_tray(campaign, thrown.shares)
        if thrown.success:
            return RollDisplay(
                tray_contents,
                f"{name} survives",
                "A 1 came up. The dice are spent, and the GM tells how.",
                "good",
            )
        cause = "No 1 came up." if thrown.shares else "No dice were thrown."
        return RollDisplay(tray_contents, f"{name} dies", f"{cause} The GM tells the end.", "bad")

    tray_contents = TrayContents(tuple(_groups_by_source(thrown)), words=stakes_line(thrown.stakes))
    total = format_dice_count(len(tray_contents.dice))
    wager = len(thrown.wager_faces)
    if thrown.success:
        endings = {"die": "They took a die.", "monologue": "They took the Monologue."}
        ending = endings.get(thrown.ending or "", "The wager is safe." if wager else "")
        return RollDisplay(
            tray_contents,
            "Success",
            join_sentences(f"{name} threw {_ones_text(thrown)} on {total}.", ending),
            "good",
        )
    lost = f"The wager of {wager} is lost." if wager else ""
    if thrown.lethal:
        headline = f"{name} faces death" if thrown.waiting else f"{name} accepts death"
        return RollDisplay(
            tray_contents,
            headline,
            join_sentences(f"No 1 on {total}, and the roll was lethal.", lost),
            "bad",
        )
    return RollDisplay(
        tray_contents,
        "Failure",
        join_sentences(f"{name} threw no 1 on {total}.", lost, "The GM tells what goes wrong."),
        "bad",
    )


def _correction_rule(who: int, index: int) -> Correction:
    """Return the rule that corrects the face of one die."""
    return lambda campaign, face: correct_face(campaign, who, index, face)


def face_corrections(campaign: PoolCampaign) -> dict[str, Correction]:
    """Return a rule to correct each die, by key, for rollers who have not yet chosen."""
    return {
        die_key(roll.who, index): _correction_rule(roll.who, index)
        for roll in campaign.table.rolls
        for index in range(len(roll.faces))
        if not roll.ending
    }
