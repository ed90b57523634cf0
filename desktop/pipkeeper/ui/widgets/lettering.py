"""Writing one line of text where a widget paints itself."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

# How far a line of text may shrink.
_LEAST = 0.8


def fits(painter: QPainter, place: QRectF, text: str) -> bool:
    """Whether `write` would show all of it. Small letters are not quite to scale."""
    return QFontMetricsF(painter.font()).horizontalAdvance(text) * (_LEAST + 0.05) <= place.width()


def write(
    painter: QPainter, place: QRectF, text: str, align: Qt.AlignmentFlag, least: float = _LEAST
) -> None:
    """One line. To fit, it shrinks a little, and only then loses its end."""
    font = painter.font()
    needed = QFontMetricsF(font).horizontalAdvance(text)
    if needed > place.width() + 1:
        smaller = QFont(font)
        smaller.setPixelSize(max(int(font.pixelSize() * max(place.width() / needed, least)), 1))
        painter.setFont(smaller)
        text = QFontMetricsF(smaller).elidedText(
            text, Qt.TextElideMode.ElideRight, place.width() + 1
        )
    painter.drawText(place, align | Qt.AlignmentFlag.AlignVCenter, text)
    painter.setFont(font)
