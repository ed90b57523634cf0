"""What a campaign of Houses of the Blooded holds."""

from typing import Literal

from msgspec import Struct

from pipkeeper.rules.campaign import Campaign, Character
from pipkeeper.rules.dice import Face
from pipkeeper.rules.prose import one_line
from pipkeeper.rules.refusal import Refusal, require

Virtue = Literal["strength", "cunning", "courage", "beauty", "wisdom", "prowess"]

VIRTUES: tuple[Virtue, ...] = ("strength", "cunning", "courage", "beauty", "wisdom", "prowess")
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
    who: int
    faces: tuple[Face, ...]
    wager: int
    # With privilege, None until the player has decided.
    succeeds: bool | None = None
    facts: tuple[str, ...] = ()

    @property
    def total(self) -> int:
        return sum(self.faces)

    @property
    def privilege(self) -> bool:
        return self.total >= TARGET

    @property
    def facts_allowed(self) -> int:
        return self.wager if self.privilege else 0


class Table(Struct, frozen=True):
    # The latest throw. It stays once decided, so the tray still shows it.
    roll: Risk | None = None

    @property
    def open_roll(self) -> Risk | None:
        return (
            self.roll if self.roll and self.roll.privilege and self.roll.succeeds is None else None
        )


BloodedCampaign = Campaign[Sheet, Table, HouseRules]
BloodedCharacter = Character[Sheet]
