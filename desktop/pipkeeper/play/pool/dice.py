"""Lays out The Pool's rolls in the tray, and puts their results into words."""

from collections.abc import Iterable, Sequence

from pipkeeper.play.offers import Display
from pipkeeper.play.spread import Die, DieStyle, Group, Spread, make_dice, stakes_line
from pipkeeper.play.stage import Correction
from pipkeeper.rules.pool.rolling import correct_face, who_wins
from pipkeeper.rules.pool.sessions import tell_refresh
from pipkeeper.rules.pool.state import PoolCampaign, Rage, Refresh, Roll, Share, SharedRoll
from pipkeeper.rules.prose import dice, listed, sentences

GM_DIE = DieStyle("GM", "#f6efdd", "#221d18")
TRAIT_DIE = DieStyle("Traits", "#2f63b8", "#ffffff")
WAGER_DIE = DieStyle("Wager", "#b8242c", "#fff6e6", "diamond")
STYLES = {"gm": GM_DIE, "wager": WAGER_DIE, "trait": TRAIT_DIE, "refresh": GM_DIE}


def _group_with_ones_ringed(key: str, label: str, style: DieStyle, faces: Iterable[int]) -> Group:
    """Return a group of dice for the tray, with each 1 ringed."""
    return Group(
        label, tuple(die._replace(ringed=die.face == 1) for die in make_dice(key, style, faces))
    )


def die_key(who: int, index: int) -> str:
    """Return the key that identifies one of a roller's dice in the tray."""
    return f"{who}:{index}"


def _groups_by_source(thrown: Roll) -> list[Group]:
    """Return a group each for the GM's dice, the traits' and the wager, with the 1s first."""
    groups = []
    start = 0
    for style, faces in (
        (GM_DIE, thrown.gm_faces),
        (TRAIT_DIE, thrown.trait_faces),
        (WAGER_DIE, thrown.wager_faces),
    ):
        source_dice = (
            Die(die_key(thrown.who, index), style, face, ringed=face == 1)
            for index, face in enumerate(faces, start)
        )
        groups.append(Group(style.name, tuple(sorted(source_dice, key=lambda die: die.face))))
        start += len(faces)
    return groups


def roll_spread(
    gm: Sequence[int], traits: Sequence[int], wager: Sequence[int], who: int = 0
) -> Spread:
    """Return the tray for one roller, given the faces from each source."""
    return Spread(tuple(_groups_by_source(Roll(who, tuple(gm), tuple(traits), tuple(wager)))))


def shared_spread(campaign: PoolCampaign, shared: SharedRoll) -> Spread:
    """Return the tray for a shared roll, with a line for each roller."""
    groups = (
        Group(
            campaign.character(roll.who).in_brief,
            tuple(die for source in _groups_by_source(roll) for die in source.dice),
            roll.who in shared.winners,
            _ones_text(roll) if all(roll.faces) else "",
        )
        for roll in shared.rolls
    )
    return Spread(tuple(groups), stacked=True)


def _ones_text(thrown: Roll) -> str:
    """Return in words how many 1s were thrown."""
    return {0: "no 1", 1: "a 1"}.get(thrown.ones, f"{thrown.ones} ones")


def _shared_display(campaign: PoolCampaign, shared: SharedRoll) -> Display:
    """Return the tray, headline and reason for a shared roll that has been thrown."""

    def name(roll: Roll) -> str:
        return campaign.character(roll.who).in_brief

    if shared.opposed:
        threw = f"{listed(f'{name(roll)} threw {_ones_text(roll)}' for roll in shared.rolls)}."
        tied = any(roll.success for roll in shared.rolls) and not shared.winners
        why = sentences(threw, "In a tie for the most 1s, nobody prevails." if tied else "")
    elif shared.winners:
        why = f"{listed(name(roll) for roll in shared.rolls if roll.success)} threw a 1."
    else:
        why = "Nobody threw a 1, and the GM tells what goes wrong."
    lost = listed(
        f"{name(roll)} loses {dice(len(roll.wager_faces))}"
        for roll in shared.rolls
        if roll.wager_faces and not roll.success
    )
    later = [roll for roll in shared.rolls if roll.waiting][1:]
    dying = (f"{name(roll)} will face death." for roll in later if roll.waiting == "death")
    rage = thrown_display(campaign, shared.rage) if shared.rage else None
    if rage and not campaign.table.open_roll:
        return rage
    return Display(
        shared_spread(campaign, shared)._replace(words=stakes_line(shared.rolls[0].stakes)),
        who_wins(campaign, shared),
        sentences(why, f"{lost}." if lost else "", f"{rage.headline}." if rage else "", *dying),
        "good" if shared.winners else "bad",
    )


def rage_spread(campaign: PoolCampaign, shares: Iterable[Share]) -> Spread:
    """Return the tray for a rage against death, with a group for each giver's dice."""
    return Spread(
        tuple(
            _group_with_ones_ringed(
                f"rage {share.who}", campaign.character(share.who).called, WAGER_DIE, share.faces
            )
            for share in shares
        )
    )


def refresh_spread(campaign: PoolCampaign, shares: Iterable[Share]) -> Spread:
    """Return the tray for the refresh, with a group for each character."""
    return Spread(
        tuple(
            Group(
                campaign.character(share.who).called,
                make_dice(f"refresh {share.who}", GM_DIE, share.faces),
            )
            for share in shares
        )
    )


def thrown_display(campaign: PoolCampaign, thrown: Roll | SharedRoll | Rage | Refresh) -> Display:
    """Return the tray, headline and reason for a roll, rage or refresh that was thrown."""
    if isinstance(thrown, Refresh):
        spread = refresh_spread(campaign, thrown.shares)
        return Display(spread, "The session has ended", tell_refresh(campaign, thrown))
    if isinstance(thrown, SharedRoll):
        return _shared_display(campaign, thrown)
    name = campaign.character(thrown.who).in_brief
    if isinstance(thrown, Rage):
        spread = rage_spread(campaign, thrown.shares)
        if thrown.success:
            return Display(
                spread,
                f"{name} survives",
                "A 1 came up. The dice are spent, and the GM tells how.",
                "good",
            )
        cause = "No 1 came up." if thrown.shares else "No dice were thrown."
        return Display(spread, f"{name} dies", f"{cause} The GM tells the end.", "bad")

    spread = Spread(tuple(_groups_by_source(thrown)), words=stakes_line(thrown.stakes))
    total = dice(len(spread.dice))
    wager = len(thrown.wager_faces)
    if thrown.success:
        endings = {"die": "They took a die.", "monologue": "They took the Monologue."}
        ending = endings.get(thrown.ending or "", "The wager is safe." if wager else "")
        return Display(
            spread,
            "Success",
            sentences(f"{name} threw {_ones_text(thrown)} on {total}.", ending),
            "good",
        )
    lost = f"The wager of {wager} is lost." if wager else ""
    if thrown.lethal:
        headline = f"{name} faces death" if thrown.waiting else f"{name} accepts death"
        return Display(
            spread, headline, sentences(f"No 1 on {total}, and the roll was lethal.", lost), "bad"
        )
    return Display(
        spread,
        "Failure",
        sentences(f"{name} threw no 1 on {total}.", lost, "The GM tells what goes wrong."),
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
