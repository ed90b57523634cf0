"""Defines what each game must provide so that its characters can be imported and exported."""

from collections.abc import Callable
from typing import Any, NamedTuple

from pipkeeper.exchange.imported_character import ImportedCharacter
from pipkeeper.exchange.json_fields import JsonFields
from pipkeeper.exchange.paragraph_writer import ParagraphWriter
from pipkeeper.exchange.revision import Revision
from pipkeeper.exchange.rich_text import RichText
from pipkeeper.exchange.written.character_text import WrittenFile
from pipkeeper.exchange.written.placements import CharacterText
from pipkeeper.exchange.written.sections import Grammar
from pipkeeper.exchange.written.targets import Target, common_targets
from pipkeeper.rules.campaign import AnyCampaign, AnyCharacter
from pipkeeper.rules.ruleset import AnyRuleset


class ExternalFormat(NamedTuple):
    """Recognises and reads the JSON that another program, such as Roll20, exports.

    `read` is given the campaign's house rules.
    """

    recognises: Callable[[JsonFields], bool]
    read: Callable[[JsonFields, Any], list[ImportedCharacter]]


class GameFormats(NamedTuple):
    """Holds one game's functions for reading, writing and updating character sheets."""

    rules: AnyRuleset
    external_formats: tuple[ExternalFormat, ...]
    grammar: Grammar
    # Makes a character from their text and the house rules.
    read: Callable[[CharacterText, Any], ImportedCharacter]
    # Returns the game's own fields, to which the preview can send text.
    targets: Callable[[], list[Target]]
    # Returns the labels that an export writes, by field.
    labels: Callable[[], dict[str, str]]
    # Returns the paragraphs between a character's heading and their notes.
    write: Callable[[AnyCharacter, ParagraphWriter], list[RichText]]
    # Returns instructions for the player who takes the sheet home as a Word file.
    advice: Callable[[AnyCampaign, AnyCharacter], str]
    # Copies whatever a player may change from an imported character to the existing sheet.
    revise: Callable[[Revision, ImportedCharacter], None]
    # Returns remarks on a sheet that joins the party, given the house rules.
    review: Callable[[AnyCharacter, Any], list[str]] = lambda character, house_rules: []

    def all_targets(self) -> list[Target]:
        """Return every field to which the preview can send text, in the order of its menu."""
        details, asides = common_targets()
        return [*details, *self.targets(), *asides]

    def read_document(
        self, document: RichText, file_name: str, house_rules: object
    ) -> list[ImportedCharacter]:
        """Read every character in a text document."""
        return [
            self.read(text, house_rules)
            for text in WrittenFile(document, file_name, self.grammar).characters()
        ]
