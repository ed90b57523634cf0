"""Colours and type. The style sheet and the painted widgets both take theirs from here."""

from string import Template
from typing import NamedTuple

import msgspec
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from pipkeeper.bundled import bundled
from pipkeeper.pages.fonts import SANS, SERIF, load_fonts
from pipkeeper.ui.accent import Accent

HOUSE_ACCENT = Accent(on_light="#1d6459", on_dark="#7fd0bf", felt="#22695a")


class Theme(NamedTuple):
    colours: dict[str, str]
    dark: bool
    text_scale: float


def load_theme(name: str, accent: Accent, text_scale: float = 1.0) -> Theme:
    colours = msgspec.json.decode(bundled("themes", f"{name}.json").read_bytes())
    dark = colours.pop("dark")
    colours.setdefault("accent", accent.on_dark if dark else accent.on_light)
    colours["accent_hover"] = QColor(colours["accent"]).lighter(112).name()
    colours["on_accent"] = "#111111" if dark else "#ffffff"
    colours["guide"] = mixed(QColor(colours["new_tint"]), QColor(colours["paper"]), 0.55).name()
    colours.setdefault("felt", accent.felt)
    return Theme(colours, dark, text_scale)


def system_theme() -> str:
    hints = QGuiApplication.styleHints()
    # Qt can tell that the system asks for high contrast from 6.10 on.
    if (
        hasattr(hints, "accessibility")
        and hints.accessibility().contrastPreference().name == "HighContrast"
    ):
        return "contrast"
    return "dark" if hints.colorScheme() == Qt.ColorScheme.Dark else "light"


def mixed(one: QColor, other: QColor, share: float) -> QColor:
    return QColor.fromRgbF(
        one.redF() + (other.redF() - one.redF()) * share,
        one.greenF() + (other.greenF() - one.greenF()) * share,
        one.blueF() + (other.blueF() - one.blueF()) * share,
    )


# Like the palette that it extends, there is one theme for the whole application.
_current = load_theme("light", HOUSE_ACCENT)


def current() -> Theme:
    return _current


def colour(name: str) -> QColor:
    return QColor(_current.colours[name])


def scaled(pixels: float) -> int:
    return round(pixels * _current.text_scale)


def font(pixels: float, *, serif: bool = False, bold: bool = False, italic: bool = False) -> QFont:
    made = QFont(SERIF if serif else SANS)
    made.setPixelSize(max(scaled(pixels), 1))
    made.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    made.setItalic(italic)
    made.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return made


def apply_theme(theme: Theme) -> None:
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


def dress(window: QWidget) -> None:
    """Give a window the style sheet.

    On the application, it would restyle each widget whenever a parent took it in, and building a
    view would take twice as long.
    """
    names = {f"t{size}": f"{scaled(size)}px" for size in range(10, 50)} | _current.colours
    names["serif"], names["sans"] = SERIF, SANS
    names["icons"] = bundled("icons").as_posix()
    names["tick"] = "tick-dark.svg" if _current.dark else "tick.svg"
    sheet = Template(bundled("themes", "style.qss").read_text("utf-8")).substitute(names)
    if window.styleSheet() != sheet:
        window.setStyleSheet(sheet)


def _palette() -> QPalette:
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
        for one in roles:
            palette.setColor(one, colour(name))
    return palette
