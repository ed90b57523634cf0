"""Draws a number on an Ashes sheet as a row of dice or check boxes, which a click corrects."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from pipkeeper.i18n import N_, _, ngettext, pgettext
from pipkeeper.play.sheet import SheetNumber
from pipkeeper.play.tray_contents import DieStyle
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.sheet_fields import store_number
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.tray.cube import paint_flat_die
from pipkeeper.ui.widgets.properties import set_tooltip

_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Minus: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Plus: 1}
_HOW_TO_CORRECT = N_(
    "Click a place to correct it, or click the last one that is filled to empty that."
)


class TrackControl(QWidget):
    """Shows a row of places, the first few filled: with dice if it has a style, else crosses."""

    def __init__(
        self, controller: AnyController, name: str, hint: str, style: DieStyle | None = None
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        set_tooltip(self, hint + "\n" + _(_HOW_TO_CORRECT))
        # A click leaves the keyboard where it was, so that the next digit is still for the roll.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMouseTracking(True)
        self._controller = controller
        self._field: SheetNumber | None = None
        self._style = style
        self._hovered_index: int | None = None
        self.filled = 0
        self.places = 0

    def show_field(self, field: SheetNumber) -> None:
        """Show a sheet's number as filled places, and send later corrections to its rule."""
        self._field = field
        self.filled, self.places = field.value, field.highest
        if self._style:
            spoken = pgettext("dice", "{count} of {total}").format(
                count=self.filled, total=self.places
            )
        else:
            # Translators: how many boxes have a cross in them.
            spoken = ngettext(
                "{count} of {total} checked", "{count} of {total} checked", self.filled
            ).format(count=self.filled, total=self.places)
        self.setAccessibleDescription(spoken)
        self.setFixedSize(max(self.places, 1) * self._pitch(), self._pitch())
        self.update()

    def square_at(self, index: int) -> QRectF:
        """Return the square in which the die or box with this index is drawn."""
        pitch = self._pitch()
        return QRectF(index * pitch + 2.5, 2.5, pitch - 5, pitch - 5)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        count = self._index_at(event) + 1
        if event.button() == Qt.MouseButton.LeftButton:
            self._set_count(count - 1 if count == self.filled else count)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignore a double click, whose second click would reverse the first."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hovered_index = self._index_at(event)
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered_index = None
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = _STEPS.get(Qt.Key(event.key()))
        if event.modifiers() & (
            Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.ControlModifier
        ):
            event.ignore()
        elif step:
            self._set_count(self.filled + step)
        elif event.text().isdecimal():
            self._set_count(int(event.text()))
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index in range(self.places):
                self._paint_place(painter, index)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            if self._hovered_index is not None and self._hovered_index < self.places:
                painter.setPen(QPen(theme.colour("accent"), 2))
                painter.drawRoundedRect(
                    self.square_at(self._hovered_index).adjusted(-1, -1, 1, 1), 5, 5
                )
            if self.hasFocus():
                painter.setPen(QPen(theme.colour("ink"), 1.5))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 5, 5)

    def _paint_place(self, painter: QPainter, index: int) -> None:
        """Draw one place: a die, a crossed box, or an empty outline."""
        square = self.square_at(index)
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

    def _set_count(self, count: int) -> None:
        """Correct the number to `count`, if that is a change and is in range."""
        if self._field and count != self.filled and 0 <= count <= self.places:
            store_number(self._controller, self._field, count, announce=True)

    def _index_at(self, event: QMouseEvent) -> int:
        """Return the index of the place under the mouse."""
        return int(event.position().x() // self._pitch())

    def _pitch(self) -> int:
        """Return the distance in pixels from one place to the next."""
        if self._style:
            return theme.scaled(31)
        return theme.scaled(24 if self.places <= 6 else 17)
