"""What must be done before Qt starts."""

import sys


def prepare_qt() -> None:
    if sys.platform == "win32":
        import ctypes

        from PySide6.QtGui import QGuiApplication

        # Wine lacks the interface through which Qt asks for the system's theme, and Qt crashes.
        if hasattr(ctypes.windll.ntdll, "wine_get_version"):
            QGuiApplication.setDesktopSettingsAware(False)
