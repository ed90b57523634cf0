"""Tests the header, the ways in to rare commands, long messages, and keyboards of other lands."""

import sys

import pytest
from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit

from pipkeeper.rules.action import LineKind
from pipkeeper.rules.names import initial
from pipkeeper.ui.shell.digit_keys import TOP_ROW

CTRL, ALT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.AltModifier


def press_top_row(player, digit, modifier, typed):
    """Press the key of this digit on a keyboard where it types something else."""
    code = TOP_ROW[digit - 1]
    event = QKeyEvent(QEvent.Type.KeyPress, ord(typed.upper()), modifier, code, code, 0, typed)
    QApplication.sendEvent(player.window.windowHandle(), event)
    player.process_events()


@pytest.mark.parametrize("typed", ["&", "+"])
def test_ctrl_and_the_1_key_goes_to_the_party(pool, typed):
    pool.key("Ctrl+4")
    press_top_row(pool, 1, CTRL, typed)
    assert pool.view.party.hasFocus()


@pytest.mark.skipif(sys.platform == "darwin", reason="Option types signs in a field")
@pytest.mark.parametrize("typed", ["&", "+"])
def test_alt_and_the_1_key_brings_in_a_trait_and_types_nothing(pool, typed):
    stakes = next(
        field
        for field in pool.stage.findChildren(QLineEdit)
        if "at stake" in field.placeholderText()
    )
    stakes.setFocus()
    press_top_row(pool, 1, ALT, typed)
    assert pool.button("keeper of the Gannet Light +2").isChecked()
    assert stakes.text() == ""


def test_the_header_opens_and_closes_the_players_screen(pool):
    button = pool.button("Players' screen")
    pool.press(button)
    assert button.isChecked()
    pool.window.menus.view_menu.players_screen.close()
    assert not button.isChecked()


def test_redo_appears_without_moving_undo(pool):
    pool.key("Ctrl+D")
    place = pool.button("Undo").pos()
    assert not pool.controls("Redo")
    pool.click("Undo")
    assert pool.button("Undo").pos() == place
    pool.click("Redo")
    assert len(pool.saved.characters) == 5


@pytest.mark.parametrize("button", ["Import", "Or import characters"])
def test_an_empty_party_offers_to_import(pool, button):
    for _ in range(4):
        pool.use_menu("Delete this character")
    pool.click(button)
    assert pool.top.windowTitle() == "Import characters"


def test_an_evening_on_paper_is_added_from_the_journal(pool):
    pool.click("+ Add")
    pool.choose_from_menu("Add an evening played on paper")
    pool.type("2")
    pool.click("Enter the evening")
    assert (pool.journal[0].kind, pool.sheet("Isaude").pool) == (LineKind.PAPER, 2)


@pytest.mark.parametrize("sentences", [1, 4, 10])
def test_a_message_is_whole_and_legible_and_covers_no_button(ashes, sentences):
    message = " ".join(["A long message about what has happened."] * sentences)
    ashes.controller.notice.emit(message)
    toast = ashes.view.toast
    assert (toast.text(), toast.font().pixelSize()) == (message, 14)
    assert toast.height() >= toast.heightForWidth(toast.width())
    assert ashes.window.rect().contains(toast.geometry())
    for button in filter(QAbstractButton.isVisible, ashes.view.findChildren(QAbstractButton)):
        shown = button.visibleRegion().boundingRect()
        place = QRect(button.mapTo(ashes.window, QPoint()) + shown.topLeft(), shown.size())
        assert not toast.geometry().intersects(place)


def test_the_print_list_has_room_for_every_choice(pool):
    pool.use_menu("Print")
    what = pool.find("What to print")
    assert what.count() <= what.maxVisibleItems()
    assert what.view().sizeHintForColumn(0) < what.width()


def test_a_large_window_gives_its_room_to_words(pool):
    pool.window.resize(1920, 1080)
    pool.process_events()
    assert pool.view.roll_column.width() <= 500
    assert pool.view.reading.height() > 1.6 * pool.view.journal.height()


@pytest.mark.parametrize(
    ("name", "letter"),
    [
        ("Lady Corvina", "C"),
        ("Lord Tavish", "T"),
        ("Dr. élise Roy", "É"),
        ("The Old King", "K"),
        ("Lordan", "L"),
        ("“Wick”", "W"),
        (" … ", "?"),
    ],
)
def test_an_initial_passes_over_titles(name, letter):
    assert initial(name) == letter


def test_the_top_row_gives_digits_without_shift_except_in_text(blooded):
    def press(*digits):
        for digit in digits:
            press_top_row(blooded, digit, Qt.KeyboardModifier.NoModifier, "à&é\"'(-è_ç"[digit])

    blooded.click("Beauty 5")
    press(2)
    assert blooded.view.roll_column.stage.declared.wager == 2
    blooded.find("What is at stake").setFocus()
    press(2)
    assert blooded.find("What is at stake").text() == "é"
    blooded.open_keypad(each_face=False)
    press(1, 0)
    assert QApplication.focusWidget().text() == "10"
    blooded.click("Type each die")
    press(6, 2, 3)
    assert sorted(blooded.saved.table.roll.faces) == [2, 3, 6]
