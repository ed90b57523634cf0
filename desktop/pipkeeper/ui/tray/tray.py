"""Defines the dice tray widget, which animates throws and lines the dice up."""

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

from pipkeeper.i18n import _
from pipkeeper.play.tray_contents import TrayContents, TrayDie
from pipkeeper.ui import theme
from pipkeeper.ui.tray import cube, dice_marks
from pipkeeper.ui.tray.felt import empty_tray_image
from pipkeeper.ui.tray.felt_words import FeltWords, fit_words
from pipkeeper.ui.tray.lineup import LabelMetrics, Lineup, line_up, place_along_rim
from pipkeeper.ui.tray.pose import Pose, interpolate_poses
from pipkeeper.ui.widgets.fitted_text import paint_fitted_text

FRAME_MS = 16
PACES = {"normal": 1.0, "fast": 2.2, "off": 0.0}
# The three parts of a throw's animation, at normal pace.
_FLIGHT_SECONDS, _PAUSE_SECONDS, _SLIDE_SECONDS = 1.0, 0.15, 0.32
# More dice than this are laid out without tumbling: they would be specks, and slow.
_MOST_TUMBLED = 150
_IDLE_MS = 450


class Tray(QWidget):
    """Shows dice on felt: it tumbles thrown dice, and slides them when its contents change."""

    landed = Signal()
    # Carries the key of the clicked die, which is one of those in `clickable`.
    die_clicked = Signal(str)

    def __init__(self, ground: str = "desk", rail: int = 0) -> None:
        """Make an empty tray. `rail` is the height of the frame's top, if it holds buttons."""
        super().__init__()
        self._rail_height = rail
        self.clickable: Container[str] = ()
        self.setMouseTracking(True)
        self._ground_colour = ground
        # It paints its own corners, so that nothing behind it is painted for each frame.
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName(_("Dice tray"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.tray_contents = TrayContents()
        self.pace = 1.0
        self._lineup = Lineup({}, [], [])
        self.felt_words: FeltWords | None = None
        self._figure_rect = QRectF()
        self._flights: dict[str, list[Pose]] = {}
        self._slide_from: dict[str, Pose] = {}
        self._seconds = 0.0
        self._pressed_key = ""
        self._expected_dice: list[TrayDie] = []
        self._planned: tuple[object, list[list[Pose]]] | None = None
        self._idle_timer = QTimer(self, singleShot=True, interval=_IDLE_MS)
        self._idle_timer.timeout.connect(self._prepare_throw)
        self._cached_background: tuple[object, QPixmap] | None = None
        self._clock = QElapsedTimer()
        self._timer = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._advance_animation)

    @property
    def moving(self) -> bool:
        """Return whether dice are tumbling or sliding."""
        return self._timer.isActive()

    @property
    def tumbling(self) -> bool:
        """Return whether the animation of a throw is running."""
        return bool(self._flights)

    def minimumSizeHint(self) -> QSize:
        return QSize(260, 150)

    def show_contents(self, tray_contents: TrayContents) -> None:
        """Show new contents without a throw, sliding the dice to their new places."""
        if tray_contents == self.tray_contents:
            return
        old_poses = {die.key: pose for die, pose in self.poses()}
        self._set_contents(tray_contents)
        if self.pace and self.isVisible() and old_poses != self._lineup.poses:
            self._slide_from = old_poses
            self._start_animation()

    def prepare_for_throw(self, dice: list[TrayDie]) -> None:
        """Prepare, once the app is idle, the animation for dice that may be thrown next.

        This is possible because a die's flight does not depend on its face.
        """
        if (
            self.pace
            and 0 < len(dice) <= _MOST_TUMBLED
            and (dice != self._expected_dice or not self._planned)
        ):
            self._expected_dice = dice
            self._idle_timer.start()

    def throw(self, tray_contents: TrayContents, resting: Container[str] = ()) -> None:
        """Animate a throw of all dice whose keys are not in `resting`, and then emit `landed`."""
        self._set_contents(tray_contents)
        dice = [die for die in tray_contents.dice if die.key not in resting]
        if not (self.pace and 0 < len(dice) <= _MOST_TUMBLED and self.isVisible()):
            self.landed.emit()
            return
        flights = self._plan_flights(len(dice))
        self._planned = None
        self._flights = {die.key: flight for die, flight in zip(dice, flights, strict=True)}
        self._slide_from = self._lineup.poses | {
            key: poses[-1] for key, poses in self._flights.items()
        }
        self._start_animation()

    def skip_animation(self) -> None:
        """End the animation at once, and emit `landed` if dice were tumbling."""
        was_tumbling = self.tumbling
        self._stop_animation()
        self.update()
        if was_tumbling:
            self.landed.emit()

    def seek(self, seconds: float) -> None:
        """Show the animation as it is after this many seconds at normal pace."""
        self._seconds = seconds
        # Leave out the rail, or its buttons would be painted again for every frame.
        self.update(self.rect().adjusted(0, self._rail_height, 0, 0))

    def poses(self) -> list[tuple[TrayDie, Pose]]:
        """Return every die with its pose at this instant."""
        dice = self.tray_contents.dice + list(
            self.tray_contents.rim.dice if self.tray_contents.rim else ()
        )
        return [(die, self._current_pose(die.key)) for die in dice]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        shapes = Qt.CursorShape
        self.setCursor(
            shapes.PointingHandCursor if self._clickable_die_at(event) else shapes.ArrowCursor
        )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        key = self._clickable_die_at(event)
        if key and key == self._pressed_key:
            self.die_clicked.emit(key)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_key = self._clickable_die_at(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        dice = sorted(self.poses(), key=lambda placed: placed[1].y + placed[1].height * 2)
        # Labels, rings and badges fade in as thrown dice slide to their resting places.
        marks_opacity = self._slide_progress() ** 3 if self.tumbling else 1.0
        ratio = self.devicePixelRatioF()
        font = self._font()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._background())
            for _die, pose in dice:
                cube.paint_shadow(painter, pose)
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            self._paint_text(painter, font, marks_opacity)
            for die, pose in dice:
                if die.ringed and marks_opacity:
                    dice_marks.paint_ring(painter, pose, ratio)
            for die, pose in dice:
                painter.setOpacity(0.35 if die.coin == "removed" else 1)
                cube.paint_die(painter, die, pose, ratio)
            painter.setOpacity(marks_opacity)
            for die, pose in dice:
                if marks_opacity and (die.coin or die.crowned):
                    dice_marks.paint_badges(painter, die, pose)

    def _clickable_die_at(self, event: QMouseEvent) -> str:
        """Return the key of the clickable die under the mouse, or "" if there is none."""
        x, y = event.position().x(), event.position().y()
        keys = (
            die.key
            for die, pose in self.poses()
            if die.key in self.clickable and max(abs(pose.x - x), abs(pose.y - y)) < pose.size * 0.6
        )
        return next(keys, "")

    def _paint_text(self, painter: QPainter, font: QFont, opacity: float) -> None:
        """Paint the labels, the lenders' names and the tray's message."""
        painter.setFont(font)
        painter.setPen(dice_marks.CHALK)
        if self.tray_contents.rim:
            paint_fitted_text(
                painter, self._rim_rect(), self.tray_contents.rim.label, Qt.AlignmentFlag.AlignLeft
            )
        painter.setOpacity(opacity)
        if not opacity:
            return
        for group, place in self._lineup.labels:
            dice_marks.paint_label(painter, group, place, self.tray_contents.stacked, font)
        dice_marks.paint_owners(painter, self._lineup.owners, font)
        if self.tray_contents.figure:
            painter.setFont(self._font(26, serif=True))
            painter.setPen(dice_marks.GOLD)
            paint_fitted_text(
                painter, self._figure_rect, self.tray_contents.figure, Qt.AlignmentFlag.AlignHCenter
            )
        if self.felt_words:
            painter.setFont(self.felt_words.font)
            painter.setPen(dice_marks.CHALK)
            vertical_align = (
                Qt.AlignmentFlag.AlignBottom
                if self.tray_contents.dice
                else Qt.AlignmentFlag.AlignVCenter
            )
            painter.drawText(
                self._words_rect(),
                vertical_align | Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap,
                self.felt_words.text,
            )

    def _words_rect(self) -> QRectF:
        """Return the part of the felt in which the tray's message may be written."""
        margin = self._scale() * 10
        return self._felt_rect().adjusted(margin, margin, -margin, -margin * 0.6)

    def _set_contents(self, tray_contents: TrayContents) -> None:
        """Stop any animation, and lay out the new contents."""
        self._stop_animation()
        self.tray_contents = tray_contents
        self.setAccessibleDescription(tray_contents.screen_reader_text())
        self._arrange()
        self.update()

    def _prepare_throw(self) -> None:
        """Plan the flights and draw the faces of the expected dice ahead of time."""
        if not self.moving:
            size = self._plan_flights(len(self._expected_dice))[0][0].size
            for style in {die.style for die in self._expected_dice}:
                cube.prepare_faces(style, size * self.devicePixelRatioF())

    def _plan_flights(self, count: int) -> list[list[Pose]]:
        """Return the poses of each die through a throw, reusing a prepared plan if it fits."""
        # The physics library is slow to import, so it waits until the window is up.
        from pipkeeper.ui.tray.tumble import Floor, die_size, simulate_throw

        edge = self._scale() * 3
        felt = self._felt_rect().adjusted(edge, edge * 2.5, -edge, -edge * 2)
        floor = Floor(felt.left(), felt.top(), felt.width(), felt.height())
        if self._planned is None or self._planned[0] != (floor, count):
            size = die_size(floor, count, self._scale() * 42)
            self._planned = ((floor, count), simulate_throw(floor, count, size, random.Random()))
        return self._planned[1]

    def _arrange(self) -> None:
        """Work out the resting places of the dice and labels for the tray's current size."""
        scale = self._scale()
        font_metrics = QFontMetricsF(self._font())
        metrics = LabelMetrics(font_metrics.height(), font_metrics.horizontalAdvance)
        self.felt_words = None
        if self.tray_contents.words:
            room = self._words_rect()
            room.setHeight(room.height() * (0.3 if self.tray_contents.dice else 1))
            fonts = [self._font(pixels, serif=True, italic=True) for pixels in (16, 14, 13)]
            self.felt_words = fit_words(self.tray_contents.words, fonts, room)
        bottom_margin = scale * 5 + (self.felt_words.height + scale if self.felt_words else 0)
        area = self._felt_rect().adjusted(scale * 8, scale * 6, -scale * 8, -bottom_margin)
        if self.tray_contents.figure:
            self._figure_rect = QRectF(area.left(), area.top(), area.width(), scale * 38)
            area.setTop(self._figure_rect.bottom())
        self._lineup = line_up(self.tray_contents, area, scale * 46, metrics)
        if rim := self.tray_contents.rim:
            rim_area = self._rim_rect().adjusted(metrics.width(rim.label) + scale * 10, 0, 0, 0)
            self._lineup.poses.update(place_along_rim(rim, rim_area, scale * 24))

    def _current_pose(self, key: str) -> Pose:
        """Return the pose of the die with this key at this instant of the animation."""
        if key in self._flights and self._seconds < _FLIGHT_SECONDS:
            flight = self._flights[key]
            frame, share = divmod(self._seconds / _FLIGHT_SECONDS * (len(flight) - 1), 1)
            return interpolate_poses(flight[int(frame)], flight[int(frame) + 1], share)
        end = self._lineup.poses[key]
        if not self.moving:
            return end
        # A new die grows from a dot at its resting place.
        start = self._slide_from.get(key) or end._replace(size=1)
        return interpolate_poses(start, end, self._slide_progress())

    def _slide_progress(self) -> float:
        """Return how far the dice have slid to their resting places, eased from 0 to 1."""
        share = min(max((self._seconds - self._slide_start_time()) / _SLIDE_SECONDS, 0), 1)
        return share * share * (3 - 2 * share)

    def _slide_start_time(self) -> float:
        """Return how many seconds into the animation the dice begin to slide."""
        return _FLIGHT_SECONDS + _PAUSE_SECONDS if self.tumbling else 0

    def _start_animation(self) -> None:
        self._seconds = 0
        self._clock.start()
        self._timer.start()

    def _stop_animation(self) -> None:
        self._timer.stop()
        self._flights = {}
        self._slide_from = {}

    def _advance_animation(self) -> None:
        """Show the next frame, and end the animation when its time is up."""
        self.seek(self._clock.elapsed() / 1000 * self.pace)
        if self._seconds >= self._slide_start_time() + _SLIDE_SECONDS or not self.pace:
            self.skip_animation()

    def _scale(self) -> float:
        """Return the factor by which everything grows with the tray, to be read across a room."""
        return max(min(self.width() / 460, self.height() / 240), 1)

    def _font(self, pixels: int = 13, *, serif: bool = False, italic: bool = False) -> QFont:
        # The tray does not grow with the text size, so its labels follow it only a little way.
        scale = min(1.15 / theme.current().text_scale, 1)
        return theme.font(
            pixels * self._scale() * scale, serif=serif, bold=not italic, italic=italic
        )

    def _felt_rect(self) -> QRectF:
        """Return the rectangle of the felt, inside the wooden frame."""
        frame = self._scale() * 8
        bottom_frame = self._scale() * 42 if self.tray_contents.rim else frame
        return QRectF(self.rect()).adjusted(
            frame, max(frame, self._rail_height), -frame, -bottom_frame
        )

    def _rim_rect(self) -> QRectF:
        """Return the rectangle on the bottom of the frame that holds the rim's dice."""
        felt = self._felt_rect()
        margin = self._scale() * 10
        return QRectF(
            felt.left() + margin,
            felt.bottom(),
            felt.width() - 2 * margin,
            self.height() - felt.bottom(),
        )

    def _background(self) -> QPixmap:
        """Return the image of the empty tray, painting it again only if its look has changed."""
        appearance = (
            self.size(),
            self.devicePixelRatioF(),
            self._felt_rect(),
            theme.colour("felt"),
            theme.colour(self._ground_colour),
        )
        if self._cached_background is None or self._cached_background[0] != appearance:
            self._cached_background = (appearance, empty_tray_image(*appearance))
        return self._cached_background[1]
