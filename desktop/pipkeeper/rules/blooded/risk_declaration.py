"""Checks a declared risk, and counts the dice that it gathers and wagers (H2, H3, H7, H8)."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from pipkeeper.i18n import N_, _, ngettext
from pipkeeper.rules.action import PageWords
from pipkeeper.rules.blooded.state import BloodedCampaign, Virtue
from pipkeeper.rules.blooded.terms import virtue_name
from pipkeeper.rules.party import require_present
from pipkeeper.rules.prose import one_line, quoted
from pipkeeper.rules.refusal import Refusal, require
from pipkeeper.rules.roll_record import unnamed_opponent

MOST_TAGS = 12
MOST_EXTRA = 30
# Translators: it replaces "{owner}'s “{aspect}”" if the players may not know the owner. It is
# always the object of "to tag" or "to compel", or follows a colon.
_HIDDEN_ASPECT = N_("an aspect of one of the GM's cast")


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


def known_opponent_name(campaign: BloodedCampaign, declared: Declaration) -> str:
    """Return the name that players know the GM's opponent by, or "" if they know none."""
    page = campaign.find_page(declared.page)
    if page:
        return page.display_title if page.revealed else ""
    return one_line(declared.opponent)


def opponent_name(campaign: BloodedCampaign, declared: Declaration) -> str:
    """Return what to call the GM's opponent before the players, hiding an unrevealed page."""
    return known_opponent_name(campaign, declared) or unnamed_opponent(declared.who)


def describe_aspect(campaign: BloodedCampaign, aspect: AspectReference) -> str:
    """Describe an aspect and its owner, leaving out what the players may not know."""
    if not aspect.page:
        owner = campaign.character(aspect.who)
        return _owned_aspect(owner.display_name, owner.sheet.aspect(aspect.aspect).display_phrase)
    page = campaign.find_page(aspect.page)
    if page is None or not 0 <= aspect.aspect < len(page.aspects):
        raise Refusal(_("That aspect is not in the notebook."))
    if not page.revealed:
        return _(_HIDDEN_ASPECT)
    return _owned_aspect(page.display_title, one_line(page.aspects[aspect.aspect]))


def _owned_aspect(owner: str, aspect: str) -> str:
    # Translators: it names an aspect as the object of "to tag" or "to compel", or after a colon.
    return _("{owner}'s “{aspect}”").format(owner=owner, aspect=aspect)


def page_words_of_aspects(
    campaign: BloodedCampaign, aspects: Iterable[AspectReference]
) -> tuple[PageWords, ...]:
    """Return the words with which `describe_aspect` names any of these aspects' pages."""
    return tuple(
        PageWords(page.id, page.display_title, describe_aspect(campaign, aspect), _(_HIDDEN_ASPECT))
        for aspect in aspects
        if (page := campaign.find_page(aspect.page)) and page.revealed
    )


def sources_of_dice(campaign: BloodedCampaign, declared: Declaration) -> list[tuple[str, int]]:
    """Return each source of a side's dice, as a label such as "3 from Beauty" and a number."""
    house_rules = campaign.house_rules
    tagged = declared.tagged
    require(
        min(declared.tags, declared.extra_dice) >= 0, _("Tags and extra dice cannot be negative.")
    )
    require(
        declared.tags + len(tagged) <= MOST_TAGS,
        _("A risk has {most} tags at most.").format(most=MOST_TAGS),
    )
    require(
        all(len(set(used)) == len(used) for used in (declared.aspects, tagged)),
        _("An aspect counts once in a risk."),
    )
    require(
        not any(
            tag.page == declared.page if tag.page else tag.who == declared.who for tag in tagged
        ),
        _("A tag uses an aspect of someone else."),
    )
    dice_sources = []
    if declared.who >= 0:
        sheet = campaign.character(declared.who).sheet
        if declared.virtue:
            dice_sources.append(
                _named_source(virtue_name(declared.virtue), sheet.rating(declared.virtue))
            )
        for aspect in map(sheet.aspect, declared.aspects):
            dice_sources.append(_named_source(quoted(aspect.display_phrase), aspect.dice))
        if declared.name:
            # Translators: the dice that one character gains from the meaning of their name.
            label = _("{count} from their name").format(count=house_rules.name_dice)
            dice_sources.append((label, house_rules.name_dice))
    for tag in tagged:
        label = _("{count} from tagging {aspect}").format(
            count=house_rules.tag_dice, aspect=describe_aspect(campaign, tag)
        )
        dice_sources.append((label, house_rules.tag_dice))
    if declared.tags:
        dice = declared.tags * house_rules.tag_dice
        label = ngettext(
            "{dice} from {count} tag", "{dice} from {count} tags", declared.tags
        ).format(dice=dice, count=declared.tags)
        dice_sources.append((label, dice))
    if declared.extra_dice:
        dice_sources.append(
            (_("{count} from the GM").format(count=declared.extra_dice), declared.extra_dice)
        )
    return dice_sources


def _named_source(source: str, dice: int) -> tuple[str, int]:
    # Translators: a number of dice, and the Virtue or the aspect that gives them.
    return _("{count} from {source}").format(count=dice, source=source), dice


def dice_gathered(campaign: BloodedCampaign, declared: Declaration) -> int:
    """Return how many dice a side gathers, before any are set aside as wagers."""
    return sum(number for _label, number in sources_of_dice(campaign, declared))


def dice_thrown(campaign: BloodedCampaign, declared: Declaration) -> int:
    """Return how many dice a side throws after its wager, or refuse if the risk is not allowed."""
    require_no_open_roll(campaign)
    if declared.who >= 0:
        character = campaign.character(declared.who)
        require_present(character)
    total = dice_gathered(campaign, declared)
    require(total > 0, _("Choose where the dice come from: at least one is thrown."))
    require(declared.wager >= 0, _("A wager cannot be negative."))
    require(declared.wager < total, _("At least one die is thrown, so they cannot all be wagered."))
    return total - declared.wager


def require_no_open_roll(campaign: BloodedCampaign) -> None:
    require(not campaign.table.open_roll, _("Decide the open risk first."))
