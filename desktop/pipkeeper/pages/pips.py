"""The pips of a die face."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QPolygonF

from pipkeeper.rules.dice import PipShape

_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
_PLACES = {
    1: [(0, 0)],
    2: _CORNERS[2:],
    3: [*_CORNERS[2:], (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}
_OUTLINES = {
    "diamond": [(0, -1.08), (1.25, 0), (0, 1.08), (-1.25, 0)],
    "triangle": [(0, -1.1), (1.25, 0.9), (-1.25, 0.9)],
    "square": [(-0.88, -0.88), (0.88, -0.88), (0.88, 0.88), (-0.88, 0.88)],
}


def pips(face: int, shape: PipShape, square: QRectF) -> QPainterPath:
    path = QPainterPath()
    side = square.width()
    radius = side * (0.14 if face == 1 else 0.096)
    for across, down in _PLACES.get(face, []):
        centre = square.center() + QPointF(across, down) * side * 0.25
        if shape == "round":
            path.addEllipse(centre, radius, radius)
        else:
            path.addPolygon(QPolygonF([centre + QPointF(*at) * radius for at in _OUTLINES[shape]]))
            path.closeSubpath()
    return path
