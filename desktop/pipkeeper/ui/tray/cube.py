"""Paints one die as a shaded cube, seen through a tilted orthographic camera."""

import math
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QRadialGradient,
    QTransform,
)

from pipkeeper.pages.fonts import SERIF
from pipkeeper.pages.pips import pips_path
from pipkeeper.play.tray_contents import DieStyle, TrayDie
from pipkeeper.rules.dice import PipShape
from pipkeeper.ui.theme import current, mix_colours
from pipkeeper.ui.tray.pose import Pose, rotated_axes

TILT_SINE, TILT_COSINE = math.sin(math.radians(22)), math.cos(math.radians(22))
# As shares of half a die's width: how much is rounded off at the edges, and how much is flat.
_ROUNDING, FLAT = 0.32, 0.88
_LIGHT_DIRECTION = (-0.45, -0.2, 0.87)
_SHADES = 10
_NO_PIPS = -1
_DARK = QColor("#14100e")
# The faces on the x and y axes when a face is on top, as on one real die.
_SIDE_FACES = {0: (3, 4), 1: (3, 2), 2: (1, 3), 3: (2, 1), 4: (1, 2), 5: (3, 1), 6: (2, 3)}


def paint_shadow(painter: QPainter, pose: Pose) -> None:
    """Paint the soft shadow that a die casts on the felt."""
    radius = pose.size * 0.92 + pose.height * 0.12
    x = pose.x + pose.size * 0.13 + pose.height * 0.3
    y = pose.y + pose.size * 0.26 + pose.height * 0.1
    shadow = _shadow_image()
    painter.drawPixmap(
        QRectF(x - radius, y - radius, 2 * radius, 2 * radius), shadow, shadow.rect()
    )


def paint_die(painter: QPainter, die: TrayDie, pose: Pose, pixel_ratio: float) -> None:
    """Paint a die as a three-dimensional cube at the given position and rotation."""
    # A die in the air is nearer the eye.
    half_size = pose.size / 2 + pose.height * 0.045
    x, y = pose.x, pose.y - pose.height * TILT_SINE
    world_axes = rotated_axes(pose.rotation)
    screen_axes = [
        (ax * half_size, (ay * TILT_COSINE - az * TILT_SINE) * half_size)
        for ax, ay, az in world_axes
    ]

    lit, dark = _edge_colours(die.style.body)
    body = QLinearGradient(
        x - half_size * 0.7, y - half_size * 1.2, x + half_size * 0.6, y + half_size * 1.3
    )
    body.setColorAt(0, lit)
    body.setColorAt(1, dark)
    silhouette = _silhouette(x, y, screen_axes, half_size * _ROUNDING)
    if outline := current().colours.get("die_outline"):
        painter.strokePath(silhouette, QPen(QColor(outline), max(half_size / 8, 2)))
    painter.fillPath(silhouette, body)

    pixels = _face_image_size(pose.size * pixel_ratio)
    scale = 2 * FLAT / pixels
    base_transform = painter.transform()
    for axis, face in enumerate((*_SIDE_FACES[die.face], die.face)):
        nx, ny, nz = world_axes[axis]
        facing = ny * TILT_SINE + nz * TILT_COSINE
        if abs(facing) < 0.06:
            continue
        sign = 1 if facing > 0 else -1
        light = sign * (
            nx * _LIGHT_DIRECTION[0] + ny * _LIGHT_DIRECTION[1] + nz * _LIGHT_DIRECTION[2]
        )
        shade = round((max(light, -0.4) + 0.4) / 1.4 * _SHADES)
        shown_face = face if sign > 0 else 7 - face
        # Seen edge-on, pips would only be specks.
        if abs(facing) < 0.17:
            shown_face = _NO_PIPS
        (ux, uy), (vx, vy) = screen_axes[(axis + 1) % 3], screen_axes[(axis + 2) % 3]
        left = x + (sign * screen_axes[axis][0] * 0.97) - (ux + vx) * FLAT
        top = y + (sign * screen_axes[axis][1] * 0.97) - (uy + vy) * FLAT
        painter.setTransform(
            QTransform(ux * scale, uy * scale, vx * scale, vy * scale, left, top) * base_transform
        )
        painter.drawPixmap(0, 0, _shaded_face(die.style, shown_face, shade, pixels))
    painter.setTransform(base_transform)


def paint_flat_die(painter: QPainter, style: DieStyle, face: int, square: QRectF) -> None:
    """Paint one face of a die as a flat square, for small dice in the journal and the sheets."""
    painter.setPen(_flat_edge(style.body))
    painter.setBrush(QColor(style.body))
    painter.drawRoundedRect(square, square.width() * 0.22, square.width() * 0.22)
    pips = _flat_pips(face, style.shape, square.width())
    painter.fillPath(pips.translated(square.topLeft()), QColor(style.pip))


@lru_cache(maxsize=32)
def _flat_edge(body: str) -> QPen:
    """Return the pen that outlines a flat die of this colour."""
    return QPen(mix_colours(QColor(body), QColor("#80786a"), 0.65), 1)


@lru_cache(maxsize=128)
def _flat_pips(face: int, shape: PipShape, side: float) -> QPainterPath:
    """Return the pips of a flat die whose top left corner is at the origin."""
    return pips_path(face, shape, QRectF(0, 0, side, side))


def _silhouette(
    x: float, y: float, screen_axes: list[tuple[float, float]], radius: float
) -> QPainterPath:
    """Return a cube's outline: a hexagon with rounded corners, whose edges are its three axes."""
    inner = 2 * (1 - _ROUNDING)
    edges = [
        (dx, dy) if (dy, dx) > (0, 0) else (-dx, -dy)
        for dx, dy in screen_axes
        if abs(dx) + abs(dy) > 0.01
    ]
    edges.sort(key=lambda edge: math.atan2(edge[1], edge[0]))
    path = QPainterPath()
    if not edges:
        return path
    x -= sum(dx for dx, _ in edges) * inner / 2
    y -= sum(dy for _, dy in edges) * inner / 2
    edges += [(-dx, -dy) for dx, dy in edges]
    normals = [(dy / math.hypot(dx, dy), -dx / math.hypot(dx, dy)) for dx, dy in edges]
    path.moveTo(x + normals[0][0] * radius, y + normals[0][1] * radius)
    for (dx, dy), (ax, ay), (bx, by) in zip(edges, normals, normals[1:] + normals[:1], strict=True):
        x, y = x + dx * inner, y + dy * inner
        mitre = radius / max(1 + ax * bx + ay * by, 0.5)
        path.lineTo(x + ax * radius, y + ay * radius)
        path.quadTo(x + (ax + bx) * mitre, y + (ay + by) * mitre, x + bx * radius, y + by * radius)
    return path


@lru_cache(maxsize=32)
def _edge_colours(body: str) -> tuple[QColor, QColor]:
    """Return the lit and the shaded colour of the rounded edges of a die of this colour."""
    return mix_colours(QColor(body), QColor("white"), 0.2), mix_colours(
        QColor(body), _DARK, _darkness(1.5)
    )


def _darkness(shade: float) -> float:
    """Return how much to darken a face, from 0 to 1. A higher `shade` is better lit."""
    return max(0.52 - 0.57 * shade / _SHADES, 0)


@lru_cache(maxsize=640)
def _shaded_face(style: DieStyle, face: int, shade: int, pixels: int) -> QPixmap:
    """Return an image of a die face, darkened to the given shade.

    Shading a finished face is several times quicker than drawing it again.
    """
    picture = _lit_face(style, face, pixels).copy()
    overlay = QColor(_DARK)
    overlay.setAlphaF(_darkness(shade))
    with QPainter(picture) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
        painter.fillRect(0, 0, pixels, pixels, overlay)
    return picture


@lru_cache(maxsize=128)
def _lit_face(style: DieStyle, face: int, pixels: int) -> QPixmap:
    """Return an image of a die face in full light. Face 0 shows a question mark."""
    colour = QColor(style.body)
    pip_colour = QColor(style.pip)
    square = QRectF(0, 0, pixels, pixels)
    if face != _NO_PIPS:
        picture = _lit_face(style, _NO_PIPS, pixels).copy()
    else:
        picture = QPixmap(pixels, pixels)
        picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if face == _NO_PIPS:
            painter.setPen(Qt.PenStyle.NoPen)
            # The flat part fades into the rounded edge in three steps.
            for inset, opacity in ((0.005, 0.3), (0.03, 0.5), (0.06, 1.0)):
                colour.setAlphaF(opacity)
                painter.setBrush(colour)
                edge = pixels * inset
                corner = pixels * (0.26 - inset)
                painter.drawRoundedRect(square.adjusted(edge, edge, -edge, -edge), corner, corner)
        elif face:
            pip_shapes = pips_path(face, style.shape, square)
            highlight = mix_colours(colour, QColor("white"), 0.35)
            painter.fillPath(pip_shapes.translated(pixels * 0.008, pixels * 0.014), highlight)
            painter.fillPath(pip_shapes, pip_colour)
        else:
            font = QFont(SERIF, weight=QFont.Weight.DemiBold)
            font.setPixelSize(round(pixels * 0.62))
            painter.setFont(font)
            painter.setPen(mix_colours(colour, pip_colour, 0.55))
            painter.drawText(square, Qt.AlignmentFlag.AlignCenter, "?")
    return picture


def _face_image_size(size: float) -> int:
    """Return the side in pixels of the face image to use for a die of this size.

    It is a power of two, so that a die that grows or shrinks reuses a few images.
    """
    return int(2 ** max(math.ceil(math.log2(max(size, 1) * 0.75)), 5))


def prepare_faces(style: DieStyle, size: float) -> None:
    """Draw and cache all six faces ahead of time, so that a throw starts smoothly."""
    for face in range(1, 7):
        _lit_face(style, face, _face_image_size(size))


@lru_cache(maxsize=1)
def _shadow_image() -> QPixmap:
    picture = QPixmap(64, 64)
    picture.fill(Qt.GlobalColor.transparent)
    fade = QRadialGradient(QPointF(32, 32), 32)
    for position, opacity in ((0, 150), (0.45, 125), (0.7, 48), (0.87, 10), (1, 0)):
        fade.setColorAt(position, QColor(0, 0, 0, opacity))
    with QPainter(picture) as painter:
        painter.fillRect(picture.rect(), fade)
    return picture
