"""Defines the state of an Ashes of Gods campaign: house rules, sheets, rolls and the table."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pipkeeper.i18n import _
from pipkeeper.rules.campaign import Campaign, Character
from pipkeeper.rules.dice import Face
from pipkeeper.rules.party import require_present
from pipkeeper.rules.prose import one_line
from pipkeeper.rules.refusal import Refusal, require

Pool = Literal["discipline", "primal", "break", "pain"]
Response = Literal["fight", "flight"]
# What relief, a failure or a Redemption coin can act on.
Burden = Literal["primal", "fight", "flight"]
Knack = Literal["minor", "major"]
HelpWay = Literal["knack", "edge", "hit"]

POOLS: tuple[Pool, ...] = ("discipline", "primal", "break", "pain")
RESPONSES: tuple[Response, ...] = ("fight", "flight")
BURDENS: tuple[Burden, ...] = ("primal", "fight", "flight")
FULL_DISCIPLINE = 3
MOST_PRIMAL = 6


class HouseRules(Struct, frozen=True):
    """Holds the house rules of Ashes of Gods."""

    responses: int = 5
    success_ties: Literal["player", "gm"] = "player"
    dominance_ties: Literal["next_die", "order"] = "next_die"
    redemption_expires: bool = False


class Sheet(Struct, frozen=True):
    """Holds a character's sheet in Ashes of Gods: their answers, pools and responses."""

    concept: str = ""
    first_knack: str = ""
    second_knack: str = ""
    edge: str = ""
    ending: str = ""
    clinging: str = ""
    surface: str = ""
    beneath: str = ""
    path: str = ""
    discipline: int = FULL_DISCIPLINE
    primal: int = 0
    fight: int = 3
    flight: int = 2
    fight_checked: int = 0
    flight_checked: int = 0
    crashes: int = 0
    recovery_days: int = 0

    @property
    def permanent_break(self) -> int:
        return FULL_DISCIPLINE - self.discipline

    @property
    def knacks(self) -> tuple[str, str]:
        """Return the two Knacks, each on one line."""
        return one_line(self.first_knack), one_line(self.second_knack)

    @property
    def broken(self) -> bool:
        """Return whether the character is Broken: out of Discipline, and lost for good."""
        return self.discipline <= 0

    @property
    def crashed(self) -> bool:
        """Return whether the character is still recovering from a Crash."""
        return self.recovery_days > 0

    @property
    def open_responses(self) -> list[Response]:
        """Return the kinds of response that still have an unchecked box."""
        return [kind for kind in RESPONSES if self.checked(kind) < self.boxes(kind)]

    def boxes(self, kind: Response) -> int:
        """Return how many Fight or Flight boxes the sheet has."""
        return self.fight if kind == "fight" else self.flight

    def checked(self, kind: Response) -> int:
        """Return how many Fight or Flight boxes are checked."""
        return self.fight_checked if kind == "fight" else self.flight_checked

    def with_checked(self, kind: Response, number: int) -> "Sheet":
        """Return the sheet with this many Fight or Flight boxes checked."""
        if kind == "fight":
            return replace(self, fight_checked=number)
        return replace(self, flight_checked=number)


class Help(Struct, frozen=True):
    """Holds how one character helps a roll: with a Knack, their Edge, or by taking the hit."""

    who: int
    way: HelpWay
    # For an Edge: the Break dice lent, and the GM's minimum.
    dice: int = 0
    minimum: int = 0
    how: str = ""


class Die(Struct, frozen=True, omit_defaults=True):
    """Holds one die of a roll: its pool, its face, who lent it, and what coins did to it."""

    pool: Pool
    face: Face
    helper: int | None = None
    # The coffer whose coin added it; a thrown die has none.
    coin: Literal["loss", "redemption"] | None = None
    removed: bool = False


class Roll(Struct, frozen=True):
    """Holds one roller's dice and, in a shared roll, those of the other rollers."""

    who: int
    dice: tuple[Die, ...]
    # These two are kept from the throw, so later coins (A10) and house rules (G5) alter neither.
    primal: int
    house_rules: HouseRules
    knack: Knack | None = None
    helpers: tuple[Help, ...] = ()
    settled: bool = False
    # Who Snapped when it was settled. Unlike a Crash, that cannot be told from a sheet.
    snapped: tuple[int, ...] = ()
    stakes: str = ""
    # In a shared roll, the rollers after this one. Each holds a copy of the one throw of Pain.
    others: tuple["Roll", ...] = ()
    opposed: bool = False

    @property
    def sides(self) -> tuple["Roll", ...]:
        """Return each roller's part as a separate roll."""
        return (replace(self, others=()), *self.others)

    def side(self, who: int | None) -> "Roll":
        """Return one roller's part, or refuse if they did not roll."""
        for side in self.sides:
            if side.who == who:
                return side
        raise Refusal(_("That character is not one of the rollers."))

    def with_sides(self, sides: Sequence["Roll"]) -> "Roll":
        """Return the roll with every roller's part replaced."""
        return replace(sides[0], others=tuple(sides[1:]), opposed=self.opposed)

    def faces(self, pool: Pool) -> tuple[int, ...]:
        """Return a pool's faces after any coins, highest first."""
        return tuple(
            sorted(
                (die.face for die in self.dice if die.pool == pool and not die.removed),
                reverse=True,
            )
        )

    def was_thrown(self, pool: Pool) -> bool:
        """Return whether any dice were thrown for this pool."""
        return any(die.pool == pool and not die.coin for die in self.dice)

    @property
    def involved_ids(self) -> tuple[int, ...]:
        """Return the ids of all the rollers and their helpers."""
        first_side = (self.who, *(helper.who for helper in self.helpers))
        return (*first_side, *(who for other in self.others for who in other.involved_ids))


class Table(Struct, frozen=True):
    """Holds what the whole table shares: the two coffers and the latest roll."""

    loss: int = 0
    redemption: int = 0
    # The latest throw. It stays once settled, so the tray still shows it.
    roll: Roll | None = None

    @property
    def open_roll(self) -> Roll | None:
        """Return the latest roll if it is not yet settled, or None."""
        return self.roll if self.roll and not self.roll.settled else None


AshesCampaign = Campaign[Sheet, Table, HouseRules]
AshesCharacter = Character[Sheet]


def require_in_play(campaign: AshesCampaign, who: int) -> AshesCharacter:
    """Return the character with this id, refusing if they are Broken or retired."""
    character = campaign.character(who)
    require(
        not character.sheet.broken,
        # Translators: word it so that it fits a character of any gender.
        _("{name} is Broken, and lost for good.").format(name=character.display_name),
    )
    require_present(character)
    return character


def characters_in_play(campaign: AshesCampaign) -> list[AshesCharacter]:
    """Return the characters who are neither Broken nor retired."""
    return [
        character
        for character in campaign.characters
        if not character.sheet.broken and not character.retired
    ]


def require_open_roll(campaign: AshesCampaign) -> Roll:
    """Return the roll that is waiting to be settled, or refuse if there is none."""
    if campaign.table.open_roll is None:
        raise Refusal(_("No roll is open."))
    return campaign.table.open_roll


def require_no_open_roll(campaign: AshesCampaign) -> None:
    require(not campaign.table.open_roll, _("Settle the open roll first."))
