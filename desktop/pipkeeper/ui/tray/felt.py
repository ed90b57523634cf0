"""The empty tray: felt in a wooden frame."""

import random

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QImage,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QRadialGradient,
)


def paint_tray(
    size: QSize, pixel_ratio: float, felt: QRectF, colour: QColor, ground: QColor
) -> QPixmap:
    picture = QPixmap(size * pixel_ratio)
    picture.setDevicePixelRatio(pixel_ratio)
    picture.fill(ground)
    whole, frame = QRectF(0, 0, size.width(), size.height()), felt.left()
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        wood = QLinearGradient(whole.topLeft(), whole.bottomLeft())
        wood.setColorAt(0, QColor("#65432a"))
        wood.setColorAt(1, QColor("#42291a"))
        painter.setPen(QPen(QColor("#2b1a10"), 1))
        painter.setBrush(wood)
        painter.drawRoundedRect(whole.adjusted(0.5, 0.5, -0.5, -0.5), frame * 1.6, frame * 1.6)
        painter.setPen(QPen(QColor(255, 225, 180, 40), 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(whole.adjusted(1.5, 1.5, -1.5, -1.5), frame * 1.5, frame * 1.5)

        cloth = QPainterPath()
        cloth.addRoundedRect(felt, frame, frame)
        lamp = QRadialGradient(felt.center(), max(felt.width(), felt.height()) * 0.68)
        lamp.setColorAt(0, colour)
        lamp.setColorAt(1, colour.darker(185))
        painter.fillPath(cloth, lamp)
        painter.setOpacity(0.035)
        painter.fillPath(cloth, QBrush(_nap()))
        painter.setOpacity(1)
        painter.setClipPath(cloth)
        for width in (2.2, 1.5, 0.9, 0.4):
            painter.strokePath(cloth, QPen(QColor(0, 0, 0, 26), frame * width))
        painter.setClipping(False)
        painter.strokePath(cloth, QPen(QColor("#1d120b"), 1.5))
    return picture


def _nap() -> QImage:
    grain = random.Random(1).randbytes(128 * 128)
    return QImage(grain, 128, 128, QImage.Format.Format_Grayscale8).copy()
