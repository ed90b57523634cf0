"""Decides which of the modules and libraries that PyInstaller finds go into the bundle."""

import re
import sys
from pathlib import PurePath

from layout import ROOT

# With no TLS and no Qt networking, a bundle is smaller, and has less to keep patched.
UNUSED_MODULES = [
    *("PySide6.QtNetwork", "PySide6.QtDBus", "ssl", "_ssl", "_hashlib", "readline", "curses"),
    *("tkinter", "unittest", "pydoc", "setuptools", "pip", "distutils", "pycparser"),
    # Optional companions of our libraries, which may happen to be installed.
    *("PIL", "numpy", "pandas", "rich", "pygments", "hypothesis", "pytest", "mypy"),
    # Parts of lxml that no reader uses, and PyYAML's optional library in C.
    *("lxml.html", "lxml.objectify", "lxml.isoschematron", "lxml.sax", "yaml._yaml", "_yaml"),
]

# Qt's own dialogs and buttons, in each language that the app has.
_QT_TRANSLATIONS = {f"qtbase_{folder.name}.qm" for folder in ROOT.glob("resources/languages/*")}
# The app reads only the compiled catalogues.
_FOR_TRANSLATORS = ("pipkeeper.po", "glossary.md")
_QT_LIBRARIES = (
    r"Core|Gui|Widgets|DBus|Svg|PrintSupport|XcbQpa|OpenGL|Wayland(Egl)?Client\w*|WlShell\w*"
)
_QT_PLUGINS = (
    r"platforms/(lib)?q(xcb|wayland(-generic)?|offscreen|windows|cocoa)\."
    r"|imageformats/(lib)?q(jpeg|gif|webp|tiff|svg|ico)\."
    r"|platforminputcontexts/.*(compose|ibus)|platformthemes/.*portal"
    r"|printsupport/|styles/|wayland-shell-integration/libxdg|wayland-decoration-client/"
)
# Python's own needs, and the X helpers that a desktop often lacks. Everything else that Linux
# has, such as its fonts, graphics and printing libraries, must be the system's own.
_SYSTEM_LIBRARIES = (
    r"lib(python|sqlite3|ffi|bz2|lzma|mpdec|xcb-(cursor|icccm|image|keysyms|render-util|util))"
)


def is_from_the_system(source: str) -> bool:
    """Return whether the path is a library in one of Linux's own library folders."""
    return sys.platform == "linux" and bool(
        re.match(r"(/usr)?/lib(64|/\w+-linux-gnu)?/[^/]+$", source)
    )


def is_wanted(destination: str, source: str) -> bool:
    """Return whether a file that PyInstaller found should go into the bundle."""
    path = PurePath(destination).as_posix()
    name = PurePath(destination).name
    if is_from_the_system(source):
        return bool(re.match(_SYSTEM_LIBRARIES, name))
    if plugin := re.match(r"PySide6/(?:Qt/)?plugins/(.*)", path):
        return bool(re.match(_QT_PLUGINS, plugin[1]))
    if library := re.match(r"(?:lib)?Qt6(\w+)\.", name):
        return bool(re.fullmatch(_QT_LIBRARIES, library[1]))
    if "/translations/" in path:
        return name in _QT_TRANSLATIONS
    return "__pycache__" not in path and name not in ("opengl32sw.dll", *_FOR_TRANSLATORS)
