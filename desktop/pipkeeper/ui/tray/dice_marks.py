"""Paints the labels, rings, crowns, coins and lenders' names around the dice in the tray."""

import math
from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QPixmap, QPolygonF

from pipkeeper.play.tray_contents import DiceGroup, TrayDie
from pipkeeper.ui.tray.lineup import OWNER_TEXT_SCALE
from pipkeeper.ui.tray.pose import Pose
from pipkeeper.ui.widgets.fitted_text import paint_fitted_text

CHALK, GOLD, _BADGE_OUTLINE = QColor("#f3ecdc"), QColor("#ffd66e"), QColor("#241a0c")
_CROWN_OUTLINE = [
    (-1, 0.55),
    (-1.1, -0.55),
    (-0.5, 0),
    (0, -0.8),
    (0.5, 0),
    (1.1, -0.55),
    (1, 0.55),
]


def paint_label(
    painter: QPainter, group: DiceGroup, place: QRectF, stacked: bool, font: QFont
) -> None:
    """Paint the label of a group of dice, and its note if it has one."""
    align = Qt.AlignmentFlag.AlignRight if stacked else Qt.AlignmentFlag.AlignHCenter
    painter.setFont(font)
    painter.setPen(GOLD if group.leading else CHALK)
    shift = font.pixelSize() * 0.55 if group.note else 0
    paint_fitted_text(painter, place.translated(0, -shift), group.label, align)
    if group.note:
        painter.setFont(_smaller_font(font, 0.88))
        paint_fitted_text(painter, place.translated(0, shift), group.note, align)


def paint_ring(painter: QPainter, pose: Pose, pixel_ratio: float) -> None:
    """Paint a golden highlight ring around a die."""
    radius = pose.size * 0.85
    ring = _ring_image(16 * math.ceil(pose.size * pixel_ratio / 16))
    painter.drawPixmap(
        QRectF(pose.x - radius, pose.y - radius, 2 * radius, 2 * radius), ring, ring.rect()
    )


@lru_cache(maxsize=16)
def _ring_image(size: int) -> QPixmap:
    """Return an image of the highlight ring, which is too slow to draw afresh in every frame."""
    side = round(size * 1.7)
    picture = QPixmap(side, side)
    picture.fill(Qt.GlobalColor.transparent)
    ring = QRectF(side / 2 - size * 0.615, side / 2 - size * 0.71, size * 1.23, size * 1.42)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(QColor(255, 214, 110, 70))
        for opacity, width in ((40, 0.17), (255, 0.06)):
            painter.setPen(QPen(QColor(255, 214, 110, opacity), size * width))
            painter.drawRoundedRect(ring, size * 0.26, size * 0.26)
    return picture


def paint_badges(painter: QPainter, die: TrayDie, pose: Pose) -> None:
    """Paint a die's crown, its plus or minus coin, and the cross over a removed die."""
    size = pose.size
    centre = QPointF(pose.x, pose.y)
    if die.coin == "removed":
        painter.setPen(QPen(CHALK, max(size * 0.07, 1.5), c=Qt.PenCapStyle.RoundCap))
        for corner in (QPointF(0.45, 0.5), QPointF(0.45, -0.5)):
            painter.drawLine(centre - corner * size, centre + corner * size)
    painter.setBrush(GOLD)
    painter.setPen(QPen(_BADGE_OUTLINE, max(size * 0.035, 1)))
    if die.crowned:
        peak = centre - QPointF(0, size * 0.72)
        painter.drawPolygon(
            QPolygonF([peak + QPointF(*point) * size * 0.3 for point in _CROWN_OUTLINE])
        )
    if die.coin:
        coin = centre + QPointF(0.46, 0.5) * size
        radius = size * 0.22
        painter.drawEllipse(coin, radius, radius)
        painter.drawLine(coin - QPointF(radius * 0.5, 0), coin + QPointF(radius * 0.5, 0))
        if die.coin == "added":
            painter.drawLine(coin - QPointF(0, radius * 0.5), coin + QPointF(0, radius * 0.5))


def paint_owners(painter: QPainter, owners: Sequence[tuple[str, QRectF]], font: QFont) -> None:
    """Paint each lender's name under their dice."""
    painter.setFont(_smaller_font(font, OWNER_TEXT_SCALE))
    painter.setPen(CHALK)
    for name, place in owners:
        paint_fitted_text(painter, place.adjusted(0, -4, 0, 4), name, Qt.AlignmentFlag.AlignHCenter)


def _smaller_font(font: QFont, share: float) -> QFont:
    """Return a copy of the font at a share of its size, and not bold."""
    small = QFont(font)
    small.setPixelSize(max(round(font.pixelSize() * share), 1))
    small.setWeight(QFont.Weight.Normal)
    return small
