"""What every reader produces: a character, and what the user should know about them."""

from typing import NamedTuple

from pipkeeper.rules.campaign import AnyCharacter, Character
from pipkeeper.rules.prose import listed, one_line


class Arrival(NamedTuple):
    character: AnyCharacter
    # What was assumed, moved or not understood.
    remarks: tuple[str, ...] = ()
    portrait: bytes = b""
    # What the file really says, as against defaults: the sheet's fields, the keys of its figures,
    # and "notes". None if it says everything.
    given: frozenset[str] | None = None
    # Why they cannot be a new character as they are written.
    objection: str = ""

    def gives(self, key: str) -> bool:
        return self.given is None or key in self.given


def from_tool(
    name: str, sheet: object, given: set[str], unplaced: list[tuple[str, str]], *remarks: str
) -> Arrival:
    """A character from another program. Text with no place on our sheet goes into the notes."""
    kept = [(label, words) for label, words in unplaced if words.strip()]
    notes = "\n".join(f"{label}: {words}" if label else words for label, words in kept)
    labels = list(dict.fromkeys(label or "unlabelled text" for label, _ in kept))
    shown = labels if len(labels) <= 8 else [*labels[:7], f"{len(labels) - 7} more"]
    moved = (
        f"With no place on the sheet, these went into the notes: {listed(shown)}." if kept else ""
    )
    character = Character(id=0, name=one_line(name), notes=notes, sheet=sheet)
    return Arrival(character, tuple(filter(None, (*remarks, moved))), given=frozenset(given))
