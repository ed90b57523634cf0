"""What a campaign of Houses of the Blooded holds."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pipkeeper.rules.campaign import Campaign, Character
from pipkeeper.rules.dice import Face
from pipkeeper.rules.prose import one_line
from pipkeeper.rules.refusal import Refusal, require

Virtue = Literal["strength", "cunning", "courage", "beauty", "wisdom", "prowess"]

VIRTUES: tuple[Virtue, ...] = ("strength", "cunning", "courage", "beauty", "wisdom", "prowess")
# Each of the six houses prizes one Virtue.
HOUSES: dict[str, Virtue] = dict(
    zip(("Bear", "Elk", "Falcon", "Fox", "Serpent", "Wolf"), VIRTUES, strict=True)
)
HIGHEST_VIRTUE = 6
MOST_ASPECT_DICE = 20
MOST_STYLE = 999
TARGET = 10


class HouseRules(Struct, frozen=True):
    aspect_dice: int = 3
    name_dice: int = 1
    tag_dice: int = 2


class Aspect(Struct, frozen=True):
    id: int
    phrase: str = ""
    dice: int = 3
    invoke: str = ""
    tag: str = ""
    compel: str = ""

    @property
    def called(self) -> str:
        return one_line(self.phrase) or "Unnamed aspect"


class Sheet(Struct, frozen=True):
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
        require(virtue in VIRTUES, f"There is no Virtue called {virtue}.")
        return int(getattr(self, virtue))

    def aspect(self, aspect_id: int) -> Aspect:
        for aspect in self.aspects:
            if aspect.id == aspect_id:
                return aspect
        raise Refusal("That aspect is not on the sheet.")


class Risk(Struct, frozen=True):
    """A risk or, with `others`, the first side of a contested one (H7)."""

    # Below 0, an opponent from the GM's cast.
    who: int
    faces: tuple[Face, ...]
    wager: int
    # Once a side has reached the target, None until it is decided.
    succeeds: bool | None = None
    facts: tuple[str, ...] = ()
    # An opponent's name, as the players know it.
    opponent: str = ""
    stakes: str = ""
    others: tuple["Risk", ...] = ()

    @property
    def total(self) -> int:
        return sum(self.faces)

    @property
    def sides(self) -> tuple["Risk", ...]:
        return (replace(self, others=()), *self.others)

    @property
    def ranked(self) -> list["Risk"]:
        """The sides that reached the target: highest first, and equals in the order declared."""
        return sorted((s for s in self.sides if s.total >= TARGET), key=lambda side: -side.total)

    @property
    def privileged(self) -> int | None:
        """Who has privilege."""
        leaders = [side.who for side in self.ranked if side.total == self.ranked[0].total]
        return leaders[0] if len(leaders) == 1 else None

    @property
    def privilege(self) -> bool:
        """Whether this side has it."""
        return self.privileged == self.who

    @property
    def kept(self) -> dict[int, int]:
        """By side, the wagers that may become facts."""
        halves = {side.who: (side.wager + 1) // 2 for side in self.ranked}
        return {
            side.who: side.wager if side.who == self.privileged else halves.get(side.who, 0)
            for side in self.sides
        }

    @property
    def facts_allowed(self) -> int:
        return self.kept[self.who]

    @property
    def turns(self) -> list[tuple[int, int]]:
        """Whose each fact is, and which of theirs, in the order that they are offered."""
        kept, ranked = self.kept, self.ranked
        rounds = range(max(kept.values()))
        return [(side.who, nth) for nth in rounds for side in ranked if nth < kept[side.who]]

    def with_sides(self, sides: Sequence["Risk"]) -> "Risk":
        return replace(sides[0], others=tuple(sides[1:]))


class Table(Struct, frozen=True):
    # The latest throw. It stays once decided, so the tray still shows it.
    roll: Risk | None = None

    @property
    def open_roll(self) -> Risk | None:
        return self.roll if self.roll and self.roll.ranked and self.roll.succeeds is None else None


BloodedCampaign = Campaign[Sheet, Table, HouseRules]
BloodedCharacter = Character[Sheet]


def name_of(campaign: BloodedCampaign, side: Risk) -> str:
    return side.opponent if side.who < 0 else campaign.character(side.who).called
