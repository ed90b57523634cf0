"""Paints the background of the dice tray: felt in a wooden frame."""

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


def empty_tray_image(
    size: QSize, pixel_ratio: float, felt: QRectF, colour: QColor, ground: QColor
) -> QPixmap:
    """Return an image of the empty tray, with `ground` as the colour behind its corners."""
    picture = QPixmap(size * pixel_ratio)
    picture.setDevicePixelRatio(pixel_ratio)
    picture.fill(ground)
    whole = QRectF(0, 0, size.width(), size.height())
    frame_width = felt.left()
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        wood = QLinearGradient(whole.topLeft(), whole.bottomLeft())
        wood.setColorAt(0, QColor("#65432a"))
        wood.setColorAt(1, QColor("#42291a"))
        painter.setPen(QPen(QColor("#2b1a10"), 1))
        painter.setBrush(wood)
        painter.drawRoundedRect(
            whole.adjusted(0.5, 0.5, -0.5, -0.5), frame_width * 1.6, frame_width * 1.6
        )
        painter.setPen(QPen(QColor(255, 225, 180, 40), 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(
            whole.adjusted(1.5, 1.5, -1.5, -1.5), frame_width * 1.5, frame_width * 1.5
        )

        cloth = QPainterPath()
        cloth.addRoundedRect(felt, frame_width, frame_width)
        lighting = QRadialGradient(felt.center(), max(felt.width(), felt.height()) * 0.68)
        lighting.setColorAt(0, colour)
        lighting.setColorAt(1, colour.darker(185))
        painter.fillPath(cloth, lighting)
        painter.setOpacity(0.035)
        painter.fillPath(cloth, QBrush(_felt_texture()))
        painter.setOpacity(1)
        painter.setClipPath(cloth)
        for width in (2.2, 1.5, 0.9, 0.4):
            painter.strokePath(cloth, QPen(QColor(0, 0, 0, 26), frame_width * width))
        painter.setClipping(False)
        painter.strokePath(cloth, QPen(QColor("#1d120b"), 1.5))
    return picture


def _felt_texture() -> QImage:
    """Return a tile of grey noise that makes the felt look like cloth."""
    grain = random.Random(1).randbytes(128 * 128)
    return QImage(grain, 128, 128, QImage.Format.Format_Grayscale8).copy()
