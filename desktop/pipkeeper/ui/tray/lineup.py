"""Where dice and their labels rest. Any number fits: they wrap, and then they shrink."""

import math
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QRectF

from pipkeeper.play.spread import Die, Group, Spread
from pipkeeper.ui.tray.pose import UPRIGHT, Pose, Turn, about

# In dice: the room that each takes across and down.
_ACROSS, _DOWN = 1.36, 1.6
# The height of a lender's name, in lines of a label.
_OWNER = 0.75
_MOST_LINES = 5


class Lineup(NamedTuple):
    poses: dict[str, Pose]
    labels: list[tuple[Group, QRectF]]
    # Who lent each run of dice, and where to say so.
    owners: list[tuple[str, QRectF]]


class Lettering(NamedTuple):
    height: float
    width: Callable[[str], float]


def line_up(spread: Spread, area: QRectF, largest: float, letters: Lettering) -> Lineup:
    groups = [group for group in spread.groups if group.dice]
    arrange = _stacked if spread.stacked else _side_by_side
    if spread.stacked and len(groups) > _MOST_LINES:
        arrange = _in_two_columns
    size = largest
    if spread.stacked and groups:
        # Somewhat smaller dice read better than a row that wraps.
        room = area.width() - _margin(groups, letters) - 1
        unwrapped = room / _ACROSS / max(len(group.dice) for group in groups)
        size = unwrapped if largest * 0.45 < unwrapped < largest else largest
    while groups:
        lineup, height = arrange(groups, area, size, letters)
        if height <= area.height() or size < 1:
            lineup = _lowered(lineup, (area.height() - height) / 2)
            return lineup._replace(owners=_owners(groups, lineup.poses, letters))
        size *= 0.95
        if size < largest * 0.2 and letters.height and len(groups) > 4:
            # So many groups that their labels alone fill the tray.
            size, letters = largest, Lettering(0, lambda _: 0)
    return Lineup({}, [], [])


def along_rim(rim: Group, area: QRectF, largest: float) -> dict[str, Pose]:
    size = min(largest, area.width() / max(len(rim.dice), 1) / _ACROSS)
    return {
        die.key: Pose(
            area.left() + (index + 0.5) * size * _ACROSS, area.center().y(), size, _lie(die, index)
        )
        for index, die in enumerate(rim.dice)
    }


def _lie(die: Die, index: int) -> Turn:
    """Dice that wait to be thrown lie a little askew, so that nobody takes them for a result."""
    return (
        UPRIGHT if die.face or die.ringed else about(0, 0, 1, (0.24, -0.2, 0.18, -0.26)[index % 4])
    )


def _down(group: Group, size: float, letters: Lettering) -> float:
    # A name goes under lent dice, clear of a crown on the line below.
    named = letters.height * _OWNER + size * 0.1
    return size * _DOWN + (named if any(die.owner for die in group.dice) else 0)


def _owners(
    groups: Sequence[Group], poses: dict[str, Pose], letters: Lettering
) -> list[tuple[str, QRectF]]:
    found = []
    for group in groups:
        for (owner, y), run in groupby(group.dice, key=lambda die: (die.owner, poses[die.key].y)):
            own = [poses[die.key] for die in run]
            if owner and letters.height:
                reach, top = own[0].size * _ACROSS / 2, y + own[0].size * 0.72
                width = own[-1].x - own[0].x + 2 * reach
                found.append((owner, QRectF(own[0].x - reach, top, width, letters.height * _OWNER)))
    return found


def _grid(
    group: Group, x: float, y: float, columns: int, size: float, down: float
) -> dict[str, Pose]:
    return {
        die.key: Pose(
            x + (index % columns + 0.5) * size * _ACROSS,
            y + index // columns * down + size * _DOWN / 2,
            size,
            _lie(die, index),
        )
        for index, die in enumerate(group.dice)
    }


def _side_by_side(
    groups: Sequence[Group], area: QRectF, size: float, letters: Lettering
) -> tuple[Lineup, float]:
    pitch, gap = size * _ACROSS, size * 0.45
    most = max(int(area.width() / pitch), 1)
    lines: list[list[tuple[Group, int, float]]] = [[]]
    for group in groups:
        columns = math.ceil(len(group.dice) / math.ceil(len(group.dice) / most))
        width = max(columns * pitch, min(letters.width(group.label), area.width() / 3))
        if lines[-1] and sum(w + gap for _, _, w in lines[-1]) + width > area.width():
            lines.append([])
        lines[-1].append((group, columns, width))

    lineup, y = Lineup({}, [], []), area.top()
    for line in lines:
        x = area.center().x() - (sum(width + gap for _, _, width in line) - gap) / 2
        tallest = 0.0
        for group, columns, width in line:
            down = _down(group, size, letters)
            lineup.labels.append((group, QRectF(x - gap / 2, y, width + gap, letters.height)))
            left = x + (width - columns * pitch) / 2
            lineup.poses.update(_grid(group, left, y + letters.height, columns, size, down))
            tallest = max(tallest, math.ceil(len(group.dice) / columns) * down)
            x += width + gap
        y += letters.height + tallest
    return lineup, y - area.top()


def _stacked(
    groups: Sequence[Group], area: QRectF, size: float, letters: Lettering
) -> tuple[Lineup, float]:
    margin, pitch = _margin(groups, letters), size * _ACROSS
    columns = max(min(int((area.width() - margin) / pitch), max(len(g.dice) for g in groups)), 1)
    x = area.center().x() - (margin + columns * pitch) / 2
    lineup, y = Lineup({}, [], []), area.top()
    for group in groups:
        down = _down(group, size, letters)
        height = max(
            math.ceil(len(group.dice) / columns) * down,
            letters.height * (1.75 if group.note else 1),
        )
        lineup.labels.append((group, QRectF(x, y, margin - letters.height * 0.5, height)))
        top = y + (height - math.ceil(len(group.dice) / columns) * down) / 2
        lineup.poses.update(_grid(group, x + margin, top, columns, size, down))
        y += height
    return lineup, y - area.top()


def _in_two_columns(
    groups: Sequence[Group], area: QRectF, size: float, letters: Lettering
) -> tuple[Lineup, float]:
    half, width = math.ceil(len(groups) / 2), area.width() / 2
    narrow = letters._replace(width=lambda text: min(letters.width(text), width * 0.36))
    (left, tall), (right, short) = (
        _stacked(part, area.adjusted(shift, 0, shift - width, 0), size, narrow)
        for part, shift in ((groups[:half], 0), (groups[half:], width))
    )
    return Lineup(left.poses | right.poses, left.labels + right.labels, []), max(tall, short)


def _margin(groups: Sequence[Group], letters: Lettering) -> float:
    return max(letters.width(text) for g in groups for text in (g.label, g.note)) + letters.height


def _lowered(lineup: Lineup, by: float) -> Lineup:
    return Lineup(
        {key: pose._replace(y=pose.y + by) for key, pose in lineup.poses.items()},
        [
            (group, place.translated(0, by))
            for group, place in lineup.labels
            if place.width() and place.height()
        ],
        [],
    )
