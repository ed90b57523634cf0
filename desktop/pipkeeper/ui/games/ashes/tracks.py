"""A character's numbers as things: dice in a row, and response boxes."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from pipkeeper.play.spread import DieStyle
from pipkeeper.ui import theme
from pipkeeper.ui.tray.cube import paint_flat_die
from pipkeeper.ui.widgets.basics import tip

_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Minus: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Plus: 1}
_HOW = "Click a place to correct it, or click the last one that is filled to empty that."


class Track(QWidget):
    """Places, of which the first are filled: with dice if it has a style, or else with crosses."""

    def __init__(
        self,
        name: str,
        chosen: Callable[[int], object],
        hint: str,
        style: DieStyle | None = None,
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        tip(self, f"{hint}\n{_HOW}")
        # A click leaves the keyboard where it was, so that the next digit is still for the roll.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMouseTracking(True)
        self._chosen = chosen
        self._style = style
        self._pointed: int | None = None
        self.filled = self.places = 0

    def show_count(self, filled: int, places: int) -> None:
        self.filled, self.places = filled, places
        self.setAccessibleDescription(f"{filled} of {places}{'' if self._style else ' checked'}")
        self.setFixedSize(max(places, 1) * self._pitch(), self._pitch())
        self.update()

    def place(self, index: int) -> QRectF:
        pitch = self._pitch()
        return QRectF(index * pitch + 2.5, 2.5, pitch - 5, pitch - 5)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        count = self._index_at(event) + 1
        if event.button() == Qt.MouseButton.LeftButton:
            self._choose(count - 1 if count == self.filled else count)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """As a second click, it would take the first one back."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointed = self._index_at(event)
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointed = None
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = _STEPS.get(Qt.Key(event.key()))
        if event.modifiers() & (
            Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.ControlModifier
        ):
            event.ignore()
        elif step:
            self._choose(self.filled + step)
        elif event.text().isdecimal():
            self._choose(int(event.text()))
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index in range(self.places):
                self._paint_place(painter, index)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            if self._pointed is not None and self._pointed < self.places:
                painter.setPen(QPen(theme.colour("accent"), 2))
                painter.drawRoundedRect(self.place(self._pointed).adjusted(-1, -1, 1, 1), 5, 5)
            if self.hasFocus():
                painter.setPen(QPen(theme.colour("ink"), 1.5))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 5, 5)

    def _paint_place(self, painter: QPainter, index: int) -> None:
        square = self.place(index)
        if self._style and index < self.filled:
            paint_flat_die(painter, self._style, index + 1, square)
            return
        outline = Qt.PenStyle.DotLine if self._style else Qt.PenStyle.SolidLine
        painter.setPen(QPen(theme.colour("edge"), 1.2, outline))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(square, 5 if self._style else 2, 5 if self._style else 2)
        if index < self.filled:
            painter.setPen(QPen(theme.colour("danger"), 2.4, c=Qt.PenCapStyle.RoundCap))
            for corner in (QPointF(1, 1), QPointF(1, -1)):
                reach = corner * square.width() * 0.26
                painter.drawLine(square.center() - reach, square.center() + reach)

    def _choose(self, count: int) -> None:
        if count != self.filled and 0 <= count <= self.places:
            self._chosen(count)

    def _index_at(self, event: QMouseEvent) -> int:
        return int(event.position().x() // self._pitch())

    def _pitch(self) -> int:
        return theme.scaled(31 if self._style else 24 if self.places <= 6 else 17)
