"""Setting text for paper. All lengths are in points, whatever the device."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)

from pipkeeper.pages.fonts import SANS, SERIF
from pipkeeper.rules.prose import is_right_to_left

INK, GREY, PENCIL = QColor("#16130f"), QColor("#55504a"), QColor("#aaa59d")
# Qt lays text out in whole pixels, so it is set this many times too large and painted smaller.
_FINE = 20
_RIGHTWARDS = (Qt.AlignmentFlag.AlignLeft, Qt.LayoutDirection.LeftToRight)
_LEFTWARDS = (Qt.AlignmentFlag.AlignRight, Qt.LayoutDirection.RightToLeft)


class Strip(NamedTuple):
    """A band across the page that is never split. It paints from (0, 0) down to a given height."""

    height: float
    paint: Callable[[QPainter, float], None]
    # What it prints, for finding characters that no font has.
    text: str = ""
    keep_with_next: bool = False
    # Takes whatever room is left on its page.
    stretches: bool = False
    # Room to write in. At the end of a chapter it is left out, if it would need a page of its own.
    spare: bool = False


# Anything on a page: given a width, the strips that it makes.
Block = Callable[[float], list[Strip]]


class Style(NamedTuple):
    size: float
    serif: bool = False
    bold: bool = False
    italic: bool = False
    underline: bool = False
    grey: bool = False
    leading: float = 1.35
    tracking: float = 0


BODY = Style(10.5, serif=True)
PLAIN = Style(10)
STRONG = Style(10, bold=True)
SMALL = Style(8.5, leading=1.28)
NOTE = Style(8.5, grey=True)
LABEL = Style(8, bold=True, tracking=0.7)

Run = tuple[str, Style]


@cache
def font_for(style: Style) -> QFont:
    font = QFont(SERIF if style.serif else SANS)
    font.setPixelSize(round(style.size * _FINE))
    font.setWeight(QFont.Weight.DemiBold if style.bold else QFont.Weight.Normal)
    font.setItalic(style.italic)
    font.setUnderline(style.underline)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    if style.tracking:
        font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, style.tracking * _FINE)
    # Ligatures and alternates look the same, but damage text copied out of a PDF.
    for feature in ("liga", "calt"):
        font.setFeature(QFont.Tag(feature), 0)
    return font


def text(
    content: str | Sequence[Run],
    style: Style = BODY,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
) -> Block:
    """The app's own words, which may run on to another page. Empty text takes no room."""
    runs = [(content, style)] if isinstance(content, str) else content
    return partial(_set, runs, style, align, Qt.LayoutDirection.LeftToRight)


def written(content: str | Sequence[Run], style: Style = BODY) -> Block:
    """A user's words. As in the editor, each paragraph runs the way that its first letter does."""
    runs = [(content, style)] if isinstance(content, str) else content

    def strips(width: float) -> list[Strip]:
        made: list[Strip] = []
        for paragraph in _paragraphs(runs):
            way = _LEFTWARDS if is_right_to_left("".join(w for w, _ in paragraph)) else _RIGHTWARDS
            empty_line = [Strip(style.size * style.leading, lambda painter, _: None)]
            made += _set(paragraph, style, *way, width) or empty_line
        return made

    return strips


def _paragraphs(runs: Sequence[Run]) -> list[list[Run]]:
    """Without the empty ones at the end."""
    paragraphs: list[list[Run]] = [[]]
    for words, style in runs:
        first, *others = words.split("\n")
        paragraphs[-1].append((first, style))
        paragraphs += [[(other, style)] for other in others]
    while paragraphs and not any(words.strip() for words, _ in paragraphs[-1]):
        paragraphs.pop()
    return paragraphs


def _set(
    runs: Sequence[Run],
    style: Style,
    align: Qt.AlignmentFlag,
    direction: Qt.LayoutDirection,
    width: float,
) -> list[Strip]:
    whole = "".join(words for words, _ in runs)
    if not whole.strip():
        return []
    layout = QTextLayout(whole.rstrip().replace("\n", "\u2028").replace("\t", " "), font_for(style))
    option = QTextOption(align)
    option.setTextDirection(direction)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    layout.setTextOption(option)
    layout.setCacheEnabled(True)
    layout.setFormats(_formats(runs))
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width * _FINE)
    layout.endLayout()

    height = style.size * style.leading
    baseline = height / 2 + style.size * 0.3

    def paint(number: int, painter: QPainter, _: float) -> None:
        line = layout.lineAt(number)
        painter.scale(1 / _FINE, 1 / _FINE)
        painter.setPen(GREY if style.grey else INK)
        line.draw(painter, QPointF(0, baseline * _FINE - line.ascent()))

    # Neither the first line nor the last is left alone on a page.
    count = layout.lineCount()
    kept = {0, count - 2} if count > 1 else set()
    return [Strip(height, partial(paint, n), "" if n else whole, n in kept) for n in range(count)]


def _formats(runs: Sequence[Run]) -> list[QTextLayout.FormatRange]:
    ranges, start = [], 0
    for words, style in runs:
        stretch = QTextLayout.FormatRange()
        look = QTextCharFormat()
        look.setFont(font_for(style))
        look.setForeground(GREY if style.grey else INK)
        # Qt counts UTF-16 units.
        stretch.start, stretch.length, stretch.format = (
            start,
            len(words.encode("utf-16-le")) // 2,
            look,
        )
        start += stretch.length
        ranges.append(stretch)
    return ranges


def unprintable(words: str) -> str:
    """The characters that no font on this system has, which would print as boxes."""
    metrics = QFontMetricsF(font_for(BODY))
    visible = (
        c for c in dict.fromkeys(words) if not c.isascii() and not c.isspace() and not _joins(c)
    )
    return "".join(c for c in visible if not metrics.inFontUcs4(ord(c)))


def _joins(character: str) -> bool:
    """Joiners, direction marks and variation selectors have no shape of their own."""
    return any(
        first <= character <= last
        for first, last in (
            "\u00ad\u00ad",
            "\u200b\u200f",
            "\u202a\u202e",
            "\u2060\u2069",
            "\ufe00\ufe0f",
        )
    )
