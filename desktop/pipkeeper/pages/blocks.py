"""What pages are made of: headings, columns, tables, and things to mark with a pencil."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from pipkeeper.pages.text import INK, LABEL, NOTE, PENCIL, PLAIN, STRONG, Block, Strip, Style, text

WRITING_LINE = 20.0
# Columns are cut into bands this tall at most, so that long ones can cross pages.
_BAND = 230.0
BOXES_ACROSS, _APART = 15, 4
_NUMERAL = Style(6.5, grey=True)


def paint_strips(painter: QPainter, strips: Sequence[Strip], x: float = 0, y: float = 0) -> None:
    for strip in strips:
        painter.save()
        painter.translate(x, y)
        strip.paint(painter, strip.height)
        painter.restore()
        y += strip.height


def height_of(strips: Sequence[Strip]) -> float:
    return sum(strip.height for strip in strips)


def drawing(height: float, paint: Callable[[QPainter, float], None]) -> Block:
    """A picture of fixed height. `paint` is given the width."""
    return lambda width: [Strip(height, lambda painter, _: paint(painter, width))]


def gap(height: float) -> Block:
    return drawing(height, lambda painter, width: None)


def stack(*blocks: Block) -> Block:
    return lambda width: [strip for block in blocks for strip in block(width)]


def together(*blocks: Block) -> Block:
    """Blocks that stay on one page, and with whatever follows them."""
    return lambda width: [strip._replace(keep_with_next=True) for strip in stack(*blocks)(width)]


def line(weight: float = 0.5, colour: QColor = INK, room: float = 4) -> Block:
    def paint(painter: QPainter, width: float) -> None:
        painter.setPen(QPen(colour, weight, c=Qt.PenCapStyle.FlatCap))
        painter.drawLine(QLineF(0, room / 2, width, room / 2))

    return drawing(room, paint)


def section(title: str, *blocks: Block) -> Block:
    """A heading over its content; with no content, nothing at all."""

    def strips(width: float) -> list[Strip]:
        content = stack(*blocks)(width)
        heading = together(gap(9), text(title.upper(), LABEL), line(), gap(3))
        return heading(width) + content if content else []

    return strips


def ruled(lines: int, *, stretches: bool = False) -> Block:
    def paint(width: float, painter: QPainter, height: float) -> None:
        painter.setPen(QPen(PENCIL, 0.4))
        for number in range(1, int(height / WRITING_LINE + 0.01) + 1):
            painter.drawLine(QLineF(0, number * WRITING_LINE - 1, width, number * WRITING_LINE - 1))

    return lambda width: [Strip(lines * WRITING_LINE, partial(paint, width), stretches=stretches)]


def spare(*blocks: Block) -> Block:
    return lambda width: [strip._replace(spare=True) for strip in stack(*blocks)(width)]


def unbroken(block: Block) -> Block:
    """As one strip, however tall."""

    def strips(width: float) -> list[Strip]:
        parts = block(width)
        words = "".join(strip.text for strip in parts)
        return [Strip(height_of(parts), partial(_paint_band, [0], [parts]), words)]

    return strips


def boxes(count: int, side: float, *, numbered: bool = False) -> Block:
    """Boxes that wrap. They are always empty, because a mark in ink cannot be rubbed out."""
    pitch = box_pitch(side)

    def paint(first: int, last: int, painter: QPainter, _: float) -> None:
        for number in range(first, last):
            box = QRectF((number - first) * pitch + 0.5, 2, side, side)
            painter.setPen(QPen(INK, 0.8))
            painter.drawRoundedRect(box, side * 0.2, side * 0.2)
            if numbered:
                numeral = text(str(number + 1), _NUMERAL)(side)
                paint_strips(painter, numeral, box.left() + 3, box.top() + 1)

    def strips(width: float) -> list[Strip]:
        across = max(math.floor((width - side) / pitch) + 1, 1)
        starts = range(0, count, across)
        return [Strip(pitch + 1, partial(paint, at, min(at + across, count))) for at in starts]

    return strips


def rows_of_boxes(rows: int) -> Block:
    """Large and numbered, from margin to margin."""
    return lambda width: boxes(
        rows * BOXES_ACROSS, (width - 1 + _APART) / BOXES_ACROSS - _APART, numbered=True
    )(width)


def box_pitch(side: float) -> float:
    return side + _APART


def track(name: str, now: str, places: Block, note: str = "") -> Block:
    """Boxes to pencil, under their name and the value that they had when they were printed."""
    head = text([(name, STRONG), (f"   {now}", PLAIN._replace(grey=True))], STRONG)
    return stack(together(head), places, text(note, NOTE))


def columns(*cells: Block, widths: Sequence[float] = (), between: float = 16) -> Block:
    """Side by side. A width above 10 is in points; a smaller one is a share of the rest."""
    asked = list(widths) or [1.0] * len(cells)

    def strips(width: float) -> list[Strip]:
        rest = width - between * (len(cells) - 1) - sum(w for w in asked if w > 10)
        shares = sum(w for w in asked if w <= 10)
        real = [w if w > 10 else rest * w / shares for w in asked]
        lefts = [sum(real[:index]) + between * index for index in range(len(real))]
        waiting = [cell(own)[::-1] for cell, own in zip(cells, real, strict=True)]
        bands = []
        while any(waiting):
            parts = [_take_band(cell) for cell in waiting]
            words = "".join(strip.text for part in parts for strip in part)
            bands.append(
                Strip(max(map(height_of, parts)), partial(_paint_band, lefts, parts), words)
            )
        return bands

    return strips


def _take_band(reversed_strips: list[Strip]) -> list[Strip]:
    taken: list[Strip] = []
    while reversed_strips and (not taken or height_of(taken) + reversed_strips[-1].height <= _BAND):
        taken.append(reversed_strips.pop())
    return taken


def _paint_band(lefts: list[float], parts: list[list[Strip]], painter: QPainter, _: float) -> None:
    for left, part in zip(lefts, parts, strict=True):
        paint_strips(painter, part, left)


def table(
    heads: Sequence[str], rows: Sequence[Sequence[Block]], widths: Sequence[float] = ()
) -> Block:
    """An empty row is a line to write on."""
    across = partial(columns, widths=widths, between=8)
    head = together(across(*(text(head, NOTE) for head in heads)))
    body = [
        stack(together(gap(2)), across(*cells) if cells else gap(14), line(0.4, PENCIL))
        for cells in rows
    ]
    return stack(head, *body) if rows else stack()
