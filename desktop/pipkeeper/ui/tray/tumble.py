"""Simulates how thrown dice move, for the animation only: their faces are already saved.

Dice slide and collide in two dimensions. Their tumbling is then worked out backwards from a die
lying flat, so that each lands with its saved face up.
"""

import math
import random
from typing import NamedTuple

import pymunk

from pipkeeper.ui.tray.pose import UPRIGHT, Pose, combine_rotations, rotation_about

# Poses are worked out this many times a second, and the tray interpolates between them.
FRAMES = 30
_STEPS_PER_FRAME = 4

# One die's x, y and heading in each frame.
Trace = list[tuple[float, float, float]]


class Floor(NamedTuple):
    """Holds the rectangle of felt that thrown dice move in."""

    left: float
    top: float
    width: float
    height: float


def die_size(floor: Floor, count: int, largest: float) -> float:
    """Return a die size that is small enough for this many dice to scatter on the floor."""
    return min(largest, floor.height / 4, math.sqrt(floor.width * floor.height / count / 5))


def simulate_throw(floor: Floor, count: int, size: float, rng: random.Random) -> list[list[Pose]]:
    """Simulate a throw of about a second, and return each die's pose in every frame."""
    traces = _simulate_sliding(floor.width / size, floor.height / size, count, rng)
    return [_add_tumbling(trace, floor, size, rng) for trace in traces]


def _simulate_sliding(width: float, height: float, count: int, rng: random.Random) -> list[Trace]:
    """Simulate dice sliding and colliding, and return each one's trace, measured in die widths."""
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
    per_column = max(1, min(int((height - 0.5) / 1.45), math.ceil(math.sqrt(count * 1.5))))
    columns = math.ceil(count / per_column)
    pitch = min(1.45, (width - 2) / columns)
    for start_index in rng.sample(range(count), count):
        column, row = divmod(start_index, per_column)
        body = pymunk.Body(1, 0.22)
        body.position = (1.0 + column * pitch, height / 2 + (row - (per_column - 1) / 2) * 1.4)
        body.angle = rng.uniform(-0.3, 0.3)
        # The dice at the front go hardest, so that they come back off the wall into the others.
        force = 0.3 + 2.3 * (start_index + 0.5) / count + rng.uniform(0, 0.6)
        speed, heading = width * force, rng.uniform(-0.7, 0.7)
        body.velocity = (speed * math.cos(heading), speed * math.sin(heading))
        body.angular_velocity = rng.uniform(-9, 9)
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


def _add_tumbling(trace: Trace, floor: Floor, size: float, rng: random.Random) -> list[Pose]:
    """Return one die's pose in every frame, adding bounces and rolling to its flat trace."""
    landing_frame = rng.randint(int(FRAMES * 0.62), int(FRAMES * 0.84))
    bounces = rng.choice((2.5, 3.5))
    lift = size * rng.uniform(1.0, 1.6)
    # A box is the same after a quarter turn, so each die can end nearly square to the viewer.
    final_heading = round(trace[-1][2] / (math.pi / 2)) * math.pi / 2
    poses = []
    rolled = UPRIGHT
    dx, dy = 1.0, 0.0
    for frame in range(FRAMES, -1, -1):
        x, y, heading = trace[frame]
        earlier = trace[max(frame - 1, 0)]
        distance = math.hypot(x - earlier[0], y - earlier[1])
        if distance > 1e-4:
            dx, dy = x - earlier[0], y - earlier[1]
        if frame > landing_frame:
            settled_share = (frame - landing_frame) / (FRAMES - landing_frame)
            wobble = 0.3 * math.sin(settled_share * 7) * (1 - settled_share) ** 2
            lean = rotation_about(-dy, dx, 0, wobble)
            height = 0.0
        else:
            remaining = 1 - frame / landing_frame
            lean = rolled
            height = lift * remaining**1.6 * abs(math.sin(math.pi * bounces * remaining**1.4))
            rolled = combine_rotations(
                rotation_about(-dy, dx, 0, -min(max(distance * 1.5, 0.26), 0.84)), rolled
            )
        turn = combine_rotations(lean, rotation_about(0, 0, 1, heading - final_heading))
        poses.append(Pose(floor.left + x * size, floor.top + y * size, size, turn, height))
    return poses[::-1]
