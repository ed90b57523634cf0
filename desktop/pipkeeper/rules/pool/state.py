"""Defines the state of the table in The Pool: the kinds of throw, and who is in play."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pipkeeper.i18n import _, ngettext
from pipkeeper.rules.campaign import Campaign, Character
from pipkeeper.rules.dice import Face, Handful
from pipkeeper.rules.party import require_present
from pipkeeper.rules.pool.sheet import HouseRules, Sheet
from pipkeeper.rules.reading import Reading
from pipkeeper.rules.refusal import require


class Roll(Struct, frozen=True, tag="roll"):
    """Holds one character's thrown dice, and the choice that is waiting or was made."""

    who: int
    gm_faces: tuple[Face, ...]
    trait_faces: tuple[Face, ...]
    wager_faces: tuple[Face, ...]
    lethal: bool = False
    stakes: str = ""
    waiting: Literal["reward", "death"] | None = None
    ending: Literal["die", "monologue", "death", "rage"] | None = None
    # The words and the bonus of each trait, in the order of `trait_faces`.
    traits: tuple[tuple[str, int], ...] = ()
    # The number of 1s, if that was read out in place of the faces, which are then empty.
    reading: Reading | None = None

    @property
    def faces(self) -> tuple[int, ...]:
        return self.gm_faces + self.trait_faces + self.wager_faces

    @property
    def ones(self) -> int:
        """Return how many of the dice show a 1."""
        return self.reading.figure if self.reading else self.faces.count(1)

    @property
    def wager(self) -> int:
        """Return how many dice were wagered."""
        return self.reading.count_of("wager") if self.reading else len(self.wager_faces)

    @property
    def success(self) -> bool:
        return self.ones > 0


class CharacterDice(Struct, frozen=True):
    """Holds one character's dice in a throw that several make together."""

    who: int
    faces: tuple[Face, ...]


class Rage(Struct, frozen=True, tag="rage"):
    """Holds the dice thrown to save a dying character who rages against death."""

    who: int
    shares: tuple[CharacterDice, ...]
    # The number of 1s, if that was read out in place of the faces. Each share is a source of it.
    reading: Reading | None = None

    @property
    def given(self) -> dict[int, int]:
        """Return how many dice each character put in, by their id."""
        if self.reading:
            sources = zip(self.shares, self.reading.dice, strict=False)
            return {share.who: count for share, (_kind, count) in sources}
        return {share.who: len(share.faces) for share in self.shares}

    @property
    def handfuls(self) -> tuple[Handful, ...]:
        """Return the dice as the journal keeps them."""
        if self.reading:
            return (Handful("wager", (), self.who, reading=self.reading),)
        return tuple(Handful("wager", share.faces, share.who) for share in self.shares)

    @property
    def success(self) -> bool:
        if self.reading:
            return self.reading.figure > 0
        return any(1 in share.faces for share in self.shares)


class SharedRoll(Struct, frozen=True, tag="shared"):
    """Holds the rolls of several characters at once (P18). They make their choices in turn."""

    rolls: tuple[Roll, ...]
    opposed: bool = False
    # Set only if the latest choice was to rage against death.
    rage: Rage | None = None

    @property
    def winners(self) -> tuple[int, ...]:
        """Return the ids of the winners: all who succeed or, if opposed, the one with most 1s."""
        ones_needed = max(roll.ones for roll in self.rolls) if self.opposed else 1
        leaders = tuple(roll.who for roll in self.rolls if roll.ones >= max(ones_needed, 1))
        return () if self.opposed and len(leaders) > 1 else leaders


class Refresh(Struct, frozen=True, tag="refresh"):
    """Holds the dice thrown between sessions, and each pool before and after."""

    shares: tuple[CharacterDice, ...]
    # Character, pool before, pool after.
    pools: tuple[tuple[int, int, int], ...]


class Table(Struct, frozen=True):
    """Holds what the whole table shares: the latest throw, and whether gifts are allowed."""

    # The latest throw. It stays after its last choice, so the tray still shows it.
    roll: Roll | SharedRoll | Rage | Refresh | None = None
    gifts_open: bool = False

    @property
    def rolls(self) -> tuple[Roll, ...]:
        """Return the characters' rolls in the latest throw. A refresh or a lone rage has none."""
        if isinstance(self.roll, SharedRoll):
            return self.roll.rolls
        return (self.roll,) if isinstance(self.roll, Roll) else ()

    @property
    def rage(self) -> Rage | None:
        """Return the rage against death, if that is what was thrown last."""
        thrown = self.roll.rage if isinstance(self.roll, SharedRoll) else self.roll
        return thrown if isinstance(thrown, Rage) else None

    @property
    def open_roll(self) -> Roll | None:
        """Return the roll of the character whose turn it is to choose, or None."""
        return next((roll for roll in self.rolls if roll.waiting), None)

    @property
    def involved_ids(self) -> list[int]:
        """Return the id of every character that the latest throw refers to."""
        thrown = self.roll.rage if isinstance(self.roll, SharedRoll) else self.roll
        named = [roll.who for roll in self.rolls]
        if isinstance(thrown, Rage):
            named += [thrown.who, *(share.who for share in thrown.shares)]
        elif isinstance(thrown, Refresh):
            named += [
                *(share.who for share in thrown.shares),
                *(who for who, *_pool in thrown.pools),
            ]
        return named


PoolCampaign = Campaign[Sheet, Table, HouseRules]
PoolCharacter = Character[Sheet]


def characters_in_play(campaign: PoolCampaign) -> list[PoolCharacter]:
    """Return the characters who are neither dead nor retired."""
    return [
        character
        for character in campaign.characters
        if not character.sheet.dead and not character.retired
    ]


def require_in_play(campaign: PoolCampaign, who: int) -> PoolCharacter:
    """Return the character with this id, refusing if they are dead or retired."""
    character = campaign.character(who)
    require(
        not character.sheet.dead,
        # Translators: word it so that it fits a character of any gender.
        _("{name} is dead, and takes no more part.").format(name=character.display_name),
    )
    require_present(character)
    return character


def require_dice(character: PoolCharacter, number: int) -> None:
    """Refuse unless a character's pool holds this many dice."""
    pool = character.sheet.pool
    require(
        number <= pool,
        ngettext("{name} has {count} die.", "{name} has {count} dice.", pool).format(
            name=character.display_name, count=pool
        ),
    )


def require_no_open_roll(campaign: PoolCampaign) -> None:
    require(not campaign.table.open_roll, _("Finish the open roll first."))


def with_roll(campaign: PoolCampaign, changed: Roll, rage: Rage | None = None) -> PoolCampaign:
    """Return the campaign with one roller's part of the latest throw replaced."""
    thrown = campaign.table.roll
    if not isinstance(thrown, SharedRoll):
        return campaign.with_table(roll=rage or changed)
    rolls = tuple(changed if roll.who == changed.who else roll for roll in thrown.rolls)
    return campaign.with_table(roll=replace(thrown, rolls=rolls, rage=rage))


def add_dice(campaign: PoolCampaign, who: int, dice: int) -> PoolCampaign:
    """Return the campaign with dice added to a character's pool, or removed if negative."""
    return campaign.with_sheet(who, pool=campaign.character(who).sheet.pool + dice)
