"""What a campaign of The Pool holds."""

from typing import Literal

from msgspec import Struct

from pipkeeper.rules.campaign import Campaign, Character
from pipkeeper.rules.dice import Face
from pipkeeper.rules.pool.sheet import HouseRules, Sheet
from pipkeeper.rules.refusal import require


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
