"""The tray widget: it throws dice, lines them up, and slides them when the spread changes."""

import random
from collections.abc import Container

from PySide6.QtCore import QElapsedTimer, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QFont,
    QFontMetricsF,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from pipkeeper.play.spread import Die, Spread
from pipkeeper.ui import theme
from pipkeeper.ui.tray import cube, marks
from pipkeeper.ui.tray.felt import paint_tray
from pipkeeper.ui.tray.lineup import Lettering, Lineup, along_rim, line_up
from pipkeeper.ui.tray.pose import Pose, between
from pipkeeper.ui.widgets.lettering import write

FRAME_MS = 16
PACES = {"normal": 1.0, "fast": 2.2, "off": 0.0}
# Seconds, at normal pace.
_FLIGHT, _PAUSE, _SLIDE = 1.0, 0.15, 0.32
# More dice than this are laid out without tumbling: they would be specks, and slow.
_MOST_TUMBLED = 150
_LULL_MS = 450


class Tray(QWidget):
    landed = Signal()
    # The key of a die that is `clickable`.
    die_clicked = Signal(str)

    def __init__(self, ground: str = "desk", rail: int = 0) -> None:
        """`rail` widens the top of the frame, to hold buttons."""
        super().__init__()
        self._rail = rail
        self.clickable: Container[str] = ()
        self.setMouseTracking(True)
        self._ground = ground
        # It paints its own corners, so that nothing behind it is painted for each frame.
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName("Dice tray")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.spread = Spread()
        self.pace = 1.0
        self._lineup = Lineup({}, [], [])
        self._flights: dict[str, list[Pose]] = {}
        self._slide_from: dict[str, Pose] = {}
        self._seconds = 0.0
        self._pressed = ""
        self._expected: list[Die] = []
        self._planned: tuple[object, list[list[Pose]]] | None = None
        self._lull = QTimer(self, singleShot=True, interval=_LULL_MS)
        self._lull.timeout.connect(self._get_ready)
        self._backdrop: tuple[object, QPixmap] | None = None
        self._clock = QElapsedTimer()
        self._timer = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    @property
    def moving(self) -> bool:
        return self._timer.isActive()

    @property
    def tumbling(self) -> bool:
        return bool(self._flights)

    def minimumSizeHint(self) -> QSize:
        return QSize(260, 150)

    def show_spread(self, spread: Spread) -> None:
        if spread == self.spread:
            return
        was = {die.key: pose for die, pose in self.poses()}
        self._set(spread)
        if self.pace and self.isVisible() and was != self._lineup.poses:
            self._slide_from = was
            self._start()

    def expect(self, dice: list[Die]) -> None:
        """These may be thrown next. A flight does not depend on faces, so a lull can prepare it."""
        if (
            self.pace
            and 0 < len(dice) <= _MOST_TUMBLED
            and (dice != self._expected or not self._planned)
        ):
            self._expected = dice
            self._lull.start()

    def throw(self, spread: Spread, resting: Container[str] = ()) -> None:
        self._set(spread)
        dice = [die for die in spread.dice if die.key not in resting]
        if not (self.pace and 0 < len(dice) <= _MOST_TUMBLED and self.isVisible()):
            self.landed.emit()
            return
        flights = self._plan_flights(len(dice))
        self._planned = None
        self._flights = {die.key: flight for die, flight in zip(dice, flights, strict=True)}
        self._slide_from = self._lineup.poses | {
            key: poses[-1] for key, poses in self._flights.items()
        }
        self._start()

    def skip(self) -> None:
        was_tumbling = self.tumbling
        self._stop()
        self.update()
        if was_tumbling:
            self.landed.emit()

    def seek(self, seconds: float) -> None:
        """Show the moment of the animation that is this far in, at normal pace."""
        self._seconds = seconds
        # Not the rail, whose buttons would be painted again for every frame.
        self.update(self.rect().adjusted(0, self._rail, 0, 0))

    def poses(self) -> list[tuple[Die, Pose]]:
        """Every die, where it is at this instant."""
        dice = self.spread.dice + list(self.spread.rim.dice if self.spread.rim else ())
        return [(die, self._pose(die.key)) for die in dice]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        shapes = Qt.CursorShape
        self.setCursor(shapes.PointingHandCursor if self._die_at(event) else shapes.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if (key := self._die_at(event)) and self._pressed == key:
            self.die_clicked.emit(key)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = self._die_at(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        dice = sorted(self.poses(), key=lambda placed: placed[1].y + placed[1].height * 2)
        # Marks belong to the line-up, so they fade in as a throw arrives there.
        marked = self._slid() ** 3 if self.tumbling else 1.0
        ratio, font = self.devicePixelRatioF(), self._font()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._background())
            for _, pose in dice:
                cube.paint_shadow(painter, pose)
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            self._paint_writing(painter, font, marked)
            for die, pose in dice:
                if die.ringed and marked:
                    marks.paint_ring(painter, pose, ratio)
            for die, pose in dice:
                painter.setOpacity(0.35 if die.coin == "removed" else 1)
                cube.paint_die(painter, die, pose, ratio)
            painter.setOpacity(marked)
            for die, pose in dice:
                if marked and (die.coin or die.crowned):
                    marks.paint_badges(painter, die, pose)

    def _die_at(self, event: QMouseEvent) -> str:
        x, y = event.position().x(), event.position().y()
        under = (
            die.key
            for die, pose in self.poses()
            if die.key in self.clickable and max(abs(pose.x - x), abs(pose.y - y)) < pose.size * 0.6
        )
        return next(under, "")

    def _paint_writing(self, painter: QPainter, font: QFont, opacity: float) -> None:
        painter.setFont(font)
        painter.setPen(marks.CHALK)
        if self.spread.rim:
            write(painter, self._rim(), self.spread.rim.label, Qt.AlignmentFlag.AlignLeft)
        painter.setOpacity(opacity)
        if not opacity:
            return
        for group, place in self._lineup.labels:
            marks.paint_label(painter, group, place, self.spread.stacked, font)
        marks.paint_owners(painter, self._lineup.owners, font)
        if self.spread.words:
            margin = self._unit() * 10
            painter.setFont(self._font(16, serif=True, italic=True))
            painter.setPen(marks.CHALK)
            level = (
                Qt.AlignmentFlag.AlignBottom if self.spread.dice else Qt.AlignmentFlag.AlignVCenter
            )
            painter.drawText(
                self._felt().adjusted(margin * 2, margin, -margin * 2, -margin * 0.6),
                level | Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap,
                self.spread.words,
            )

    def _set(self, spread: Spread) -> None:
        self._stop()
        self.spread = spread
        self.setAccessibleDescription(spread.spoken())
        self._arrange()
        self.update()

    def _get_ready(self) -> None:
        if not self.moving:
            size = self._plan_flights(len(self._expected))[0][0].size
            for style in {die.style for die in self._expected}:
                cube.prepare_faces(style, size * self.devicePixelRatioF())

    def _plan_flights(self, count: int) -> list[list[Pose]]:
        # The physics library is slow to import, so it waits until the window is up.
        from pipkeeper.ui.tray.tumble import Floor, die_size, tumble

        edge = self._unit() * 3
        felt = self._felt().adjusted(edge, edge * 2.5, -edge, -edge * 2)
        floor = Floor(felt.left(), felt.top(), felt.width(), felt.height())
        if self._planned is None or self._planned[0] != (floor, count):
            size = die_size(floor, count, self._unit() * 42)
            self._planned = ((floor, count), tumble(floor, count, size, random.Random()))
        return self._planned[1]

    def _arrange(self) -> None:
        unit = self._unit()
        metrics = QFontMetricsF(self._font())
        letters = Lettering(metrics.height(), metrics.horizontalAdvance)
        below = unit * (28 if self.spread.words else 5)
        area = self._felt().adjusted(unit * 8, unit * 6, -unit * 8, -below)
        self._lineup = line_up(self.spread, area, unit * 46, letters)
        if rim := self.spread.rim:
            ledge = self._rim().adjusted(letters.width(rim.label) + unit * 10, 0, 0, 0)
            self._lineup.poses.update(along_rim(rim, ledge, unit * 24))

    def _pose(self, key: str) -> Pose:
        if key in self._flights and self._seconds < _FLIGHT:
            flight = self._flights[key]
            frame, share = divmod(self._seconds / _FLIGHT * (len(flight) - 1), 1)
            return between(flight[int(frame)], flight[int(frame) + 1], share)
        end = self._lineup.poses[key]
        if not self.moving:
            return end
        return between(self._slide_from.get(key) or end._replace(size=1), end, self._slid())

    def _slid(self) -> float:
        share = min(max((self._seconds - self._slide_begins()) / _SLIDE, 0), 1)
        return share * share * (3 - 2 * share)

    def _slide_begins(self) -> float:
        return _FLIGHT + _PAUSE if self.tumbling else 0

    def _start(self) -> None:
        self._seconds = 0
        self._clock.start()
        self._timer.start()

    def _stop(self) -> None:
        self._timer.stop()
        self._flights, self._slide_from = {}, {}

    def _tick(self) -> None:
        self.seek(self._clock.elapsed() / 1000 * self.pace)
        if self._seconds >= self._slide_begins() + _SLIDE or not self.pace:
            self.skip()

    def _unit(self) -> float:
        """Everything grows with the tray, so that it can be read across a room."""
        return max(min(self.width() / 460, self.height() / 240), 1)

    def _font(self, pixels: int = 13, *, serif: bool = False, italic: bool = False) -> QFont:
        # The tray does not grow with the text size, so its labels follow it only a little way.
        scale = min(1.15 / theme.current().text_scale, 1)
        return theme.font(
            pixels * self._unit() * scale, serif=serif, bold=not italic, italic=italic
        )

    def _felt(self) -> QRectF:
        frame = self._unit() * 8
        ledge = self._unit() * 42 if self.spread.rim else frame
        return QRectF(self.rect()).adjusted(frame, max(frame, self._rail), -frame, -ledge)

    def _rim(self) -> QRectF:
        felt, margin = self._felt(), self._unit() * 10
        return QRectF(
            felt.left() + margin,
            felt.bottom(),
            felt.width() - 2 * margin,
            self.height() - felt.bottom(),
        )

    def _background(self) -> QPixmap:
        look = (
            self.size(),
            self.devicePixelRatioF(),
            self._felt(),
            theme.colour("felt"),
            theme.colour(self._ground),
        )
        if self._backdrop is None or self._backdrop[0] != look:
            self._backdrop = (look, paint_tray(*look))
        return self._backdrop[1]
