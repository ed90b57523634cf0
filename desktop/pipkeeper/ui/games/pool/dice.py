"""The Pool's dice in the tray, and the verdict under them."""

from collections.abc import Iterable, Sequence

from pipkeeper.play.spread import DieStyle, Group, Spread, dice_of
from pipkeeper.rules.pool.sessions import tell_refresh
from pipkeeper.rules.pool.state import PoolCampaign, Rage, Refresh, Roll, Share
from pipkeeper.rules.prose import dice, sentences, shortened
from pipkeeper.ui.campaign.panels import Scene

GM_DIE = DieStyle("GM", "#f6efdd", "#221d18")
TRAIT_DIE = DieStyle("Traits", "#2f63b8", "#ffffff")
WAGER_DIE = DieStyle("Wager", "#b8242c", "#fff6e6", "diamond")
STYLES = {"gm": GM_DIE, "wager": WAGER_DIE, "trait": TRAIT_DIE, "refresh": GM_DIE}


def _group(key: str, label: str, style: DieStyle, faces: Iterable[int]) -> Group:
    return Group(
        label, tuple(die._replace(ringed=die.face == 1) for die in dice_of(key, style, faces))
    )


def roll_spread(gm: Sequence[int], traits: Sequence[int], wager: Sequence[int]) -> Spread:
    sources = ((GM_DIE, gm), (TRAIT_DIE, traits), (WAGER_DIE, wager))
    return Spread(tuple(_group(style.name, style.name, style, faces) for style, faces in sources))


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


def thrown_scene(campaign: PoolCampaign, thrown: Roll | Rage | Refresh) -> Scene:
    if isinstance(thrown, Refresh):
        spread = refresh_spread(campaign, thrown.shares)
        return Scene(spread, "The session has ended", tell_refresh(campaign, thrown))
    name = campaign.character(thrown.who).in_brief
    if isinstance(thrown, Rage):
        spread = rage_spread(campaign, thrown.shares)
        if thrown.success:
            return Scene(
                spread,
                f"{name} survives",
                "A 1 came up. The dice are spent, and the GM tells how.",
                "good",
            )
        cause = "No 1 came up." if thrown.shares else "No dice were thrown."
        return Scene(spread, f"{name} dies", f"{cause} The GM tells the end.", "bad")

    spread = roll_spread(*map(sorted, (thrown.gm_faces, thrown.trait_faces, thrown.wager_faces)))
    stakes = f"At stake: {thrown.stakes}" if thrown.stakes else ""
    spread = spread._replace(words=shortened(stakes, 55))
    total, wager = dice(len(spread.dice)), len(thrown.wager_faces)
    if thrown.success:
        ones = "a 1" if thrown.ones == 1 else f"{thrown.ones} ones"
        endings = {"die": "They took a die.", "monologue": "They took the Monologue."}
        ending = endings.get(thrown.ending or "", "The wager is safe." if wager else "")
        return Scene(
            spread, "Success", sentences(f"{name} threw {ones} on {total}.", ending), "good"
        )
    lost = f"The wager of {wager} is lost." if wager else ""
    if thrown.lethal:
        headline = f"{name} faces death" if thrown.waiting else f"{name} accepts death"
        return Scene(
            spread, headline, sentences(f"No 1 on {total}, and the roll was lethal.", lost), "bad"
        )
    return Scene(
        spread,
        "Failure",
        sentences(f"{name} threw no 1 on {total}.", lost, "The GM tells what goes wrong."),
        "bad",
    )
