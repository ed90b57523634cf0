"""Wrapped text for painted lists. It is laid out once, not for each step of scrolling."""

import math

from PySide6.QtCore import QPointF
from PySide6.QtGui import QFont, QPainter, QTextLayout, QTextOption


class Paragraph:
    def __init__(self, text: str, font: QFont, left: float, top: float, width: float) -> None:
        self._layout = QTextLayout(text.replace("\n", "\N{LINE SEPARATOR}"), font)
        wrapping = QTextOption()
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
