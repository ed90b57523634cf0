"""What a campaign of The Pool holds."""

from typing import Literal

from msgspec import Struct

from pipkeeper.rules.campaign import Campaign, Character
from pipkeeper.rules.dice import Face
from pipkeeper.rules.prose import one_line
from pipkeeper.rules.refusal import Refusal, require

# No rule sets these. They only keep corrections and imports to what can be shown, and play may
# pass them.
MOST_DICE, MOST_BONUS, MOST_WORDS = 9999, 99, 9_999_999


class HouseRules(Struct, frozen=True):
    starting_dice: int = 12
    starting_words: int = 50
    buy_any_time: bool = False
    raise_cost: Literal["full", "difference"] = "full"
    one_trait: bool = False
    refresh: Literal["d6", "to_nine"] = "d6"


class Underline(Struct, frozen=True):
    """Where a trait stands in the description, in code points."""

    id: int
    start: int
    end: int


class Trait(Underline, frozen=True):
    bonus: int = 0
    fixed: int = 0
    # Dice spent above the fixed level. Kept, not worked out, so a new house rule reprices nothing.
    paid: int = 0


class Sheet(Struct, frozen=True):
    pool: int = 12
    words_allowed: int = 50
    description: str = ""
    traits: tuple[Trait, ...] = ()
    open: bool = True
    dead: bool = False
    # The description as the last session ended, until the next roll: it tells which words are new.
    earlier_description: str | None = None
    # Traits with a bonus that left the text since the last roll, in case they are pasted back.
    cut_traits: tuple[Trait, ...] = ()

    def wording(self, trait: Underline) -> str:
        return one_line(self.description[trait.start : trait.end])

    def trait(self, trait_id: int) -> Trait:
        for trait in self.traits:
            if trait.id == trait_id:
                return trait
        raise Refusal("That trait is not on the sheet.")


class Roll(Struct, frozen=True, tag="roll"):
    who: int
    gm_faces: tuple[Face, ...]
    trait_faces: tuple[Face, ...]
    wager_faces: tuple[Face, ...]
    lethal: bool = False
    stakes: str = ""
    waiting: Literal["reward", "death"] | None = None
    ending: Literal["die", "monologue", "death"] | None = None

    @property
    def ones(self) -> int:
        return (self.gm_faces + self.trait_faces + self.wager_faces).count(1)

    @property
    def success(self) -> bool:
        return self.ones > 0


class Share(Struct, frozen=True):
    """One character's dice in a throw that several make together."""

    who: int
    faces: tuple[Face, ...]


class Rage(Struct, frozen=True, tag="rage"):
    who: int
    shares: tuple[Share, ...]

    @property
    def success(self) -> bool:
        return any(1 in share.faces for share in self.shares)


class Refresh(Struct, frozen=True, tag="refresh"):
    shares: tuple[Share, ...]
    # Character, pool before, pool after.
    pools: tuple[tuple[int, int, int], ...]


class Table(Struct, frozen=True):
    # The latest throw. It stays after its last choice, so the tray still shows it.
    roll: Roll | Rage | Refresh | None = None
    gifts_open: bool = False

    @property
    def open_roll(self) -> Roll | None:
        return self.roll if isinstance(self.roll, Roll) and self.roll.waiting else None


PoolCampaign = Campaign[Sheet, Table, HouseRules]
PoolCharacter = Character[Sheet]


def living(campaign: PoolCampaign) -> list[PoolCharacter]:
    return [c for c in campaign.characters if not c.sheet.dead and not c.retired]


def in_play(campaign: PoolCampaign, who: int) -> PoolCharacter:
    character = campaign.character(who)
    require(not character.sheet.dead, f"{character.called} is dead, and takes no more part.")
    require(not character.retired, f"{character.called} has retired, and takes no more part.")
    return character


def require_no_open_roll(campaign: PoolCampaign) -> None:
    require(not campaign.table.open_roll, "Finish the open roll first.")


def add_dice(campaign: PoolCampaign, who: int, dice: int) -> PoolCampaign:
    return campaign.with_sheet(who, pool=campaign.character(who).sheet.pool + dice)
