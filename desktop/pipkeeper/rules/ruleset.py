"""Defines `Ruleset`, the interface through which shared code uses any game's rules."""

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
# The rules in brief, as pairs of a heading and its text.
Brief = list[tuple[str, str]]

# A stored number that play can raise may be this many times the most that can be typed.
ROOM_TO_GROW = 100


class Setting(Struct, frozen=True):
    """Describes a number, switch or choice that the GM may set: a house rule or a figure."""

    key: str
    label: str
    value: Value
    low: int = 0
    high: int = 999
    choices: tuple[tuple[str, str], ...] = ()
    hint: str = ""
    # Whether play can carry the number past `high`, the most that the table may type.
    grows: bool = False
    # In the correction grid: the heading of its column, if every character has this figure.
    column: str = ""
    # If it has no column: the name of what it belongs to on one sheet, such as a trait.
    item: str = ""
    # Whether it is seldom corrected, and so stays folded away.
    rare: bool = False

    def check_held(self) -> None:
        """Refuse the stored value if neither a correction nor play could have produced it."""
        widened = replace(self, high=self.high * ROOM_TO_GROW) if self.grows else self
        widened.check(self.value)

    def check(self, value: Value) -> None:
        """Refuse a value of the wrong type, out of range, or not among the choices."""
        require(type(value) is type(self.value), f"{self.label} cannot be {value!r}.")
        if isinstance(value, str):
            require(value in dict(self.choices), f"{self.label} cannot be {value!r}.")
        elif not isinstance(value, bool):
            require(
                self.low <= value <= self.high,
                f"{self.label} must be from {self.low} to {self.high}.",
            )

    def worded(self, value: Value) -> str:
        """Return a value as the user reads it: "yes" or "no", a choice's label, or a number."""
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, str):
            return dict(self.choices).get(value, value)
        return str(value)


class Edition(Struct, Generic[HouseT], frozen=True):
    """Holds a named preset of house rules."""

    name: str
    about: str
    house_rules: HouseT


class Sequel(NamedTuple):
    """Holds further figures that the rules would change along with a GM's correction."""

    text: str
    values: Mapping[str, Value]


class PartyChange(NamedTuple):
    """Holds an offer to apply a changed house rule to the present characters too."""

    question: str
    rule: Callable[[Any], Action[Any]]


class Ruleset(ABC, Generic[SheetT, TableT, HouseT]):
    """Tells shared code about one game's sheets, table and house rules."""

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
        """Return `Campaign` with this game's types filled in, for decoding stored data."""
        generic: Any = Campaign
        return generic[self.sheet_type, self.table_type, self.house_type]

    def new_campaign(self, name: str) -> Campaign[SheetT, TableT, HouseT]:
        return Campaign(name=name, house_rules=self.house_type(), table=self.table_type())

    @abstractmethod
    def new_sheet(self, house_rules: HouseT) -> SheetT:
        """Return the sheet that a new character starts with."""

    @abstractmethod
    def house_rules(self, house_rules: HouseT) -> list[Setting]:
        """Return the house rules as settings that the GM can change."""

    @abstractmethod
    def brief(self, house_rules: HouseT) -> Brief:
        """Return a short account of the rules for a new player, for both screen and paper."""

    @abstractmethod
    def roll_is_open(self, campaign: Campaign[SheetT, TableT, HouseT]) -> bool:
        """Return whether the latest roll is still waiting for a choice."""

    @abstractmethod
    def without_roll(
        self, campaign: Campaign[SheetT, TableT, HouseT]
    ) -> Campaign[SheetT, TableT, HouseT]:
        """Return the campaign with the latest throw, open or not, cleared from the table."""

    @abstractmethod
    def page_figures(self, page: Page) -> list[Setting]:
        """Return the fields of a notebook page that this game brings into a roll."""

    @abstractmethod
    def likeness(self, sheet: SheetT, earlier: SheetT) -> Likeness:
        """Return a sheet as its history shows it, with what `earlier` lacked marked as new."""

    @abstractmethod
    def charted(self, sheet: SheetT) -> list[Bar]:
        """Return the values that the history's chart shows for a sheet, from the bottom up."""

    def party_change(self, before: HouseT, after: HouseT) -> PartyChange | None:
        """Return an offer to update the party, if a house rule for new characters changed."""
        return None

    def gains(self, before: SheetT, after: SheetT) -> list[str]:
        """Return what a sheet has gained that a recap should name, such as a new trait."""
        return []

    @abstractmethod
    def check_sheet(self, sheet: SheetT) -> None:
        """Refuse a sheet whose parts contradict each other."""

    @abstractmethod
    def check_table(self, campaign: Campaign[SheetT, TableT, HouseT]) -> None:
        """Refuse a campaign whose latest roll could not be shown."""

    @abstractmethod
    def figures(self, campaign: Campaign[SheetT, TableT, HouseT], who: int | None) -> list[Setting]:
        """Return what a GM can correct on a character or, if `who` is None, on the table.

        A character's figures are in the order of the printed sheet.
        """

    def sequel(self, character: Character[SheetT], values: Mapping[str, Any]) -> Sequel | None:
        """Return the further correction that the rules suggest after `values` are set, if any."""
        return None

    def fate(self, sheet: SheetT) -> str:
        """Return a word such as "Dead" if the rules have put a character out of play, or ""."""
        return ""

    @abstractmethod
    def with_figures(
        self,
        campaign: Campaign[SheetT, TableT, HouseT],
        who: int | None,
        values: Mapping[str, Value],
    ) -> Campaign[SheetT, TableT, HouseT]:
        """Return the campaign with these figures set on a character or on the table."""


AnyRuleset = Ruleset[Any, Any, Any]
