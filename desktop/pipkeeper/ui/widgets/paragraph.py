"""Lays out wrapped text once, so that painted lists can draw it quickly while scrolling."""

import math

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QPainter, QTextLayout, QTextOption

from pipkeeper.rules.prose import is_right_to_left


class Paragraph:
    """Holds wrapped text that is laid out and ready to paint.

    The app's sentences run from left to right, even if they begin with a name that does not. Text
    that a user wrote runs in the direction of its first letter.
    """

    def __init__(
        self, text: str, font: QFont, left: float, top: float, width: float, written: bool = False
    ) -> None:
        self._layout = QTextLayout(text.replace("\n", "\N{LINE SEPARATOR}"), font)
        right_to_left = written and is_right_to_left(text)
        option = QTextOption(
            Qt.AlignmentFlag.AlignRight if right_to_left else Qt.AlignmentFlag.AlignLeft
        )
        option.setTextDirection(
            Qt.LayoutDirection.RightToLeft if right_to_left else Qt.LayoutDirection.LeftToRight
        )
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self._layout.setTextOption(option)
        self._layout.setCacheEnabled(True)
        self._layout.beginLayout()
        self.bottom = math.ceil(top)
        while (line := self._layout.createLine()).isValid():
            line.setLineWidth(width)
            line.setPosition(QPointF(left, self.bottom))
            self.bottom += math.ceil(line.height())
        self._layout.endLayout()

    def paint(self, painter: QPainter) -> None:
        self._layout.draw(painter, QPointF())
