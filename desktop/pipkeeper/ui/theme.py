"""Provides the current theme's colours and fonts to the style sheet and the painted widgets."""

from string import Template
from typing import NamedTuple

import msgspec
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from pipkeeper.bundled import resource_path
from pipkeeper.pages.fonts import SANS, SERIF, load_fonts
from pipkeeper.ui.accent import Accent

DEFAULT_ACCENT = Accent(on_light="#1d6459", on_dark="#7fd0bf", felt="#22695a")


class Theme(NamedTuple):
    """Holds a theme's colours by name, whether it is dark, and the scale of its text."""

    colours: dict[str, str]
    dark: bool
    text_scale: float


def load_theme(name: str, accent: Accent, text_scale: float = 1.0) -> Theme:
    """Read a bundled theme, and add a game's accent colours to it."""
    colours = msgspec.json.decode(resource_path("themes", f"{name}.json").read_bytes())
    dark = colours.pop("dark")
    colours.setdefault("accent", accent.on_dark if dark else accent.on_light)
    colours["accent_hover"] = QColor(colours["accent"]).lighter(112).name()
    colours["on_accent"] = "#111111" if dark else "#ffffff"
    colours["guide"] = mix_colours(
        QColor(colours["new_tint"]), QColor(colours["paper"]), 0.55
    ).name()
    colours.setdefault("felt", accent.felt)
    return Theme(colours, dark, text_scale)


def system_theme() -> str:
    """Return the name of the theme that matches the operating system's setting."""
    hints = QGuiApplication.styleHints()
    # Qt can tell that the system asks for high contrast from 6.10 on.
    if (
        hasattr(hints, "accessibility")
        and hints.accessibility().contrastPreference().name == "HighContrast"
    ):
        return "contrast"
    return "dark" if hints.colorScheme() == Qt.ColorScheme.Dark else "light"


def mix_colours(start: QColor, end: QColor, share: float) -> QColor:
    """Return the colour that lies `share` of the way from `start` to `end`."""
    return QColor.fromRgbF(
        start.redF() + (end.redF() - start.redF()) * share,
        start.greenF() + (end.greenF() - start.greenF()) * share,
        start.blueF() + (end.blueF() - start.blueF()) * share,
    )


# Like the palette that it extends, there is one theme for the whole application.
_current = load_theme("light", DEFAULT_ACCENT)


def current() -> Theme:
    """Return the theme that is in use."""
    return _current


def colour(name: str) -> QColor:
    """Return the current theme's colour with this name."""
    return QColor(_current.colours[name])


def scaled(pixels: float) -> int:
    """Return a size in pixels, scaled by the user's text size."""
    return round(pixels * _current.text_scale)


def font(pixels: float, *, serif: bool = False, bold: bool = False, italic: bool = False) -> QFont:
    """Return one of the app's fonts, scaled by the user's text size."""
    new_font = QFont(SERIF if serif else SANS)
    new_font.setPixelSize(max(scaled(pixels), 1))
    new_font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    new_font.setItalic(italic)
    new_font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return new_font


def apply_theme(theme: Theme) -> None:
    """Make this the current theme, and set the application's font and palette from it."""
    global _current
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    if app.font().family() != SANS:
        load_fonts()
        # A blinking cursor would keep a timer running, and the laptop is on its battery.
        app.setCursorFlashTime(0)
    elif theme == _current:
        return
    _current = theme
    app.setFont(font(14))
    app.setPalette(_palette())


def apply_style_sheet(window: QWidget) -> None:
    """Give a window the current theme's style sheet.

    If it were set on the application, Qt would restyle each widget whenever it got a parent, and
    building a view would take twice as long.
    """
    values = {f"t{size}": f"{scaled(size)}px" for size in range(10, 50)} | _current.colours
    values["serif"], values["sans"] = SERIF, SANS
    values["icons"] = resource_path("icons").as_posix()
    values["tick"] = "tick-dark.svg" if _current.dark else "tick.svg"
    sheet = Template(resource_path("themes", "style.qss").read_text("utf-8")).substitute(values)
    if window.styleSheet() != sheet:
        window.setStyleSheet(sheet)


def _palette() -> QPalette:
    """Return a Qt palette in the current theme's colours."""
    palette = QPalette(colour("field"), colour("desk"))
    role = QPalette.ColorRole
    for name, roles in {
        "ink": [role.WindowText, role.Text, role.ButtonText, role.ToolTipBase],
        "field": [role.Base, role.ToolTipText],
        "paper": [role.AlternateBase],
        "muted": [role.PlaceholderText],
        "accent": [role.Highlight, role.Link, role.LinkVisited, role.Accent],
        "on_accent": [role.HighlightedText],
    }.items():
        for colour_role in roles:
            palette.setColor(colour_role, colour(name))
    return palette
