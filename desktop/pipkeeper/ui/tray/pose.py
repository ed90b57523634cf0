"""Defines a die's position and rotation in the tray, and the maths for rotating it.

x runs right, y towards the viewer, and z up from the felt.
"""

import math
from typing import NamedTuple

Vector = tuple[float, float, float]
# A quaternion as a tuple: in bulk, these few sums are quicker than calls to QQuaternion.
Rotation = tuple[float, float, float, float]

UPRIGHT: Rotation = (1.0, 0.0, 0.0, 0.0)


class Pose(NamedTuple):
    """Holds a die's position, size, rotation and height above the felt."""

    x: float
    y: float
    size: float
    rotation: Rotation = UPRIGHT
    height: float = 0.0


def rotation_about(x: float, y: float, z: float, angle: float) -> Rotation:
    """Return the rotation by `angle` radians around the axis (x, y, z)."""
    length = math.hypot(x, y, z)
    if not length:
        return UPRIGHT
    sine = math.sin(angle / 2) / length
    return (math.cos(angle / 2), x * sine, y * sine, z * sine)


def combine_rotations(second: Rotation, first: Rotation) -> Rotation:
    """Return the rotation that applies `first` and then `second`."""
    w2, x2, y2, z2 = second
    w1, x1, y1, z1 = first
    return (
        w2 * w1 - x2 * x1 - y2 * y1 - z2 * z1,
        w2 * x1 + x2 * w1 + y2 * z1 - z2 * y1,
        w2 * y1 - x2 * z1 + y2 * w1 + z2 * x1,
        w2 * z1 + x2 * y1 - y2 * x1 + z2 * w1,
    )


def rotated_axes(rotation: Rotation) -> tuple[Vector, Vector, Vector]:
    """Return the directions of a die's x, y and z axes after the rotation."""
    w, x, y, z = rotation
    return (
        (1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)),
        (2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)),
        (2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)),
    )


def interpolate_poses(start: Pose, end: Pose, share: float) -> Pose:
    """Return the pose that is `share` of the way from `start` to `end`."""
    start_share = 1 - share
    w1, x1, y1, z1 = start.rotation
    w2, x2, y2, z2 = end.rotation
    # A quaternion and its negative are the same rotation, so take whichever is nearer.
    end_share = share if w1 * w2 + x1 * x2 + y1 * y2 + z1 * z2 >= 0 else -share
    w = w1 * start_share + w2 * end_share
    x = x1 * start_share + x2 * end_share
    y = y1 * start_share + y2 * end_share
    z = z1 * start_share + z2 * end_share
    length = math.hypot(w, x, y, z)
    return Pose(
        start.x * start_share + end.x * share,
        start.y * start_share + end.y * share,
        start.size * start_share + end.size * share,
        (w / length, x / length, y / length, z / length),
        start.height * start_share + end.height * share,
    )
