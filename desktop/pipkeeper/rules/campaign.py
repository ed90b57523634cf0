"""Defines the frozen state of a campaign and its characters, for any game.

Each game supplies its own types for the sheet, the table and the house rules.
"""

from typing import Any, Generic, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from pipkeeper.i18n import _, pgettext
from pipkeeper.rules.notebook_page import Page
from pipkeeper.rules.prose import shortened
from pipkeeper.rules.refusal import Refusal

SheetT = TypeVar("SheetT")
TableT = TypeVar("TableT")
HouseRulesT = TypeVar("HouseRulesT")


class Character(Struct, Generic[SheetT], frozen=True, kw_only=True):
    """Holds what a character has in every game, and their sheet for this game.

    Everything that the rules use is in the sheet.
    """

    id: int
    name: str = ""
    player: str = ""
    portrait: str = ""
    notes: str = ""
    retired: bool = False
    sheet: SheetT

    @property
    def display_name(self) -> str:
        """Return the name to show, which is "Unnamed" if the character has none."""
        return self.name.strip() or pgettext("character", "Unnamed")

    @property
    def short_name(self) -> str:
        """Return the name, shortened to fit in a headline or a label."""
        return shortened(self.display_name, 18)


class SessionSummary(Struct, frozen=True):
    """Holds the title and summary written for a session. Its id is the session's number."""

    id: int
    title: str = ""
    text: str = ""


class Campaign(Struct, Generic[SheetT, TableT, HouseRulesT], frozen=True, kw_only=True):
    """Holds a campaign's whole state: house rules, table, characters, notebook and summaries."""

    name: str
    session: int = 1
    house_rules: HouseRulesT
    table: TableT
    # The journal still names a deleted character by their id, so nobody else may take it.
    highest_deleted_character: int = 0
    characters: tuple[Character[SheetT], ...] = ()
    notebook: tuple[Page, ...] = ()
    # The journal may still name a deleted page by its id, so no new page may take that id.
    highest_deleted_page: int = 0
    summaries: tuple[SessionSummary, ...] = ()

    def summary(self, session: int) -> SessionSummary:
        """Return a session's summary, which is empty if none has been written."""
        return next(
            (summary for summary in self.summaries if summary.id == session),
            SessionSummary(session),
        )

    def find_page(self, page_id: int | None) -> Page | None:
        """Return the notebook page with this id, or None."""
        return next((page for page in self.notebook if page.id == page_id), None)

    def find_character(self, who: int | None) -> Character[SheetT] | None:
        """Return the character with this id, or None."""
        return next((character for character in self.characters if character.id == who), None)

    def character(self, who: int) -> Character[SheetT]:
        """Return the character with this id, or refuse if there is none."""
        character = self.find_character(who)
        if character is None:
            raise Refusal(_("That character is not in this campaign."))
        return character

    # packaging/mypy_replace.py makes mypy check `changes` against the fields of what is changed.
    def with_character(self, who: int, **changes: Any) -> Self:
        """Return a copy of the campaign with some fields of one character changed."""
        changed = replace(self.character(who), **changes)
        return replace(
            self,
            characters=tuple(changed if other.id == who else other for other in self.characters),
        )

    def with_sheet(self, who: int, **changes: object) -> Self:
        """Return a copy of the campaign with some fields of one character's sheet changed."""
        sheet: Any = self.character(who).sheet
        return self.with_character(who, sheet=replace(sheet, **changes))

    def with_table(self, **changes: object) -> Self:
        """Return a copy of the campaign with some fields of the table changed."""
        table: Any = self.table
        return replace(self, table=replace(table, **changes))


AnyCampaign = Campaign[Any, Any, Any]
AnyCharacter = Character[Any]
