"""Tests that long stakes and long names are legible in the tray."""

from itertools import pairwise

from PySide6.QtCore import QRectF

from pipkeeper.play.tray_contents import PLAIN_DIE, DiceGroup, TrayContents, TrayDie
from pipkeeper.ui.tray.lineup import OWNER_TEXT_SCALE, LabelMetrics, line_up

STAKES = "Whether the lamp is lit before the grain ships reach the reef, and who is blamed for it"


def test_long_stakes_wrap_and_are_cut_only_when_the_room_is_full(pool):
    pool.fill("What is at stake", STAKES)
    pool.throw("22")
    assert pool.tray.felt_words.text == f"At stake: {STAKES}"
    pool.tray.show_contents(pool.tray.tray_contents._replace(words=STAKES * 20))
    words = pool.tray.felt_words
    assert words.text.startswith(STAKES)
    assert words.text.endswith("…")
    assert (
        max(pose.y + pose.size / 2 for _, pose in pool.tray.poses())
        < pool.tray.height() - words.height
    )


def test_lenders_of_one_die_each_have_room_for_a_whole_word():
    names = ["Jo Blackthumb", "Al Featherstone", "Cy Winterbourne"]
    dice = tuple(TrayDie(name, PLAIN_DIE, 3, owner=name) for name in names)
    area = QRectF(0, 0, 400, 150)
    metrics = LabelMetrics(16, lambda text: 8 * len(text))
    owners = line_up(TrayContents((DiceGroup("Discipline", dice),), True), area, 40, metrics).owners
    assert [name for name, _ in owners] == ["Blackthumb", "Featherstone", "Winterbourne"]
    for name, place in owners:
        assert place.width() >= metrics.width(name) * OWNER_TEXT_SCALE
        assert area.contains(place)
    assert all(left.right() <= right.left() + 0.01 for (_, left), (_, right) in pairwise(owners))
