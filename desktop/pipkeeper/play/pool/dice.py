"""The Pool's dice in the tray, and the verdict under them."""

from collections.abc import Iterable, Sequence

from pipkeeper.play.offers import Display
from pipkeeper.play.spread import Die, DieStyle, Group, Spread, dice_of, stakes_told
from pipkeeper.play.stage import Correction
from pipkeeper.rules.pool.rolling import correct_face, who_wins
from pipkeeper.rules.pool.sessions import tell_refresh
from pipkeeper.rules.pool.state import PoolCampaign, Rage, Refresh, Roll, Share, SharedRoll
from pipkeeper.rules.prose import dice, listed, sentences

GM_DIE = DieStyle("GM", "#f6efdd", "#221d18")
TRAIT_DIE = DieStyle("Traits", "#2f63b8", "#ffffff")
WAGER_DIE = DieStyle("Wager", "#b8242c", "#fff6e6", "diamond")
STYLES = {"gm": GM_DIE, "wager": WAGER_DIE, "trait": TRAIT_DIE, "refresh": GM_DIE}


def _group(key: str, label: str, style: DieStyle, faces: Iterable[int]) -> Group:
    return Group(
        label, tuple(die._replace(ringed=die.face == 1) for die in dice_of(key, style, faces))
    )


def die_key(who: int, index: int) -> str:
    return f"{who}:{index}"


def _sources(thrown: Roll) -> list[Group]:
    """Each source's dice, the 1s first."""
    groups, start = [], 0
    for style, faces in (
        (GM_DIE, thrown.gm_faces),
        (TRAIT_DIE, thrown.trait_faces),
        (WAGER_DIE, thrown.wager_faces),
    ):
        own = (Die(die_key(thrown.who, n), style, f, f == 1) for n, f in enumerate(faces, start))
        groups.append(Group(style.name, tuple(sorted(own, key=lambda die: die.face))))
        start += len(faces)
    return groups


def roll_spread(
    gm: Sequence[int], traits: Sequence[int], wager: Sequence[int], who: int = 0
) -> Spread:
    return Spread(tuple(_sources(Roll(who, tuple(gm), tuple(traits), tuple(wager)))))


def shared_spread(campaign: PoolCampaign, shared: SharedRoll) -> Spread:
    groups = (
        Group(
            campaign.character(roll.who).in_brief,
            tuple(die for source in _sources(roll) for die in source.dice),
            roll.who in shared.winners,
            _ones(roll) if all(roll.faces) else "",
        )
        for roll in shared.rolls
    )
    return Spread(tuple(groups), stacked=True)


def _ones(thrown: Roll) -> str:
    return {0: "no 1", 1: "a 1"}.get(thrown.ones, f"{thrown.ones} ones")


def _shared_display(campaign: PoolCampaign, shared: SharedRoll) -> Display:
    def name(roll: Roll) -> str:
        return campaign.character(roll.who).in_brief

    if shared.opposed:
        threw = f"{listed(f'{name(roll)} threw {_ones(roll)}' for roll in shared.rolls)}."
        tied = any(roll.success for roll in shared.rolls) and not shared.winners
        why = sentences(threw, "In a tie for the most 1s, nobody prevails." * tied)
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
    rage = shared.rage and thrown_display(campaign, shared.rage)
    if rage and not campaign.table.open_roll:
        return rage
    return Display(
        shared_spread(campaign, shared)._replace(words=stakes_told(shared.rolls[0].stakes)),
        who_wins(campaign, shared),
        sentences(why, lost and f"{lost}.", f"{rage.headline}." if rage else "", *dying),
        "good" if shared.winners else "bad",
    )


def rage_spread(campaign: PoolCampaign, shares: Iterable[Share]) -> Spread:
    return Spread(
        tuple(
            _group(f"rage {s.who}", campaign.character(s.who).called, WAGER_DIE, s.faces)
            for s in shares
        )
    )


def refresh_spread(campaign: PoolCampaign, shares: Iterable[Share]) -> Spread:
    return Spread(
        tuple(
            Group(campaign.character(s.who).called, dice_of(f"refresh {s.who}", GM_DIE, s.faces))
            for s in shares
        )
    )


def thrown_display(campaign: PoolCampaign, thrown: Roll | SharedRoll | Rage | Refresh) -> Display:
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

    spread = Spread(tuple(_sources(thrown)), words=stakes_told(thrown.stakes))
    total, wager = dice(len(spread.dice)), len(thrown.wager_faces)
    if thrown.success:
        endings = {"die": "They took a die.", "monologue": "They took the Monologue."}
        ending = endings.get(thrown.ending or "", "The wager is safe." if wager else "")
        return Display(
            spread,
            "Success",
            sentences(f"{name} threw {_ones(thrown)} on {total}.", ending),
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


def _correction(who: int, index: int) -> Correction:
    return lambda now, face: correct_face(now, who, index, face)


def corrections_of(campaign: PoolCampaign) -> dict[str, Correction]:
    return {
        die_key(roll.who, index): _correction(roll.who, index)
        for roll in campaign.table.rolls
        for index in range(len(roll.faces))
        if not roll.ending
    }
