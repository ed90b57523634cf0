"""A character's numbers as things: dice in a row, and response boxes."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from pipkeeper.play.spread import DieStyle
from pipkeeper.ui import theme
from pipkeeper.ui.tray.cube import paint_flat_die


class Track(QWidget):
    """Places, of which the first are filled: with dice if it has a style, or else with crosses."""

    def __init__(self, name: str, style: DieStyle | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._style = style
        self.filled = self.places = 0

    def show_count(self, filled: int, places: int) -> None:
        self.filled, self.places = filled, places
        self.setAccessibleDescription(f"{filled} of {places}{'' if self._style else ' checked'}")
        self.setFixedSize(max(places, 1) * self._pitch(), self._pitch())
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        pitch = self._pitch()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index in range(self.places):
                square = QRectF(index * pitch + 1.5, 2.5, pitch - 5, pitch - 5)
                if self._style and index < self.filled:
                    paint_flat_die(painter, self._style, index + 1, square)
                    continue
                outline = Qt.PenStyle.DotLine if self._style else Qt.PenStyle.SolidLine
                painter.setPen(QPen(theme.colour("edge"), 1.2, outline))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(square, 5 if self._style else 2, 5 if self._style else 2)
                if index < self.filled:
                    painter.setPen(QPen(theme.colour("danger"), 2.4, c=Qt.PenCapStyle.RoundCap))
                    for corner in (QPointF(1, 1), QPointF(1, -1)):
                        reach = corner * square.width() * 0.26
                        painter.drawLine(square.center() - reach, square.center() + reach)

    def _pitch(self) -> int:
        return theme.scaled(31 if self._style else 24 if self.places <= 6 else 17)
