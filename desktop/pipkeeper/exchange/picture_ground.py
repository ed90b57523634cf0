"""Puts a picture with clear parts on a ground against which its ink can be seen."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage, QPainter

_DARK_GROUND = QColor("#29241f")
# Ink that is lighter than this, from 0 to 1, would be lost on a light ground.
_LIGHT_INK = 0.8
_SAMPLE_SIDE = 48


def on_clear_ground(picture: QImage, light: QColor) -> QImage:
    """Return the picture on the `light` ground, or on a dark one if it is drawn in light ink."""
    if not picture.hasAlphaChannel():
        return picture
    grounded = QImage(picture.size(), QImage.Format.Format_RGB32)
    grounded.fill(_DARK_GROUND if _has_light_ink(picture) else light)
    with QPainter(grounded) as painter:
        painter.drawImage(grounded.rect(), picture)
    return grounded


def _has_light_ink(picture: QImage) -> bool:
    """Return whether the parts of a picture that are not clear are nearly white, on average."""
    sample = picture.scaled(
        _SAMPLE_SIDE, _SAMPLE_SIDE, mode=Qt.TransformationMode.SmoothTransformation
    )
    sides = range(_SAMPLE_SIDE)
    colours = [sample.pixelColor(x, y) for x in sides for y in sides]
    lightness = sum(colour.lightnessF() * colour.alphaF() for colour in colours)
    return lightness > _LIGHT_INK * sum(colour.alphaF() for colour in colours)
