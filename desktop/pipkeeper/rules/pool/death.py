"""Defines the choices after a failed lethal roll: accept death, or rage against it (P12 to P14)."""

from collections.abc import Mapping

from msgspec.structs import replace

from pipkeeper.i18n import _, ngettext
from pipkeeper.rules.action import Action, LineContent, LineKind
from pipkeeper.rules.dice import Faces, with_corrected_face
from pipkeeper.rules.gm import clean_quotes
from pipkeeper.rules.pool.roll_actions import describe_reading, require_roll_awaiting, require_wager
from pipkeeper.rules.pool.state import (
    CharacterDice,
    PoolCampaign,
    Rage,
    SharedRoll,
    add_dice,
    with_roll,
)
from pipkeeper.rules.prose import join_sentences
from pipkeeper.rules.refusal import Refusal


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
    turning_point = _describe_fate(name, thrown)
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


def correct_rage_face(
    campaign: PoolCampaign, giver: int, index: int, face: int
) -> Action[PoolCampaign]:
    """Change the face of a die that `giver` put into the latest rage, and judge the rage again."""
    old = _require_rage(campaign)
    faces = next((share.faces for share in old.shares if share.who == giver), ())
    corrected = CharacterDice(giver, with_corrected_face(faces, index, face))
    shares = tuple(corrected if share.who == giver else share for share in old.shares)
    change = _("A die of {name} is put right: it shows {new}, not {old}.").format(
        name=campaign.character(giver).display_name, new=face, old=faces[index]
    )
    return _judge_again(campaign, old, replace(old, shares=shares), change)


def correct_rage_figure(campaign: PoolCampaign, ones: int) -> Action[PoolCampaign]:
    """Change the number of 1s that was read out for the latest rage, and judge the rage again."""
    old = _require_rage(campaign)
    name = campaign.character(old.who).display_name
    if old.reading is None:
        raise Refusal(
            _("The dice of {name} have faces, so put one of those right.").format(name=name)
        )
    new = replace(old, reading=old.reading.corrected(ones))
    change = _("The number of 1s for {name} is put right: it is {new}, not {old}.").format(
        name=name, new=ones, old=old.reading.figure
    )
    return _judge_again(campaign, old, new, change)


def _require_rage(campaign: PoolCampaign) -> Rage:
    """Return the rage that lies on the table, or refuse if there is none."""
    if campaign.table.rage is None:
        raise Refusal(_("That die is not in the roll."))
    return campaign.table.rage


def _judge_again(campaign: PoolCampaign, old: Rage, new: Rage, change: str) -> Action[PoolCampaign]:
    """Replace a rage with its corrected self. `change` says what was put right."""
    thrown = campaign.table.roll
    after = campaign.with_table(
        roll=replace(thrown, rage=new) if isinstance(thrown, SharedRoll) else new
    )
    if new.success != old.success:
        after = after.with_sheet(new.who, dead=not new.success)
    text = join_sentences(change, _describe_fate(campaign.character(new.who).display_name, new))
    return Action(after, LineContent(LineKind.FACE, text, (new.who,)))


def _describe_fate(name: str, thrown: Rage) -> str:
    """Return the sentence that says how a rage ended."""
    if thrown.success:
        return _("{name} rages against death, and survives.").format(name=name)
    return _("{name} rages against death, and dies.").format(name=name)
