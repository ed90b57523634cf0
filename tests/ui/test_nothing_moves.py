"""Tests that the main button and the choices keep their places from declaring to settling."""

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QLineEdit

from support.player import rig_dice

LONG_NAME = "Maximiliana Wolfeschlegelsteinhausen of the Nine Drowned Parishes"
each_text_size = pytest.mark.parametrize("text_percent", [100, 150])


class Watcher:
    """Remembers where each control of the roll was first seen, and fails if one is elsewhere."""

    def __init__(self, player, game, text_percent):
        self.player = player
        player.window.set_preferences(text_percent=text_percent)
        player.click(f"Try the sample of {game}")
        player.window.resize(1280, 720)
        player.fill("Name", LONG_NAME)
        self.corners = {}
        self.frame = self._frame()
        self.check()

    def check(self):
        """Assert that the tray, the verdict, the main button and the choices have not moved."""
        assert self._frame() == self.frame
        panel = self.player.stage
        kinds = (QAbstractButton, QAbstractSlider, QLineEdit)
        for control in (control for kind in kinds for control in panel.findChildren(kind)):
            if control.isVisible():
                # Within the panel, since scrolling to a control is the user's own doing.
                corner = control.mapTo(panel, QPoint())
                name = control.accessibleName() or control.text()
                assert self.corners.setdefault(control, corner) == corner, f"{name} has moved"

    def click(self, *names):
        for name in names:
            self.player.click(name)
            self.check()

    def check_main_button(self, name):
        """Assert that this button lies where Roll did."""
        place = self._place(self.player.button(name))
        roll = self.frame[-1]
        assert (place.topLeft(), place.height()) == (roll.topLeft(), roll.height())

    def _frame(self):
        for _ in range(3):
            self.player.process_events()
        column = self.player.view.roll_column
        top_of_choices = self._place(column.stack.parentWidget()).topLeft()
        roll = self._place(column.roll_button) if column.roll_button.isVisible() else self.frame[-1]
        return self._place(column.tray), self._place(column.headline), top_of_choices, roll

    def _place(self, widget):
        return QRect(widget.mapTo(self.player.window, QPoint()), widget.size())


@each_text_size
def test_nothing_moves_in_the_pool(player, monkeypatch, text_percent):
    watcher = Watcher(player, "The Pool", text_percent)
    watcher.click("keeper of the Gannet", "Lethal", "Lethal")
    player.wager(2)
    watcher.check()
    rig_dice(monkeypatch, 1)
    watcher.click("Roll", "Take a die")
    rig_dice(monkeypatch, 2)
    watcher.click("Roll")


@each_text_size
def test_nothing_moves_in_ashes(player, monkeypatch, text_percent):
    watcher = Watcher(player, "Ashes", text_percent)
    watcher.click("Knack: Major", "Edge", "Temporary Break: one more", "Edge", "Knack: Major")
    player.correct("Maximiliana", Primal=5)
    watcher.click("Raise Primal")
    assert "risks a Crash" in player.verdict
    # Primal dominates, so the roll stops to be settled.
    rig_dice(monkeypatch, 1, 1, 1, 6, *[1] * 10)
    watcher.click("Roll")
    watcher.check_main_button("Settle")
    watcher.click("Settle")


@each_text_size
@pytest.mark.parametrize("odds_unfolded", [False, True])
def test_nothing_moves_in_houses(player, monkeypatch, text_percent, odds_unfolded):
    player.window.preferences.odds_unfolded = odds_unfolded
    watcher = Watcher(player, "Houses", text_percent)
    watcher.click("Beauty 5", "Never seen", "The name applies")
    player.choose_from("+ Tag", "An aspect that is not written down")
    watcher.check()
    player.wager(1)
    rig_dice(monkeypatch, 6)
    watcher.click("Roll")
    watcher.check_main_button("It succeeds")
    player.type("A fact so long that the verdict cannot hold it on one line, or on two. " * 2)
    watcher.click("It succeeds")


@each_text_size
def test_nothing_moves_in_a_contest_as_the_why_not_line_comes_and_goes(player, text_percent):
    watcher = Watcher(player, "Houses", text_percent)
    player.click("Beauty 5")
    player.choose_from("+ Opponent", "Taddeo")
    watcher.check()
    player.choose_from("Dice of Taddeo", "Prowess 5")
    watcher.check()
    assert "Still to wager" in player.visible_text()
    for name in ("Taddeo", "Maximiliana"):
        player.wager(1, f"Wager for {name}")
        watcher.check()
    assert "Still to wager" not in player.visible_text()


@each_text_size
def test_nothing_moves_from_a_group_roll_to_its_result(player, text_percent):
    watcher = Watcher(player, "Ashes", text_percent)
    player.choose_from("+ Roller", "Dov")
    watcher.check()
    player.choose_from("Powers of Dov", "Raise Primal")
    watcher.check()
    player.choose_from("Powers of Dov", "Raise Primal")
    player.throw("444  44 6  111")
    watcher.check()
    watcher.check_main_button("Settle")
    player.press(player.stage.initial_focus())
    watcher.check()
