"""Defines the building blocks of printed pages: headings, columns, tables and pencil boxes."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from pipkeeper.pages.text import (
    INK,
    LABEL,
    NOTE,
    PENCIL,
    PLAIN,
    STRONG,
    Block,
    Bookmark,
    Strip,
    TextStyle,
    app_text,
    fitted_text,
    widest_word,
)

_WRITING_LINE_HEIGHT = 20.0
# Columns are cut into bands this tall at most, so that long ones can cross pages.
_MAX_BAND_HEIGHT = 230.0
BOXES_ACROSS = 15
_BOX_GAP = 4
# A column width above this is in points. Any other is a share of the remaining width.
_LARGEST_SHARE = 10
_BOX_NUMBER_STYLE = TextStyle(6.5, grey=True)

# Paints a mark in the margin, given the height of the line that it stands beside.
_MarkPainter = Callable[[QPainter, float], None]


def paint_strips(painter: QPainter, strips: Sequence[Strip], x: float = 0, y: float = 0) -> None:
    """Paint the strips one under another, starting at (x, y)."""
    for strip in strips:
        painter.save()
        painter.translate(x, y)
        strip.paint(painter, strip.height)
        painter.restore()
        y += strip.height


def height_of(strips: Sequence[Strip]) -> float:
    return sum(strip.height for strip in strips)


def drawing(height: float, paint: Callable[[QPainter, float], None]) -> Block:
    """Return a block of fixed height that `paint` draws, given a painter and the width."""
    return lambda width: [Strip(height, lambda painter, _: paint(painter, width))]


def gap(height: float) -> Block:
    """Return a block of empty vertical space."""
    return drawing(height, lambda painter, width: None)


def stack(*blocks: Block) -> Block:
    """Return a block made of these blocks, one under another."""
    return lambda width: [strip for block in blocks for strip in block(width)]


def keep_together(*blocks: Block) -> Block:
    """Return a stack of blocks that stay on one page with whatever follows them."""
    return lambda width: [strip._replace(keep_with_next=True) for strip in stack(*blocks)(width)]


def with_bookmark(block: Block, bookmark: Bookmark) -> Block:
    """Return the block with a bookmark at its start."""
    return lambda width: [
        strip if index else strip._replace(bookmark=bookmark)
        for index, strip in enumerate(block(width))
    ]


def with_link(block: Block, bookmark: Bookmark) -> Block:
    """Return the block as one strip that leads to a bookmark, and gives its page's number."""
    return lambda width: [strip._replace(link=bookmark) for strip in as_one_strip(block)(width)]


def narrowed(block: Block, margin: float) -> Block:
    """Return the block with a margin on each side."""
    return columns(stack(), block, stack(), widths=(0, 1, 0), between=margin)


def indented(
    block: Block,
    indent: float,
    mark: _MarkPainter | None = None,
    *,
    every_line: bool = False,
    on_right: bool = False,
) -> Block:
    """Return the block indented, with a mark in the margin beside its first or every line."""

    def paint(
        strip: Strip, is_marked: bool, width: float, painter: QPainter, height: float
    ) -> None:
        paint_strips(painter, [strip], 0 if on_right else indent)
        if mark and is_marked:
            if on_right:
                painter.translate(width, 0)
                painter.scale(-1, 1)
            mark(painter, height)

    return lambda width: [
        strip._replace(paint=partial(paint, strip, every_line or index == 0, width))
        for index, strip in enumerate(block(width - indent))
    ]


def horizontal_line(weight: float = 0.5, colour: QColor = INK, height: float = 4) -> Block:
    """Return a block with a horizontal line across the middle of its `height`."""

    def paint(painter: QPainter, width: float) -> None:
        painter.setPen(QPen(colour, weight, c=Qt.PenCapStyle.FlatCap))
        painter.drawLine(QLineF(0, height / 2, width, height / 2))

    return drawing(height, paint)


def section(title: str, *blocks: Block) -> Block:
    """Return the blocks under a heading, or nothing at all if they are empty."""

    def strips(width: float) -> list[Strip]:
        content = stack(*blocks)(width)
        heading = keep_together(gap(9), app_text(title.upper(), LABEL), horizontal_line(), gap(3))
        return heading(width) + content if content else []

    return strips


def writing_lines(lines: int, *, stretches: bool = False) -> Block:
    """Return a block of empty lines to write on. With `stretches`, they fill the page."""

    def paint(width: float, painter: QPainter, height: float) -> None:
        painter.setPen(QPen(PENCIL, 0.4))
        line_count = int(height / _WRITING_LINE_HEIGHT + 0.01)
        for line_number in range(1, line_count + 1):
            y = line_number * _WRITING_LINE_HEIGHT - 1
            painter.drawLine(QLineF(0, y, width, y))

    return lambda width: [
        Strip(lines * _WRITING_LINE_HEIGHT, partial(paint, width), stretches=stretches)
    ]


def only_if_room(*blocks: Block) -> Block:
    """Return a stack of blocks that is left out if it would need a new page at a chapter's end."""
    return lambda width: [strip._replace(is_optional=True) for strip in stack(*blocks)(width)]


def as_one_strip(block: Block) -> Block:
    """Return the block as a single strip, so that it is never split however tall it is."""

    def strips(width: float) -> list[Strip]:
        parts = block(width)
        words = "".join(strip.text for strip in parts)
        return [Strip(height_of(parts), partial(_paint_band, [0], [parts]), words)]

    return strips


def pencil_boxes(count: int, side: float, *, numbered: bool = False) -> Block:
    """Return empty boxes to mark with a pencil, wrapped over as many rows as they need.

    They are always empty, because a mark in ink cannot be rubbed out.
    """
    pitch = box_pitch(side)

    def paint(first: int, last: int, painter: QPainter, _: float) -> None:
        for index in range(first, last):
            box = QRectF((index - first) * pitch + 0.5, 2, side, side)
            painter.setPen(QPen(INK, 0.8))
            painter.drawRoundedRect(box, side * 0.2, side * 0.2)
            if numbered:
                numeral = app_text(str(index + 1), _BOX_NUMBER_STYLE)(side)
                paint_strips(painter, numeral, box.left() + 3, box.top() + 1)

    def strips(width: float) -> list[Strip]:
        per_row = max(math.floor((width - side) / pitch) + 1, 1)
        starts = range(0, count, per_row)
        return [
            Strip(pitch + 1, partial(paint, start, min(start + per_row, count))) for start in starts
        ]

    return strips


def rows_of_boxes(rows: int) -> Block:
    """Return rows of large numbered pencil boxes that reach from margin to margin."""
    return lambda width: pencil_boxes(
        rows * BOXES_ACROSS, (width - 1 + _BOX_GAP) / BOXES_ACROSS - _BOX_GAP, numbered=True
    )(width)


def box_pitch(side: float) -> float:
    """Return the distance from the start of one pencil box to the start of the next."""
    return side + _BOX_GAP


def track(name: str, value: str, box_block: Block, note: str = "") -> Block:
    """Return pencil boxes under a heading with their name and their value when printed."""
    heading = fitted_text([(name, STRONG), (f"   {value}", PLAIN._replace(grey=True))], STRONG)
    return stack(keep_together(heading), box_block, app_text(note, NOTE))


def columns(*cells: Block, widths: Sequence[float] = (), between: float = 16) -> Block:
    """Return the blocks side by side.

    A width above 10 is in points; a smaller one is a share of the remaining width.
    """
    requested = list(widths) or [1.0] * len(cells)

    def strips(width: float) -> list[Strip]:
        fixed_width = sum(size for size in requested if size > _LARGEST_SHARE)
        shares = sum(size for size in requested if size <= _LARGEST_SHARE)
        rest = width - between * (len(cells) - 1) - fixed_width
        actual = [size if size > _LARGEST_SHARE else rest * size / shares for size in requested]
        lefts = [sum(actual[:index]) + between * index for index in range(len(actual))]
        # Each column's strips, reversed so that the next one can be popped.
        remaining = [cell(size)[::-1] for cell, size in zip(cells, actual, strict=True)]
        bands = []
        while any(remaining):
            parts = [_take_band(column) for column in remaining]
            words = "".join(strip.text for part in parts for strip in part)
            bands.append(
                Strip(max(map(height_of, parts)), partial(_paint_band, lefts, parts), words)
            )
        return bands

    return strips


def at_least(column_width: float, points: float) -> float:
    """Return a column's width, raised to `points` unless it is a share of the remaining width."""
    return max(column_width, points) if column_width > _LARGEST_SHARE else column_width


def _take_band(reversed_strips: list[Strip]) -> list[Strip]:
    """Remove and return as many of a column's next strips as fit in one band, at least one."""
    taken: list[Strip] = []
    while reversed_strips and (
        not taken or height_of(taken) + reversed_strips[-1].height <= _MAX_BAND_HEIGHT
    ):
        taken.append(reversed_strips.pop())
    return taken


def _paint_band(lefts: list[float], parts: list[list[Strip]], painter: QPainter, _: float) -> None:
    """Paint each column's strips side by side, starting at its left edge."""
    for left, part in zip(lefts, parts, strict=True):
        paint_strips(painter, part, left)


def table(
    headings: Sequence[str], rows: Sequence[Sequence[Block]], widths: Sequence[float]
) -> Block:
    """Return a table with column headings. An empty row becomes a line to write on.

    A column whose width is in points grows to hold each word of its heading.
    """
    widths = [
        at_least(size, widest_word([heading], NOTE))
        for heading, size in zip(headings, widths, strict=True)
    ]
    side_by_side = partial(columns, widths=widths, between=8)
    heading_row = keep_together(side_by_side(*(app_text(heading, NOTE) for heading in headings)))
    body = [
        stack(
            keep_together(gap(2)),
            side_by_side(*cells) if cells else gap(14),
            horizontal_line(0.4, PENCIL),
        )
        for cells in rows
    ]
    return stack(heading_row, *body) if rows else stack()
