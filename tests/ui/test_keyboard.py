"""Tests playing by keyboard alone, with few inputs, and with a screen reader."""

import re

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QAccessible, QKeyEvent, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QSpinBox, QTextEdit

from pipkeeper.ui.widgets import notices
from pipkeeper.ui.widgets.tab_order import tab_stops
from support.player import CLICKS_BEFORE_A_ROLL, LEFT_BUTTON, each_game, rig_dice, without_mnemonics


def tab_to(player, name):
    """Press Tab until the named control has the focus."""
    wanted = player.find(name)
    for _ in range(80):
        if QApplication.focusWidget() is wanted:
            return
        player.key("Tab")
    raise AssertionError(f"Tab never reaches {name}")


@each_game
def test_an_ordinary_roll_takes_four_inputs(player, monkeypatch, game):
    rig_dice(monkeypatch, 6, 1, 1)
    player.click(f"Try the sample of {game}")
    player.pick(player.saved.characters[-1].name)
    if CLICKS_BEFORE_A_ROLL[game]:
        player.click(*CLICKS_BEFORE_A_ROLL[game])
    else:
        player.pain(2)
    player.click("Roll")
    assert player.controller.rules.roll_is_open(player.saved)
    player.key("Return")
    assert not player.controller.rules.roll_is_open(player.saved)


def test_an_evening_by_keyboard_alone(player, monkeypatch):
    rig_dice(monkeypatch, 2)
    tab_to(player, "Start a campaign of The Pool")
    player.key("Return")
    player.type("Tides")
    player.key("Return", "Ctrl+N")
    player.type("Ada")
    player.key("Return", "Return")
    player.type("A poet")
    player.key("Ctrl+U")
    tab_to(player, "Raise poet")
    player.key("Space", "Ctrl+N", "Ctrl+PgUp", "Ctrl+3")
    tab_to(player, "Lethal")
    player.key("Space", "Tab", "Space", "Tab", "3", "Ctrl+R", "Up", "Tab", "Up", "Ctrl+T")
    player.type("1")
    player.key("Return")
    player.key("Ctrl+E", "Return", "Return", "Return")
    assert player.saved.session == 2
    assert [
        (character.sheet.pool, character.sheet.dead) for character in player.saved.characters
    ] == [
        (9, False),
        (11, False),
    ]
    assert "Trait: “poet” +1. Wager: 3." in player.journal[2].text


@each_game
def test_every_control_has_a_name_shows_focus_and_is_reached_by_tab(player, monkeypatch, game):
    rig_dice(monkeypatch, 6, 1, 1)
    player.click(f"Try the sample of {game}")
    player.pick(player.saved.characters[-1].name)
    player.window.resize(1280, 1500)
    for step in [*CLICKS_BEFORE_A_ROLL[game], "Roll"]:
        player.click(step)
        stops = [stop for stop in tab_stops(player.view) if stop.isEnabled()]
        stops[-1].setFocus()
        for stop in stops:
            before = stop.grab().toImage()
            player.key("Tab")
            assert QApplication.focusWidget() is stop
            name = QAccessible.queryAccessibleInterface(stop).text(QAccessible.Text.Name)
            assert re.search(r"\w", name), type(stop)
            assert stop.grab().toImage() != before or (name, player.journal) == ("Journal", []), (
                name
            )


def test_results_are_announced(pool, monkeypatch):
    heard = []
    monkeypatch.setattr(notices, "announce", lambda _, message: heard.append(message))
    pool.throw("16")
    assert heard == ["Success. "]
    assert pool.tray.accessibleDescription() == "GM: 1, 6."
    assert QApplication.focusWidget().accessibleDescription() == heard[0]


def test_asking_for_a_roll_while_one_is_open_leaves_the_keyboard_where_it_was(pool):
    pool.throw("16")
    pool.key("Ctrl+R", "Ctrl+T", "Return")
    assert pool.sheet("Isaude").pool == 7


def test_a_number_still_being_typed_counts_for_the_roll(ashes):
    ashes.fill("Temporary Break", 2)
    ashes.key("Ctrl+R")
    assert [die.pool for die in ashes.saved.table.roll.dice].count("break") == 2


def test_the_keyboard_enters_an_ashes_roll_at_pain(ashes):
    ashes.key("Ctrl+3", "5")
    assert ashes.button("Roll 8 dice")


def test_the_second_half_of_a_double_click_does_not_hit_the_next_button(ashes):
    ashes.throw("111 444")
    ashes.click("Settle")
    roll = ashes.button("Roll")
    QApplication.sendEvent(
        roll,
        QMouseEvent(
            QEvent.Type.MouseButtonDblClick,
            QPointF(9, 9),
            QPointF(9, 9),
            LEFT_BUTTON,
            LEFT_BUTTON,
            Qt.KeyboardModifier.NoModifier,
        ),
    )
    QTest.mouseRelease(roll, LEFT_BUTTON, pos=QPoint(9, 9))
    assert ashes.saved.table.open_roll is None


def test_a_key_that_cannot_roll_says_why(pool):
    pool.click("Lethal")
    pool.throw("22")
    pool.key("Ctrl+R")
    assert pool.view.toast.text() == "Put in dice to rage, or accept death."
    assert not pool.sheet("Isaude").dead


@each_game
def test_an_ordinary_roll_takes_four_keys_and_another_enter_does_nothing(player, monkeypatch, game):
    rig_dice(monkeypatch, 6, 1, 1)
    player.click(f"Try the sample of {game}")
    player.view.roll_column.take_focus()
    player.key("Ctrl+PgUp", {"The Pool": "Alt+1", "Ashes": "2", "Houses": "Alt+5"}[game], "Ctrl+R")
    assert player.controller.rules.roll_is_open(player.saved)
    player.key("Return")
    settled = player.saved
    assert not player.controller.rules.roll_is_open(settled)
    player.key("Return")
    assert player.saved == settled
    assert QApplication.focusWidget() is player.stage.numbers


def test_enter_after_a_failure_does_not_roll_again(pool):
    pool.throw("23")
    pool.key("Return")
    assert len(pool.journal) == 1


def test_digits_set_the_wager_from_anywhere_in_the_roll_and_may_be_two(blooded):
    blooded.key("Alt+4", "Alt+7", "Alt+8", "3")
    assert blooded.button("Roll 8 dice")
    blooded.key("1", "0")
    assert blooded.button("Roll 1 die")


def test_a_typed_number_shows_in_the_roll_at_once(pool):
    pool.click("Lethal")
    pool.throw("23")
    for digit in "23":
        pool.key(digit)
        assert pool.button(f"Rage with {digit} dice").isEnabled()


def test_enter_after_spending_a_coin_settles(ashes):
    ashes.correct("The table", Loss_coins=2)
    ashes.throw("611 555")
    ashes.choose_from("Spend Loss", "Add a 6 to Pain")
    ashes.key("Return")
    assert [line.kind for line in ashes.journal[:3]] == ["settle", "coin", "roll"]


def test_enter_on_an_empty_fact_goes_to_the_decision_which_stays_in_view(blooded):
    blooded.key("Alt+4", "Alt+7", "Alt+8", "9")
    blooded.throw("66")
    decision = blooded.button("It fails")
    assert decision.visibleRegion().boundingRect() == decision.rect()
    blooded.type("It snows.")
    blooded.key("Return", "Return", "Return")
    assert blooded.journal[0].text == "Ysolde Varr decides that it succeeds, and adds 1 fact."


def test_enter_moves_on_from_a_name(pool):
    pool.key("Ctrl+N")
    pool.type("Ada")
    pool.key("Return")
    assert QApplication.focusWidget() is pool.find("Player")


@pytest.mark.parametrize(
    ("field", "kind"), [("House", QLineEdit), ("Notes", QTextEdit), ("Strength", QSpinBox)]
)
def test_alt_and_a_digit_edits_no_field_and_never_sets_the_wager(blooded, field, kind):
    blooded.key("Alt+4", "Alt+7", "Alt+8", "Alt+9")
    assert blooded.button("Roll 11 dice")
    before = blooded.controller.campaign
    blooded.click("Edit")
    blooded.find(field, kind).setFocus()
    blooded.key("Alt+4")
    assert blooded.button("Roll 6 dice")
    assert blooded.controller.campaign == before


def test_a_letter_that_is_typed_with_alt_and_a_digit_reaches_its_field(blooded):
    blooded.click("Edit")
    house_field = blooded.find("House")
    house_field.setFocus()
    alt = Qt.KeyboardModifier.AltModifier
    QApplication.sendEvent(house_field, QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_3, alt, "£"))
    assert "£" in house_field.text()


@each_game
def test_a_session_never_ends_on_one_key(player, game):
    player.click(f"Try the sample of {game}")
    player.key("Ctrl+E", "Ctrl+E")
    assert player.verdict.startswith("Ending session 1")
    player.click("Not yet")
    player.key("Ctrl+E", "Escape")
    assert player.controls("Roll")
    assert not player.journal
    player.key("Ctrl+E", "Return")
    assert player.saved.session == 2


def test_the_end_of_a_session_warns_of_coins_that_expire_and_lapses_on_undo(ashes):
    ashes.correct("The table", Redemption_coins=2)
    ashes.use_menu("House rules")
    ashes.click("Redemption empties")
    ashes.click("Play by these")
    ashes.throw("111 444")
    ashes.key("Return", "Ctrl+E")
    assert "Redemption is emptied of 2 coins" in ashes.visible_text()
    ashes.key("Ctrl+Z")
    ashes.click("Settle")
    assert ashes.button("Roll")


def test_the_key_of_a_disabled_command_says_why(ashes):
    ashes.key("Ctrl+Z")
    assert ashes.view.toast.text() == "There is nothing to undo."
    ashes.throw("444 111")
    ashes.key("Ctrl+E")
    assert ashes.view.toast.text() == "Finish the open roll first."
    ashes.key("Ctrl+Shift+Z")
    assert ashes.view.toast.text() == "There is nothing to redo."


def test_only_stepping_commands_repeat_while_their_key_is_held(pool):
    actions = [action for menu in pool.window.findChildren(QMenu) for action in menu.actions()]
    repeating = {
        without_mnemonics(action.text())
        for action in actions
        if action.shortcuts() and action.autoRepeat()
    }
    assert repeating == {
        "Undo",
        "Redo",
        "Next character",
        "Previous character",
        "Move up",
        "Move down",
    }
