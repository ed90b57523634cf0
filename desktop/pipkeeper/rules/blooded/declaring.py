"""Gathering the dice of a risk, and setting wagers aside (H2, H3, H7, H8)."""

from typing import NamedTuple

from msgspec import Struct

from pipkeeper.rules.blooded.state import BloodedCampaign, Virtue
from pipkeeper.rules.prose import counted, one_line
from pipkeeper.rules.refusal import Refusal, require

MOST_TAGS, MOST_EXTRA = 12, 30


class AspectOf(NamedTuple):
    """A character's aspect by its id or, with a `page`, one of that page's by its place."""

    who: int
    aspect: int
    page: int = 0


class Declaration(Struct, frozen=True):
    # Below 0, an opponent from the GM's cast, whose dice are all `extra_dice`.
    who: int
    aspects: tuple[int, ...] = ()
    virtue: Virtue | None = None
    name: bool = False
    # Of aspects that are not written down; `tagged` has those that are.
    tags: int = 0
    extra_dice: int = 0
    wager: int = 0
    tagged: tuple[AspectOf, ...] = ()
    # Of a contested risk, the first side's.
    stakes: str = ""
    # An opponent's name, or their page of the notebook.
    opponent: str = ""
    page: int = 0


def opponent_name(campaign: BloodedCampaign, declared: Declaration) -> str:
    """As the players may know it."""
    page = campaign.page(declared.page)
    name = page.called * page.revealed if page else one_line(declared.opponent)
    return name or ("Opponent" if declared.who == -1 else f"Opponent {-declared.who}")


def aspect_told(campaign: BloodedCampaign, aspect: AspectOf) -> str:
    """Whose it is and what it says, as far as the players may know."""
    if not aspect.page:
        owner = campaign.character(aspect.who)
        return f"{owner.called}'s “{owner.sheet.aspect(aspect.aspect).called}”"
    page = campaign.page(aspect.page)
    if page is None or not 0 <= aspect.aspect < len(page.aspects):
        raise Refusal("That aspect is not in the notebook.")
    if not page.revealed:
        return "an aspect of one of the GM's cast"
    return f"{page.called}'s “{one_line(page.aspects[aspect.aspect])}”"


def sources(campaign: BloodedCampaign, declared: Declaration) -> list[tuple[str, int]]:
    """Where the dice come from, and how many from each."""
    house, tagged = campaign.house_rules, declared.tagged
    require(min(declared.tags, declared.extra_dice) >= 0, "Tags and extra dice cannot be negative.")
    require(declared.tags + len(tagged) <= MOST_TAGS, f"A risk has {MOST_TAGS} tags at most.")
    require(
        all(len(set(used)) == len(used) for used in (declared.aspects, tagged)),
        "An aspect counts once in a risk.",
    )
    require(
        not any(
            tag.page == declared.page if tag.page else tag.who == declared.who for tag in tagged
        ),
        "A tag uses an aspect of someone else.",
    )
    found = []
    if declared.who >= 0:
        sheet, virtue = campaign.character(declared.who).sheet, declared.virtue
        found += [(virtue.title(), sheet.rating(virtue))] if virtue else []
        found += [(f"“{own.called}”", own.dice) for own in map(sheet.aspect, declared.aspects)]
        found += [("their name", house.name_dice)] * declared.name
    found += [(f"tagging {aspect_told(campaign, tag)}", house.tag_dice) for tag in tagged]
    found += [(counted(declared.tags, "tag"), declared.tags * house.tag_dice)] * bool(declared.tags)
    return found + [("the GM", declared.extra_dice)] * bool(declared.extra_dice)


def gathered(campaign: BloodedCampaign, declared: Declaration) -> int:
    return sum(number for _, number in sources(campaign, declared))


def dice_thrown(campaign: BloodedCampaign, declared: Declaration) -> int:
    require_no_open_roll(campaign)
    if declared.who >= 0:
        character = campaign.character(declared.who)
        require(not character.retired, f"{character.called} has retired, and takes no more part.")
    total = gathered(campaign, declared)
    require(total > 0, "Choose where the dice come from: at least one is thrown.")
    require(declared.wager >= 0, "A wager cannot be negative.")
    require(declared.wager < total, "At least one die is thrown, so they cannot all be wagered.")
    return total - declared.wager


def require_no_open_roll(campaign: BloodedCampaign) -> None:
    require(not campaign.table.open_roll, "Decide the open risk first.")
