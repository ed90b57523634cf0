"""Taking a risk, and using privilege (H2 to H6)."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from pipkeeper.rules.action import Action, Entry, Kind
from pipkeeper.rules.blooded.state import TARGET, BloodedCampaign, Risk, Virtue
from pipkeeper.rules.dice import Faces, Handful
from pipkeeper.rules.gm import quoted
from pipkeeper.rules.prose import counted, dice, listed, sentences
from pipkeeper.rules.refusal import Refusal, require


class Declaration(Struct, frozen=True):
    who: int
    aspects: tuple[int, ...] = ()
    virtue: Virtue | None = None
    name: bool = False
    tags: int = 0
    extra_dice: int = 0
    wager: int = 0


def sources(campaign: BloodedCampaign, declared: Declaration) -> list[tuple[str, int]]:
    """Where the dice come from, and how many from each."""
    sheet, house = campaign.character(declared.who).sheet, campaign.house_rules
    require(len(set(declared.aspects)) == len(declared.aspects), "An aspect counts once in a risk.")
    require(min(declared.tags, declared.extra_dice) >= 0, "Tags and extra dice cannot be negative.")
    found = [(declared.virtue.title(), sheet.rating(declared.virtue))] if declared.virtue else []
    found += [(f"“{aspect.called}”", aspect.dice) for aspect in map(sheet.aspect, declared.aspects)]
    found += [("their name", house.name_dice)] * declared.name
    found += [(counted(declared.tags, "tag"), declared.tags * house.tag_dice)] * bool(declared.tags)
    return found + [("the GM", declared.extra_dice)] * bool(declared.extra_dice)


def gathered(campaign: BloodedCampaign, declared: Declaration) -> int:
    return sum(number for _, number in sources(campaign, declared))


def dice_thrown(campaign: BloodedCampaign, declared: Declaration) -> int:
    require_no_open_roll(campaign)
    character = campaign.character(declared.who)
    require(not character.retired, f"{character.called} has retired, and takes no more part.")
    total = gathered(campaign, declared)
    require(total > 0, "Choose where the dice come from: at least one is thrown.")
    require(declared.wager >= 0, "A wager cannot be negative.")
    require(declared.wager < total, "At least one die is thrown, so they cannot all be wagered.")
    return total - declared.wager


def roll(campaign: BloodedCampaign, declared: Declaration, faces: Faces) -> Action[BloodedCampaign]:
    (thrown,) = faces.deal([dice_thrown(campaign, declared)])
    risk = Risk(declared.who, thrown, declared.wager)
    origins = listed(f"{number} from {source}" for source, number in sources(campaign, declared))
    text = sentences(
        f"{campaign.character(risk.who).called} takes a risk with "
        f"{dice(len(thrown) + risk.wager)}: {origins}.",
        f"They wager {risk.wager}." if risk.wager else "",
        f"The sum is {risk.total} against {TARGET}:",
        "privilege." if risk.privilege else "no privilege, and the GM narrates.",
    )
    entry = Entry(Kind.ROLL, text, (risk.who,), (Handful("risk", thrown, risk.who),), faces.typed)
    return Action(campaign.with_table(roll=risk), entry)


def open_roll(campaign: BloodedCampaign) -> Risk:
    if campaign.table.open_roll is None:
        raise Refusal("Nobody has privilege to use.")
    return campaign.table.open_roll


def decide(
    campaign: BloodedCampaign, succeeds: bool, facts: Sequence[str]
) -> Action[BloodedCampaign]:
    risk, kept = open_roll(campaign), quoted(*facts)
    allowed = risk.facts_allowed
    require(len(kept) <= allowed, f"The wagers allow {counted(allowed, 'fact')}.")
    added = f", and adds {counted(len(kept), 'fact')}" if kept else ""
    text = (
        f"{campaign.character(risk.who).called} decides that it "
        f"{'succeeds' if succeeds else 'fails'}{added}."
    )
    return Action(
        campaign.with_table(roll=replace(risk, succeeds=succeeds, facts=kept)),
        Entry(Kind.OUTCOME, text, (risk.who,), quotes=kept),
    )


def end_session(campaign: BloodedCampaign) -> Action[BloodedCampaign]:
    require_no_open_roll(campaign)
    return Action(
        replace(campaign, session=campaign.session + 1).with_table(roll=None),
        Entry(Kind.SESSION, f"Session {campaign.session} ends."),
    )


def require_no_open_roll(campaign: BloodedCampaign) -> None:
    require(not campaign.table.open_roll, "Decide the open risk first.")
