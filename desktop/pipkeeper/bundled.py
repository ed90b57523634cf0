"""Where the fonts, icons, samples and manual that ship with the app are."""

from importlib import resources
from pathlib import Path


def bundled(*parts: str) -> Path:
    return Path(str(resources.files("pipkeeper.resources"))).joinpath(*parts)
