"""Defines an adventure as it was read: its notes, pictures and ready-made characters."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from pipkeeper.exchange.imported_character import ImportedCharacter
from pipkeeper.rules.notebook_page import Page

# Is told how many steps are done, and of how many. It may raise, to cancel.
Progress = Callable[[int, int], object]

# The file that gives an adventure's name, game and house rules. A GM's own vault has none.
MANIFEST = "adventure.json"
FORMAT = "pipkeeper-adventure"
VERSION = 1


class Note(NamedTuple):
    """Holds one note, or one part of a note that was split, as the page that it would become."""

    # Unique in its adventure, such as "Vault/People/Ansel.md", or "Plot.md#The weir" for a part.
    source: str
    # Its id is 0 until it joins a notebook.
    page: Page
    # By key.
    pictures: Mapping[str, bytes]
    # What was assumed, moved or not understood.
    remarks: tuple[str, ...]
    # Whether its file has headings to split at. It stays true of the parts.
    can_split: bool
    # The source of the whole file, which is what `read_adventure` is given to split.
    file: str


class Adventure(NamedTuple):
    """Holds all that was read from the chosen files, folders and zips."""

    name: str
    notes: tuple[Note, ...]
    characters: tuple[ImportedCharacter, ...] = ()
    remarks: tuple[str, ...] = ()
    # The key of the game that its manifest or characters are for, or "" if it does not say.
    game: str = ""
    # That game's house rules, if it gives them.
    house_rules: Any = None
