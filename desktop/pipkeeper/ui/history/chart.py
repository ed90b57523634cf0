"""A small bar for each session. A click on one goes to that session."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from pipkeeper.play.spread import DieStyle
from pipkeeper.rules.likeness import Bar
from pipkeeper.store.past import Moment
from pipkeeper.ui import theme
from pipkeeper.ui.widgets.lettering import write

_CENTRE = Qt.AlignmentFlag.AlignHCenter
_WIDEST = 44


class Chart(QWidget):
    def __init__(self, styles: Mapping[str, DieStyle], chosen: Callable[[Moment], object]) -> None:
        super().__init__()
        self._styles = styles
        self._chosen = chosen
        self.sessions: Sequence[tuple[Moment, Sequence[Bar]]] = ()
        self._shown: Moment | None = None
        self.setAccessibleName("Chart of the sessions")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedHeight(theme.scaled(84) + 84)

    def show_sessions(
        self, sessions: Sequence[tuple[Moment, Sequence[Bar]]], shown: Moment
    ) -> None:
        self.sessions, self._shown = sessions, shown
        said = (
            f"Session {moment.session}: {', '.join(f'{s.name} {s.value}' for s in bars)}"
            for moment, bars in sessions
            if bars
        )
        self.setAccessibleDescription(". ".join(said))
        self.update()

    def slot(self, place: int) -> QRectF:
        width = min(self.width() / len(self.sessions), theme.scaled(_WIDEST))
        top = theme.scaled(24)
        return QRectF(place * width, top, width, self.height() - top)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for place, (moment, _) in enumerate(self.sessions):
            if self.slot(place).contains(event.position()):
                self._chosen(moment)
                return

    def paintEvent(self, event: QPaintEvent) -> None:
        line = theme.scaled(18)
        most = max((sum(bar.value for bar in bars) for _, bars in self.sessions), default=0)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_key(painter)
            for place, (moment, bars) in enumerate(self.sessions):
                slot, shown = self.slot(place), moment == self._shown
                if shown:
                    painter.setPen(QPen(theme.colour("ink"), 1.5))
                    painter.setBrush(theme.colour("hover"))
                    painter.drawRoundedRect(slot.adjusted(1, 1, -1, -1), 5, 5)
                painter.setFont(theme.font(12, bold=shown))
                painter.setPen(theme.colour("ink" if shown else "muted"))
                foot = QRectF(slot.left(), slot.bottom() - line - 2, slot.width(), line)
                write(painter, foot, str(moment.session), _CENTRE)
                room = slot.adjusted(4.5, 6, -4.5, -line - 3)
                self._paint_stack(painter, room, bars, max(most, 1))

    def _paint_key(self, painter: QPainter) -> None:
        side, x = theme.scaled(11), 4.5
        painter.setFont(theme.font(13))
        for bar in next((bars for _, bars in self.sessions if bars), ()):
            self._paint_part(painter, bar, QRectF(x, side / 2, side, side))
            width = painter.fontMetrics().horizontalAdvance(bar.name)
            painter.setPen(theme.colour("ink"))
            write(painter, QRectF(x + side + 5, 0, width + 2, side * 2), bar.name, _CENTRE)
            x += side + width + 20

    def _paint_part(self, painter: QPainter, bar: Bar, part: QRectF) -> None:
        style = self._styles.get(bar.dice)
        painter.setPen(QPen(theme.colour("edge"), 1))
        painter.setBrush(QColor(style.body) if style else theme.colour("accent"))
        painter.drawRoundedRect(part, 2, 2)

    def _paint_stack(self, painter: QPainter, room: QRectF, bars: Sequence[Bar], most: int) -> None:
        """A bar that stands alone has its number above it, and any other inside."""
        line, alone = theme.scaled(18), len(bars) == 1
        bottom, unit = room.bottom(), (room.height() - line * alone) / most
        painter.setFont(theme.font(12, bold=True))
        for bar in bars:
            style = self._styles.get(bar.dice)
            part = QRectF(room.left(), bottom - bar.value * unit, room.width(), bar.value * unit)
            if bar.value:
                self._paint_part(painter, bar, part)
            if alone:
                painter.setPen(theme.colour("ink"))
                above = QRectF(room.left() - 4, part.top() - line, room.width() + 8, line)
                write(painter, above, str(bar.value), _CENTRE)
            elif bar.value:
                painter.setPen(QColor(style.pip) if style else theme.colour("on_accent"))
                write(painter, part, str(bar.value), _CENTRE)
            bottom = part.top()
