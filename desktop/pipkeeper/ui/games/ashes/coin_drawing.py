"""Draws Loss and Redemption coins: one coin, stacks of coins, and a coin in flight."""

import math

from PySide6.QtCore import QEasingCurve, QPoint, QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

METALS = {"loss": QColor("#8e97a3"), "redemption": QColor("#e2b23f")}
_PER_STACK = 7
# Where one, two or three stacks stand, measured in coin radii. The nearest stack is first.
_STACK_PLACES: list[list[tuple[float, float]]] = [
    [(0, 0)],
    [(-0.95, 0), (0.95, -0.3)],
    [(0, 0), (1.3, -0.45), (-1.3, -0.45)],
]


def paint_coin(
    painter: QPainter, coffer: str, centre: QPointF, radius: float, tilt: float = 0.42
) -> None:
    """Draw one coin: iron with a hole for Loss, or gold with a sun for Redemption."""
    metal = METALS[coffer]
    thickness = radius * 0.27
    face = QRectF(centre.x() - radius, centre.y() - radius * tilt, 2 * radius, 2 * radius * tilt)
    shine = QLinearGradient(face.topLeft(), face.topRight())
    for position, lightness in ((0, 62), (0.3, 105), (1, 48)):
        shine.setColorAt(position, metal.lighter(lightness))
    painter.setPen(QPen(metal.darker(280), max(radius / 22, 0.7)))
    painter.setBrush(shine)
    painter.drawRoundedRect(face.adjusted(0, 0, 0, thickness), radius, radius * tilt)
    painter.setBrush(metal.lighter(112))
    painter.drawEllipse(face)
    painter.setPen(QPen(metal.darker(150), max(radius / 18, 0.8)))
    painter.drawEllipse(centre, radius * 0.76, radius * 0.76 * tilt)
    painter.setBrush(metal.darker(400) if coffer == "loss" else metal.lighter(140))
    painter.drawEllipse(centre, radius * 0.24, radius * 0.24 * tilt)
    if coffer == "redemption":
        for ray in range(8):
            angle = ray * math.pi / 4
            direction = QPointF(math.cos(angle), math.sin(angle) * tilt) * radius
            painter.drawLine(centre + direction * 0.36, centre + direction * 0.6)


def paint_stacks(painter: QPainter, coffer: str, coins: int, area: QRectF) -> None:
    """Draw a coffer's coins in up to three stacks, or a dotted ring if it has none."""
    radius = min(area.width() / 4.7, area.height() / 3.1)
    base = QPointF(area.center().x(), area.bottom() - radius * 0.8)
    if not coins:
        painter.setPen(QPen(METALS[coffer].darker(130), max(radius / 16, 1), Qt.PenStyle.DotLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(base, radius, radius * 0.42)
    stacks = min(math.ceil(coins / _PER_STACK), len(_STACK_PLACES))
    places = _STACK_PLACES[stacks - 1]
    for stack in reversed(range(stacks)):
        for coin in range(min(coins - stack * _PER_STACK, _PER_STACK)):
            wobble = ((coin * 5 + stack) % 3 - 1) * 0.05
            offset = QPointF(places[stack][0] + wobble, places[stack][1] - coin * 0.27)
            paint_coin(painter, coffer, base + offset * radius, radius)


class FlyingCoin(QWidget):
    """Animates a coin in an arc across the window, and removes itself when it arrives."""

    def __init__(
        self, parent: QWidget, coffer: str, path: tuple[QPoint, QPoint], duration_ms: int
    ) -> None:
        super().__init__(parent)
        self.coffer = coffer
        self.path = path
        self._progress = 0.0
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.resize(48, 56)
        flight = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=duration_ms)
        flight.setEasingCurve(QEasingCurve.Type.InOutSine)
        flight.valueChanged.connect(self._move_along_arc)
        flight.finished.connect(self.deleteLater)
        self._move_along_arc(0)
        self.show()
        flight.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            spin = 0.42 + 0.55 * abs(math.sin(self._progress * math.pi * 3))
            paint_coin(painter, self.coffer, QPointF(24, 24), 20, spin)

    def _move_along_arc(self, progress: float) -> None:
        """Move the coin to a point on its arc, from 0 at the start to 1 at the end."""
        self._progress = progress
        start, end = self.path
        arc = QPoint(0, round(-80 * math.sin(progress * math.pi)))
        self.move(start + (end - start) * progress + arc - QPoint(24, 24))
        self.update()
