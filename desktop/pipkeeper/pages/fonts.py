"""Loads the bundled fonts, for the screen and for paper."""

import sys
from functools import cache

from PySide6.QtGui import QFontDatabase, QGuiApplication

from pipkeeper.bundled import resource_path
from pipkeeper.platforms import prepare_qt

SERIF = "Source Serif 4"
SANS = "Source Sans 3"


@cache
def load_fonts() -> None:
    for path in sorted(resource_path("fonts").glob("*.ttf")):
        QFontDatabase.addApplicationFont(str(path))


def start_qt_without_display() -> None:
    """Start a Qt application with no window if none exists, because fonts need one."""
    if QGuiApplication.instance() is None:
        prepare_qt()
        # Other systems always have a display, and only its platform knows their fonts.
        platform_arguments = ["-platform", "offscreen"] if sys.platform == "linux" else []
        QGuiApplication(["pipkeeper", *platform_arguments])
