"""Choosing a wager from a row of numbers, each with a bar for its odds when those are shown."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QSlider

from pipkeeper.ui import theme

_CENTRE = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip


class Bar(NamedTuple):
    # From 0 to 1; None when the odds are hidden.
    height: float | None = None
    above: str = ""
    below: str = ""
    spoken: str = ""


class WagerBars(QSlider):
    """A slider underneath, so that it has keys, a name and a value like any other control."""

    def __init__(self, name: str, chosen: Callable[[int], object]) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.bars: list[Bar] = []
        self._slots = 1
        self.valueChanged.connect(lambda wager: chosen(wager))

    def show_bars(self, bars: Sequence[Bar], wager: int, slots: int) -> None:
        """Slots past the last bar are wagers that are not allowed now."""
        self.bars, self._slots = list(bars), max(slots, len(bars))
        with QSignalBlocker(self):
            self.setRange(0, len(bars) - 1)
            self.setValue(wager)
        self.setAccessibleDescription(bars[wager].spoken)
        self.setFixedHeight(self._chart_height() + theme.scaled(26) + self._note_height())
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(200, self.height())

    def slot(self, wager: int) -> QRectF:
        width = self.width() / self._slots
        return QRectF(wager * width, 0, width, self.height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        wager = int(event.position().x() * self._slots / self.width())
        if 0 <= wager <= self.maximum():
            self.setValue(wager)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isdecimal():
            self.setValue(int(event.text()))
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for wager in range(self._slots):
                self._paint_slot(painter, wager)

    def _paint_slot(self, painter: QPainter, wager: int) -> None:
        bar = self.bars[wager] if wager < len(self.bars) else Bar()
        allowed = wager < len(self.bars) and self.isEnabled()
        chosen = allowed and wager == self.value()
        slot, chart = self.slot(wager), self._chart_height()
        inset = min(2, slot.width() / 8)
        key = QRectF(slot.left() + inset, chart + 1, slot.width() - 2 * inset, theme.scaled(26) - 2)
        focused = chosen and self.hasFocus()
        painter.setPen(
            QPen(
                theme.colour(
                    "ink" if focused else "accent" if chosen else "edge" if allowed else "line"
                ),
                2 if focused else 1,
            )
        )
        painter.setBrush(theme.colour("accent" if chosen else "field" if allowed else "paper"))
        painter.drawRoundedRect(key.adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
        # In a long row, only the numbers that have room are written.
        crowded = slot.width() < theme.scaled(27)
        near = 0 < abs(wager - self.value()) * slot.width() < theme.scaled(30)
        labelled = (
            not crowded
            or chosen
            or (not near and wager % (theme.scaled(30) // max(int(slot.width()), 1) + 1) == 0)
        )
        if slot.width() >= theme.scaled(15) or labelled:
            painter.setFont(theme.font(11 if crowded else 14, bold=chosen))
            painter.setPen(theme.colour("on_accent" if chosen else "ink" if allowed else "faint"))
            painter.drawText(key, _CENTRE, str(wager))
        if bar.height is None:
            return
        words = theme.scaled(15)
        tall = max((chart - words - 2) * bar.height, 1)
        column = QRectF(key.left() + inset, chart - 1 - tall, key.width() - 2 * inset, tall)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(
            theme.mixed(theme.colour("accent"), theme.colour("paper"), 0 if chosen else 0.6)
        )
        painter.drawRoundedRect(column, 2, 2)
        if labelled:
            painter.setFont(theme.font(12, bold=chosen))
            painter.setPen(theme.colour("ink" if chosen else "muted"))
            painter.drawText(
                QRectF(slot.left(), column.top() - words, slot.width(), words), _CENTRE, bar.above
            )
            painter.drawText(
                QRectF(slot.left(), key.bottom() + 1, slot.width(), words), _CENTRE, bar.below
            )

    def _chart_height(self) -> int:
        return theme.scaled(48) if any(bar.height is not None for bar in self.bars) else 0

    def _note_height(self) -> int:
        return theme.scaled(16) if any(bar.below for bar in self.bars) else 0
