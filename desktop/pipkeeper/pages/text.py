"""Lays out text for printed pages. All lengths are in points, whatever the device."""

import math
import unicodedata
from collections.abc import Callable, Iterable, Sequence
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

from pipkeeper.pages.fonts import SANS, SERIF, load_fonts
from pipkeeper.rules.prose import is_right_to_left

INK, GREY, PENCIL = QColor("#16130f"), QColor("#55504a"), QColor("#aaa59d")
# Qt lays text out in whole pixels, so it is set this many times too large and painted smaller.
_LAYOUT_SCALE = 20
_SMALLEST_SCALE = 0.7
# Rounding must not wrap a text that was measured to fit.
_SLACK = 0.3
_LEFT_TO_RIGHT = (Qt.AlignmentFlag.AlignLeft, Qt.LayoutDirection.LeftToRight)
_RIGHT_TO_LEFT = (Qt.AlignmentFlag.AlignRight, Qt.LayoutDirection.RightToLeft)


class Bookmark(NamedTuple):
    """Holds a heading for a PDF's list of bookmarks."""

    title: str
    # Whether it stands under the last bookmark that is not nested.
    is_nested: bool = False


class Place(NamedTuple):
    """Holds where a strip is printed: its page's index, its top left corner and its height."""

    page: int
    left: float
    top: float
    height: float


class Strip(NamedTuple):
    """Holds a horizontal slice of a page, such as one line of text, that is never split.

    It paints from (0, 0) down to a given height.
    """

    height: float
    paint: Callable[[QPainter, float], None]
    # What it prints, for finding characters that no font has.
    text: str = ""
    keep_with_next: bool = False
    # Whether it grows to take whatever room is left on its page.
    stretches: bool = False
    # Whether it is only room to write in, left out at a chapter's end rather than start a page.
    is_optional: bool = False
    bookmark: Bookmark | None = None
    # The bookmark that it leads to, whose page's number is printed at the strip's right end.
    link: Bookmark | None = None


# Anything on a page. It is a function that takes a width and returns the strips to print.
Block = Callable[[float], list[Strip]]


class TextStyle(NamedTuple):
    """Holds the font size, look and spacing of a piece of printed text."""

    size: float
    serif: bool = False
    bold: bool = False
    italic: bool = False
    underline: bool = False
    grey: bool = False
    leading: float = 1.35
    tracking: float = 0
    struck: bool = False


BODY = TextStyle(10.5, serif=True)
PLAIN = TextStyle(10)
STRONG = TextStyle(10, bold=True)
SMALL = TextStyle(8.5, leading=1.28)
NOTE = TextStyle(8.5, grey=True)
LABEL = TextStyle(8, bold=True, tracking=0.7)

# A piece of text in one style.
TextRun = tuple[str, TextStyle]


@cache
def font_for(style: TextStyle) -> QFont:
    load_fonts()
    font = QFont(SERIF if style.serif else SANS)
    font.setPixelSize(round(style.size * _LAYOUT_SCALE))
    font.setWeight(QFont.Weight.DemiBold if style.bold else QFont.Weight.Normal)
    font.setItalic(style.italic)
    font.setUnderline(style.underline)
    font.setStrikeOut(style.struck)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    if style.tracking:
        font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, style.tracking * _LAYOUT_SCALE)
    # Ligatures and alternates look the same, but damage text copied out of a PDF.
    for feature in ("liga", "calt"):
        font.setFeature(QFont.Tag(feature), 0)
    return font


def app_text(
    content: str | Sequence[TextRun],
    style: TextStyle = BODY,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
) -> Block:
    """Return a block of the app's own text, which always runs from left to right.

    It may run on to another page. Empty text takes no room.
    """
    runs = [(content, style)] if isinstance(content, str) else content
    return partial(_lay_out_lines, runs, style, align, Qt.LayoutDirection.LeftToRight)


def fitted_text(
    content: str | Sequence[TextRun],
    style: TextStyle,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
) -> Block:
    """Return a label of the app's that shrinks to stay on one line, and wraps only if it must."""
    runs = [(content, style)] if isinstance(content, str) else content

    def strips(width: float) -> list[Strip]:
        needed = sum(text_width(*run) for run in runs)
        # In steps of a twentieth, so that few fonts are made.
        scale = max(math.floor(20 * width / needed) / 20, _SMALLEST_SCALE) if needed > width else 1
        smaller = [
            (words, look._replace(size=look.size * scale, tracking=look.tracking * scale))
            for words, look in runs
        ]
        return app_text(smaller, style, align)(width)

    return strips


def text_width(words: str, style: TextStyle) -> float:
    """Return the width that text needs to stay on one line."""
    return QFontMetricsF(font_for(style)).horizontalAdvance(words) / _LAYOUT_SCALE + _SLACK


def widest_word(texts: Iterable[str], style: TextStyle) -> float:
    """Return the least width in which these texts wrap without breaking a word."""
    return max((text_width(word, style) for text in texts for word in text.split(" ")), default=0)


def user_text(
    content: str | Sequence[TextRun], style: TextStyle = BODY, *, centred: bool = False
) -> Block:
    """Return a block of a user's text, each paragraph in the direction of its first letter."""
    runs = [(content, style)] if isinstance(content, str) else content

    def strips(width: float) -> list[Strip]:
        lines: list[Strip] = []
        for paragraph in _split_paragraphs(runs):
            plain_text = "".join(words for words, _ in paragraph)
            align, direction = _RIGHT_TO_LEFT if is_right_to_left(plain_text) else _LEFT_TO_RIGHT
            if centred:
                align = Qt.AlignmentFlag.AlignHCenter
            empty_line = [Strip(style.size * style.leading, lambda painter, _: None)]
            lines += _lay_out_lines(paragraph, style, align, direction, width) or empty_line
        return lines

    return strips


def _split_paragraphs(runs: Sequence[TextRun]) -> list[list[TextRun]]:
    """Split styled text into paragraphs, dropping any empty ones at the end."""
    paragraphs: list[list[TextRun]] = [[]]
    for words, style in runs:
        first, *others = words.split("\n")
        paragraphs[-1].append((first, style))
        paragraphs += [[(other, style)] for other in others]
    while paragraphs and not any(words.strip() for words, _ in paragraphs[-1]):
        paragraphs.pop()
    return paragraphs


def _lay_out_lines(
    runs: Sequence[TextRun],
    style: TextStyle,
    align: Qt.AlignmentFlag,
    direction: Qt.LayoutDirection,
    width: float,
) -> list[Strip]:
    """Wrap styled text to the width, and return one strip for each line."""
    plain_text = "".join(words for words, _ in runs)
    if not plain_text.strip():
        return []
    # The system's italic fonts often lack Arabic, and Qt then prints boxes.
    if not plain_text.isascii() and "AL" in map(unicodedata.bidirectional, plain_text):
        style = style._replace(italic=False)
        runs = [(words, run_style._replace(italic=False)) for words, run_style in runs]
    layout = QTextLayout(
        plain_text.rstrip().replace("\n", "\u2028").replace("\t", " "), font_for(style)
    )
    option = QTextOption(align)
    option.setTextDirection(direction)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    layout.setTextOption(option)
    layout.setCacheEnabled(True)
    layout.setFormats(_format_ranges(runs))
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width * _LAYOUT_SCALE)
    layout.endLayout()

    height = style.size * style.leading
    baseline = height / 2 + style.size * 0.3

    def paint(line_index: int, painter: QPainter, _: float) -> None:
        line = layout.lineAt(line_index)
        painter.scale(1 / _LAYOUT_SCALE, 1 / _LAYOUT_SCALE)
        painter.setPen(GREY if style.grey else INK)
        line.draw(painter, QPointF(0, baseline * _LAYOUT_SCALE - line.ascent()))

    # Neither the first line nor the last is left alone on a page.
    count = layout.lineCount()
    kept_with_next = {0, count - 2} if count > 1 else set()
    return [
        Strip(
            height,
            partial(paint, line_index),
            text=plain_text if line_index == 0 else "",
            keep_with_next=line_index in kept_with_next,
        )
        for line_index in range(count)
    ]


def _format_ranges(runs: Sequence[TextRun]) -> list[QTextLayout.FormatRange]:
    """Return the Qt format range, with font and colour, for each run of styled text."""
    ranges = []
    start = 0
    for words, style in runs:
        char_format = QTextCharFormat()
        char_format.setFont(font_for(style))
        char_format.setForeground(GREY if style.grey else INK)
        format_range = QTextLayout.FormatRange()
        format_range.start = start
        # Qt counts UTF-16 units.
        format_range.length = len(words.encode("utf-16-le")) // 2
        format_range.format = char_format
        start += format_range.length
        ranges.append(format_range)
    return ranges


def unprintable_characters(words: str) -> str:
    """Return the characters that no font on this system has, which would print as boxes."""
    metrics = QFontMetricsF(font_for(BODY))
    visible = (
        char
        for char in dict.fromkeys(words)
        if not char.isascii() and not char.isspace() and not _is_invisible(char)
    )
    return "".join(char for char in visible if not metrics.inFontUcs4(ord(char)))


def _is_invisible(char: str) -> bool:
    """Return whether a character is a joiner, direction mark or other mark with no shape."""
    return any(
        first <= char <= last
        for first, last in (
            "\u00ad\u00ad",
            "\u200b\u200f",
            "\u202a\u202e",
            "\u2060\u2069",
            "\ufe00\ufe0f",
        )
    )
