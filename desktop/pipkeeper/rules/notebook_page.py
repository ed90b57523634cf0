"""Defines a page of the GM's notebook."""

from typing import Literal

from msgspec import Struct

from pipkeeper.i18n import pgettext
from pipkeeper.rules.prose import one_line, shortened

PageKind = Literal["person", "threat", "place", "scene", "note"]

PAGE_KINDS: tuple[PageKind, ...] = ("person", "threat", "place", "scene", "note")


def page_kind_name(kind: PageKind) -> str:
    """Return the name of a kind of page, to stand alone as a label."""
    return {
        "person": pgettext("kind of page", "Person"),
        "threat": pgettext("kind of page", "Threat"),
        "place": pgettext("kind of page", "Place"),
        "scene": pgettext("kind of page", "Scene"),
        "note": pgettext("kind of page", "Note"),
    }[kind]


class Page(Struct, frozen=True, kw_only=True):
    """Holds one page of the GM's notebook: a person, a threat, a place, a scene or a note.

    Players see none of it until it is revealed, and they never see `secret`.
    """

    id: int
    kind: PageKind = "note"
    title: str = ""
    text: str = ""
    secret: str = ""
    picture: str = ""
    revealed: bool = False
    pinned: bool = False
    # What a person or a threat brings to a roll. `Ruleset.page_figures` says what each game uses.
    dice: int = 0
    lethal: bool = False
    aspects: tuple[str, ...] = ()
    # Other names by which links may lead here.
    aliases: tuple[str, ...] = ()
    # The pictures that its text and secret show: each one's name there, and its key in the file.
    inline_pictures: tuple[tuple[str, str], ...] = ()
    # If it was imported: which note it came from, and that note's kind and a digest of the rest as
    # they then were. A later import tells by them what was changed there, and what here.
    source: str = ""
    source_kind: PageKind = "note"
    source_digest: str = ""

    @property
    def display_title(self) -> str:
        """Return the title to show, which is "Untitled" if the page has none."""
        return one_line(self.title) or pgettext("page", "Untitled")

    @property
    def can_oppose(self) -> bool:
        """Return whether a roll can be made against this page."""
        return self.kind in ("person", "threat")

    @property
    def short_title(self) -> str:
        """Return the title, shortened to fit in a label."""
        return shortened(self.display_title, 24)
