"""Defines a character read from a file, with the remarks to show the user about it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pipkeeper.i18n import _, ngettext
from pipkeeper.i18n.lists import join_list
from pipkeeper.rules.campaign import AnyCharacter, Character
from pipkeeper.rules.prose import one_line, quoted, shortened


class ImportedCharacter(NamedTuple):
    """Holds a character read from a file, with remarks on how the file was understood."""

    character: AnyCharacter
    # What was assumed, moved or not understood.
    remarks: tuple[str, ...] = ()
    portrait: bytes = b""
    # What the file really says, as against defaults: the sheet's fields, the keys of its figures,
    # and "notes". None if it says everything.
    given: frozenset[str] | None = None
    # Why they cannot join as a new character as written. Empty if they can.
    objection: str = ""

    def gives(self, key: str) -> bool:
        """Return whether the file itself gave this field, so that its value is not a default."""
        return self.given is None or key in self.given


def build_imported_character(
    name: str, sheet: object, given: set[str], unplaced: list[tuple[str, str]], *remarks: str
) -> ImportedCharacter:
    """Build an imported character from another program's data, with leftover text in its notes.

    `unplaced` holds the label and the text of everything that has no place on our sheet.
    """
    kept = [(label, words) for label, words in unplaced if words.strip()]
    notes = "\n".join(f"{label}: {words}" if label else words for label, words in kept)
    labels = list(dict.fromkeys(label or _("unlabelled text") for label, _words in kept))
    all_remarks = [remark for remark in remarks if remark]
    if kept:
        all_remarks.append(
            _("With no place on the sheet, these went into the notes: {labels}.").format(
                labels=list_the_first(labels, 7)
            )
        )
    character = Character(id=0, name=one_line(name), notes=notes, sheet=sheet)
    return ImportedCharacter(character, tuple(all_remarks), given=frozenset(given))


def list_the_first(items: Sequence[str], most: int) -> str:
    """Join the first items of a list for a message, with a count of the rest."""
    rest = len(items) - most
    if rest <= 1:
        return join_list(items)
    # Translators: the last item of a list that is cut short, as in "a, b and 3 more".
    return join_list(
        [*items[:most], ngettext("{count} more", "{count} more", rest).format(count=rest)]
    )


def quote_list(texts: Iterable[str], longest: int = 50) -> str:
    """Return the first few texts in quotation marks for a message, with a count of the rest."""
    quotes = [quoted(shortened(text, longest).removesuffix(".")) for text in texts if text.strip()]
    return list_the_first(quotes, 4)
