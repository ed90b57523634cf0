"""Defines the choices after a failed lethal roll: accept death, or rage against it (P12 to P14)."""

from collections.abc import Mapping

from msgspec.structs import replace

from pipkeeper.i18n import _, ngettext
from pipkeeper.rules.action import Action, LineContent, LineKind
from pipkeeper.rules.dice import Faces
from pipkeeper.rules.gm import clean_quotes
from pipkeeper.rules.pool.roll_actions import describe_reading, require_roll_awaiting, require_wager
from pipkeeper.rules.pool.state import CharacterDice, PoolCampaign, Rage, add_dice, with_roll
from pipkeeper.rules.prose import join_sentences


def accept_death(campaign: PoolCampaign, last_words: str = "") -> Action[PoolCampaign]:
    """Let the character who failed a lethal roll die, with their last words."""
    thrown = require_roll_awaiting(campaign, "death")
    after = campaign.with_sheet(thrown.who, dead=True)
    text = _("{name} accepts death, with a final Monologue.").format(
        name=campaign.character(thrown.who).display_name
    )
    return Action(
        with_roll(after, replace(thrown, waiting=None, ending="death")),
        LineContent(
            LineKind.DEATH,
            text,
            (thrown.who,),
            quotes=clean_quotes(last_words),
            turning_points=(text,),
        ),
    )


def rage(campaign: PoolCampaign, wagers: Mapping[int, int], faces: Faces) -> Action[PoolCampaign]:
    """Throw the dice that players give to save a dying character, who survives on any 1.

    `wagers` has the number of dice that each character gives. All of those dice are lost.
    """
    failed = require_roll_awaiting(campaign, "death")
    dying = failed.who
    after = campaign
    for who, wager in wagers.items():
        require_wager(campaign, who, wager)
        after = add_dice(after, who, -wager)
    givers = {who: wager for who, wager in wagers.items() if wager}
    (dealt,) = faces.deal_sides("ones", [tuple(("wager", wager) for wager in givers.values())])
    thrown = Rage(dying, tuple(map(CharacterDice, givers, dealt.faces)), dealt.reading)

    name = campaign.character(dying).display_name
    turning_point = (
        _("{name} rages against death, and survives.").format(name=name)
        if thrown.success
        else _("{name} rages against death, and dies.").format(name=name)
    )
    gifts = (
        ngettext("{name} puts in {count} die.", "{name} puts in {count} dice.", wager).format(
            name=campaign.character(who).display_name, count=wager
        )
        for who, wager in givers.items()
    )
    line = LineContent(
        LineKind.DEATH,
        join_sentences(
            turning_point,
            *(gifts if givers else [_("Nobody puts in any dice.")]),
            describe_reading(thrown.reading),
        ),
        tuple(dict.fromkeys([dying, *(share.who for share in thrown.shares)])),
        thrown.handfuls,
        faces.typed,
        turning_points=(turning_point,),
    )
    after = after.with_sheet(dying, dead=not thrown.success)
    return Action(with_roll(after, replace(failed, waiting=None, ending="rage"), thrown), line)
