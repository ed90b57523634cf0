"""Throws a roll in Ashes of Gods, for one roller or several, and corrects a die (A28, A29)."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from msgspec.structs import replace

from pipkeeper.i18n import _
from pipkeeper.i18n.lists import with_label
from pipkeeper.rules.action import Action, LineContent, LineKind
from pipkeeper.rules.ashes.roll_declaration import Declaration, plan_shared_roll, pool_sizes
from pipkeeper.rules.ashes.roll_description import describe_roll
from pipkeeper.rules.ashes.state import (
    POOLS,
    AshesCampaign,
    Die,
    Pool,
    Roll,
    require_open_roll,
)
from pipkeeper.rules.ashes.terms import pool_name
from pipkeeper.rules.ashes.verdict import describe_new_result
from pipkeeper.rules.dice import Faces, Handful, with_corrected_face
from pipkeeper.rules.gm import clean_quotes
from pipkeeper.rules.prose import join_sentences
from pipkeeper.rules.refusal import require
from pipkeeper.rules.shared_rolls import page_mentions, require_two_sides


def roll(
    campaign: AshesCampaign, declared: Declaration, faces: Mapping[Pool, Faces]
) -> Action[AshesCampaign]:
    """Throw one character's declared roll with these faces.

    In each pool the character's own faces come first, then each helper's.
    """
    return _throw(campaign, [declared], False, [faces])


def roll_shared(
    campaign: AshesCampaign,
    sides: Sequence[Declaration],
    opposed: bool,
    faces: Sequence[Mapping[Pool, Faces]],
) -> Action[AshesCampaign]:
    """Throw a roll that several characters share. Pain's faces are among the first side's."""
    require_two_sides(sides)
    return _throw(campaign, sides, opposed, faces)


def roll_in_order(
    campaign: AshesCampaign, sides: Sequence[Declaration], opposed: bool, faces: Faces
) -> Action[AshesCampaign]:
    """Throw a roll from a single list of faces: each roller's in turn, and then Pain's."""
    plans = plan_shared_roll(campaign, sides, opposed).sides
    places = [(index, pool) for index in range(len(sides)) for pool in POOLS[:3]] + [(0, POOLS[3])]
    dealt = faces.deal(pool_sizes(plans[index])[pool] for index, pool in places)
    by_side: list[dict[Pool, Faces]] = [{} for _side in sides]
    for (index, pool), pool_faces in zip(places, dealt, strict=True):
        by_side[index][pool] = Faces(pool_faces, faces.typed)
    if len(sides) == 1 and not opposed:
        return roll(campaign, sides[0], by_side[0])
    return roll_shared(campaign, sides, opposed, by_side)


def _throw(
    campaign: AshesCampaign,
    sides: Sequence[Declaration],
    opposed: bool,
    faces: Sequence[Mapping[Pool, Faces]],
) -> Action[AshesCampaign]:
    """Put the faces on the planned dice, raise Primal where declared, and open the roll."""
    plan = plan_shared_roll(campaign, sides, opposed)
    after = campaign
    parts = []
    for declared, side, given in zip(sides, plan.sides, faces, strict=True):
        faces_by_pool = {**given, "pain": faces[0].get("pain", Faces())}
        values: list[int] = []
        for pool, size in pool_sizes(side).items():
            (pool_faces,) = faces_by_pool.get(pool, Faces()).deal([size])
            values += pool_faces
        dice = tuple(replace(die, face=face) for die, face in zip(side.dice, values, strict=True))
        parts.append(replace(side, dice=dice))
        if declared.raises_primal:
            after = after.with_sheet(side.who, primal=side.primal)
    thrown = plan.with_sides(parts)
    helpers = [helper for side in sides for helper in side.helpers if helper.how.strip()]
    line = LineContent(
        LineKind.ROLL,
        describe_roll(campaign, sides, thrown),
        thrown.involved_ids,
        _handfuls(thrown),
        any(pool_faces.typed for given in faces for pool_faces in given.values()),
        clean_quotes(
            *(
                with_label(campaign.character(helper.who).display_name, helper.how)
                for helper in helpers
            )
        ),
        stakes=thrown.stakes,
        against=page_mentions(campaign, [sides[0].against]),
    )
    return Action(after.with_table(roll=thrown), line)


def _dice_without_coins(side: Roll) -> list[Die]:
    """Return the dice that were really thrown, leaving out those that coins added."""
    return [die for die in side.dice if not die.coin]


def _handfuls(thrown: Roll) -> tuple[Handful, ...]:
    """Group a roll's thrown dice by pool and owner, as the journal keeps them."""
    player_handfuls = (
        Handful(pool, tuple(die.face for die in dice), helper or side.who)
        for side in thrown.sides
        for (pool, helper), dice in groupby(
            _dice_without_coins(side), key=lambda die: (die.pool, die.helper)
        )
        if pool != "pain"
    )
    pain = tuple(die.face for die in _dice_without_coins(thrown) if die.pool == "pain")
    return (*player_handfuls, Handful("pain", pain)) if pain else tuple(player_handfuls)


def correct_face(
    campaign: AshesCampaign, who: int, pool: Pool, index: int, face: int
) -> Action[AshesCampaign]:
    """Change the face of one die in the open roll, which is then judged again.

    `index` counts within the pool, in the order thrown. A Pain die changes for every roller.
    """
    roll = require_open_roll(campaign)
    old_dice = [die for die in roll.side(who).dice if die.pool == pool and not die.coin]
    # Called only for its refusals.
    with_corrected_face(tuple(die.face for die in old_dice), index, face)
    require(not old_dice[index].removed, _("A coin has removed that die. Undo the coin first."))

    def corrected(side: Roll) -> Roll:
        if pool != "pain" and side.who != who:
            return side
        place = [position for position, die in enumerate(side.dice) if die.pool == pool][index]
        dice = (*side.dice[:place], replace(old_dice[index], face=face), *side.dice[place + 1 :])
        return replace(side, dice=dice)

    changed = roll.with_sides(list(map(corrected, roll.sides)))
    old = old_dice[index].face
    if pool == "pain":
        change = _("A Pain die is put right: it shows {new}, not {old}.").format(new=face, old=old)
    else:
        change = _("A {pool} die of {name} is put right: it shows {new}, not {old}.").format(
            pool=pool_name(pool), name=campaign.character(who).display_name, new=face, old=old
        )
    text = join_sentences(change, describe_new_result(campaign, changed))
    return Action(
        campaign.with_table(roll=changed),
        LineContent(LineKind.FACE, text, (who,), _handfuls(changed)),
    )
