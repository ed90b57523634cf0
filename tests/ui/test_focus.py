"""Tests that the keyboard focus is where the user expects it, and that a stray key does no harm."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from pipkeeper.ui.widgets.tab_order import tab_stops
from support.player import each_game


def focused():
    """Return the widget that has the keyboard focus."""
    return QApplication.focusWidget()


def test_one_press_too_many_on_a_bonus_is_refused_and_removes_no_trait(pool):
    pool.key("Ctrl+N")
    pool.fill("Description", "A poet")
    pool.key("Ctrl+U")
    more = pool.button("Raise poet")
    more.setFocus()
    pool.key("Space", "Space", "Space", "Space")
    assert [trait.bonus for trait in pool.saved.characters[-1].sheet.traits] == [3]
    assert pool.view.toast.text() == "+4 costs 7 dice, and the pool holds 3."
    pool.key("Tab")
    assert not more.isEnabled()
    pool.key("Space")
    pool.fill("Description", "A bard")
    pool.controller.save()
    assert pool.journal[1].text.endswith("The pool goes from 3 to 12.")


@each_game
def test_the_wheel_never_takes_the_keyboard(player, game):
    player.click(f"Try the sample of {game}")
    player.key("Ctrl+F", "Ctrl+G")
    widgets = player.window.findChildren(QWidget)
    wheel = Qt.FocusPolicy.WheelFocus
    assert [
        widget for widget in widgets if widget.isVisible() and widget.focusPolicy() == wheel
    ] == []


@each_game
@pytest.mark.parametrize("dialog", ["GM correction", "House rules", "Print", "Luck"])
def test_tab_goes_down_a_dialog(player, game, dialog):
    player.click(f"Try the sample of {game}")
    player.use_menu(dialog)
    stops = [stop for stop in tab_stops(player.top) if stop.isEnabled()]
    stops[-1].setFocus()
    for stop in stops:
        player.key("Tab")
        assert focused() is stop


def test_a_digit_in_the_party_list_sets_the_wager_and_brings_it_into_view(blooded):
    blooded.window.set_preferences(text_percent=150)
    blooded.key("Alt+4", "Alt+7", "Alt+8", "Ctrl+1", "7")
    assert blooded.button("Roll 4 dice")
    assert focused().visibleRegion().boundingRect() == focused().rect()


def test_the_keyboard_enters_a_pool_roll_at_the_chosen_gm_dice(pool):
    pool.key("Ctrl+3")
    assert focused().accessibleName() == "GM dice"


def test_larger_text_leaves_the_cursor_where_it_was(pool):
    pool.throw("16")
    pool.stage.words.setFocus()
    pool.type("I wn")
    pool.key("Left", "Ctrl+=")
    pool.type("i")
    assert pool.stage.words.storable_text() == "I win"


def test_empty_places_have_the_keyboard_on_their_first_step(player):
    player.key("Return")
    player.type("Tides")
    player.key("Return", "Return")
    assert len(player.saved.characters) == 1
    player.key("Ctrl+W", "Return")
    assert player.saved.name == "Tides"


def test_escape_closes_the_search_but_keeps_a_note_with_words_in_it(pool):
    pool.key("Ctrl+F", "Escape", "Ctrl+J", "Escape")
    assert not pool.controls("Search the campaign")
    assert not pool.controls("Your note")
    pool.key("Ctrl+J")
    pool.type("Rain")
    pool.key("Escape")
    assert pool.find("Your note").storable_text() == "Rain"


@pytest.mark.parametrize("field", ["Player", "Notes"])
def test_the_key_for_a_trait_wipes_no_other_field(pool, field):
    pool.fill(field, "Sam")
    pool.key("Ctrl+U")
    assert pool.find(field).storable_text() == "Sam"


def test_dice_that_are_half_typed_are_not_dropped_in_silence(ashes):
    ashes.pick("Corvin")
    ashes.key("Ctrl+T")
    ashes.type("1234566")
    ashes.key("Ctrl+E")
    assert ashes.verdict == "Type your real dice. Die 8 of 8: Pain."
    ashes.pick("Junia")
    assert ashes.view.toast.text() == "The roll has changed, so its dice must be typed again."


def test_tab_scrolls_to_a_coin_and_the_next_roll_starts_at_the_top(ashes):
    ashes.correct("The table", Loss_coins=2, Redemption_coins=2)
    ashes.window.set_preferences(text_percent=150)
    ashes.throw("444 611")
    ashes.key("Shift+Tab")
    assert "6" in focused().accessibleName()
    assert focused().visibleRegion().boundingRect() == focused().rect()
    ashes.key("Tab", "Return")
    assert focused() is ashes.stage.pain
    assert focused().visibleRegion().boundingRect() == focused().rect()


def test_too_large_a_number_in_a_form_becomes_the_most(ashes):
    ashes.correct("Junia", Primal=10)
    assert ashes.sheet("Junia").primal == 6
