"""Defines the state of a Houses of the Blooded campaign: house rules, sheets, risks and table."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pipkeeper.i18n import _
from pipkeeper.rules.campaign import Campaign, Character
from pipkeeper.rules.dice import Face, Handful
from pipkeeper.rules.prose import one_line
from pipkeeper.rules.reading import Reading
from pipkeeper.rules.refusal import Refusal, require
from pipkeeper.rules.roll_record import unnamed_opponent

Virtue = Literal["strength", "cunning", "courage", "beauty", "wisdom", "prowess"]

VIRTUES: tuple[Virtue, ...] = ("strength", "cunning", "courage", "beauty", "wisdom", "prowess")
# Each of the six houses prizes one Virtue. `house_name` translates the keys.
HOUSES: dict[str, Virtue] = dict(
    zip(("Bear", "Elk", "Falcon", "Fox", "Serpent", "Wolf"), VIRTUES, strict=True)
)
HIGHEST_VIRTUE = 6
MOST_ASPECT_DICE = 20
MOST_STYLE = 999
TARGET = 10


class HouseRules(Struct, frozen=True):
    """Holds the house rules of Houses of the Blooded."""

    aspect_dice: int = 3
    name_dice: int = 1
    tag_dice: int = 2


class Aspect(Struct, frozen=True):
    """Holds one aspect: a phrase about a character, its dice, and notes on how it is used."""

    id: int
    phrase: str = ""
    dice: int = 3
    invoke: str = ""
    tag: str = ""
    compel: str = ""

    @property
    def display_phrase(self) -> str:
        """Return the phrase to show, which is "Unnamed aspect" if there is none."""
        return one_line(self.phrase) or _("Unnamed aspect")


class Sheet(Struct, frozen=True):
    """Holds a character's sheet in Houses of the Blooded: house, Style, Virtues and aspects."""

    house: str = ""
    # What the character's name means.
    meaning: str = ""
    style: int = 0
    strength: int = 0
    cunning: int = 0
    courage: int = 0
    beauty: int = 0
    wisdom: int = 0
    prowess: int = 0
    aspects: tuple[Aspect, ...] = ()

    def rating(self, virtue: Virtue) -> int:
        """Return the character's rating in a Virtue."""
        require(virtue in VIRTUES, _("There is no Virtue called {name}.").format(name=virtue))
        return int(getattr(self, virtue))

    def aspect(self, aspect_id: int) -> Aspect:
        """Return the aspect with this id, or refuse if there is none."""
        for aspect in self.aspects:
            if aspect.id == aspect_id:
                return aspect
        raise Refusal(_("That aspect is not on the sheet."))


class Risk(Struct, frozen=True):
    """Holds a thrown risk or, if it has `others`, the first side of a contested one (H7)."""

    # Below 0, an opponent from the GM's cast.
    who: int
    faces: tuple[Face, ...]
    wager: int
    # None until the risk is decided, which happens only if a side has reached the target.
    succeeds: bool | None = None
    facts: tuple[str, ...] = ()
    # An opponent's name, if the players knew one at the throw.
    opponent: str = ""
    stakes: str = ""
    others: tuple["Risk", ...] = ()
    # The id of an opponent's page in the notebook, or 0.
    page: int = 0
    # The sum, if that was read out in place of the faces, which are then empty.
    reading: Reading | None = None

    @property
    def total(self) -> int:
        """Return the sum of this side's dice."""
        return self.reading.figure if self.reading else sum(self.faces)

    @property
    def handful(self) -> Handful:
        """Return this side's dice as the journal keeps them."""
        return Handful("risk", self.faces, self.who if self.who > 0 else None, reading=self.reading)

    @property
    def sides(self) -> tuple["Risk", ...]:
        """Return each side's part as a separate risk."""
        return (replace(self, others=()), *self.others)

    @property
    def ranked_sides(self) -> list["Risk"]:
        """Return the sides that reached the target, highest first. Ties keep their order."""
        return sorted(
            (side for side in self.sides if side.total >= TARGET), key=lambda side: -side.total
        )

    @property
    def privileged_id(self) -> int | None:
        """Return the id of the side that has privilege, or None if nobody has it."""
        leaders = [
            side.who for side in self.ranked_sides if side.total == self.ranked_sides[0].total
        ]
        return leaders[0] if len(leaders) == 1 else None

    @property
    def has_privilege(self) -> bool:
        """Return whether this side has privilege."""
        return self.privileged_id == self.who

    @property
    def wagers_kept(self) -> dict[int, int]:
        """Return how many wagers each side keeps to turn into facts, by the side's id."""
        halves = {side.who: (side.wager + 1) // 2 for side in self.ranked_sides}
        return {
            side.who: side.wager if side.who == self.privileged_id else halves.get(side.who, 0)
            for side in self.sides
        }

    @property
    def facts_allowed(self) -> int:
        """Return how many facts this side may add."""
        return self.wagers_kept[self.who]

    @property
    def fact_turns(self) -> list[tuple[int, int]]:
        """Return the order in which facts are added, as pairs of a side's id and a fact's index."""
        kept, ranked = self.wagers_kept, self.ranked_sides
        rounds = range(max(kept.values()))
        return [(side.who, nth) for nth in rounds for side in ranked if nth < kept[side.who]]

    def with_sides(self, sides: Sequence["Risk"]) -> "Risk":
        """Return a risk made of these sides."""
        return replace(sides[0], others=tuple(sides[1:]))


class Table(Struct, frozen=True):
    """Holds what the whole table shares, which in this game is only the latest risk."""

    # The latest throw. It stays once decided, so the tray still shows it.
    roll: Risk | None = None

    @property
    def open_roll(self) -> Risk | None:
        """Return the latest risk if it is waiting to be decided, or None."""
        return (
            self.roll
            if self.roll and self.roll.ranked_sides and self.roll.succeeds is None
            else None
        )


BloodedCampaign = Campaign[Sheet, Table, HouseRules]
BloodedCharacter = Character[Sheet]


def side_name(campaign: BloodedCampaign, side: Risk) -> str:
    """Return the name of one side of a risk. An opponent's page names it only while revealed."""
    if side.who >= 0:
        return campaign.character(side.who).display_name
    if not side.page:
        return side.opponent or unnamed_opponent(side.who)
    page = campaign.find_page(side.page)
    return page.display_title if page and page.revealed else unnamed_opponent(side.who)
