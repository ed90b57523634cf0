"""Sets a notebook page's formatted text, and its pictures, on paper."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from pipkeeper.exchange.picture_ground import on_clear_ground
from pipkeeper.exchange.pictures import read_picture
from pipkeeper.notes import document
from pipkeeper.notes.shown import without_pictures
from pipkeeper.pages.blocks import (
    columns,
    gap,
    horizontal_line,
    indented,
    keep_together,
    paint_strips,
    stack,
)
from pipkeeper.pages.text import INK, PENCIL, Block, Strip, TextRun, TextStyle, app_text, user_text
from pipkeeper.rules.prose import is_right_to_left

_HEADING_SCALES = {1: 1.2, 2: 1.1}
# Deeper lists and quotations are not indented further, and further columns start a new row.
_DEEPEST, _MOST_COLUMNS = 6, 10
_INLINE_PICTURE_HEIGHT = 220.0


def formatted_text(
    blocks: Sequence[document.Block],
    style: TextStyle,
    pictures: Mapping[str, bytes] | None = None,
    label: TextRun | None = None,
) -> Block:
    """Return a page's blocks for printing, after a `label` and with the named `pictures`."""
    parts: list[Block] = []
    previous: document.Block | None = None
    for whole in blocks:
        for block in without_pictures([whole]):
            runs_in = block.kind == "paragraph" and not (block.list_depth or block.quote_depth)
            if label and not runs_in:
                parts.append(keep_together(app_text([label], style)))
            if previous:
                is_close = previous.kind == "heading" or (block.list_depth and previous.list_depth)
                space = gap(style.size * (0.12 if is_close else 0.45))
                parts.append(keep_together(space) if previous.kind == "heading" else space)
            parts.append(_placed(block, style, [label] if label and runs_in else []))
            previous, label = block, None
        for run in document.all_runs([whole]):
            content = (pictures or {}).get(run.picture) if run.picture else None
            if content and (picture := printed_picture(content, _INLINE_PICTURE_HEIGHT)):
                parts += [keep_together(app_text([label] if label else [], style), gap(6)), picture]
                previous, label = whole, None
    return stack(*parts)


def printed_picture(content: bytes, greatest_height: float) -> Block | None:
    """Return a picture that is centred and fits the width, or None if it is unreadable."""
    try:
        # About 300 dots to the inch, for a picture that is twice as wide as it is tall.
        image = read_picture(content, round(greatest_height * 8))
    except ValueError:
        return None
    image = on_clear_ground(image, QColor("white"))

    def strips(width: float) -> list[Strip]:
        size = QSizeF(image.size()).scaled(
            width, greatest_height, Qt.AspectRatioMode.KeepAspectRatio
        )
        place = QRectF(QPointF((width - size.width()) / 2, 0), size)
        return [Strip(size.height(), lambda painter, _: painter.drawImage(place, image))]

    return strips


def _placed(block: document.Block, style: TextStyle, lead: list[TextRun]) -> Block:
    """Return one block, indented for its lists and quotations, with its marker or task box."""
    step = style.size * 1.5
    on_right = is_right_to_left("".join(run.text for run in block.runs))
    body = _body(block, style._replace(italic=True) if block.quote_depth else style, lead)
    if block.list_depth:
        marker = app_text(block.marker, style._replace(italic=False))
        width = max(step, style.size * 0.56 * len(block.marker))

        def paint_marker(painter: QPainter, height: float) -> None:
            if on_right:
                # The margin is mirrored there, and a number must not be.
                painter.translate(width * 0.7, 0)
                painter.scale(-1, 1)
            if block.is_ticked is None:
                paint_strips(painter, marker(width * 2))
            else:
                _paint_task_box(painter, height, style.size * 0.72, block.is_ticked)

        body = indented(body, width, paint_marker, on_right=on_right)
        body = indented(body, step * (min(block.list_depth, _DEEPEST) - 1), on_right=on_right)
    for _ in range(min(block.quote_depth, 2)):
        body = indented(body, step * 0.8, _paint_quote_bar, every_line=True, on_right=on_right)
    return body


def _body(block: document.Block, style: TextStyle, lead: list[TextRun]) -> Block:
    if block.kind == "divider":
        return horizontal_line(0.4, PENCIL, style.size * 0.6)
    if block.kind == "table":
        return _table(block.rows, style._replace(italic=False))
    if block.kind == "heading":
        size = style.size * _HEADING_SCALES.get(block.level, 1)
        style = style._replace(size=size, bold=True, italic=False)
        return keep_together(user_text(_text_runs(block.runs, style), style))
    words = user_text([*lead, *_text_runs(block.runs, style)], style)
    return lambda width: words(width) or gap(style.size * style.leading)(width)


def _table(rows: Sequence[Sequence[document.Runs]], style: TextStyle) -> Block:
    """Return a table whose columns are wider the more they hold. Its first row is the head."""
    lengths = [
        max(sum(len(run.text) for run in cell) for cell in column)
        for column in zip(*rows, strict=True)
    ]
    shares = [(min(length, 44) + 6) / 5 for length in lengths]
    parts = []
    for index, row in enumerate(rows):
        look = style if index else style._replace(bold=True)
        cells = [user_text(_text_runs(cell, look), look) for cell in row]
        for start in range(0, len(cells), _MOST_COLUMNS):
            some = slice(start, start + _MOST_COLUMNS)
            parts.append(columns(*cells[some], widths=shares[some], between=6))
        parts.append(horizontal_line(0.4, PENCIL if index else INK, 3))
        if not index:
            parts = [keep_together(*parts)]
    # A table of short cells is not stretched across the page.
    natural_width = sum(length + 6 for length in lengths) * style.size * 0.6
    return lambda width: stack(*parts)(min(width, natural_width))


def _text_runs(runs: document.Runs, style: TextStyle) -> list[TextRun]:
    """Return the runs in a style. Emphasis within italic text is upright."""
    return [
        (
            run.text,
            style._replace(
                bold=style.bold or run.bold,
                # The bundled fonts have no bold italic.
                italic=style.italic != run.italic and not run.bold,
                struck=run.struck,
                serif=style.serif and not run.code,
            ),
        )
        for run in runs
    ]


def _paint_task_box(painter: QPainter, height: float, side: float, is_ticked: bool) -> None:
    painter.translate(0.5, (height - side) / 2)
    painter.setPen(QPen(INK, 0.7, c=Qt.PenCapStyle.RoundCap))
    painter.drawRoundedRect(QRectF(0, 0, side, side), side * 0.2, side * 0.2)
    if is_ticked:
        painter.drawLine(QLineF(side * 0.22, side * 0.55, side * 0.43, side * 0.76))
        painter.drawLine(QLineF(side * 0.43, side * 0.76, side * 0.8, side * 0.26))


def _paint_quote_bar(painter: QPainter, height: float) -> None:
    # A little too tall, or a viewer shows a seam between two lines.
    painter.fillRect(QRectF(2, 0, 1.2, height + 0.4), PENCIL)
