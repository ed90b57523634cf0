"""Shows a row of numbers to choose from, each with an optional bar for its odds."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QSlider

from pipkeeper.play.offers import OddsBar
from pipkeeper.ui import theme
from pipkeeper.ui.widgets.layouts import bring_into_view

_CENTRE = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
_SECOND_DIGIT_MS = 700
_ARROWS = (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down)


class NumberRow(QSlider):
    """Lets the user choose from a row of numbered buttons, with odds bars above them.

    It is a slider underneath, so that it has keys, a name and a value like any other control.
    """

    def __init__(self, name: str, chosen: Callable[[int], object]) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.bars: list[OddsBar] = []
        self._chosen = chosen
        self._slot_count = 1
        # While the choice is secret, no number is shown as chosen.
        self.is_secret = False
        # The last digit pressed, and when.
        self._last_digit = (0, 0)
        self.valueChanged.connect(lambda number: chosen(number))

    def show_bars(self, bars: Sequence[OddsBar], number: int, slots: int, first: int) -> None:
        """Show one number for each bar, counting from `first`, with `number` chosen.

        Slots past the last bar are numbers that are not allowed now.
        """
        self.bars = list(bars)
        self._slot_count = max(slots, len(bars))
        with QSignalBlocker(self):
            self.setRange(first, first + len(bars) - 1)
            self.setValue(number)
        self.setAccessibleDescription(bars[self.value() - self.minimum()].spoken)
        self.setFixedHeight(self._chart_height() + theme.scaled(26) + self._note_height())
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(200, self.height())

    def slot_rect(self, number: int) -> QRectF:
        """Return the rectangle that a number and its bar occupy."""
        width = self.width() / self._slot_count
        return QRectF((number - self.minimum()) * width, 0, width, self.height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        number = self.minimum() + int(event.position().x() * self._slot_count / self.width())
        if self.minimum() <= number <= self.maximum():
            self._chosen(number)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignore it, because the first click may have been on another control that was here."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() or event.key() in _ARROWS:
            bring_into_view(self)
        previous_digit, previous_time = self._last_digit
        self._last_digit = (0, 0)
        if not event.text().isdecimal() or event.modifiers() & Qt.KeyboardModifier.AltModifier:
            if self.is_secret:
                event.ignore()
            else:
                super().keyPressEvent(event)
            return
        digit = int(event.text())
        is_soon = event.timestamp() - previous_time < _SECOND_DIGIT_MS
        two_digit_number = previous_digit * 10 + digit
        if previous_digit and is_soon and two_digit_number <= self.maximum():
            number = two_digit_number
        else:
            number = digit
            self._last_digit = digit, event.timestamp()
        self._chosen(min(max(number, self.minimum()), self.maximum()))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index in range(self._slot_count):
                number = self.minimum() + index
                self._paint_button(painter, number, index < len(self.bars) and self.isEnabled())
                if index < len(self.bars):
                    self._paint_bar(painter, number, self.bars[index])

    def _paint_button(self, painter: QPainter, number: int, allowed: bool) -> None:
        """Paint the button for one number."""
        chosen = allowed and self._is_chosen(number)
        fill, edge, ink = ("field", "edge", "ink") if allowed else ("paper", "line", "faint")
        if chosen:
            fill, ink = "accent", "on_accent"
            edge = "ink" if self.hasFocus() else "accent"
        elif self.is_secret and allowed and self.hasFocus():
            edge = "ink"
        button = self._button_rect(number)
        painter.setPen(QPen(theme.colour(edge), 2 if edge == "ink" else 1))
        painter.setBrush(theme.colour(fill))
        painter.drawRoundedRect(button.adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
        if self._is_labelled(number, 15):
            painter.setFont(
                theme.font(14 if button.width() >= theme.scaled(19) else 11, bold=chosen)
            )
            painter.setPen(theme.colour(ink))
            painter.drawText(button, _CENTRE, str(number))

    def _paint_bar(self, painter: QPainter, number: int, bar: OddsBar) -> None:
        """Paint the odds bar above one number, with the labels above and below."""
        if bar.height is None:
            return
        button = self._button_rect(number)
        label_height = theme.scaled(14)
        chosen = self._is_chosen(number)
        # Any chance above zero is at least one pixel tall.
        min_height = 1 if bar.height > 0 else 0
        height = max((button.top() - label_height - 3) * bar.height, min_height)
        column = QRectF(
            button.left() + button.width() * 0.1,
            button.top() - 2 - height,
            button.width() * 0.8,
            height,
        )
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(
            theme.mix_colours(theme.colour("accent"), theme.colour("paper"), 0 if chosen else 0.55)
        )
        painter.drawRoundedRect(column, 2, 2)
        if self._is_labelled(number, 18):
            painter.setFont(theme.font(_bar_label_size(button.width()), bold=chosen))
            painter.setPen(theme.colour("ink" if chosen else "muted"))
            # Where bars are narrow, the heading beside them says that these are percentages.
            is_wide = button.width() >= theme.scaled(30)
            above = bar.above if is_wide else bar.above.replace("%", "").strip()
            painter.drawText(
                QRectF(button.left(), column.top() - label_height, button.width(), label_height),
                _CENTRE,
                above,
            )
            painter.drawText(
                QRectF(button.left(), button.bottom() + 1, button.width(), label_height),
                _CENTRE,
                bar.below,
            )

    def _is_chosen(self, number: int) -> bool:
        return number == self.value() and not self.is_secret

    def _button_rect(self, number: int) -> QRectF:
        slot = self.slot_rect(number)
        inset = min(1.5, slot.width() / 8)
        return QRectF(
            slot.left() + inset,
            self._chart_height() + 1,
            slot.width() - 2 * inset,
            theme.scaled(26) - 2,
        )

    def _is_labelled(self, number: int, pixels: int) -> bool:
        """Return whether a number gets a label that needs this many pixels of width.

        In a crowded row only every few numbers do, counting from the chosen one.
        """
        step = int(theme.scaled(pixels) * self._slot_count / self.width()) + 1
        return (number - self.value()) % step == 0

    def _chart_height(self) -> int:
        return theme.scaled(42) if any(bar.height is not None for bar in self.bars) else 0

    def _note_height(self) -> int:
        return theme.scaled(15) if any(bar.below for bar in self.bars) else 0


def _bar_label_size(button_width: float) -> float:
    """Return the font size for the labels of a bar whose button is this wide."""
    if button_width >= theme.scaled(30):
        return 12
    if button_width >= theme.scaled(22):
        return 11
    return 9.5
