"""The frozen state of a campaign. Each game brings its own sheet, table and house rules."""

from typing import Any, Generic, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from pipkeeper.rules.page import Page
from pipkeeper.rules.prose import shortened
from pipkeeper.rules.refusal import Refusal

SheetT = TypeVar("SheetT")
TableT = TypeVar("TableT")
HouseT = TypeVar("HouseT")


class Character(Struct, Generic[SheetT], frozen=True, kw_only=True):
    """Who someone is, in any game. All that the rules care about is in the sheet."""

    id: int
    name: str = ""
    player: str = ""
    portrait: str = ""
    notes: str = ""
    retired: bool = False
    sheet: SheetT

    @property
    def called(self) -> str:
        return self.name.strip() or "Unnamed"

    @property
    def in_brief(self) -> str:
        """For a headline or a label, where a long name would crowd out the news."""
        return shortened(self.called, 18)


class Summary(Struct, frozen=True):
    """What the table says about a session. Its id is the session's number."""

    id: int
    title: str = ""
    text: str = ""


class Campaign(Struct, Generic[SheetT, TableT, HouseT], frozen=True, kw_only=True):
    name: str
    session: int = 1
    house_rules: HouseT
    table: TableT
    # The journal still names a deleted character by their id, so nobody else may take it.
    highest_deleted_character: int = 0
    characters: tuple[Character[SheetT], ...] = ()
    notebook: tuple[Page, ...] = ()
    # The journal may still name a deleted page by its id, so no new page may take that id.
    highest_deleted_page: int = 0
    summaries: tuple[Summary, ...] = ()

    def summary(self, session: int) -> Summary:
        return next((own for own in self.summaries if own.id == session), Summary(session))

    def page(self, number: int | None) -> Page | None:
        return next((page for page in self.notebook if page.id == number), None)

    def find(self, who: int | None) -> Character[SheetT] | None:
        return next((character for character in self.characters if character.id == who), None)

    def character(self, who: int) -> Character[SheetT]:
        character = self.find(who)
        if character is None:
            raise Refusal("That character is not in this campaign.")
        return character

    # packaging/mypy_replace.py holds `changes` to the fields of what is changed.
    def with_character(self, who: int, **changes: Any) -> Self:
        changed = replace(self.character(who), **changes)
        return replace(
            self, characters=tuple(changed if c.id == who else c for c in self.characters)
        )

    def with_sheet(self, who: int, **changes: object) -> Self:
        sheet: Any = self.character(who).sheet
        return self.with_character(who, sheet=replace(sheet, **changes))

    def with_table(self, **changes: object) -> Self:
        table: Any = self.table
        return replace(self, table=replace(table, **changes))


AnyCampaign = Campaign[Any, Any, Any]
AnyCharacter = Character[Any]
