"""Works out where resting dice and their labels go in the tray.

Any number of dice fits: they wrap, and then they shrink.
"""

import math
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QRectF

from pipkeeper.play.tray_contents import DiceGroup, TrayContents, TrayDie, distinct_word
from pipkeeper.ui.tray.pose import UPRIGHT, Pose, Rotation, rotation_about

# The room that each die takes, as multiples of its size.
_CELL_WIDTH, _CELL_HEIGHT = 1.36, 1.6
# The height of a lender's name, in lines of a label.
_OWNER_HEIGHT = 0.75
OWNER_TEXT_SCALE = 0.8
_MOST_STACKED_GROUPS = 5


class Lineup(NamedTuple):
    """Holds the resting place of every die and label in the tray."""

    poses: dict[str, Pose]
    labels: list[tuple[DiceGroup, QRectF]]
    # The name of the character who lent each run of dice, and where to write it.
    owners: list[tuple[str, QRectF]]


class LabelMetrics(NamedTuple):
    """Holds the line height of the tray's labels, and a function that measures their width."""

    height: float
    width: Callable[[str], float]


def line_up(
    tray_contents: TrayContents, area: QRectF, max_size: float, metrics: LabelMetrics
) -> Lineup:
    """Arrange the tray's dice and labels in the area, shrinking the dice until they fit."""
    groups = [group for group in tray_contents.groups if group.dice]
    arrange = _arrange_stacked if tray_contents.stacked else _arrange_side_by_side
    if tray_contents.stacked and len(groups) > _MOST_STACKED_GROUPS:
        arrange = _arrange_in_two_columns
    size = max_size
    if tray_contents.stacked and groups:
        # Somewhat smaller dice read better than a row that wraps.
        dice_width = area.width() - _label_column_width(groups, metrics) - 1
        unwrapped_size = dice_width / _CELL_WIDTH / max(len(group.dice) for group in groups)
        size = unwrapped_size if max_size * 0.45 < unwrapped_size < max_size else max_size
    while groups:
        lineup, height = arrange(groups, area, size, metrics)
        if height <= area.height() or size < 1:
            lineup = _move_down(lineup, (area.height() - height) / 2)
            return lineup._replace(owners=_owner_labels(groups, lineup.poses, area, metrics))
        size *= 0.95
        if size < max_size * 0.2 and metrics.height and len(groups) > 4:
            # There are so many groups that their labels alone fill the tray, so drop the labels.
            size = max_size
            metrics = LabelMetrics(0, lambda _: 0)
    return Lineup({}, [], [])


def place_along_rim(rim: DiceGroup, area: QRectF, max_size: float) -> dict[str, Pose]:
    """Return the poses of the dice that sit in one row on the tray's rim, by their keys."""
    size = min(max_size, area.width() / max(len(rim.dice), 1) / _CELL_WIDTH)
    return {
        die.key: Pose(
            area.left() + (index + 0.5) * size * _CELL_WIDTH,
            area.center().y(),
            size,
            _resting_rotation(die, index),
        )
        for index, die in enumerate(rim.dice)
    }


def _resting_rotation(die: TrayDie, index: int) -> Rotation:
    """Return a resting die's rotation: upright, or a little askew if it is not yet thrown."""
    if die.face or die.ringed:
        return UPRIGHT
    # Askew, so that nobody takes these dice for a result.
    angles = (0.24, -0.2, 0.18, -0.26)
    return rotation_about(0, 0, 1, angles[index % len(angles)])


def _row_height(group: DiceGroup, size: float, metrics: LabelMetrics) -> float:
    """Return the height of one row of a group's dice, with room for lenders' names if any."""
    # A name goes under lent dice, clear of a crown on the line below.
    name_height = metrics.height * _OWNER_HEIGHT + size * 0.1
    return size * _CELL_HEIGHT + (name_height if any(die.owner for die in group.dice) else 0)


def _owner_labels(
    groups: Sequence[DiceGroup], poses: dict[str, Pose], area: QRectF, metrics: LabelMetrics
) -> list[tuple[str, QRectF]]:
    """Return each lender's name or a whole word of it, with its rectangle under their dice."""
    everyone = {die.owner for group in groups for die in group.dice}
    rows: dict[float, list[tuple[str, QRectF]]] = {}

    def width_of(name: str) -> float:
        return metrics.width(name) * OWNER_TEXT_SCALE + metrics.height * 0.4

    for group in groups:
        for (owner, y), run in groupby(group.dice, key=lambda die: (die.owner, poses[die.key].y)):
            run_poses = [poses[die.key] for die in run]
            if owner and metrics.height:
                first, last = run_poses[0], run_poses[-1]
                fits = width_of(owner) <= last.x - first.x + first.size * _CELL_WIDTH
                name = owner if fits else distinct_word(owner, everyone)
                width = width_of(name)
                left, top = (first.x + last.x - width) / 2, y + first.size * 0.72
                place = QRectF(left, top, width, metrics.height * _OWNER_HEIGHT)
                rows.setdefault(y, []).append((name, place))
    for labels in rows.values():
        _spread_out([place for _, place in labels], area)
    return [label for labels in rows.values() for label in labels]


def _spread_out(places: Sequence[QRectF], area: QRectF) -> None:
    """Move one row's rectangles sideways as little as will part them and keep them in the area."""
    share = min(area.width() / sum(place.width() for place in places), 1)
    pushed, edge = 0.0, -math.inf
    for place in places:
        place.setWidth(place.width() * share)
        pushed += max(edge - place.left(), 0)
        place.moveLeft(max(place.left(), edge))
        edge = place.right()
    edge = area.left()
    for place in places:
        place.moveLeft(max(place.left() - pushed / len(places), edge))
        edge = place.right()
    edge = area.right()
    for place in reversed(places):
        place.moveRight(min(place.right(), edge))
        edge = place.left()


def _place_in_grid(
    group: DiceGroup, x: float, y: float, columns: int, size: float, row_height: float
) -> dict[str, Pose]:
    """Return the poses of a group's dice in a grid whose top left corner is (x, y)."""
    return {
        die.key: Pose(
            x + (index % columns + 0.5) * size * _CELL_WIDTH,
            y + index // columns * row_height + size * _CELL_HEIGHT / 2,
            size,
            _resting_rotation(die, index),
        )
        for index, die in enumerate(group.dice)
    }


def _arrange_side_by_side(
    groups: Sequence[DiceGroup], area: QRectF, size: float, metrics: LabelMetrics
) -> tuple[Lineup, float]:
    """Place the groups side by side under their labels, and return the lineup and its height."""
    pitch = size * _CELL_WIDTH
    gap = size * 0.45
    max_columns = max(int(area.width() / pitch), 1)
    lines: list[list[tuple[DiceGroup, int, float]]] = [[]]
    for group in groups:
        columns = math.ceil(len(group.dice) / math.ceil(len(group.dice) / max_columns))
        width = max(columns * pitch, min(metrics.width(group.label), area.width() / 3))
        if (
            lines[-1]
            and sum(group_width + gap for _, _, group_width in lines[-1]) + width > area.width()
        ):
            lines.append([])
        lines[-1].append((group, columns, width))

    lineup = Lineup({}, [], [])
    y = area.top()
    for line in lines:
        x = area.center().x() - (sum(width + gap for _, _, width in line) - gap) / 2
        tallest = 0.0
        for group, columns, width in line:
            row_height = _row_height(group, size, metrics)
            lineup.labels.append((group, QRectF(x - gap / 2, y, width + gap, metrics.height)))
            left = x + (width - columns * pitch) / 2
            lineup.poses.update(
                _place_in_grid(group, left, y + metrics.height, columns, size, row_height)
            )
            tallest = max(tallest, math.ceil(len(group.dice) / columns) * row_height)
            x += width + gap
        y += metrics.height + tallest
    return lineup, y - area.top()


def _arrange_stacked(
    groups: Sequence[DiceGroup], area: QRectF, size: float, metrics: LabelMetrics
) -> tuple[Lineup, float]:
    """Place one group under another, labels at the left, and return the lineup and its height."""
    label_width = _label_column_width(groups, metrics)
    pitch = size * _CELL_WIDTH
    most_dice = max(len(group.dice) for group in groups)
    columns = max(min(int((area.width() - label_width) / pitch), most_dice), 1)
    x = area.center().x() - (label_width + columns * pitch) / 2
    y = area.top()
    lineup = Lineup({}, [], [])
    for group in groups:
        row_height = _row_height(group, size, metrics)
        height = max(
            math.ceil(len(group.dice) / columns) * row_height,
            metrics.height * (1.75 if group.note else 1),
        )
        lineup.labels.append((group, QRectF(x, y, label_width - metrics.height * 0.5, height)))
        top = y + (height - math.ceil(len(group.dice) / columns) * row_height) / 2
        lineup.poses.update(_place_in_grid(group, x + label_width, top, columns, size, row_height))
        y += height
    return lineup, y - area.top()


def _arrange_in_two_columns(
    groups: Sequence[DiceGroup], area: QRectF, size: float, metrics: LabelMetrics
) -> tuple[Lineup, float]:
    """Stack the groups in two columns, and return the lineup and its height."""
    half = math.ceil(len(groups) / 2)
    width = area.width() / 2
    narrow = metrics._replace(width=lambda text: min(metrics.width(text), width * 0.36))
    left_area = area.adjusted(0, 0, -width, 0)
    right_area = area.adjusted(width, 0, 0, 0)
    left, left_height = _arrange_stacked(groups[:half], left_area, size, narrow)
    right, right_height = _arrange_stacked(groups[half:], right_area, size, narrow)
    lineup = Lineup(left.poses | right.poses, left.labels + right.labels, [])
    return lineup, max(left_height, right_height)


def _label_column_width(groups: Sequence[DiceGroup], metrics: LabelMetrics) -> float:
    """Return the width that the labels need at the left of stacked groups."""
    widest = max(metrics.width(text) for group in groups for text in (group.label, group.note))
    return widest + metrics.height


def _move_down(lineup: Lineup, distance: float) -> Lineup:
    """Return the lineup moved down by a distance, without any labels that have no room."""
    return Lineup(
        {key: pose._replace(y=pose.y + distance) for key, pose in lineup.poses.items()},
        [
            (group, place.translated(0, distance))
            for group, place in lineup.labels
            if place.width() and place.height()
        ],
        [],
    )
