"""A roll and its reward (P8 to P11, P18)."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pipkeeper.rules.action import Action, Entry, Kind
from pipkeeper.rules.dice import Faces, Handful, with_face
from pipkeeper.rules.gm import quoted
from pipkeeper.rules.pool.length import require_story_fits
from pipkeeper.rules.pool.sheet import Sheet
from pipkeeper.rules.pool.state import (
    PoolCampaign,
    Roll,
    SharedRoll,
    add_dice,
    in_play,
    require_no_open_roll,
    with_roll,
)
from pipkeeper.rules.pool.traits import fix_bonuses
from pipkeeper.rules.prose import dice, listed, one_line, sentences
from pipkeeper.rules.refusal import Refusal, require
from pipkeeper.rules.sharing import mentions, require_once, require_sides

GM_DICE = range(1, 4)
MOST_WAGERED = 9


class Declaration(Struct, frozen=True):
    who: int
    gm_dice: int = 1
    traits: tuple[int, ...] = ()
    wager: int = 0
    lethal: bool = False
    # Of a shared roll, these two are the first side's.
    stakes: str = ""
    # A page of the notebook, or 0.
    against: int = 0


def largest_wager(sheet: Sheet) -> int:
    return max(min(MOST_WAGERED, sheet.pool), 0)


def require_wager(campaign: PoolCampaign, who: int, wager: int) -> None:
    character = in_play(campaign, who)
    require(0 <= wager <= MOST_WAGERED, f"A player puts in 0 to {MOST_WAGERED} dice.")
    require(wager <= character.sheet.pool, f"{character.called} has {dice(character.sheet.pool)}.")


def dice_for(campaign: PoolCampaign, declared: Declaration) -> tuple[int, int, int]:
    """The GM's, the traits' and the wagered dice, if the roll is allowed."""
    require_no_open_roll(campaign)
    character = in_play(campaign, declared.who)
    require_story_fits(character, campaign.house_rules)
    require(declared.gm_dice in GM_DICE, "The GM gives 1 to 3 dice.")
    require(len(set(declared.traits)) == len(declared.traits), "A trait counts once in a roll.")
    require(
        len(declared.traits) <= 1 or not campaign.house_rules.one_trait,
        "By house rule, a roll uses one trait at most.",
    )
    require_wager(campaign, declared.who, declared.wager)
    bonuses = sum(character.sheet.trait(trait).bonus for trait in declared.traits)
    return declared.gm_dice, bonuses, declared.wager


def roll(campaign: PoolCampaign, declared: Declaration, faces: Faces) -> Action[PoolCampaign]:
    after, (thrown,) = _throw(campaign, [declared], faces)
    text = _tell(after, declared, thrown)
    return Action(after.with_table(roll=thrown), _entry(after, text, declared, [thrown], faces))


def share(
    campaign: PoolCampaign, sides: Sequence[Declaration], opposed: bool, faces: Faces
) -> Action[PoolCampaign]:
    require_sides(sides)
    after, rolls = _throw(campaign, sides, faces)
    shared = SharedRoll(rolls, opposed)
    names = listed(campaign.character(side.who).called for side in sides)
    lines = (
        f"{names} roll {'against each other' if opposed else 'together'}.",
        *(_tell(after, side, thrown) for side, thrown in zip(sides, rolls, strict=True)),
        f"{who_wins(campaign, shared)}.",
    )
    text = "\n".join(lines)
    return Action(after.with_table(roll=shared), _entry(after, text, sides[0], rolls, faces))


def who_wins(campaign: PoolCampaign, shared: SharedRoll) -> str:
    if not shared.opposed:
        return "The group wins its goal" if shared.winners else "The group fails"
    return f"{listed(campaign.character(w).in_brief for w in shared.winners) or 'Nobody'} prevails"


def _throw(
    campaign: PoolCampaign, sides: Sequence[Declaration], faces: Faces
) -> tuple[PoolCampaign, tuple[Roll, ...]]:
    require_once(campaign, (side.who for side in sides))
    dealt = iter(faces.deal(count for side in sides for count in dice_for(campaign, side)))
    stakes, rolls = one_line(sides[0].stakes), []
    for side in sides:
        thrown = _judged(Roll(side.who, next(dealt), next(dealt), next(dealt), side.lethal, stakes))
        sheet = fix_bonuses(campaign.character(side.who).sheet)
        sheet = replace(
            sheet, pool=sheet.pool - _lost(thrown), open=False, earlier_description=None
        )
        campaign = campaign.with_character(side.who, sheet=sheet)
        rolls.append(thrown)
    return campaign.with_table(gifts_open=False), tuple(rolls)


def _judged(thrown: Roll) -> Roll:
    if thrown.success:
        return replace(thrown, waiting="reward")
    return replace(thrown, waiting="death" if thrown.lethal else None)


def _lost(thrown: Roll) -> int:
    return 0 if thrown.success else len(thrown.wager_faces)


def _handfuls(rolls: Sequence[Roll]) -> tuple[Handful, ...]:
    return tuple(
        Handful(kind, own, r.who)
        for r in rolls
        for kind, own in (("gm", r.gm_faces), ("trait", r.trait_faces), ("wager", r.wager_faces))
        if own
    )


def _entry(
    campaign: PoolCampaign, text: str, first: Declaration, rolls: Sequence[Roll], faces: Faces
) -> Entry:
    return Entry(
        Kind.ROLL,
        text,
        tuple(thrown.who for thrown in rolls),
        _handfuls(rolls),
        faces.typed,
        stakes=rolls[0].stakes,
        against=mentions(campaign, [first.against]),
    )


def _tell(after: PoolCampaign, declared: Declaration, thrown: Roll) -> str:
    character = after.character(declared.who)
    sheet = character.sheet
    sources = [f"{dice(declared.gm_dice)} from the GM"]
    sources += [f"“{sheet.wording(t)}” +{t.bonus}" for t in map(sheet.trait, declared.traits)]
    sources += [f"a wager of {declared.wager}"] if declared.wager else []
    verb = "makes a lethal roll" if declared.lethal else "rolls"
    return sentences(
        f"{character.called} {verb} with {listed(sources)}.",
        "Success." if thrown.success else "Failure.",
        f"The wager is lost, and the pool holds {sheet.pool}." if _lost(thrown) else "",
    )


def correct_face(campaign: PoolCampaign, who: int, index: int, face: int) -> Action[PoolCampaign]:
    """Until the roller has made a choice, which after a plain failure they never do.

    `index` counts through the GM's dice, the traits' and the wager.
    """
    name = in_play(campaign, who).called
    old = next((own for own in campaign.table.rolls if own.who == who and not own.ending), None)
    if old is None:
        raise Refusal(f"{name} has no dice that are still to be settled.")
    gm, traits, wager = Faces(with_face(old.faces, index, face)).deal(
        map(len, (old.gm_faces, old.trait_faces, old.wager_faces))
    )
    new = _judged(replace(old, gm_faces=gm, trait_faces=traits, wager_faces=wager))
    after = with_roll(add_dice(campaign, who, _lost(old) - _lost(new)), new)
    pool, shared = after.character(who).sheet.pool, after.table.roll
    require(pool >= 0, f"{name} no longer has the dice that this would lose.")
    text = sentences(
        f"A die of {name} is put right: it shows {face}, not {old.faces[index]}.",
        f"The roll is {'still' if old.success == new.success else 'now'} a "
        f"{'success' if new.success else 'failure'}.",
        f"The pool holds {pool}." if _lost(old) != _lost(new) else "",
        f"{who_wins(after, shared)}." if isinstance(shared, SharedRoll) else "",
    )
    return Action(after, Entry(Kind.FACE, text, (who,), _handfuls(after.table.rolls)))


def awaiting(campaign: PoolCampaign, choice: Literal["reward", "death"]) -> Roll:
    thrown = campaign.table.open_roll
    if thrown is None or thrown.waiting != choice:
        raise Refusal(
            "There is no reward to take." if choice == "reward" else "Nobody faces death."
        )
    return thrown


def take_die(campaign: PoolCampaign) -> Action[PoolCampaign]:
    thrown = awaiting(campaign, "reward")
    after = add_dice(campaign, thrown.who, 1)
    character = after.character(thrown.who)
    text = (
        f"{character.called} takes a die, and the GM narrates. The pool holds "
        f"{character.sheet.pool}."
    )
    return Action(
        with_roll(after, replace(thrown, waiting=None, ending="die")),
        Entry(Kind.REWARD, text, (thrown.who,)),
    )


def take_monologue(campaign: PoolCampaign, words: str = "") -> Action[PoolCampaign]:
    thrown = awaiting(campaign, "reward")
    text = f"{campaign.character(thrown.who).called} takes a Monologue of Victory."
    return Action(
        with_roll(campaign, replace(thrown, waiting=None, ending="monologue")),
        Entry(Kind.REWARD, text, (thrown.who,), quotes=quoted(words), turning_points=(text,)),
    )
