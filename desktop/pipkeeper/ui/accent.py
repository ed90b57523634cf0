"""Defines a game's accent colours. It loads no Qt, so that the command line can list the games."""

from typing import NamedTuple


class Accent(NamedTuple):
    """Holds a game's highlight colours for light and dark themes, and its dice tray's colour."""

    on_light: str
    on_dark: str
    felt: str
