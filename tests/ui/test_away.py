"""Tests sitting out while a player is away, and rejoining."""

from PySide6.QtTest import QTest

from pipkeeper.story.chronicle import tell_chronicle
from support.player import LEFT_BUTTON


def link_of(player, name):
    """Point at a character's row, and return the label and the middle of its link."""
    party = player.view.party
    index = next(i for i, row in enumerate(party.rows) if row and row[0].name.startswith(name))
    QTest.mouseMove(party.viewport(), party.visualItemRect(party.item(index)).center())
    player.process_events()
    offer, area = party.link(index)
    return offer.label, area.center().toPoint()


def click_link(player, name, label):
    shown, point = link_of(player, name)
    assert shown == label
    QTest.mouseClick(player.view.party.viewport(), LEFT_BUTTON, pos=point)
    player.process_events()


def away(player):
    return [character.name for character in player.saved.characters if character.retired]


def test_one_click_out_and_one_click_back_even_after_a_restart(pool):
    click_link(pool, "Isaude", "Sit out")
    assert away(pool) == ["Isaude Marrow"]
    assert pool.journal[0].text == "Isaude Marrow is away, and sits out."
    assert pool.view.sheet.name.text() == "Tobbin Quill"
    pool.restart()
    click_link(pool, "Isaude", "Rejoin")
    assert away(pool) == []
    assert pool.journal[0].text == "Isaude Marrow rejoins the party."


def test_a_double_click_sends_only_one_away(pool):
    _, point = link_of(pool, "Isaude")
    party = pool.view.party
    QTest.mouseDClick(pool.window.windowHandle(), LEFT_BUTTON, pos=party.mapTo(pool.window, point))
    assert away(pool) == ["Isaude Marrow"]


def test_by_keyboard_and_each_is_undone_alone(pool):
    pool.key("Ctrl+1", "Ctrl+Shift+O", "Ctrl+Shift+O")
    assert away(pool) == ["Isaude Marrow", "Tobbin Quill"]
    pool.key("Ctrl+Z")
    assert away(pool) == ["Isaude Marrow"]
    pool.key("End", "Ctrl+Shift+O")
    assert away(pool) == []


def test_nobody_leaves_an_open_roll(ashes):
    # A failure leaves the GM something to decide.
    ashes.throw("666 111")
    click_link(ashes, "Pell", "Sit out")
    assert (away(ashes), ashes.view.toast.text()) == ([], "Finish the open roll first.")


def test_the_end_of_a_session_says_what_the_absent_miss(pool):
    before = pool.sheet("Isaude")
    pool.key("Ctrl+Shift+O")
    pool.click("End session")
    assert "Isaude Marrow is away, and gets no dice and no new words." in pool.visible_text()
    pool.click("Roll the refresh dice")
    assert (pool.saved.session, pool.sheet("Isaude")) == (2, before)


def test_the_chronicle_tells_a_retirement_but_not_a_night_away(pool):
    pool.click("End session")
    pool.click("Roll the refresh dice")
    pool.key("Ctrl+Shift+O")
    click_link(pool, "Isaude", "Rejoin")
    pool.use_menu("Retire")
    click_link(pool, "Tobbin", "Rejoin")
    session = tell_chronicle(pool.controller.snapshot()).sessions[-1]
    assert [part.text for item in session.items for part in item.parts] == [
        "Tobbin Quill retires from the story.",
        "Tobbin Quill returns to the story.",
    ]
