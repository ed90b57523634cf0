"""Paints the bar chart of a character's numbers, session by session."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from pipkeeper.i18n import _
from pipkeeper.labels.sheet_history import ChartSegment
from pipkeeper.play.tray_contents import DieStyle
from pipkeeper.store.past import SessionMoment
from pipkeeper.ui import theme
from pipkeeper.ui.widgets.fitted_text import paint_fitted_text

_CENTRE = Qt.AlignmentFlag.AlignHCenter
_WIDEST_SLOT = 44


class SessionChart(QWidget):
    """Paints a stacked bar for each session of a character. A click goes to that session."""

    def __init__(
        self, styles: Mapping[str, DieStyle], go_to_session: Callable[[SessionMoment], object]
    ) -> None:
        super().__init__()
        self._styles = styles
        self._go_to_session = go_to_session
        self.sessions: Sequence[tuple[SessionMoment, Sequence[ChartSegment]]] = ()
        self._current: SessionMoment | None = None
        self.setAccessibleName(_("Chart of the sessions"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedHeight(theme.scaled(84) + 84)

    def show_sessions(
        self, sessions: Sequence[tuple[SessionMoment, Sequence[ChartSegment]]], shown: SessionMoment
    ) -> None:
        """Chart these sessions, and highlight the one whose sheet is shown."""
        self.sessions = sessions
        self._current = shown
        descriptions = []
        for moment, bars in sessions:
            if bars:
                values = ", ".join(f"{bar.name} {bar.value}" for bar in bars)
                descriptions.append(
                    _("Session {number}: {figures}").format(number=moment.session, figures=values)
                )
        self.setAccessibleDescription(". ".join(descriptions))
        self.update()

    def session_rectangle(self, index: int) -> QRectF:
        """Return the rectangle in which one session's bar and number are painted."""
        width = min(self.width() / len(self.sessions), theme.scaled(_WIDEST_SLOT))
        top = theme.scaled(24)
        return QRectF(index * width, top, width, self.height() - top)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for index, (moment, _bars) in enumerate(self.sessions):
            if self.session_rectangle(index).contains(event.position()):
                self._go_to_session(moment)
                return

    def paintEvent(self, event: QPaintEvent) -> None:
        line_height = theme.scaled(18)
        largest_total = max(
            (sum(bar.value for bar in bars) for _moment, bars in self.sessions), default=0
        )
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_legend(painter)
            for index, (moment, bars) in enumerate(self.sessions):
                slot = self.session_rectangle(index)
                is_current = moment == self._current
                if is_current:
                    painter.setPen(QPen(theme.colour("ink"), 1.5))
                    painter.setBrush(theme.colour("hover"))
                    painter.drawRoundedRect(slot.adjusted(1, 1, -1, -1), 5, 5)
                painter.setFont(theme.font(12, bold=is_current))
                painter.setPen(theme.colour("ink" if is_current else "muted"))
                foot = QRectF(
                    slot.left(), slot.bottom() - line_height - 2, slot.width(), line_height
                )
                paint_fitted_text(painter, foot, str(moment.session), _CENTRE)
                room = slot.adjusted(4.5, 6, -4.5, -line_height - 3)
                self._paint_stack(painter, room, bars, max(largest_total, 1))

    def _paint_legend(self, painter: QPainter) -> None:
        """Paint the legend that names each colour in the bars."""
        side = theme.scaled(11)
        x = 4.5
        painter.setFont(theme.font(13))
        named = next((bars for _moment, bars in self.sessions if bars), ())
        widths = [painter.fontMetrics().horizontalAdvance(bar.name) for bar in named]
        room = self.width() - len(named) * (side + 20) + 8
        share = min(room / max(sum(widths), 1), 1)
        for bar, full_width in zip(named, widths, strict=True):
            self._paint_segment(painter, bar, QRectF(x, side / 2, side, side))
            width = full_width * share
            painter.setPen(theme.colour("ink"))
            paint_fitted_text(
                painter, QRectF(x + side + 5, 0, width + 2, side * 2), bar.name, _CENTRE
            )
            x += side + width + 20

    def _paint_segment(self, painter: QPainter, bar: ChartSegment, part: QRectF) -> None:
        """Paint one segment of a stacked bar, in the colour of its dice."""
        style = self._styles.get(bar.dice)
        painter.setPen(QPen(theme.colour("edge"), 1))
        painter.setBrush(QColor(style.body) if style else theme.colour("accent"))
        painter.drawRoundedRect(part, 2, 2)

    def _paint_stack(
        self, painter: QPainter, room: QRectF, bars: Sequence[ChartSegment], largest_total: int
    ) -> None:
        """Paint one session's stacked bar, with each number inside it, or above a lone segment."""
        line_height = theme.scaled(18)
        alone = len(bars) == 1
        bottom = room.bottom()
        height = room.height() - line_height if alone else room.height()
        unit = height / largest_total
        painter.setFont(theme.font(12, bold=True))
        for bar in bars:
            style = self._styles.get(bar.dice)
            part = QRectF(room.left(), bottom - bar.value * unit, room.width(), bar.value * unit)
            if bar.value:
                self._paint_segment(painter, bar, part)
            if alone:
                painter.setPen(theme.colour("ink"))
                above = QRectF(
                    room.left() - 4, part.top() - line_height, room.width() + 8, line_height
                )
                paint_fitted_text(painter, above, str(bar.value), _CENTRE)
            elif bar.value:
                painter.setPen(QColor(style.pip) if style else theme.colour("on_accent"))
                paint_fitted_text(painter, part, str(bar.value), _CENTRE)
            bottom = part.top()
