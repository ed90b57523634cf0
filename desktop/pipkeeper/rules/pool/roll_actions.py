"""Throws a roll in The Pool, corrects a die, and takes the reward (P8 to P11, P18)."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pipkeeper.i18n import _, ngettext
from pipkeeper.i18n.lists import join_list
from pipkeeper.rules.action import Action, LineContent, LineKind
from pipkeeper.rules.dice import Faces, Handful, with_corrected_face
from pipkeeper.rules.gm import clean_quotes
from pipkeeper.rules.pool.sheet import HouseRules, Sheet
from pipkeeper.rules.pool.state import (
    PoolCampaign,
    Roll,
    SharedRoll,
    add_dice,
    require_dice,
    require_in_play,
    require_no_open_roll,
    with_roll,
)
from pipkeeper.rules.pool.story_length import require_story_fits
from pipkeeper.rules.pool.traits import fix_bonuses
from pipkeeper.rules.prose import join_sentences, one_line, quoted
from pipkeeper.rules.reading import Reading
from pipkeeper.rules.refusal import Refusal, require
from pipkeeper.rules.shared_rolls import page_mentions, require_each_once, require_two_sides

GM_DICE = range(1, 4)
MOST_WAGERED = 9
# The kinds of dice in a roll, in the order that their faces are given.
_KINDS = ("gm", "trait", "wager")


class Declaration(Struct, frozen=True):
    """Holds what is chosen before a roll: the GM's dice, the traits used and the wager."""

    who: int
    gm_dice: int = 1
    traits: tuple[int, ...] = ()
    wager: int = 0
    lethal: bool = False
    # A shared roll takes `stakes` and `against` from its first side.
    stakes: str = ""
    # The id of a notebook page, or 0.
    against: int = 0


def allowed_gm_dice(house_rules: HouseRules) -> range:
    """Return the numbers of dice that the GM may give."""
    return range(GM_DICE.stop) if house_rules.gm_may_give_none else GM_DICE


def largest_wager(sheet: Sheet) -> int:
    """Return the most dice that this character can wager."""
    return max(min(MOST_WAGERED, sheet.pool), 0)


def require_wager(campaign: PoolCampaign, who: int, wager: int) -> None:
    """Refuse a wager that is out of range, or larger than the character's pool."""
    character = require_in_play(campaign, who)
    require(
        0 <= wager <= MOST_WAGERED,
        _("A player puts in 0 to {most} dice.").format(most=MOST_WAGERED),
    )
    require_dice(character, wager)


def dice_counts(campaign: PoolCampaign, declared: Declaration) -> tuple[int, int, int]:
    """Return the numbers of GM, trait and wagered dice, or refuse if the roll is not allowed."""
    require_no_open_roll(campaign)
    character = require_in_play(campaign, declared.who)
    require_story_fits(character, campaign.house_rules)
    require(
        declared.gm_dice in allowed_gm_dice(campaign.house_rules),
        _("The GM gives 0 to 3 dice.")
        if campaign.house_rules.gm_may_give_none
        else _("The GM gives 1 to 3 dice."),
    )
    require(len(set(declared.traits)) == len(declared.traits), _("A trait counts once in a roll."))
    require(
        len(declared.traits) <= 1 or not campaign.house_rules.one_trait,
        _("By house rule, a roll uses one trait at most."),
    )
    require_wager(campaign, declared.who, declared.wager)
    bonuses = sum(character.sheet.trait(trait_id).bonus for trait_id in declared.traits)
    require(
        declared.gm_dice + bonuses + declared.wager > 0,
        _("{name} needs at least one die: from the GM, a trait or a wager.").format(
            name=character.display_name
        ),
    )
    return declared.gm_dice, bonuses, declared.wager


def roll(campaign: PoolCampaign, declared: Declaration, faces: Faces) -> Action[PoolCampaign]:
    """Throw one character's declared roll with these faces."""
    after, (thrown,) = _throw(campaign, [declared], faces)
    text = _describe_roll(after, declared, thrown)
    return Action(after.with_table(roll=thrown), _roll_line(after, text, declared, [thrown], faces))


def roll_shared(
    campaign: PoolCampaign, sides: Sequence[Declaration], opposed: bool, faces: Faces
) -> Action[PoolCampaign]:
    """Throw the rolls of several characters at once, either together or opposed."""
    require_two_sides(sides)
    after, rolls = _throw(campaign, sides, faces)
    shared = SharedRoll(rolls, opposed)
    names = join_list(campaign.character(side.who).display_name for side in sides)
    lines = (
        _("{names} roll against each other.").format(names=names)
        if opposed
        else _("{names} roll together.").format(names=names),
        *(_describe_roll(after, side, thrown) for side, thrown in zip(sides, rolls, strict=True)),
        f"{describe_winners(campaign, shared)}.",
    )
    text = "\n".join(lines)
    return Action(after.with_table(roll=shared), _roll_line(after, text, sides[0], rolls, faces))


def describe_winners(campaign: PoolCampaign, shared: SharedRoll) -> str:
    """Return a headline that says who wins a shared roll."""
    if not shared.opposed:
        return _("The group wins its goal") if shared.winners else _("The group fails")
    winners = join_list(campaign.character(who).short_name for who in shared.winners)
    return _("{name} prevails").format(name=winners) if winners else _("Nobody prevails")


def _throw(
    campaign: PoolCampaign, sides: Sequence[Declaration], faces: Faces
) -> tuple[PoolCampaign, tuple[Roll, ...]]:
    """Deal the faces to the rollers, and return the changed campaign and their rolls.

    Each roller's bonuses become fixed, and a failed wager leaves their pool.
    """
    require_each_once(campaign, (side.who for side in sides))
    sources = [tuple(zip(_KINDS, dice_counts(campaign, side), strict=True)) for side in sides]
    dealt = faces.deal_sides("ones", sources)
    stakes = one_line(sides[0].stakes)
    rolls = []
    for side, ((gm, from_traits, wager), reading) in zip(sides, dealt, strict=True):
        sheet = fix_bonuses(campaign.character(side.who).sheet)
        traits = tuple(
            (sheet.wording(trait), trait.bonus) for trait in map(sheet.trait, side.traits)
        )
        thrown = _with_pending_choice(
            Roll(
                side.who,
                gm,
                from_traits,
                wager,
                side.lethal,
                stakes,
                traits=traits,
                reading=reading,
            )
        )
        sheet = replace(
            sheet, pool=sheet.pool - _dice_lost(thrown), open=False, earlier_description=None
        )
        campaign = campaign.with_character(side.who, sheet=sheet)
        rolls.append(thrown)
    return campaign.with_table(gifts_open=False), tuple(rolls)


def _with_pending_choice(thrown: Roll) -> Roll:
    """Return the roll marked with the choice that it waits for: a reward, death or none."""
    if thrown.success:
        return replace(thrown, waiting="reward")
    return replace(thrown, waiting="death" if thrown.lethal else None)


def _dice_lost(thrown: Roll) -> int:
    """Return how many dice a roll takes from the pool: the wager, if it failed."""
    return 0 if thrown.success else thrown.wager


def _handfuls(rolls: Sequence[Roll]) -> Iterator[Handful]:
    """Yield the dice of these rolls by roller and kind, as the journal keeps them."""
    for thrown in rolls:
        if thrown.reading:
            yield Handful("roll", (), thrown.who, reading=thrown.reading)
        by_kind = zip(
            _KINDS, (thrown.gm_faces, thrown.trait_faces, thrown.wager_faces), strict=True
        )
        yield from (Handful(kind, faces, thrown.who) for kind, faces in by_kind if faces)


def _roll_line(
    campaign: PoolCampaign, text: str, first: Declaration, rolls: Sequence[Roll], faces: Faces
) -> LineContent:
    """Return the journal line for a throw of one or more rolls."""
    return LineContent(
        LineKind.ROLL,
        text,
        tuple(thrown.who for thrown in rolls),
        tuple(_handfuls(rolls)),
        faces.typed,
        stakes=rolls[0].stakes,
        against=page_mentions(campaign, [first.against]),
    )


def _describe_roll(after: PoolCampaign, declared: Declaration, thrown: Roll) -> str:
    """Return the journal's text for one roll: where its dice came from, and its result."""
    character = after.character(declared.who)
    sheet = character.sheet
    traits = [
        f"{quoted(sheet.wording(trait))} +{trait.bonus}"
        for trait in map(sheet.trait, declared.traits)
    ]
    return join_sentences(
        _describe_gm_dice(character.display_name, declared),
        ngettext("Trait: {traits}.", "Traits: {traits}.", len(traits)).format(
            traits=join_list(traits)
        )
        if traits
        else "",
        _("Wager: {count}.").format(count=declared.wager) if declared.wager else "",
        describe_reading(thrown.reading),
        _("Success.") if thrown.success else _("Failure."),
        _("The wager is lost, and the pool holds {pool}.").format(pool=sheet.pool)
        if _dice_lost(thrown)
        else "",
    )


def _describe_gm_dice(name: str, declared: Declaration) -> str:
    """Return the sentence that says who rolls, and with how many dice from the GM."""
    if not declared.gm_dice:
        if declared.lethal:
            return _("{name} makes a lethal roll with no dice from the GM.").format(name=name)
        return _("{name} rolls with no dice from the GM.").format(name=name)
    if declared.lethal:
        return ngettext(
            "{name} makes a lethal roll with {count} die from the GM.",
            "{name} makes a lethal roll with {count} dice from the GM.",
            declared.gm_dice,
        ).format(name=name, count=declared.gm_dice)
    return ngettext(
        "{name} rolls with {count} die from the GM.",
        "{name} rolls with {count} dice from the GM.",
        declared.gm_dice,
    ).format(name=name, count=declared.gm_dice)


def describe_reading(reading: Reading | None) -> str:
    """Return a sentence with the number of 1s that was read out, or "" if faces were given."""
    if reading is None:
        return ""
    few = {0: _("The dice show no 1."), 1: _("The dice show a 1.")}
    return few.get(reading.figure) or ngettext(
        "The dice show {count} one.", "The dice show {count} ones.", reading.figure
    ).format(count=reading.figure)


def correct_face(campaign: PoolCampaign, who: int, index: int, face: int) -> Action[PoolCampaign]:
    """Change the face of one die in a roll, and judge the roll again.

    This is allowed until the roller makes a choice, and a plain failure has no choice to make.
    `index` counts through the GM's dice, then the traits' dice, then the wager.
    """
    name, old = _require_unsettled(campaign, who)
    gm, traits, wager = Faces(with_corrected_face(old.faces, index, face)).deal(
        map(len, (old.gm_faces, old.trait_faces, old.wager_faces))
    )
    new = replace(old, gm_faces=gm, trait_faces=traits, wager_faces=wager)
    change = _("A die of {name} is put right: it shows {new}, not {old}.").format(
        name=name, new=face, old=old.faces[index]
    )
    return _judge_again(campaign, old, new, change)


def correct_figure(campaign: PoolCampaign, who: int, ones: int) -> Action[PoolCampaign]:
    """Change the number of 1s that was read out for a roll, and judge the roll again."""
    name, old = _require_unsettled(campaign, who)
    if old.reading is None:
        raise Refusal(
            _("The dice of {name} have faces, so put one of those right.").format(name=name)
        )
    new = replace(old, reading=old.reading.corrected(ones))
    change = _("The number of 1s for {name} is put right: it is {new}, not {old}.").format(
        name=name, new=ones, old=old.ones
    )
    return _judge_again(campaign, old, new, change)


def _require_unsettled(campaign: PoolCampaign, who: int) -> tuple[str, Roll]:
    """Return a roller's name and their roll, or refuse if they have made their choice."""
    name = require_in_play(campaign, who).display_name
    for thrown in campaign.table.rolls:
        if thrown.who == who and not thrown.ending:
            return name, thrown
    raise Refusal(_("{name} has no dice that are still to be settled.").format(name=name))


def _judge_again(
    campaign: PoolCampaign, old: Roll, corrected: Roll, change: str
) -> Action[PoolCampaign]:
    """Replace a roll with its corrected self. `change` says what was put right."""
    who, new = old.who, _with_pending_choice(corrected)
    name = campaign.character(who).display_name
    after = with_roll(add_dice(campaign, who, _dice_lost(old) - _dice_lost(new)), new)
    pool = after.character(who).sheet.pool
    shared = after.table.roll
    require(pool >= 0, _("{name} no longer has the dice that this would lose.").format(name=name))
    if old.success == new.success:
        verdict = (
            _("The roll is still a success.") if new.success else _("The roll is still a failure.")
        )
    else:
        verdict = (
            _("The roll is now a success.") if new.success else _("The roll is now a failure.")
        )
    text = join_sentences(
        change,
        verdict,
        _("The pool holds {pool}.").format(pool=pool) if _dice_lost(old) != _dice_lost(new) else "",
        f"{describe_winners(after, shared)}." if isinstance(shared, SharedRoll) else "",
    )
    return Action(
        after, LineContent(LineKind.FACE, text, (who,), tuple(_handfuls(after.table.rolls)))
    )


def require_roll_awaiting(campaign: PoolCampaign, choice: Literal["reward", "death"]) -> Roll:
    """Return the open roll if it is waiting for this kind of choice, or else refuse."""
    thrown = campaign.table.open_roll
    if thrown is None or thrown.waiting != choice:
        raise Refusal(
            _("There is no reward to take.") if choice == "reward" else _("Nobody faces death.")
        )
    return thrown


def take_die(campaign: PoolCampaign) -> Action[PoolCampaign]:
    """Reward a successful roll by adding one die to the roller's pool."""
    thrown = require_roll_awaiting(campaign, "reward")
    after = add_dice(campaign, thrown.who, 1)
    character = after.character(thrown.who)
    text = _("{name} takes a die, and the GM narrates. The pool holds {pool}.").format(
        name=character.display_name, pool=character.sheet.pool
    )
    return Action(
        with_roll(after, replace(thrown, waiting=None, ending="die")),
        LineContent(LineKind.REWARD, text, (thrown.who,)),
    )


def take_monologue(campaign: PoolCampaign, words: str = "") -> Action[PoolCampaign]:
    """Reward a successful roll with a Monologue of Victory, and record its words."""
    thrown = require_roll_awaiting(campaign, "reward")
    text = _("{name} takes a Monologue of Victory.").format(
        name=campaign.character(thrown.who).display_name
    )
    return Action(
        with_roll(campaign, replace(thrown, waiting=None, ending="monologue")),
        LineContent(
            LineKind.REWARD, text, (thrown.who,), quotes=clean_quotes(words), turning_points=(text,)
        ),
    )
