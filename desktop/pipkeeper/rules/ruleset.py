"""Defines `Ruleset`, the interface through which shared code uses any game's rules."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from pipkeeper.i18n import _
from pipkeeper.rules.action import Action
from pipkeeper.rules.campaign import Campaign, Character, HouseRulesT, SheetT, TableT
from pipkeeper.rules.notebook_page import Page
from pipkeeper.rules.refusal import Refusal
from pipkeeper.rules.roll_record import FigureChange, FigureId, RollRecord

SettingValue = int | bool | str

# A stored number that play can raise may be this many times the most that can be typed.
ROOM_TO_GROW = 100


class Setting(Struct, frozen=True):
    """Describes a number, switch or choice that the GM may set: a house rule or a figure."""

    key: str
    # What the journal's sentences and refusals call it.
    label: str
    value: SettingValue
    low: int = 0
    high: int = 999
    choices: tuple[tuple[str, str], ...] = ()
    # Whether play can carry the number past `high`, the most that the table may type.
    grows: bool = False
    # The name of what it belongs to on one sheet, such as a trait.
    item: str = ""

    def check_stored_value(self) -> None:
        """Refuse the stored value if neither a correction nor play could have produced it."""
        widened = replace(self, high=self.high * ROOM_TO_GROW) if self.grows else self
        widened.check(self.value)

    def check(self, value: SettingValue) -> None:
        """Refuse a value of the wrong type, out of range, or not among the choices."""
        is_unknown_choice = isinstance(value, str) and value not in dict(self.choices)
        if type(value) is not type(self.value) or is_unknown_choice:
            # Translators: {label} is a field's label, of any gender or number. A colon may follow.
            raise Refusal(
                _("{label} cannot be {value}.").format(label=self.label, value=repr(value))
            )
        if not isinstance(value, str | bool) and not self.low <= value <= self.high:
            raise Refusal(
                # Translators: {label} is a field's label, of any gender or number.
                _("{label} must be from {low} to {high}.").format(
                    label=self.label, low=self.low, high=self.high
                )
            )

    def format_value(self, value: SettingValue) -> str:
        """Return a value as the user reads it: "yes" or "no", a choice's label, or a number."""
        if isinstance(value, bool):
            return _("yes") if value else _("no")
        if isinstance(value, str):
            return dict(self.choices).get(value, value)
        return str(value)


class FollowUpCorrection(NamedTuple):
    """Holds further figures that the rules would change along with a GM's correction."""

    text: str
    values: Mapping[str, SettingValue]


class PartyChange(NamedTuple):
    """Holds an offer to apply a changed house rule to the present characters too."""

    question: str
    rule: Callable[[Any], Action[Any]]


class Ruleset(ABC, Generic[SheetT, TableT, HouseRulesT]):
    """Tells shared code about one game's sheets, table and house rules."""

    key: str
    # For finding the title in every language, under the context "game".
    english_title: str
    sheet_type: type[SheetT]
    table_type: type[TableT]
    house_rules_type: type[HouseRulesT]
    # Whether a person in the notebook has aspects that others can use.
    pages_have_aspects = False
    # Fields of a sheet that describe each other, such as a text and the places of its underlines.
    # Take back restores all of them or none.
    linked_fields: tuple[str, ...] = ()

    @property
    @abstractmethod
    def title(self) -> str:
        """Return the game's name in the present language."""

    @property
    def campaign_type(self) -> Any:
        """Return `Campaign` with this game's types filled in, for decoding stored data."""
        generic: Any = Campaign
        return generic[self.sheet_type, self.table_type, self.house_rules_type]

    def new_campaign(self, name: str) -> Campaign[SheetT, TableT, HouseRulesT]:
        return Campaign(name=name, house_rules=self.house_rules_type(), table=self.table_type())

    @abstractmethod
    def new_sheet(self, house_rules: HouseRulesT) -> SheetT:
        """Return the sheet that a new character starts with."""

    @abstractmethod
    def house_rule_settings(self, house_rules: HouseRulesT) -> list[Setting]:
        """Return the house rules as settings that the GM can change."""

    @abstractmethod
    def roll_is_open(self, campaign: Campaign[SheetT, TableT, HouseRulesT]) -> bool:
        """Return whether the latest roll is still waiting for a choice."""

    @abstractmethod
    def without_roll(
        self, campaign: Campaign[SheetT, TableT, HouseRulesT]
    ) -> Campaign[SheetT, TableT, HouseRulesT]:
        """Return the campaign with the latest throw, open or not, cleared from the table."""

    @abstractmethod
    def record_roll(
        self, throw: Any, earlier: RollRecord | None, changes: Sequence[FigureChange]
    ) -> RollRecord | None:
        """Return the record of the table's `roll`, after a line that made these changes.

        `earlier` is the same roll's record before that line. A throw that is no roll has none.
        """

    @abstractmethod
    def rejudge(self, record: RollRecord, throw: Any) -> RollRecord:
        """Return a record with the verdicts that its dice give. `throw` is the roll as made."""

    def usual_effects(self, record: RollRecord, throw: Any) -> dict[FigureId, int]:
        """Return what a record's verdicts add to figures, where the rules leave no choice."""
        return {}

    def linked_words(self, sheet: SheetT) -> object:
        """Return what is written in a sheet's `linked_fields`, without the figures there."""
        return None

    @abstractmethod
    def page_figures(self, page: Page) -> list[Setting]:
        """Return the fields of a notebook page that this game brings into a roll."""

    def party_change(self, before: HouseRulesT, after: HouseRulesT) -> PartyChange | None:
        """Return an offer to update the party, if a house rule for new characters changed."""
        return None

    def gains(self, before: SheetT, after: SheetT) -> list[str]:
        """Return the words of each trait or aspect that a sheet has gained, for a recap."""
        return []

    def describe_gains(self, name: str, gains: Sequence[str]) -> str:
        """Return the sentence that says that a character gains these things from `gains`."""
        return ""

    def gain_label(self, words: str, lost: bool = False) -> str:
        """Return the label for gaining or losing one thing from `gains`, in a sheet's history."""
        return ""

    @abstractmethod
    def check_sheet(self, sheet: SheetT) -> None:
        """Refuse a sheet whose parts contradict each other."""

    @abstractmethod
    def check_table(self, campaign: Campaign[SheetT, TableT, HouseRulesT]) -> None:
        """Refuse a campaign whose latest roll could not be shown."""

    @abstractmethod
    def figures(
        self, campaign: Campaign[SheetT, TableT, HouseRulesT], who: int | None
    ) -> list[Setting]:
        """Return what a GM can correct on a character or, if `who` is None, on the table.

        A character's figures are in the order of the printed sheet.
        """

    def follow_up(
        self, character: Character[SheetT], values: Mapping[str, Any]
    ) -> FollowUpCorrection | None:
        """Return the further correction that the rules suggest after `values` are set, if any."""
        return None

    def fate(self, sheet: SheetT) -> str:
        """Return a word such as "Dead" if the rules have put a character out of play, or ""."""
        return ""

    def describe_fate(self, name: str) -> str:
        """Return the sentence that says that a character has met the `fate` of this game."""
        return ""

    @abstractmethod
    def with_figures(
        self,
        campaign: Campaign[SheetT, TableT, HouseRulesT],
        who: int | None,
        values: Mapping[str, SettingValue],
    ) -> Campaign[SheetT, TableT, HouseRulesT]:
        """Return the campaign with these figures set on a character or on the table."""


AnyRuleset = Ruleset[Any, Any, Any]
