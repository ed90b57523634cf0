"""Tests what the dice tray paints, by reading back its pixels."""

import math
import random
from itertools import combinations

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from pipkeeper.play.pool.roll_display import roll_tray
from pipkeeper.ui.tray import cube
from pipkeeper.ui.tray.pose import rotated_axes
from pipkeeper.ui.tray.tray import Tray
from pipkeeper.ui.tray.tumble import Floor, die_size, simulate_throw
from support.player import rig_dice


@pytest.fixture
def tray(qtbot):
    widget = Tray()
    qtbot.addWidget(widget)
    widget.resize(460, 230)
    widget.show()
    return widget


def painted_pips(image, pose, pip_colour):
    """Count the blots of pip colour on the upper face, wherever the die is turned."""
    (across_x, across_y, _), (down_x, down_y, _), up = rotated_axes(pose.rotation)
    assert up[2] == pytest.approx(1), "the die is not lying flat"
    half, lightness = pose.size / 2, QColor(pip_colour).lightness()
    blots = set()
    for column in range(-18, 19):
        for row in range(-18, 19):
            across, down = column * 0.04 * half, row * 0.04 * half
            x = pose.x + across * across_x + down * down_x
            y = (
                pose.y
                + (across * across_y + down * down_y) * cube.TILT_COSINE
                - half * cube.TILT_SINE
            )
            if abs(image.pixelColor(int(x), int(y)).lightness() - lightness) < 50:
                blots.add((column, row))
    count = 0
    while blots:
        left, edge = len(blots), [blots.pop()]
        while edge:
            column, row = edge.pop()
            near = {
                (column + column_step, row + row_step)
                for column_step in (-1, 0, 1)
                for row_step in (-1, 0, 1)
            } & blots
            blots -= near
            edge += near
        if left - len(blots) > 15:
            count += 1
    return count


@pytest.mark.parametrize("moment", ["landed", "lined up"])
def test_the_painted_top_face_is_the_saved_face(pool, monkeypatch, moment):
    rig_dice(monkeypatch, 1, 2, 3, 4, 5, 6)
    pool.window.resize(2600, 1400)
    pool.window.preferences.animation = "normal"
    pool.click("keeper of the Gannet Light +2")
    pool.wager(2)
    pool.view.roll_column.roll()
    if moment == "landed":
        pool.tray.seek(1.05)
    else:
        pool.tray.skip_animation()

    image = pool.tray.grab().toImage()
    painted = [painted_pips(image, pose, die.style.pip) for die, pose in pool.tray.poses()]
    roll = pool.saved.table.roll
    assert painted == [*roll.gm_faces, *roll.trait_faces, *roll.wager_faces] == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("count", [1, 2, 9, 30, 150, 1000])
def test_any_number_of_dice_fits(tray, count):
    tray.throw(roll_tray([1], [2] * (count // 2), [3] * (count - 1 - count // 2)))
    tray.skip_animation()
    squares = [
        QRectF(pose.x - pose.size / 2, pose.y - pose.size * 0.6, pose.size, pose.size * 1.2)
        for _, pose in tray.poses()
    ]
    assert len(squares) == count
    assert all(QRectF(tray.rect()).adjusted(8, 8, -8, -8).contains(square) for square in squares)
    assert not any(square.intersects(other) for square, other in combinations(squares[:200], 2))


@pytest.mark.parametrize("count", [1, 5, 30, 150])
def test_dice_stay_within_the_walls_and_land_apart(count):
    floor = Floor(0, 0, 440, 200)
    size = die_size(floor, count, 42)
    for seed in range(5):
        flights = simulate_throw(floor, count, size, random.Random(seed))
        assert all(0 < pose.x < 440 and 0 < pose.y < 200 for flight in flights for pose in flight)
        landed = [flight[-1][:2] for flight in flights]
        assert all(math.dist(*pair) > size for pair in combinations(landed, 2))


def test_the_roll_key_during_a_tumble_lands_the_dice_and_throws_no_more(pool, monkeypatch):
    rig_dice(monkeypatch, 6)
    pool.window.preferences.animation = "normal"
    pool.view.redraw()
    pool.view.roll_column.roll()
    assert pool.tray.tumbling
    pool.key("Ctrl+R")
    assert not pool.tray.tumbling
    assert len(pool.journal) == 1


def test_a_pool_that_nearly_fits_one_row_is_not_wrapped(ashes):
    ashes.pain(6)
    ashes.throw("356 112335")
    for width in range(420, 600, 10):
        ashes.tray.setFixedSize(width, 330)
        assert len({pose.y for _, pose in ashes.tray.poses()}) == 2
