"""What each game offers for import and export."""

from collections.abc import Callable
from typing import Any, NamedTuple

from pipkeeper.exchange.arrival import Arrival
from pipkeeper.exchange.json_fields import Fields
from pipkeeper.exchange.paragraphs import Pen
from pipkeeper.exchange.revision import Revision
from pipkeeper.exchange.rich_text import RichText
from pipkeeper.exchange.written.passage import Passage, passages_of
from pipkeeper.exchange.written.sections import Grammar
from pipkeeper.rules.campaign import AnyCampaign, AnyCharacter
from pipkeeper.rules.ruleset import AnyRuleset


class Tool(NamedTuple):
    """Another program's JSON. `read` is given the campaign's house rules."""

    recognises: Callable[[Fields], bool]
    read: Callable[[Fields, Any], list[Arrival]]


class GameFormats(NamedTuple):
    rules: AnyRuleset
    tools: tuple[Tool, ...]
    grammar: Grammar
    # Given the house rules too.
    read: Callable[[Passage, Any], Arrival]
    # The paragraphs between a character's heading and their notes.
    write: Callable[[AnyCharacter, Pen], list[RichText]]
    # For the player who takes the sheet home.
    advice: Callable[[AnyCampaign, AnyCharacter], str]
    # Types into the sheet whatever a player may change.
    revise: Callable[[Revision, Arrival], None]
    # Given the house rules too: what is worth saying about a sheet that joins the party.
    review: Callable[[AnyCharacter, Any], list[str]] = lambda character, house: []

    def read_written(self, written: RichText, file_name: str, house: object) -> list[Arrival]:
        return [self.read(own, house) for own in passages_of(written, file_name, self.grammar)]
