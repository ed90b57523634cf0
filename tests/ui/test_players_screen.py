"""The second window, for the players."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from player import rig


def test_the_players_screen_mirrors_play_without_spoiling_it_or_showing_notes(ashes, monkeypatch):
    rig(monkeypatch, 1, 1, 1, 6, 6, 6)
    ashes.fill("Notes", "A secret")
    ashes.window.prefer(animation="normal")
    ashes.key("F5")
    screen = ashes.window.menus.view_menu.players
    ashes.view.rolls.roll()
    assert screen.tray.tumbling
    assert screen.verdict.scene.headline == "Rolling…"
    ashes.tray.skip()
    assert not screen.tray.moving
    assert (screen.tray.spread, screen.verdict.scene.headline) == (
        ashes.tray.spread,
        "Success, 3 against 0, for Junia Hale",
    )
    ashes.click("Settle")
    assert screen.aside.loss.coins == 1
    ashes.qtbot.waitUntil(lambda: not screen.aside.loss.in_flight)
    with_notes = screen.grab().toImage()
    ashes.fill("Notes", "Another secret")
    assert screen.grab().toImage() == with_notes

    ashes.window.menus.view_menu._use_display(QApplication.primaryScreen().name())
    assert screen.isFullScreen()
    ashes.window.files.show_welcome()
    assert ashes.window.menus.view_menu.players is None


def test_the_gms_keys_work_from_the_players_window(ashes):
    ashes.key("F5")
    screen = ashes.window.menus.view_menu.players
    ashes.menu("House rules")
    QTest.keyClick(screen, Qt.Key.Key_R, Qt.KeyboardModifier.ControlModifier)
    assert not ashes.saved.table.open_roll
    ashes.click("Cancel")
    QTest.keyClick(screen, Qt.Key.Key_R, Qt.KeyboardModifier.ControlModifier)
    assert ashes.saved.table.open_roll


def test_the_players_see_the_facts(blooded):
    blooded.key("F5")
    blooded.key("Alt+4", "Alt+7", "Alt+8", "9")
    blooded.throw("66")
    blooded.type("It snows.")
    blooded.click("It fails")
    assert blooded.window.menus.view_menu.players.verdict.scene.reason.endswith("“It snows.”")


def test_it_stays_as_it_is_when_the_text_size_changes(ashes):
    ashes.key("F5")
    screen = ashes.window.menus.view_menu.players
    ashes.window.prefer(text_percent=130)
    ashes.settle()
    ashes.throw("111 666")
    ashes.click("Settle")
    assert ashes.window.menus.view_menu.players is screen
    assert (screen.tray.spread, screen.aside.loss.coins) == (ashes.tray.spread, 1)
    assert not screen.grab().isNull()
