"""Fits a message, such as the stakes, into the room that it has on the felt."""

from bisect import bisect
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF


class FeltWords(NamedTuple):
    """Holds a message as it will be written, with its font and the height of its lines."""

    text: str
    font: QFont
    height: float


def fit_words(text: str, fonts: Sequence[QFont], room: QRectF) -> FeltWords:
    """Wrap a text in the first font in which it fits. If there is none, cut off its end."""

    def bounds(words: str, font: QFont) -> QRectF:
        return QFontMetricsF(font).boundingRect(room, Qt.TextFlag.TextWordWrap, words)

    def overflows(words: str, font: QFont) -> bool:
        needed = bounds(words, font)
        one_line = QFontMetricsF(font).lineSpacing() + 1
        return needed.height() > max(room.height(), one_line) or needed.width() > room.width()

    font = next((font for font in fonts if not overflows(text, font)), fonts[-1])
    if overflows(text, font):
        whole = text
        end = bisect(
            range(1, len(whole)), False, key=lambda end: overflows(f"{whole[:end]}…", font)
        )
        text = f"{whole[:end].rstrip()}…"
    return FeltWords(text, font, bounds(text, font).height())
