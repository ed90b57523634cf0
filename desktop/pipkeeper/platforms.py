"""What must be done before Qt starts."""

import builtins
import importlib
import sys


def load_pyside() -> None:
    """Without its import hook, which reads the source of every later module.

    The hook serves `from __feature__ import …`, which nothing here uses.
    """
    importlib.import_module("PySide6.QtCore")
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)


def prepare_qt() -> None:
    if sys.platform == "win32":
        import ctypes

        from PySide6.QtGui import QGuiApplication

        # Wine lacks the interface through which Qt asks for the system's theme, and Qt crashes.
        if hasattr(ctypes.windll.ntdll, "wine_get_version"):
            QGuiApplication.setDesktopSettingsAware(False)
