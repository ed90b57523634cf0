"""What a campaign of The Pool holds."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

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
    ending: Literal["die", "monologue", "death", "rage"] | None = None

    @property
    def faces(self) -> tuple[int, ...]:
        return self.gm_faces + self.trait_faces + self.wager_faces

    @property
    def ones(self) -> int:
        return self.faces.count(1)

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


class SharedRoll(Struct, frozen=True, tag="shared"):
    """Several rollers at once (P18). Their choices are made in turn."""

    rolls: tuple[Roll, ...]
    opposed: bool = False
    # If the latest choice was to rage against death.
    rage: Rage | None = None

    @property
    def winners(self) -> tuple[int, ...]:
        least = max(roll.ones for roll in self.rolls) if self.opposed else 1
        found = tuple(roll.who for roll in self.rolls if roll.ones >= max(least, 1))
        return () if self.opposed and len(found) > 1 else found


class Refresh(Struct, frozen=True, tag="refresh"):
    shares: tuple[Share, ...]
    # Character, pool before, pool after.
    pools: tuple[tuple[int, int, int], ...]


class Table(Struct, frozen=True):
    # The latest throw. It stays after its last choice, so the tray still shows it.
    roll: Roll | SharedRoll | Rage | Refresh | None = None
    gifts_open: bool = False

    @property
    def rolls(self) -> tuple[Roll, ...]:
        if isinstance(self.roll, SharedRoll):
            return self.roll.rolls
        return (self.roll,) if isinstance(self.roll, Roll) else ()

    @property
    def open_roll(self) -> Roll | None:
        """That of the roller whose turn it is to choose."""
        return next((roll for roll in self.rolls if roll.waiting), None)

    @property
    def named(self) -> list[int]:
        """Every character that the latest throw refers to."""
        thrown = self.roll.rage if isinstance(self.roll, SharedRoll) else self.roll
        named = [roll.who for roll in self.rolls]
        if isinstance(thrown, Rage):
            named += [thrown.who, *(share.who for share in thrown.shares)]
        elif isinstance(thrown, Refresh):
            named += [*(share.who for share in thrown.shares), *(who for who, _, _ in thrown.pools)]
        return named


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


def with_roll(campaign: PoolCampaign, changed: Roll, rage: Rage | None = None) -> PoolCampaign:
    """With one roller's part of the latest throw replaced."""
    thrown = campaign.table.roll
    if not isinstance(thrown, SharedRoll):
        return campaign.with_table(roll=rage or changed)
    rolls = tuple(changed if roll.who == changed.who else roll for roll in thrown.rolls)
    return campaign.with_table(roll=replace(thrown, rolls=rolls, rage=rage))


def add_dice(campaign: PoolCampaign, who: int, dice: int) -> PoolCampaign:
    return campaign.with_sheet(who, pool=campaign.character(who).sheet.pool + dice)
