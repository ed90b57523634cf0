"""Tests that the choices and menus of a roll fit in a window of 1280 by 720."""

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QMenu

from pipkeeper.ui.games.ashes.spend_buttons import SpendButton
from support.lessons import LESSONS, make_move
from support.player import each_game, rig_dice


def place(player, widget):
    """Return where a widget is, once Qt has laid out each level of the nested layouts."""
    for _ in range(4):
        player.process_events()
    return QRect(widget.mapTo(player.window, QPoint()), widget.size())


def opened_menu(player, name):
    """Open a button's menu under it, and check that it and its submenus fit in the window."""
    button, window = player.button(name), player.window
    menu = button.menu()
    menu.popup(button.mapToGlobal(button.rect().bottomLeft()))
    assert menu.geometry().right() <= window.geometry().right()
    for each in (menu, *menu.findChildren(QMenu)):
        assert len(each.actions()) <= 18
        assert each.sizeHint().width() < window.width() * 0.7
    menu.hide()
    return menu


@each_game
def test_each_button_that_the_lesson_asks_for_is_in_sight(player, game):
    player.click(f"Try the sample of {game}")
    player.click("Begin the guided scene")
    for move in LESSONS[game]:
        if isinstance(move, str):
            button = player.button(move)
            assert place(player, button).size() == button.visibleRegion().boundingRect().size(), (
                move
            )
        make_move(player, move)


def test_spends_fill_two_columns(ashes):
    ashes.correct("The table", Loss_coins=1, Redemption_coins=1)
    ashes.pick("Corvin")
    ashes.throw("524 44 412")
    buttons = [button for button in ashes.stage.findChildren(SpendButton) if button.isVisible()]
    places = [place(ashes, button) for button in buttons]
    assert (len(places), len({p.left() for p in places}), len({p.top() for p in places})) == (
        4,
        2,
        2,
    )


def test_a_shared_rolls_menus_fit_and_a_spend_brings_no_notice(ashes, monkeypatch):
    ashes.correct("The table", Loss_coins=1)
    ashes.choose_from("+ Roller", "Everyone")
    rig_dice(monkeypatch, 6)
    ashes.click("Roll")
    assert len(opened_menu(ashes, "Put a die right").actions()) == 5
    hints = [action.toolTip() for action in opened_menu(ashes, "Spend Loss").actions()]
    assert any("dominate for Junia Hale, Corvin Ash and Pell" in hint for hint in hints)
    with ashes.qtbot.assertNotEmitted(ashes.controller.notice):
        ashes.choose_from("Spend Loss", "Other spends", "Add a 6 to Pell's Primal")
    assert ashes.saved.table.redemption == 1


def test_a_sum_is_put_right_by_tens(blooded):
    blooded.click("Beauty 5")
    blooded.read_out(12)
    opened_menu(blooded, "Put a die right")
    blooded.choose_from("Put a die right", "Sum", "20–29", "23")
    assert blooded.saved.table.roll.reading.figure == 23
    blooded.choose_from("Put a die right", "Sum", "30")
    assert blooded.saved.table.roll.reading.figure == 30


@pytest.mark.parametrize("language", ["en", "de", "es", "fr"])
def test_the_stakes_keep_their_room_in_a_shared_roll_against_a_page(pool, language):
    pool.open_pinned("The turning tide")
    pool.click("Bring into the roll")
    pool.choose_from("+ Roller", "Tobbin")
    pool.window.set_preferences(language=language)
    assert place(pool, pool.stage.stakes).width() >= 150


def test_the_button_that_adds_an_aspect_holds_still_while_a_character_is_made(blooded):
    blooded.key("Ctrl+N")
    sheet = blooded.view.sheet.body

    def top():
        place(blooded, sheet)
        return blooded.button("+ Aspect").mapTo(sheet, QPoint()).y()

    first = top()
    blooded.fill("House", "Fox")
    assert "For this house, that is Beauty." in blooded.visible_text()
    assert top() == first
    for virtue in ("Strength", "Cunning", "Courage", "Wisdom"):
        blooded.enter_number(virtue, 4)
        assert top() == first
    blooded.click("Done")
    blooded.click("Edit")
    assert "The usual start" not in blooded.visible_text()
