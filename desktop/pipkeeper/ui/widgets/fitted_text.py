"""Paints one line of text so that it fits a rectangle, for widgets that paint themselves."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

# The smallest share of its font size that a line of text may shrink to.
_MIN_TEXT_SCALE = 0.8


def text_fits(painter: QPainter, place: QRectF, text: str) -> bool:
    """Return whether the text can be painted in the rectangle without being cut short."""
    # Allow a little extra, because small letters are not quite to scale.
    scale = _MIN_TEXT_SCALE + 0.05
    return QFontMetricsF(painter.font()).horizontalAdvance(text) * scale <= place.width()


def paint_fitted_text(
    painter: QPainter,
    place: QRectF,
    text: str,
    align: Qt.AlignmentFlag,
    min_scale: float = _MIN_TEXT_SCALE,
) -> None:
    """Paint one line of text, first shrinking it and then cutting its end to make it fit."""
    font = painter.font()
    needed_width = QFontMetricsF(font).horizontalAdvance(text)
    if needed_width > place.width() + 1:
        smaller = QFont(font)
        smaller.setPixelSize(
            max(int(font.pixelSize() * max(place.width() / needed_width, min_scale)), 1)
        )
        painter.setFont(smaller)
        text = QFontMetricsF(smaller).elidedText(
            text, Qt.TextElideMode.ElideRight, place.width() + 1
        )
    painter.drawText(place, align | Qt.AlignmentFlag.AlignVCenter, text)
    painter.setFont(font)
