"""Wrapped text for painted lists. It is laid out once, not for each step of scrolling."""

import math

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QPainter, QTextLayout, QTextOption

from pipkeeper.rules.prose import is_right_to_left


class Paragraph:
    """The app's sentences run from left to right, even if they begin with a name that does not.

    What a user has `written` runs the way that its first letter does.
    """

    def __init__(
        self, text: str, font: QFont, left: float, top: float, width: float, written: bool = False
    ) -> None:
        self._layout = QTextLayout(text.replace("\n", "\N{LINE SEPARATOR}"), font)
        leftwards = written and is_right_to_left(text)
        wrapping = QTextOption(
            Qt.AlignmentFlag.AlignRight if leftwards else Qt.AlignmentFlag.AlignLeft
        )
        wrapping.setTextDirection(
            Qt.LayoutDirection.RightToLeft if leftwards else Qt.LayoutDirection.LeftToRight
        )
        wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self._layout.setTextOption(wrapping)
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
