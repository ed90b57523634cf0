"""The bundled typefaces, for the screen and for paper."""

import sys
from functools import cache

from PySide6.QtGui import QFontDatabase, QGuiApplication

from pipkeeper.bundled import bundled
from pipkeeper.platforms import prepare_qt

SERIF = "Source Serif 4"
SANS = "Source Sans 3"


@cache
def load_fonts() -> None:
    for path in sorted(bundled("fonts").glob("*.ttf")):
        QFontDatabase.addApplicationFont(str(path))


def start_without_display() -> None:
    """Qt cannot use a font until an application exists, though no window is shown."""
    if QGuiApplication.instance() is None:
        prepare_qt()
        # Elsewhere there is always a display, and only its platform knows the system's fonts.
        QGuiApplication(
            ["pipkeeper", *(["-platform", "offscreen"] if sys.platform == "linux" else [])]
        )
