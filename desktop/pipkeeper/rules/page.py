"""A page of the GM's notebook."""

from typing import Literal

from msgspec import Struct

from pipkeeper.rules.prose import one_line, shortened

PageKind = Literal["person", "threat", "place", "scene", "note"]

PAGE_KINDS: tuple[PageKind, ...] = ("person", "threat", "place", "scene", "note")


class Page(Struct, frozen=True, kw_only=True):
    """All of it is the GM's alone until it is revealed, and `secret` even then."""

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

    @property
    def called(self) -> str:
        return one_line(self.title) or "Untitled"

    @property
    def can_oppose(self) -> bool:
        return self.kind in ("person", "threat")

    @property
    def in_brief(self) -> str:
        return shortened(self.called, 24)
