"""Draws the party's cards on the players' screen."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen

from pipkeeper.i18n import _, ngettext, pgettext
from pipkeeper.play.players_view import PartyMember
from pipkeeper.play.stage import BoxRow
from pipkeeper.rules.prose import shortened
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.players.board import Board, BoardLayout
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.portraits import paint_portrait

_MOST_ASSETS = 6
# A larger party is shown by its numbers alone.
_MOST_IN_FULL = 6


class PartyBoard(Board[Sequence[PartyMember]]):
    """Shows a card for each character: `in_full` between rolls, or in brief during one."""

    spare_room_above = 0.5

    def __init__(self, controller: AnyController, in_full: bool) -> None:
        super().__init__(pgettext("the characters", "Party"))
        self._controller = controller
        self._in_full = in_full
        self.largest_unit = 1 / 480 if in_full else 1 / 700

    def lay_out_content(self, layout: BoardLayout, content: Sequence[PartyMember]) -> None:
        if not content:
            layout.add_paragraph(
                _("The story is about to begin."), layout.font(30, serif=True), "side_muted"
            )
        columns = max(math.ceil(math.sqrt(len(content))), 1)
        gap = 12 * layout.unit
        max_width = (460 if self._in_full else 700) * layout.unit
        width = min((layout.width + gap) / columns - gap, max_width)
        with_assets = self._in_full and len(content) <= _MOST_IN_FULL
        for start in range(0, len(content), columns):
            members = content[start : start + columns]
            top = layout.bottom
            first_step = len(layout.paint_steps)
            left = (layout.width + gap - len(members) * (width + gap)) / 2
            areas = [
                QRectF(left + index * (width + gap), top, width, 0) for index in range(len(members))
            ]
            bottom = max(
                self._add_card(layout, member, area, with_assets)
                for member, area in zip(members, areas, strict=True)
            )
            for member, area in zip(members, areas, strict=True):
                card = area.adjusted(1, 1, -1, bottom - top)
                layout.add_box(card, "side_pick", "gold" if member.is_active else "", first_step)
            is_last_row = start + columns >= len(content)
            layout.bottom = bottom + (0 if is_last_row else gap) + 2

    def screen_reader_lines(self, content: Sequence[PartyMember]) -> Sequence[str]:
        lines = []
        for member in content:
            tracks = [
                # Translators: how many of a row's boxes are unchecked, as in "Fight: 1 of 2 open".
                ngettext(
                    "{name}: {count} of {total} open",
                    "{name}: {count} of {total} open",
                    track.boxes - track.checked,
                ).format(name=track.name, count=track.boxes - track.checked, total=track.boxes)
                for track in member.summary.tracks
            ]
            parts = (
                member.character.display_name,
                _numbers_line(member),
                *tracks,
                member.status.warning,
            )
            lines.append(". ".join(filter(None, parts)))
        return lines

    def _add_card(
        self, layout: BoardLayout, member: PartyMember, area: QRectF, with_assets: bool
    ) -> float:
        """Add one character's portrait and words to the layout, and return their bottom y."""
        unit = layout.unit
        out = member.status.out
        pad = 11 * unit
        side = (72 if self._in_full else 48) * unit
        circle = QRectF(area.left() + pad, area.top() + pad, side, side)

        def paint_picture(painter: QPainter) -> None:
            painter.setOpacity(0.45 if out else 1)
            if member.character.portrait:
                # A drawing in dark ink may have no ground of its own.
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(theme.colour("side_ink"))
                painter.drawEllipse(circle)
            paint_portrait(painter, self._controller, member.character, circle)
            painter.setOpacity(1)

        layout.paint_steps.append(paint_picture)
        left = circle.right() + pad
        y = area.top() + pad * 0.6
        width = area.right() - pad / 2 - left
        for words, font, colour in (
            (
                shortened(member.character.display_name, 28),
                layout.font(24, serif=True, bold=True),
                "side_ink",
            ),
            (_numbers_line(member), layout.font(19), "side_ink"),
        ):
            y = layout.add_text(
                words, font, "side_muted" if out else colour, QPointF(left, y), width
            )
        if not out:
            y = _add_tracks(layout, member.summary.tracks, QRectF(left, y, width, 0))
        alarm = member.status.warning
        y = layout.add_text(
            alarm, layout.font(18, bold=True), "side_alarm", QPointF(left, y), width
        )
        if with_assets and not out:
            for asset in member.summary.assets[:_MOST_ASSETS]:
                y = layout.add_text(
                    shortened(asset, 80), layout.font(17), "side_muted", QPointF(left, y), width
                )
        return max(y + pad * 0.7, circle.bottom() + pad)


def _numbers_line(member: PartyMember) -> str:
    """Return the line of numbers for a character's card, or why they are out of play."""
    return member.status.numbers if member.status.out else member.summary.numbers


def _add_tracks(layout: BoardLayout, tracks: Sequence[BoxRow], room: QRectF) -> float:
    """Add named rows of check boxes to the layout, and return the y of their bottom edge."""
    unit = layout.unit
    font = layout.font(19)
    x = room.left()
    top = room.top()
    bottom = top
    for track in tracks:
        name_width = QFontMetricsF(font).horizontalAdvance(track.name) + 7 * unit
        pitch = min(21 * unit, (room.width() - name_width) / max(track.boxes, 1))
        if x > room.left() and x + name_width + pitch * track.boxes > room.right():
            x, top = room.left(), bottom
        bottom = layout.add_text(track.name, font, "side_ink", QPointF(x, top), name_width)
        for index in range(track.boxes):
            box = QRectF(0, 0, pitch * 0.76, pitch * 0.76)
            box.moveCenter(QPointF(x + name_width + (index + 0.4) * pitch, (top + bottom) / 2))
            _add_check_box(layout, box, index < track.checked)
        x += name_width + pitch * track.boxes + 12 * unit
    return bottom


def _add_check_box(layout: BoardLayout, box: QRectF, checked: bool) -> None:
    """Add one box of a track to the layout, with a cross in it if it is checked."""

    def paint_cross(painter: QPainter) -> None:
        painter.setPen(
            QPen(theme.colour("side_alarm"), 2.6 * layout.unit, c=Qt.PenCapStyle.RoundCap)
        )
        painter.drawLine(box.topLeft(), box.bottomRight())
        painter.drawLine(box.topRight(), box.bottomLeft())

    layout.add_box(box, "", "side_muted" if checked else "side_ink")
    if checked:
        layout.paint_steps.append(paint_cross)
