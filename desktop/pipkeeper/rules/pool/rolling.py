"""A roll and its reward (P8 to P11)."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pipkeeper.rules.action import Action, Entry, Kind
from pipkeeper.rules.dice import Faces, Handful
from pipkeeper.rules.gm import quoted
from pipkeeper.rules.pool.length import require_story_fits
from pipkeeper.rules.pool.sheet import Sheet
from pipkeeper.rules.pool.state import PoolCampaign, Roll, add_dice, in_play, require_no_open_roll
from pipkeeper.rules.pool.traits import fix_bonuses
from pipkeeper.rules.prose import dice, listed, one_line, sentences
from pipkeeper.rules.refusal import Refusal, require

GM_DICE = range(1, 4)
MOST_WAGERED = 9


class Declaration(Struct, frozen=True):
    who: int
    gm_dice: int = 1
    traits: tuple[int, ...] = ()
    wager: int = 0
    lethal: bool = False
    stakes: str = ""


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
    gm, from_traits, wagered = faces.deal(dice_for(campaign, declared))
    who = declared.who
    thrown = Roll(who, gm, from_traits, wagered, declared.lethal, one_line(declared.stakes))
    sheet = replace(
        fix_bonuses(campaign.character(who).sheet), open=False, earlier_description=None
    )
    if thrown.success:
        thrown = replace(thrown, waiting="reward")
    else:
        thrown = replace(thrown, waiting="death" if declared.lethal else None)
        sheet = replace(sheet, pool=sheet.pool - declared.wager)
    after = campaign.with_character(who, sheet=sheet).with_table(roll=thrown, gifts_open=False)
    handfuls = (
        Handful("gm", gm, who),
        Handful("trait", from_traits, who),
        Handful("wager", wagered, who),
    )
    entry = Entry(
        Kind.ROLL,
        _tell(after, declared, thrown),
        (who,),
        tuple(handful for handful in handfuls if handful.faces),
        faces.typed,
    )
    return Action(after, entry)


def _tell(after: PoolCampaign, declared: Declaration, thrown: Roll) -> str:
    character = after.character(declared.who)
    sheet = character.sheet
    sources = [f"{dice(declared.gm_dice)} from the GM"]
    sources += [f"“{sheet.wording(t)}” +{t.bonus}" for t in map(sheet.trait, declared.traits)]
    sources += [f"a wager of {declared.wager}"] if declared.wager else []
    verb = "makes a lethal roll" if declared.lethal else "rolls"
    stakes = f" for “{thrown.stakes}”" if thrown.stakes else ""
    lost = declared.wager and not thrown.success
    return sentences(
        f"{character.called} {verb}{stakes} with {listed(sources)}.",
        "Success." if thrown.success else "Failure.",
        f"The wager is lost, and the pool holds {sheet.pool}." if lost else "",
    )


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
        after.with_table(roll=replace(thrown, waiting=None, ending="die")),
        Entry(Kind.REWARD, text, (thrown.who,)),
    )


def take_monologue(campaign: PoolCampaign, words: str = "") -> Action[PoolCampaign]:
    thrown = awaiting(campaign, "reward")
    text = f"{campaign.character(thrown.who).called} takes a Monologue of Victory."
    return Action(
        campaign.with_table(roll=replace(thrown, waiting=None, ending="monologue")),
        Entry(Kind.REWARD, text, (thrown.who,), quotes=quoted(words)),
    )
