"""What shared code needs to know about a game's rules."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, Generic, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from pipkeeper.rules.action import Action
from pipkeeper.rules.campaign import Campaign, Character, HouseT, SheetT, TableT
from pipkeeper.rules.likeness import Bar, Likeness
from pipkeeper.rules.page import Page
from pipkeeper.rules.refusal import require

Value = int | bool | str
# The rules in brief: headwords, each with its sentences.
Brief = list[tuple[str, str]]

ROOM_TO_GROW = 100


class Setting(Struct, frozen=True):
    """A number, a switch or a choice that the table may set: a house rule or a stored figure."""

    key: str
    label: str
    value: Value
    low: int = 0
    high: int = 999
    choices: tuple[tuple[str, str], ...] = ()
    hint: str = ""
    # Whether play can carry the number past `high`, the most that the table may type.
    grows: bool = False
    # In the correction grid: the head of its column, if every character has this figure.
    column: str = ""
    # Or else the thing on one sheet that it belongs to, such as a trait.
    item: str = ""
    # Whether it is seldom corrected, and so stays folded away.
    rare: bool = False

    def check_held(self) -> None:
        held = replace(self, high=self.high * ROOM_TO_GROW) if self.grows else self
        held.check(self.value)

    def check(self, value: Value) -> None:
        require(type(value) is type(self.value), f"{self.label} cannot be {value!r}.")
        if isinstance(value, str):
            require(value in dict(self.choices), f"{self.label} cannot be {value!r}.")
        elif not isinstance(value, bool):
            require(
                self.low <= value <= self.high,
                f"{self.label} must be from {self.low} to {self.high}.",
            )

    def worded(self, value: Value) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return dict(self.choices).get(value, value) if isinstance(value, str) else str(value)


class Edition(Struct, Generic[HouseT], frozen=True):
    """A named preset of house rules."""

    name: str
    about: str
    house_rules: HouseT


class Sequel(NamedTuple):
    """Figures that the rules would change along with those that the GM has corrected."""

    text: str
    values: Mapping[str, Value]


class PartyChange(NamedTuple):
    question: str
    rule: Callable[[Any], Action[Any]]


class Ruleset(ABC, Generic[SheetT, TableT, HouseT]):
    key: str
    title: str
    credit: str
    sheet_type: type[SheetT]
    table_type: type[TableT]
    house_type: type[HouseT]
    # The default comes first. A game with only one way to play has none.
    editions: tuple[Edition[HouseT], ...] = ()
    # Whether a person in the notebook has aspects that others can use.
    pages_have_aspects = False

    @property
    def campaign_type(self) -> Any:
        generic: Any = Campaign
        return generic[self.sheet_type, self.table_type, self.house_type]

    def new_campaign(self, name: str) -> Campaign[SheetT, TableT, HouseT]:
        return Campaign(name=name, house_rules=self.house_type(), table=self.table_type())

    @abstractmethod
    def new_sheet(self, house: HouseT) -> SheetT: ...

    @abstractmethod
    def house_rules(self, house: HouseT) -> list[Setting]: ...

    @abstractmethod
    def brief(self, house: HouseT) -> Brief:
        """For a player who has never read the rules. Screen and paper show the same words."""

    @abstractmethod
    def roll_is_open(self, campaign: Campaign[SheetT, TableT, HouseT]) -> bool: ...

    @abstractmethod
    def without_roll(
        self, campaign: Campaign[SheetT, TableT, HouseT]
    ) -> Campaign[SheetT, TableT, HouseT]:
        """With the last throw, open or not, cleared from the table."""

    @abstractmethod
    def page_figures(self, page: Page) -> list[Setting]:
        """The fields of a notebook page that this game brings into a roll."""

    @abstractmethod
    def likeness(self, sheet: SheetT, earlier: SheetT) -> Likeness:
        """For a sheet's history, with whatever `earlier` lacked marked as new."""

    @abstractmethod
    def charted(self, sheet: SheetT) -> list[Bar]:
        """What a history's chart shows of a sheet, from the foot of its bar upwards."""

    def party_change(self, before: HouseT, after: HouseT) -> PartyChange | None:
        """If a house rule for new characters has changed, the offer to change the party too."""
        return None

    def gains(self, before: SheetT, after: SheetT) -> list[str]:
        """What a sheet has gained that a recap should name, such as: the trait “a poet”."""
        return []

    @abstractmethod
    def check_sheet(self, sheet: SheetT) -> None:
        """Refuse a sheet whose parts contradict each other."""

    @abstractmethod
    def check_table(self, campaign: Campaign[SheetT, TableT, HouseT]) -> None:
        """Refuse a last roll that could not be shown."""

    @abstractmethod
    def figures(self, campaign: Campaign[SheetT, TableT, HouseT], who: int | None) -> list[Setting]:
        """What a GM correction can set on a character or, with no `who`, on the table.

        A character's are in the order of the printed sheet.
        """

    def sequel(self, character: Character[SheetT], values: Mapping[str, Any]) -> Sequel | None:
        """`values` are the figures that are being changed."""
        return None

    def fate(self, sheet: SheetT) -> str:
        """A word for what has ended a character's part in the story, if anything has."""
        return ""

    @abstractmethod
    def with_figures(
        self,
        campaign: Campaign[SheetT, TableT, HouseT],
        who: int | None,
        values: Mapping[str, Value],
    ) -> Campaign[SheetT, TableT, HouseT]: ...


AnyRuleset = Ruleset[Any, Any, Any]
