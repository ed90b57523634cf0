"""The verdict, and the choices that are the players', for reading across a room."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from pipkeeper.play.offers import Display, Item, Ladder, Prompt, SideOdds
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.players.board import Board, Setting
from pipkeeper.ui.widgets.lettering import write

_TONES = {"": "side_ink", "good": "gold", "bad": "side_alarm"}
# More numbers than this are not all shown: only those around the chosen one.
_MOST_BARS = 12


class VerdictBoard(Board[Display]):
    def set_out(self, setting: Setting, content: Display) -> None:
        setting.line(
            content.headline, setting.font(32, serif=True, bold=True), _TONES[content.tone]
        )
        setting.line(content.reason, setting.font(20), "side_ink")

    def spoken(self, content: Display) -> Sequence[str]:
        return content.headline, content.reason


class PromptBoard(Board[Sequence[Prompt]]):
    def set_out(self, setting: Setting, content: Sequence[Prompt]) -> None:
        for prompt in content:
            setting.line(prompt.title, setting.font(22, serif=True, bold=True), "gold", 3)
            setting.line(prompt.text, setting.font(19), "side_ink", 5)
            if any(item.detail for item in prompt.items):
                _rows(setting, prompt.items)
            elif prompt.items:
                _chips(setting, prompt.items)
            if prompt.ladder:
                _ladder(setting, prompt.ladder)
            for side in prompt.odds:
                _odds(setting, side)
            setting.bottom += 12 * setting.unit * (prompt is not content[-1])

    def spoken(self, content: Sequence[Prompt]) -> Sequence[str]:
        said = []
        for prompt in content:
            said += [prompt.title, prompt.text]
            said += (f"{_marked(item)} {item.detail}".strip() for item in prompt.items)
            said += (f"{side.name} {side.told}" for side in prompt.odds)
            if prompt.ladder:
                bars = enumerate(prompt.ladder.bars, prompt.ladder.first)
                said += (f"{number}: {bar.above}" for number, bar in bars if bar.above)
        return said


def _marked(item: Item) -> str:
    return f"✓ {item.label}" if item.chosen else item.label


def _inks(item: Item) -> tuple[str, str, str]:
    """The fill, the edge and the letters."""
    if item.chosen:
        return "gold", "", "side"
    return ("side_pick", "", "side_ink") if item.allowed else ("", "side_pick", "side_muted")


def _chips(setting: Setting, items: Sequence[Item]) -> None:
    unit, font = setting.unit, setting.font(20, bold=True)
    x, top = 0.0, setting.bottom
    for item in items:
        words, pad = _marked(item), 10 * unit
        width = min(QFontMetricsF(font).horizontalAdvance(words) + 2 * pad + 2, setting.width)
        if x and x + width > setting.width:
            x, top = 0, setting.bottom
        (fill, edge, ink), under = _inks(item), len(setting.strokes)
        end = setting.text(words, font, ink, QPointF(x + pad, top + 3 * unit), width - 2 * pad)
        setting.box(QRectF(x, top, width, end + 3 * unit - top), fill, edge, under)
        setting.bottom = max(setting.bottom, end + 9 * unit)
        x += width + 6 * unit


def _rows(setting: Setting, items: Sequence[Item]) -> None:
    unit, font, pad = setting.unit, setting.font(20, bold=True), 10 * setting.unit
    longest = max(QFontMetricsF(font).horizontalAdvance(f"✓ {item.label}") for item in items)
    split = min(longest + 2 * pad, setting.width * 0.45)
    for item in items:
        (fill, edge, ink), under, top = _inks(item), len(setting.strokes), setting.bottom
        label_at, detail_at = QPointF(pad, top + 3 * unit), QPointF(split + pad, top + 5 * unit)
        end = max(
            setting.text(_marked(item), font, ink, label_at, split - pad),
            setting.text(
                item.detail, setting.font(18), ink, detail_at, setting.width - split - 2 * pad
            ),
        )
        setting.box(QRectF(1, top, setting.width - 2, end + 3 * unit - top), fill, edge, under)
        setting.bottom = end + 7 * unit


def _ladder(setting: Setting, ladder: Ladder) -> None:
    unit, top = setting.unit, setting.bottom
    start = max(
        min(ladder.value - ladder.first - _MOST_BARS // 2, len(ladder.bars) - _MOST_BARS), 0
    )
    bars = list(enumerate(ladder.bars, ladder.first))[start : start + _MOST_BARS]
    pitch = min(setting.width / len(bars), 80 * unit)
    chart = 100 * unit if any(bar.height is not None for _, bar in bars) else 0
    for place, (number, bar) in enumerate(bars):
        chosen = number == ladder.value and not ladder.is_secret
        key = QRectF(place * pitch + 2 * unit, top + chart, pitch - 4 * unit, 32 * unit)
        setting.box(key, "gold" if chosen else "side_pick")
        _centred(setting, key, f"{'✓' * chosen}{number}", 22, "side" if chosen else "side_ink")
        if bar.height is not None:
            tall = (chart - 28 * unit) * bar.height
            column = QRectF(key.left(), key.top() - 4 * unit - tall, key.width(), tall)
            setting.box(column, "gold" if chosen else "side_muted")
            figure = QRectF(place * pitch, column.top() - 24 * unit, pitch, 24 * unit)
            _centred(setting, figure, bar.above, 18, "gold" if chosen else "side_ink")
    setting.bottom = top + chart + 38 * unit


def _centred(setting: Setting, place: QRectF, words: str, size: float, colour: str) -> None:
    def stroke(painter: QPainter) -> None:
        painter.setFont(setting.font(size, bold=True))
        painter.setPen(theme.colour(colour))
        write(painter, place, words, Qt.AlignmentFlag.AlignHCenter, 0.6)

    setting.strokes.append(stroke)


def _odds(setting: Setting, side: SideOdds) -> None:
    setting.line(f"{side.name}: {side.told}", setting.font(19, bold=True), "side_ink", 1)
    for colour, share in (
        ("side_pick", 1),
        ("side_muted", sum(side.shares)),
        ("gold", side.shares[0]),
    ):
        setting.box(QRectF(0, setting.bottom, setting.width * share, 8 * setting.unit), colour)
    setting.bottom += 14 * setting.unit
