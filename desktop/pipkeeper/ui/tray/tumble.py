"""The flight of a throw. It is only a picture: the faces were chosen and saved before.

Dice slide and collide in two dimensions. Their tumbling is then worked out backwards from a
die lying flat, so that each lands with its saved face up.
"""

import math
import random
from typing import NamedTuple

import pymunk

from pipkeeper.ui.tray.pose import UPRIGHT, Pose, about, after

# Poses are worked out this often in the second, and the tray glides between them.
FRAMES = 30
_STEPS_PER_FRAME = 4

Trace = list[tuple[float, float, float]]


class Floor(NamedTuple):
    left: float
    top: float
    width: float
    height: float


def die_size(floor: Floor, count: int, largest: float) -> float:
    """Small enough that the dice have room to scatter."""
    return min(largest, floor.height / 4, math.sqrt(floor.width * floor.height / count / 5))


def tumble(floor: Floor, count: int, size: float, chance: random.Random) -> list[list[Pose]]:
    """For each die, its pose in every frame of about a second."""
    traces = _slide(floor.width / size, floor.height / size, count, chance)
    return [_poses(trace, floor, size, chance) for trace in traces]


def _slide(width: float, height: float, count: int, chance: random.Random) -> list[Trace]:
    """Positions and headings, measured in dice."""
    space = pymunk.Space()
    space.collision_slop = 0.01
    space.iterations = 5
    # Walls are thick, so that no die passes through one between two steps.
    corners = [(-5.0, -5.0), (width + 5, -5.0), (width + 5, height + 5), (-5.0, height + 5)]
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
        wall = pymunk.Segment(space.static_body, start, end, 5.22)
        wall.elasticity, wall.friction = 1.0, 0.1
        space.add(wall)

    bodies = []
    per_file = max(1, min(int((height - 0.5) / 1.45), math.ceil(math.sqrt(count * 1.5))))
    files = math.ceil(count / per_file)
    pitch = min(1.45, (width - 2) / files)
    for place in chance.sample(range(count), count):
        file, rank = divmod(place, per_file)
        body = pymunk.Body(1, 0.22)
        body.position = (1.0 + file * pitch, height / 2 + (rank - (per_file - 1) / 2) * 1.4)
        body.angle = chance.uniform(-0.3, 0.3)
        # The dice at the front go hardest, so that they come back off the wall into the others.
        force = 0.3 + 2.3 * (place + 0.5) / count + chance.uniform(0, 0.6)
        speed, heading = width * force, chance.uniform(-0.7, 0.7)
        body.velocity = (speed * math.cos(heading), speed * math.sin(heading))
        body.angular_velocity = chance.uniform(-9, 9)
        box = pymunk.Poly.create_box(body, (0.8, 0.8), radius=0.17)
        box.elasticity, box.friction = 0.85, 0.1
        space.add(body, box)
        bodies.append(body)

    traces: list[Trace] = [[] for _ in bodies]
    for frame in range(FRAMES + 1):
        for body, trace in zip(bodies, traces, strict=True):
            x, y = body.position
            trace.append((x, y, body.angle))
        # The felt grips harder as the bouncing dies away.
        space.damping = math.exp(-1.3 - 13 * (frame / FRAMES) ** 2)
        for _ in range(_STEPS_PER_FRAME):
            space.step(1 / FRAMES / _STEPS_PER_FRAME)
    return traces


def _poses(trace: Trace, floor: Floor, size: float, chance: random.Random) -> list[Pose]:
    lands = chance.randint(int(FRAMES * 0.62), int(FRAMES * 0.84))
    bounces, lift = chance.choice((2.5, 3.5)), size * chance.uniform(1.0, 1.6)
    # A box is the same after a quarter turn, so each die can end nearly square to the viewer.
    quarters = round(trace[-1][2] / (math.pi / 2)) * math.pi / 2
    poses, rolled = [], UPRIGHT
    dx, dy = 1.0, 0.0
    for frame in range(FRAMES, -1, -1):
        x, y, heading = trace[frame]
        earlier = trace[max(frame - 1, 0)]
        moved = math.hypot(x - earlier[0], y - earlier[1])
        if moved > 1e-4:
            dx, dy = x - earlier[0], y - earlier[1]
        if frame > lands:
            since = (frame - lands) / (FRAMES - lands)
            lean, height = about(-dy, dx, 0, 0.3 * math.sin(since * 7) * (1 - since) ** 2), 0.0
        else:
            left = 1 - frame / lands
            lean, height = rolled, lift * left**1.6 * abs(math.sin(math.pi * bounces * left**1.4))
            rolled = after(about(-dy, dx, 0, -min(max(moved * 1.5, 0.26), 0.84)), rolled)
        turn = after(lean, about(0, 0, 1, heading - quarters))
        poses.append(Pose(floor.left + x * size, floor.top + y * size, size, turn, height))
    return poses[::-1]
