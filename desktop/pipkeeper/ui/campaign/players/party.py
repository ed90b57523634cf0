"""The party as it stands, and a page from the GM, for reading across a room."""

import math
from collections.abc import Sequence
from contextlib import suppress

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF, QImage, QPainter, QPen

from pipkeeper.exchange.pictures import PAGE_SIDE, read_picture
from pipkeeper.play.handout import Handout
from pipkeeper.play.players import Member
from pipkeeper.play.stage import Track
from pipkeeper.rules.prose import shortened
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.players.board import Board, Setting
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.portraits import paint_portrait

_MOST_ASSETS = 6
# A larger party is shown by its numbers alone.
_MOST_IN_FULL = 6
# More than this could not be read from across a room.
_MOST_LETTERS = 3000


class PartyBoard(Board[Sequence[Member]]):
    """A card for each character: `in_full` between rolls, and in brief for whoever is rolling."""

    sinks = 0.5

    def __init__(self, desk: AnyDesk, in_full: bool) -> None:
        super().__init__("Party")
        self._desk = desk
        self._in_full = in_full
        self.largest = 1 / 480 if in_full else 1 / 700

    def set_out(self, setting: Setting, content: Sequence[Member]) -> None:
        if not content:
            setting.line("The story is about to begin.", setting.font(30, serif=True), "side_muted")
        across, gap = max(math.ceil(math.sqrt(len(content))), 1), 12 * setting.unit
        width = min(
            (setting.width + gap) / across - gap, (460 if self._in_full else 700) * setting.unit
        )
        for start in range(0, len(content), across):
            members, top, under = (
                content[start : start + across],
                setting.bottom,
                len(setting.strokes),
            )
            left = (setting.width + gap - len(members) * (width + gap)) / 2
            places = [QRectF(left + n * (width + gap), top, width, 0) for n in range(len(members))]
            with_assets = self._in_full and len(content) <= _MOST_IN_FULL
            end = max(
                self._card(setting, m, p, with_assets) for m, p in zip(members, places, strict=True)
            )
            for member, place in zip(members, places, strict=True):
                card = place.adjusted(1, 1, -1, end - top)
                setting.box(card, "side_pick", "gold" * member.is_up, under)
            setting.bottom = end + gap * (start + across < len(content)) + 2

    def spoken(self, content: Sequence[Member]) -> Sequence[str]:
        return [
            ". ".join(
                filter(
                    None,
                    (
                        member.character.called,
                        _numbers(member),
                        *(
                            f"{t.name}: {t.boxes - t.checked} of {t.boxes} open"
                            for t in member.glance.tracks
                        ),
                        member.standing.alarm,
                    ),
                )
            )
            for member in content
        ]

    def _card(self, setting: Setting, member: Member, place: QRectF, with_assets: bool) -> float:
        unit, out = setting.unit, member.standing.out
        pad, side = 11 * unit, (72 if self._in_full else 48) * unit
        circle = QRectF(place.left() + pad, place.top() + pad, side, side)

        def portrait(painter: QPainter) -> None:
            painter.setOpacity(0.45 if out else 1)
            paint_portrait(painter, self._desk, member.character, circle)
            painter.setOpacity(1)

        setting.strokes.append(portrait)
        left, y = circle.right() + pad, place.top() + pad * 0.6
        width = place.right() - pad / 2 - left
        for words, font, colour in (
            (
                shortened(member.character.called, 28),
                setting.font(24, serif=True, bold=True),
                "side_ink",
            ),
            (_numbers(member), setting.font(19), "side_ink"),
        ):
            y = setting.text(words, font, "side_muted" if out else colour, QPointF(left, y), width)
        if not out:
            y = _tracks(setting, member.glance.tracks, QRectF(left, y, width, 0))
        alarm = member.standing.alarm
        y = setting.text(alarm, setting.font(18, bold=True), "side_alarm", QPointF(left, y), width)
        for asset in member.glance.assets[:_MOST_ASSETS] if with_assets and not out else ():
            y = setting.text(
                shortened(asset, 80), setting.font(17), "side_muted", QPointF(left, y), width
            )
        return max(y + pad * 0.7, circle.bottom() + pad)


def _numbers(member: Member) -> str:
    return member.standing.numbers if member.standing.out else member.glance.numbers


def _tracks(setting: Setting, tracks: Sequence[Track], room: QRectF) -> float:
    unit, font = setting.unit, setting.font(19)
    x, top, bottom = room.left(), room.top(), room.top()
    for track in tracks:
        named, pitch = QFontMetricsF(font).horizontalAdvance(track.name) + 7 * unit, 21 * unit
        pitch = min(pitch, (room.width() - named) / max(track.boxes, 1))
        if x > room.left() and x + named + pitch * track.boxes > room.right():
            x, top = room.left(), bottom
        bottom = setting.text(track.name, font, "side_ink", QPointF(x, top), named)
        for index in range(track.boxes):
            box = QRectF(0, 0, pitch * 0.76, pitch * 0.76)
            box.moveCenter(QPointF(x + named + (index + 0.4) * pitch, (top + bottom) / 2))
            _box(setting, box, index < track.checked)
        x += named + pitch * track.boxes + 12 * unit
    return bottom


def _box(setting: Setting, box: QRectF, checked: bool) -> None:
    def cross(painter: QPainter) -> None:
        painter.setPen(
            QPen(theme.colour("side_alarm"), 2.6 * setting.unit, c=Qt.PenCapStyle.RoundCap)
        )
        painter.drawLine(box.topLeft(), box.bottomRight())
        painter.drawLine(box.topRight(), box.bottomLeft())

    setting.box(box, "", "side_muted" if checked else "side_ink")
    if checked:
        setting.strokes.append(cross)


class HandoutBoard(Board[Handout]):
    largest, sinks = 1 / 540, 0.4

    def __init__(self, desk: AnyDesk) -> None:
        super().__init__("From the GM")
        self._desk = desk
        self._read = "", QImage()

    def set_out(self, setting: Setting, content: Handout) -> None:
        picture, whole = self._picture(content.picture), setting.width
        left, width = whole * 0.1, whole * 0.8
        if not picture.isNull():
            room = QSizeF(
                whole * 0.4, self.height() * min(setting.unit * 540 / self.window().height(), 1)
            )
            size = QSizeF(picture.size()).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
            setting.strokes.append(
                lambda painter: painter.drawImage(QRectF(QPointF(), size), picture)
            )
            left = size.width() + whole * 0.03
            width, setting.bottom = whole - left, size.height() - 1
        y = 0.0
        for words, font, colour in (
            (content.caption.upper(), setting.font(16, bold=True), "side_muted"),
            (content.title, setting.font(38, serif=True, bold=True), "gold"),
            (
                content.text[:_MOST_LETTERS] + "…" * (len(content.text) > _MOST_LETTERS),
                setting.font(23, serif=True),
                "side_ink",
            ),
        ):
            y = (
                setting.text(words, font, colour, QPointF(left, y), width, written=True)
                + 4 * setting.unit
            )
        setting.bottom = max(setting.bottom, y)

    def spoken(self, content: Handout) -> Sequence[str]:
        return content.caption, content.title, content.text

    def _picture(self, key: str) -> QImage:
        """Kept, since the page is set out several times to find the largest size that fits."""
        if key != self._read[0]:
            self._read = key, QImage()
            with suppress(ValueError):
                self._read = key, read_picture(self._desk.portrait(key), PAGE_SIDE)
        return self._read[1]
