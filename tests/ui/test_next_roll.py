"""Tests what one roll leaves for the next: its result goes, and its threat stays for the scene."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication

from support.player import each_game

FAILURES = {"The Pool": "22", "Ashes": "666 111", "Houses": "11111"}


def fail_a_roll(player, game):
    """Make a roll that fails, and finish it."""
    if game == "Houses":
        player.click("Beauty 5")
    player.throw(FAILURES[game])
    if player.controls("Settle"):
        player.click("Settle")


def shows_faces(player):
    return any(die.face for die in player.tray.tray_contents.dice)


def start_scene_with_threat(player, page_index=1):
    notebook = player.controller.campaign.notebook
    scene, threat = notebook[0], notebook[page_index]
    player.open_pinned(scene.title)
    player.click("Start this scene")
    player.view.roll_column.bring_in(threat)
    player.process_events()
    return threat


def start_another_scene(player):
    scenes = [page for page in player.view.pinned.list.pages if page.kind == "scene"]
    player.open_pinned(scenes[1].title)
    player.click("Start this scene")


@each_game
@pytest.mark.parametrize("begin", ["number", "stakes", "pick"])
def test_the_last_result_clears_as_the_next_roll_is_begun_and_stays_away(player, game, begin):
    player.click(f"Try the sample of {game}")
    fail_a_roll(player, game)
    result = player.verdict
    player.restart()
    assert (player.verdict, shows_faces(player)) == (result, True)
    first, second = player.saved.characters[:2]
    if begin == "number":
        player.stage.numbers.setFocus()
        player.key("1")
    elif begin == "stakes":
        player.fill("What is at stake", "a")
    else:
        player.pick(second.name)
    assert player.verdict != result
    assert not shows_faces(player)
    assert not player.controls("Put a die right")
    player.fill("What is at stake", "")
    player.pick(first.name)
    assert not shows_faces(player)


def test_the_same_result_twice_shows_twice(pool):
    pool.throw("22")
    pool.fill("What is at stake", "a")
    pool.fill("What is at stake", "")
    pool.throw("22")
    assert pool.verdict.startswith("Failure")


def test_a_threat_stays_for_the_scene_with_its_pain(ashes):
    threat = start_scene_with_threat(ashes, 4)
    for _ in range(2):
        assert ashes.find("Pain").value() == threat.dice != 3
        ashes.throw("666" + "1" * threat.dice)
        if ashes.controls("Settle"):
            ashes.click("Settle")
        assert shows_faces(ashes)
        ashes.restart()
    assert ashes.controls(f"Against {threat.title}")
    start_another_scene(ashes)
    assert not ashes.controls("Against")
    assert ashes.stage.pain.value() == 3


def test_a_threat_stays_in_the_pool_until_it_is_taken_out(pool):
    threat = start_scene_with_threat(pool)
    for _ in range(2):
        pool.throw("2" * threat.dice)
        assert [mention.title for mention in pool.journal[0].against] == [threat.title]
    pool.click("Against")
    pool.throw("22")
    assert not pool.journal[0].against


def test_the_scenes_opponent_is_one_click_from_the_next_risk(blooded):
    threat = start_scene_with_threat(blooded)
    blooded.click(f"Take {threat.title}")
    blooded.click("Contest this risk with")
    assert blooded.view.roll_column.stage.sides[1].page == threat.id
    blooded.click(f"Take {threat.title}")
    start_another_scene(blooded)
    assert not blooded.controls("Contest this risk with")


def test_an_opposed_roll_starts_at_pain_0_and_leaves_the_usual_pain_alone(ashes):
    ashes.pain(5)
    ashes.choose_from("+ Roller", "Pell")
    ashes.click("Opposed")
    assert ashes.stage.pain.value() == 0
    ashes.pain(2)
    assert ashes.stage.pain.value() == 2
    ashes.click("Together")
    assert ashes.stage.pain.value() == 5
    ashes.click("Opposed")
    assert ashes.stage.pain.value() == 0


@pytest.mark.parametrize("name", ["Plain dice", "+ Roller"])
def test_a_button_is_unlit_once_its_menu_has_closed(pool, name):
    button = pool.button(name)
    unlit = button.grab().toImage()
    button.setAttribute(Qt.WidgetAttribute.WA_UnderMouse)
    pool.press(button)
    QCursor.setPos(pool.window.pos())
    QApplication.activePopupWidget().close()
    pool.process_events()
    assert not button.underMouse()
    assert button.grab().toImage() == unlit
