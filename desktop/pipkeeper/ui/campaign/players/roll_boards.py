"""Draws a roll's verdict, and the choices that the players must make, on the players' screen."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from pipkeeper.i18n.lists import with_label
from pipkeeper.play.offers import OddsLadder, Prompt, PromptItem, RollDisplay, SideOdds
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.players.board import Board, BoardLayout
from pipkeeper.ui.widgets.fitted_text import paint_fitted_text

_COLOUR_BY_TONE = {"": "side_ink", "good": "gold", "bad": "side_alarm"}
# More numbers than this are not all shown: only those around the chosen one.
_MOST_BARS = 12


class VerdictBoard(Board[RollDisplay]):
    """Shows the players a roll's headline and the reason for it."""

    def lay_out_content(self, layout: BoardLayout, content: RollDisplay) -> None:
        layout.add_paragraph(
            content.headline, layout.font(32, serif=True, bold=True), _COLOUR_BY_TONE[content.tone]
        )
        layout.add_paragraph(content.reason, layout.font(20), "side_ink")

    def screen_reader_lines(self, content: RollDisplay) -> Sequence[str]:
        return content.headline, content.reason


class PromptBoard(Board[Sequence[Prompt]]):
    """Shows the players titled prompts, with their choices and odds."""

    def lay_out_content(self, layout: BoardLayout, content: Sequence[Prompt]) -> None:
        for prompt in content:
            layout.add_paragraph(prompt.title, layout.font(22, serif=True, bold=True), "gold", 3)
            layout.add_paragraph(prompt.text, layout.font(19), "side_ink", 5)
            if any(item.detail for item in prompt.items):
                _add_rows(layout, prompt.items)
            elif prompt.items:
                _add_chips(layout, prompt.items)
            if prompt.ladder:
                _add_ladder(layout, prompt.ladder)
            for side in prompt.odds:
                _add_side_odds(layout, side)
            if prompt is not content[-1]:
                layout.bottom += 12 * layout.unit

    def screen_reader_lines(self, content: Sequence[Prompt]) -> Sequence[str]:
        lines = []
        for prompt in content:
            lines += [prompt.title, prompt.text]
            lines += (f"{_label_with_tick(item)} {item.detail}".strip() for item in prompt.items)
            lines += (f"{side.name} {side.description}" for side in prompt.odds)
            if prompt.ladder:
                bars = enumerate(prompt.ladder.bars, prompt.ladder.first)
                lines += (with_label(str(number), bar.above) for number, bar in bars if bar.above)
        return lines


def _label_with_tick(item: PromptItem) -> str:
    """Return an item's label, with a tick before it if it is chosen."""
    return f"✓ {item.label}" if item.chosen else item.label


def _item_colours(item: PromptItem) -> tuple[str, str, str]:
    """Return the names of the colours for an item's fill, edge and text."""
    if item.chosen:
        return "gold", "", "side"
    return ("side_pick", "", "side_ink") if item.allowed else ("", "side_pick", "side_muted")


def _add_chips(layout: BoardLayout, items: Sequence[PromptItem]) -> None:
    """Add items to the layout as small boxes side by side, wrapping onto new lines."""
    unit = layout.unit
    font = layout.font(20, bold=True)
    pad = 10 * unit
    x, top = 0.0, layout.bottom
    for item in items:
        words = _label_with_tick(item)
        width = min(QFontMetricsF(font).horizontalAdvance(words) + 2 * pad + 2, layout.width)
        if x and x + width > layout.width:
            x, top = 0, layout.bottom
        fill, edge, ink = _item_colours(item)
        first_step = len(layout.paint_steps)
        end = layout.add_text(words, font, ink, QPointF(x + pad, top + 3 * unit), width - 2 * pad)
        layout.add_box(QRectF(x, top, width, end + 3 * unit - top), fill, edge, first_step)
        layout.bottom = max(layout.bottom, end + 9 * unit)
        x += width + 6 * unit


def _add_rows(layout: BoardLayout, items: Sequence[PromptItem]) -> None:
    """Add items to the layout one to a row, each with its label and its detail."""
    unit = layout.unit
    font = layout.font(20, bold=True)
    pad = 10 * unit
    longest = max(QFontMetricsF(font).horizontalAdvance(f"✓ {item.label}") for item in items)
    split = min(longest + 2 * pad, layout.width * 0.45)
    for item in items:
        fill, edge, ink = _item_colours(item)
        first_step = len(layout.paint_steps)
        top = layout.bottom
        label_position = QPointF(pad, top + 3 * unit)
        detail_position = QPointF(split + pad, top + 5 * unit)
        detail_width = layout.width - split - 2 * pad
        end = max(
            layout.add_text(_label_with_tick(item), font, ink, label_position, split - pad),
            layout.add_text(item.detail, layout.font(18), ink, detail_position, detail_width),
        )
        area = QRectF(1, top, layout.width - 2, end + 3 * unit - top)
        layout.add_box(area, fill, edge, first_step)
        layout.bottom = end + 7 * unit


def _add_ladder(layout: BoardLayout, ladder: OddsLadder) -> None:
    """Add a row of numbers to the layout, each under a bar that shows its odds."""
    unit = layout.unit
    top = layout.bottom
    start = max(
        min(ladder.value - ladder.first - _MOST_BARS // 2, len(ladder.bars) - _MOST_BARS), 0
    )
    bars = list(enumerate(ladder.bars, ladder.first))[start : start + _MOST_BARS]
    pitch = min(layout.width / len(bars), 80 * unit)
    chart_height = 100 * unit if any(bar.height is not None for _, bar in bars) else 0
    for index, (number, bar) in enumerate(bars):
        chosen = number == ladder.value and not ladder.is_secret
        key = QRectF(index * pitch + 2 * unit, top + chart_height, pitch - 4 * unit, 32 * unit)
        layout.add_box(key, "gold" if chosen else "side_pick")
        label = f"✓{number}" if chosen else str(number)
        _add_centred_text(layout, key, label, 22, "side" if chosen else "side_ink")
        if bar.height is not None:
            bar_height = (chart_height - 28 * unit) * bar.height
            column = QRectF(key.left(), key.top() - 4 * unit - bar_height, key.width(), bar_height)
            layout.add_box(column, "gold" if chosen else "side_muted")
            figure = QRectF(index * pitch, column.top() - 24 * unit, pitch, 24 * unit)
            _add_centred_text(layout, figure, bar.above, 18, "gold" if chosen else "side_ink")
    layout.bottom = top + chart_height + 38 * unit


def _add_centred_text(
    layout: BoardLayout, area: QRectF, words: str, size: float, colour: str
) -> None:
    """Add bold text to the layout, centred in an area."""

    def paint(painter: QPainter) -> None:
        painter.setFont(layout.font(size, bold=True))
        painter.setPen(theme.colour(colour))
        paint_fitted_text(painter, area, words, Qt.AlignmentFlag.AlignHCenter, 0.6)

    layout.paint_steps.append(paint)


def _add_side_odds(layout: BoardLayout, side: SideOdds) -> None:
    """Add one side's odds to the layout, in words and as a bar."""
    layout.add_paragraph(
        with_label(side.name, side.description), layout.font(19, bold=True), "side_ink", 1
    )
    for colour, share in (
        ("side_pick", 1),
        ("side_muted", sum(side.shares)),
        ("gold", side.shares[0]),
    ):
        layout.add_box(QRectF(0, layout.bottom, layout.width * share, 8 * layout.unit), colour)
    layout.bottom += 14 * layout.unit
