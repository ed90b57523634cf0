"""Builds the shapes of the pips (the dots) on a die face."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QPolygonF

from pipkeeper.rules.dice import PipShape

_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
_PIP_POSITIONS = {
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


def pips_path(face: int, shape: PipShape, square: QRectF) -> QPainterPath:
    """Return the outlines of a face's pips, placed within the square."""
    path = QPainterPath()
    side = square.width()
    radius = side * (0.14 if face == 1 else 0.096)
    for across, down in _PIP_POSITIONS.get(face, []):
        centre = square.center() + QPointF(across, down) * side * 0.25
        if shape == "round":
            path.addEllipse(centre, radius, radius)
        else:
            path.addPolygon(
                QPolygonF([centre + QPointF(*point) * radius for point in _OUTLINES[shape]])
            )
            path.closeSubpath()
    return path
