"""Defines the folders that a build reads and writes, and reads the app's version."""

import runpy
from pathlib import Path

PACKAGING = Path(__file__).resolve().parent
ROOT = PACKAGING.parent
DIST = ROOT / "dist"
WORK = ROOT / "build"
# The wheel, unpacked. Bundles are made from it, so that they hold just what it holds.
UNPACKED = WORK / "wheel"
FROZEN = WORK / "frozen"
ICON = ROOT / "resources" / "icons" / "pipkeeper.png"

LARGEST_INSTALLER = 45_000_000


def version() -> str:
    """Return the app's version number, read from its source."""
    return str(runpy.run_path(str(ROOT / "desktop" / "pipkeeper" / "__init__.py"))["__version__"])
