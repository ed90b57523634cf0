"""Finds the fonts, icons, samples and manual that ship with the app."""

from importlib.util import find_spec
from pathlib import Path


def resource_path(*parts: str) -> Path:
    """Return the path of a file or folder among the resources that ship with the app."""
    # Not importlib.resources, which is slow to load.
    package = find_spec("pipkeeper.resources")
    if package is None or package.origin is None:
        raise FileNotFoundError("Pipkeeper was installed without its resources")
    return Path(package.origin).parent.joinpath(*parts)
