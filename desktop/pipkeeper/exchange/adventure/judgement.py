"""Judges whether a Markdown file looks like a GM's note or like a character's sheet."""

import re
from pathlib import Path

from pipkeeper.exchange.adventure.front_matter import Properties, split_front_matter
from pipkeeper.exchange.adventure.vocabulary import (
    kind_keys,
    kind_named,
    may_name_a_player_character,
)
from pipkeeper.exchange.decoding import Unreadable, read_text
from pipkeeper.exchange.documents.plain_text import from_markdown
from pipkeeper.exchange.formats import GameFormats
from pipkeeper.exchange.written.character_text import WrittenFile
from pipkeeper.notes.links import WIKI_LINK
from pipkeeper.notes.secrets import split_secrets
from pipkeeper.rules.prose import storable_text
from pipkeeper.store.errors import FileProblem


def looks_like_note(path: Path, formats: GameFormats) -> bool:
    """Return whether a file is more likely a note than a character of this game.

    In doubt it is a note, because a note arrives hidden and a character does not.
    """
    has_marks, is_sheet = _evidence(path, formats)
    return has_marks or not is_sheet


def is_plainly_a_note(path: Path, formats: GameFormats) -> bool:
    """Return whether a file has what only notes have, and nothing that a sheet has."""
    has_marks, is_sheet = _evidence(path, formats)
    return has_marks and not is_sheet


def _evidence(path: Path, formats: GameFormats) -> tuple[bool, bool]:
    """Return whether a file has the marks of a note, and whether it reads as a sheet."""
    has_marks = False
    try:
        text = storable_text(read_text(path))
        has_marks = _has_marks_of_a_note(text)
        sheets = WrittenFile(from_markdown(text), path.stem, formats.grammar).characters()
    except (Unreadable, FileProblem):
        return has_marks, False
    return has_marks, any(formats.grammar.fits(sheet.body) for sheet in sheets)


def _has_marks_of_a_note(text: str) -> bool:
    """Return whether a text has what only notes have: wiki links, hidden passages, or a kind."""
    front_matter, body = split_front_matter(text)
    named = Properties(front_matter).phrases(*kind_keys(), "tags")
    kinds = [word for word in named if not may_name_a_player_character(word)]
    is_marked = re.search(r"%%|\[!", body) and split_secrets(body).secret
    return bool(kind_named(kinds) or WIKI_LINK.search(body) or is_marked)
