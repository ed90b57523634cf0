"""Where a die is and how it is turned. x runs right, y towards the viewer, z up from the felt."""

import math
from typing import NamedTuple

Vector = tuple[float, float, float]
# A quaternion as a tuple: in bulk, these few sums are quicker than calls to QQuaternion.
Turn = tuple[float, float, float, float]

UPRIGHT: Turn = (1.0, 0.0, 0.0, 0.0)


class Pose(NamedTuple):
    x: float
    y: float
    size: float
    turn: Turn = UPRIGHT
    height: float = 0.0


def about(x: float, y: float, z: float, angle: float) -> Turn:
    length = math.hypot(x, y, z)
    if not length:
        return UPRIGHT
    sine = math.sin(angle / 2) / length
    return (math.cos(angle / 2), x * sine, y * sine, z * sine)


def after(second: Turn, first: Turn) -> Turn:
    a, b, c, d = second
    w, x, y, z = first
    return (
        a * w - b * x - c * y - d * z,
        a * x + b * w + c * z - d * y,
        a * y - b * z + c * w + d * x,
        a * z + b * y - c * x + d * w,
    )


def axes(turn: Turn) -> tuple[Vector, Vector, Vector]:
    w, x, y, z = turn
    return (
        (1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)),
        (2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)),
        (2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)),
    )


def between(start: Pose, end: Pose, share: float) -> Pose:
    keep = 1 - share
    (a, b, c, d), (w, x, y, z) = start.turn, end.turn
    toward = share if a * w + b * x + c * y + d * z >= 0 else -share
    w, x, y, z = (
        a * keep + w * toward,
        b * keep + x * toward,
        c * keep + y * toward,
        d * keep + z * toward,
    )
    length = math.hypot(w, x, y, z)
    return Pose(
        start.x * keep + end.x * share,
        start.y * keep + end.y * share,
        start.size * keep + end.size * share,
        (w / length, x / length, y / length, z / length),
        start.height * keep + end.height * share,
    )
