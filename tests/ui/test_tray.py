"""What the tray paints, read back from its pixels."""

import math
import random
from itertools import combinations

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from pipkeeper.play.pool.dice import roll_spread
from pipkeeper.ui.tray import cube
from pipkeeper.ui.tray.pose import axes
from pipkeeper.ui.tray.tray import Tray
from pipkeeper.ui.tray.tumble import Floor, die_size, tumble


@pytest.fixture
def tray(qtbot):
    widget = Tray()
    qtbot.addWidget(widget)
    widget.resize(460, 230)
    widget.show()
    return widget


def painted_pips(image, pose, pip_colour):
    """Count the blots of pip colour on the upper face, wherever the die is turned."""
    (ux, uy, _), (vx, vy, _), up = axes(pose.turn)
    assert up[2] == pytest.approx(1), "the die is not lying flat"
    half, lightness = pose.size / 2, QColor(pip_colour).lightness()
    blots = set()
    for a in range(-18, 19):
        for b in range(-18, 19):
            u, v = a * 0.04 * half, b * 0.04 * half
            x = pose.x + u * ux + v * vx
            y = pose.y + (u * uy + v * vy) * cube.TILT_COSINE - half * cube.TILT_SINE
            if abs(image.pixelColor(int(x), int(y)).lightness() - lightness) < 50:
                blots.add((a, b))
    count = 0
    while blots:
        left, edge = len(blots), [blots.pop()]
        while edge:
            a, b = edge.pop()
            near = {(a + i, b + j) for i in (-1, 0, 1) for j in (-1, 0, 1)} & blots
            blots -= near
            edge += near
        count += left - len(blots) > 15
    return count


@pytest.mark.parametrize("moment", ["landed", "lined up"])
def test_the_painted_top_face_is_the_saved_face(pool, monkeypatch, moment):
    faces = iter([1, 2, 3, 4, 5, 6])
    monkeypatch.setattr("random.SystemRandom.choice", lambda source, sides: next(faces))
    pool.window.resize(2600, 1400)
    pool.window.preferences.animation = "normal"
    pool.click("keeper of the Gannet Light +2")
    pool.wager(2)
    pool.view.rolls.roll()
    pool.tray.seek(1.05) if moment == "landed" else pool.tray.skip()

    image = pool.tray.grab().toImage()
    painted = [painted_pips(image, pose, die.style.pip) for die, pose in pool.tray.poses()]
    roll = pool.saved.table.roll
    assert painted == [*roll.gm_faces, *roll.trait_faces, *roll.wager_faces] == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("count", [1, 2, 9, 30, 150, 1000])
def test_any_number_of_dice_fits(tray, count):
    tray.throw(roll_spread([1], [2] * (count // 2), [3] * (count - 1 - count // 2)))
    tray.skip()
    squares = [
        QRectF(p.x - p.size / 2, p.y - p.size * 0.6, p.size, p.size * 1.2) for _, p in tray.poses()
    ]
    assert len(squares) == count
    assert all(QRectF(tray.rect()).adjusted(8, 8, -8, -8).contains(square) for square in squares)
    assert not any(one.intersects(other) for one, other in combinations(squares[:200], 2))


@pytest.mark.parametrize("count", [1, 5, 30, 150])
def test_dice_stay_within_the_walls_and_land_apart(count):
    floor = Floor(0, 0, 440, 200)
    size = die_size(floor, count, 42)
    for seed in range(5):
        flights = tumble(floor, count, size, random.Random(seed))
        assert all(0 < pose.x < 440 and 0 < pose.y < 200 for flight in flights for pose in flight)
        landed = [flight[-1][:2] for flight in flights]
        assert all(math.dist(*pair) > size for pair in combinations(landed, 2))


def test_the_roll_key_during_a_tumble_lands_the_dice_and_throws_no_more(pool, monkeypatch):
    monkeypatch.setattr("random.SystemRandom.choice", lambda source, sides: 6)
    pool.window.preferences.animation = "normal"
    pool.view.redraw()
    pool.view.rolls.roll()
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
