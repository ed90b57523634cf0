"""Loads and saves the user's settings that belong to no campaign, such as the theme."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from pipkeeper.store.atomic_write import write_file
from pipkeeper.store.errors import FileProblem

_MOST_RECENT_CAMPAIGNS = 12
_Size = Annotated[int, Meta(ge=0, le=100_000)]


class RecentCampaign(Struct, frozen=True):
    """Holds the path, name and game of a recently opened campaign."""

    path: str
    name: str
    game: str


class Preferences(Struct):
    """Holds the user's settings that belong to no campaign."""

    recent: list[RecentCampaign] = []
    last_open: str = ""
    theme: Literal["system", "light", "dark", "contrast"] = "system"
    # A language's code. Empty means the system's language.
    language: str = ""
    text_percent: Annotated[int, Meta(ge=80, le=200)] = 100
    animation: Literal["normal", "fast", "off"] = "normal"
    show_odds: bool = True
    # Whether a roll shows all of its odds, and not only its one chance.
    odds_unfolded: bool = False
    # Whether to show the guide to making a character, and a hint for the control tabbed to.
    show_hints: bool = True
    paper: Literal["", "a4", "letter"] = ""
    # A display's name, or "window". Empty means any display but the GM's own.
    players_display: str = ""
    players_shown: bool = False
    geometry: bytes = b""
    # The sizes on either side of each gap that can be dragged.
    splits: dict[str, tuple[_Size, _Size]] = {}

    def remember(self, campaign: RecentCampaign) -> None:
        """Put a campaign first in the recent list, and mark it as the last one open."""
        self.forget(campaign.path)
        self.recent = [campaign, *self.recent][:_MOST_RECENT_CAMPAIGNS]
        self.last_open = campaign.path

    def forget(self, path: str) -> None:
        """Remove the campaign at this path from the recent list."""
        self.recent = [recent for recent in self.recent if recent.path != path]


def load_preferences(home: Path) -> Preferences:
    """Read the settings. Return the defaults if they are missing or damaged."""
    try:
        return msgspec.json.decode((home / "settings.json").read_bytes(), type=Preferences)
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        return Preferences()


def save_preferences(home: Path, preferences: Preferences) -> None:
    # Losing a preference is not worth interrupting play; a full disk is reported for the campaign.
    with suppress(OSError, FileProblem, UnicodeError):
        home.mkdir(parents=True, exist_ok=True)
        write_file(home / "settings.json", msgspec.json.encode(preferences))
