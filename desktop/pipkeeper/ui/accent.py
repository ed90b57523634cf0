"""A game's own colours. This loads no Qt, so that the commands can list the games."""

from typing import NamedTuple


class Accent(NamedTuple):
    on_light: str
    on_dark: str
    felt: str
