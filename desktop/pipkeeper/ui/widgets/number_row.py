"""Choosing from a row of numbers, each under a bar for its odds when those are shown."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QSlider

from pipkeeper.play.offers import Bar
from pipkeeper.ui import theme
from pipkeeper.ui.widgets.basics import bring_into_view

_CENTRE = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
_SECOND_DIGIT_MS = 700
_ARROWS = (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down)


class NumberRow(QSlider):
    """A slider underneath, so that it has keys, a name and a value like any other control."""

    def __init__(self, name: str, chosen: Callable[[int], object]) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.bars: list[Bar] = []
        self._chosen = chosen
        self._slots = 1
        # Then no number is shown as chosen.
        self.is_secret = False
        # The last digit pressed, and when.
        self._digit = (0, 0)
        self.valueChanged.connect(lambda number: chosen(number))

    def show_bars(self, bars: Sequence[Bar], number: int, slots: int, first: int) -> None:
        """Slots past the last bar are numbers that are not allowed now."""
        self.bars, self._slots = list(bars), max(slots, len(bars))
        with QSignalBlocker(self):
            self.setRange(first, first + len(bars) - 1)
            self.setValue(number)
        self.setAccessibleDescription(bars[self.value() - self.minimum()].spoken)
        self.setFixedHeight(self._chart_height() + theme.scaled(26) + self._note_height())
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(200, self.height())

    def slot(self, number: int) -> QRectF:
        width = self.width() / self._slots
        return QRectF((number - self.minimum()) * width, 0, width, self.height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        number = self.minimum() + int(event.position().x() * self._slots / self.width())
        if self.minimum() <= number <= self.maximum():
            self._chosen(number)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click may have been on something else that was here."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() or event.key() in _ARROWS:
            bring_into_view(self)
        (tens, then), self._digit = self._digit, (0, 0)
        if not event.text().isdecimal() or event.modifiers() & Qt.KeyboardModifier.AltModifier:
            if self.is_secret:
                event.ignore()
            else:
                super().keyPressEvent(event)
            return
        digit, soon = int(event.text()), event.timestamp() - then < _SECOND_DIGIT_MS
        if tens and soon and tens * 10 + digit <= self.maximum():
            digit += tens * 10
        else:
            self._digit = digit, event.timestamp()
        self._chosen(min(max(digit, self.minimum()), self.maximum()))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index in range(self._slots):
                number = self.minimum() + index
                self._paint_key(painter, number, index < len(self.bars) and self.isEnabled())
                if index < len(self.bars):
                    self._paint_bar(painter, number, self.bars[index])

    def _paint_key(self, painter: QPainter, number: int, allowed: bool) -> None:
        chosen = allowed and self._is_chosen(number)
        fill, edge, ink = ("field", "edge", "ink") if allowed else ("paper", "line", "faint")
        if chosen:
            fill, edge, ink = "accent", "ink" if self.hasFocus() else "accent", "on_accent"
        elif self.is_secret and allowed and self.hasFocus():
            edge = "ink"
        key = self._key(number)
        painter.setPen(QPen(theme.colour(edge), 2 if edge == "ink" else 1))
        painter.setBrush(theme.colour(fill))
        painter.drawRoundedRect(key.adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
        if self._has_room(number, 15):
            painter.setFont(theme.font(14 if key.width() >= theme.scaled(19) else 11, bold=chosen))
            painter.setPen(theme.colour(ink))
            painter.drawText(key, _CENTRE, str(number))

    def _paint_bar(self, painter: QPainter, number: int, bar: Bar) -> None:
        if bar.height is None:
            return
        key, words, chosen = self._key(number), theme.scaled(14), self._is_chosen(number)
        tall = max((key.top() - words - 3) * bar.height, bar.height > 0)
        column = QRectF(
            key.left() + key.width() * 0.1, key.top() - 2 - tall, key.width() * 0.8, tall
        )
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(
            theme.mixed(theme.colour("accent"), theme.colour("paper"), 0 if chosen else 0.55)
        )
        painter.drawRoundedRect(column, 2, 2)
        if self._has_room(number, 18):
            painter.setFont(
                theme.font(
                    12
                    if key.width() >= theme.scaled(30)
                    else 11
                    if key.width() >= theme.scaled(22)
                    else 9.5,
                    bold=chosen,
                )
            )
            painter.setPen(theme.colour("ink" if chosen else "muted"))
            # Where bars are narrow, the heading beside them says that these are percentages.
            above = bar.above if key.width() >= theme.scaled(30) else bar.above.removesuffix("%")
            painter.drawText(
                QRectF(key.left(), column.top() - words, key.width(), words), _CENTRE, above
            )
            painter.drawText(
                QRectF(key.left(), key.bottom() + 1, key.width(), words), _CENTRE, bar.below
            )

    def _is_chosen(self, number: int) -> bool:
        return number == self.value() and not self.is_secret

    def _key(self, number: int) -> QRectF:
        slot = self.slot(number)
        inset = min(1.5, slot.width() / 8)
        return QRectF(
            slot.left() + inset,
            self._chart_height() + 1,
            slot.width() - 2 * inset,
            theme.scaled(26) - 2,
        )

    def _has_room(self, number: int, pixels: int) -> bool:
        """In a crowded row only every few are written, counting from the chosen one."""
        every = int(theme.scaled(pixels) * self._slots / self.width()) + 1
        return (number - self.value()) % every == 0

    def _chart_height(self) -> int:
        return theme.scaled(42) if any(bar.height is not None for bar in self.bars) else 0

    def _note_height(self) -> int:
        return theme.scaled(15) if any(bar.below for bar in self.bars) else 0
