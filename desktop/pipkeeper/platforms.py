"""Works around problems of particular systems: Linux, Windows and Wine."""

import os
import re
import sys
from collections.abc import MutableMapping

from PySide6.QtGui import QGuiApplication

if sys.platform == "win32":
    import ctypes

# ASFW_ANY in Windows' own headers.
_ANY_PROCESS = -1


def prepare_qt() -> None:
    """Apply the workarounds that this system needs before Qt starts."""
    if sys.platform == "linux":
        reach_fcitx_through_ibus(os.environ)
    # Wine lacks the interface through which Qt asks for the system's theme, and Qt crashes.
    if sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version"):
        QGuiApplication.setDesktopSettingsAware(False)


def reach_fcitx_through_ibus(environment: MutableMapping[str, str]) -> None:
    """Set the environment so that Qt uses its ibus plugin for the fcitx input method.

    PySide has no plugin for fcitx, but fcitx also answers on the portal that the ibus plugin uses.
    """
    modules = environment.get("QT_IM_MODULES") or environment.get("QT_IM_MODULE", "")
    if "fcitx" in (modules or environment.get("XMODIFIERS", "")):
        environment["QT_IM_MODULE"] = "ibus"
        environment["IBUS_USE_PORTAL"] = "1"
        if "QT_IM_MODULES" in environment:
            environment["QT_IM_MODULES"] = re.sub(r"fcitx\d?", "ibus", modules)


def allow_other_window_to_front() -> None:
    """Allow another process, such as a running Pipkeeper, to bring its window to the front.

    Windows permits that only if the program that the user started agrees.
    """
    if sys.platform == "win32":
        ctypes.windll.user32.AllowSetForegroundWindow(_ANY_PROCESS)
