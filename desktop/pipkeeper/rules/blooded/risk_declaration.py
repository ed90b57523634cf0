"""Checks a declared risk, and counts the dice that it gathers and wagers (H2, H3, H7, H8)."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from pipkeeper.rules.action import PageWords
from pipkeeper.rules.blooded.state import BloodedCampaign, Virtue
from pipkeeper.rules.prose import count_with_noun, one_line
from pipkeeper.rules.refusal import Refusal, require
from pipkeeper.rules.roll_record import unnamed_opponent

MOST_TAGS = 12
MOST_EXTRA = 30
_HIDDEN_ASPECT = "an aspect of one of the GM's cast"


class AspectReference(NamedTuple):
    """Refers to an aspect of a character, or of a page in the GM's notebook.

    `aspect` is the id of a character's aspect or, if `page` is set, an index into that page's
    aspects.
    """

    who: int
    aspect: int
    page: int = 0


class Declaration(Struct, frozen=True):
    """Holds what one side chooses before a risk: where its dice come from, and its wager."""

    # Below 0, an opponent from the GM's cast, whose dice are all `extra_dice`.
    who: int
    aspects: tuple[int, ...] = ()
    virtue: Virtue | None = None
    name: bool = False
    # How many tags use aspects that are not written down. `tagged` has those that are.
    tags: int = 0
    extra_dice: int = 0
    wager: int = 0
    tagged: tuple[AspectReference, ...] = ()
    # A contested risk takes its stakes from the first side.
    stakes: str = ""
    # An opponent's name, or their page of the notebook.
    opponent: str = ""
    page: int = 0


def opponent_name(campaign: BloodedCampaign, declared: Declaration) -> str:
    """Return the name of the GM's opponent as players may know it, hiding an unrevealed page."""
    page = campaign.find_page(declared.page)
    if page and page.revealed:
        return page.display_title
    if not page and one_line(declared.opponent):
        return one_line(declared.opponent)
    return unnamed_opponent(declared.who)


def describe_aspect(campaign: BloodedCampaign, aspect: AspectReference) -> str:
    """Describe an aspect and its owner, leaving out what the players may not know."""
    if not aspect.page:
        owner = campaign.character(aspect.who)
        return f"{owner.display_name}'s “{owner.sheet.aspect(aspect.aspect).display_phrase}”"
    page = campaign.find_page(aspect.page)
    if page is None or not 0 <= aspect.aspect < len(page.aspects):
        raise Refusal("That aspect is not in the notebook.")
    if not page.revealed:
        return _HIDDEN_ASPECT
    return f"{page.display_title}'s “{one_line(page.aspects[aspect.aspect])}”"


def page_words_of_aspects(
    campaign: BloodedCampaign, aspects: Iterable[AspectReference]
) -> tuple[PageWords, ...]:
    """Return the words with which `describe_aspect` names any of these aspects' pages."""
    return tuple(
        PageWords(page.id, page.display_title, describe_aspect(campaign, aspect), _HIDDEN_ASPECT)
        for aspect in aspects
        if (page := campaign.find_page(aspect.page)) and page.revealed
    )


def sources_of_dice(campaign: BloodedCampaign, declared: Declaration) -> list[tuple[str, int]]:
    """Return each source of a side's dice, as a label and a number of dice."""
    house_rules = campaign.house_rules
    tagged = declared.tagged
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
    dice_sources = []
    if declared.who >= 0:
        sheet = campaign.character(declared.who).sheet
        if declared.virtue:
            dice_sources.append((declared.virtue.title(), sheet.rating(declared.virtue)))
        for aspect in map(sheet.aspect, declared.aspects):
            dice_sources.append((f"“{aspect.display_phrase}”", aspect.dice))
        if declared.name:
            dice_sources.append(("their name", house_rules.name_dice))
    for tag in tagged:
        dice_sources.append((f"tagging {describe_aspect(campaign, tag)}", house_rules.tag_dice))
    if declared.tags:
        dice_sources.append(
            (count_with_noun(declared.tags, "tag"), declared.tags * house_rules.tag_dice)
        )
    if declared.extra_dice:
        dice_sources.append(("the GM", declared.extra_dice))
    return dice_sources


def dice_gathered(campaign: BloodedCampaign, declared: Declaration) -> int:
    """Return how many dice a side gathers, before any are set aside as wagers."""
    return sum(number for _, number in sources_of_dice(campaign, declared))


def dice_thrown(campaign: BloodedCampaign, declared: Declaration) -> int:
    """Return how many dice a side throws after its wager, or refuse if the risk is not allowed."""
    require_no_open_roll(campaign)
    if declared.who >= 0:
        character = campaign.character(declared.who)
        require(
            not character.retired,
            f"{character.display_name} is away, and takes no part until they rejoin.",
        )
    total = dice_gathered(campaign, declared)
    require(total > 0, "Choose where the dice come from: at least one is thrown.")
    require(declared.wager >= 0, "A wager cannot be negative.")
    require(declared.wager < total, "At least one die is thrown, so they cannot all be wagered.")
    return total - declared.wager


def require_no_open_roll(campaign: BloodedCampaign) -> None:
    require(not campaign.table.open_roll, "Decide the open risk first.")
