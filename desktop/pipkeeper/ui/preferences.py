"""The user's choices that belong to no campaign."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from pipkeeper.store.atomic_write import write_file
from pipkeeper.store.errors import FileProblem

_RECENT_KEPT = 12
_Size = Annotated[int, Meta(ge=0, le=100_000)]


class Recent(Struct, frozen=True):
    path: str
    name: str
    game: str


class Preferences(Struct):
    recent: list[Recent] = []
    last_open: str = ""
    theme: Literal["system", "light", "dark", "contrast"] = "system"
    text_percent: Annotated[int, Meta(ge=80, le=200)] = 100
    animation: Literal["normal", "fast", "off"] = "normal"
    show_odds: bool = True
    # The guide to making a character, and hints where the keyboard rests.
    show_hints: bool = True
    paper: Literal["", "a4", "letter"] = ""
    # A display's name, or "window". Empty means any display but the GM's own.
    players_display: str = ""
    players_shown: bool = False
    geometry: bytes = b""
    # The sizes on either side of each gap that can be dragged.
    splits: dict[str, tuple[_Size, _Size]] = {}

    def remember(self, campaign: Recent) -> None:
        self.forget(campaign.path)
        self.recent = [campaign, *self.recent][:_RECENT_KEPT]
        self.last_open = campaign.path

    def forget(self, path: str) -> None:
        self.recent = [recent for recent in self.recent if recent.path != path]


def load_preferences(home: Path) -> Preferences:
    """Damaged or missing settings are only the defaults: they must never stop the app."""
    try:
        return msgspec.json.decode((home / "settings.json").read_bytes(), type=Preferences)
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        return Preferences()


def save_preferences(home: Path, preferences: Preferences) -> None:
    # Losing a preference is not worth interrupting play; a full disk is reported for the campaign.
    with suppress(OSError, FileProblem, UnicodeError):
        home.mkdir(parents=True, exist_ok=True)
        write_file(home / "settings.json", msgspec.json.encode(preferences))
