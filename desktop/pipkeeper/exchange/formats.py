"""What importers produce, and what each game offers for import and export."""

from collections.abc import Callable
from typing import Any, NamedTuple

from pipkeeper.exchange.json_fields import Fields
from pipkeeper.exchange.rich_text import RichText
from pipkeeper.rules.campaign import AnyCharacter, Character
from pipkeeper.rules.prose import listed, one_line
from pipkeeper.rules.ruleset import AnyRuleset


class Arrival(NamedTuple):
    character: AnyCharacter
    # What the user should know about how it was read.
    remarks: tuple[str, ...] = ()
    portrait: bytes = b""


class Tool(NamedTuple):
    """Another program's JSON. `read` is given the campaign's house rules."""

    recognises: Callable[[Fields], bool]
    read: Callable[[Fields, Any], Arrival]


class GameFormats(NamedTuple):
    rules: AnyRuleset
    # The paragraphs between a character's heading and their notes.
    markdown: Callable[[AnyCharacter], list[str]]
    tools: tuple[Tool, ...]
    # Given the text, a name to fall back on, and the house rules.
    written: Callable[[RichText, str, Any], list[Arrival]] | None = None


def arrival(name: str, sheet: object, unplaced: list[tuple[str, str]], *remarks: str) -> Arrival:
    """A character from another tool. Text with no place on our sheet goes into the notes."""
    kept = [(label, words) for label, words in unplaced if words.strip()]
    notes = "\n".join(f"{label}: {words}" if label else words for label, words in kept)
    labels = list(dict.fromkeys(label or "unlabelled text" for label, _ in kept))
    shown = labels if len(labels) <= 8 else [*labels[:7], f"{len(labels) - 7} more"]
    moved = (
        f"With no place on the sheet, these went into the notes: {listed(shown)}." if kept else ""
    )
    character = Character(id=0, name=one_line(name), notes=notes, sheet=sheet)
    return Arrival(character, tuple(filter(None, (*remarks, moved))))
