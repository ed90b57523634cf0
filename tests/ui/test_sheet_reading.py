"""Tests that a sheet in play is read, and is edited while it is made or after a press of Edit."""

import pytest
from PySide6.QtWidgets import QApplication, QSpinBox

from pipkeeper.ui.campaign.sheet_parts import WrittenText


def written(player):
    """Return the texts that the sheet shows for reading."""
    texts = player.view.sheet.findChildren(WrittenText)
    return [text.text for text in texts if text.isVisible()]


def focused_name():
    """Return the accessible name of the control that has the keyboard."""
    return QApplication.focusWidget().accessibleName()


def test_fields_are_built_only_when_edit_is_pressed(blooded):
    assert not blooded.view.sheet.findChildren(QSpinBox)
    assert {"Fox", "Never seen to hurry", "5"} <= set(written(blooded))
    place = blooded.button("Edit").pos()
    blooded.click("Edit")
    assert blooded.button("Done").pos() == place
    blooded.fill("House", "Wolf")
    blooded.click("Done")
    assert not blooded.controls("House")
    assert "Wolf" in written(blooded)
    blooded.key("Ctrl+Z")
    assert "Fox" in written(blooded)


def test_edit_works_by_keyboard_and_lasts_through_a_restart(ashes):
    ashes.key("Ctrl+2", "Tab", "Return")
    ashes.restart()
    assert ashes.controls("Concept")
    ashes.pick("Pell")
    assert not ashes.controls("Concept")
    ashes.pick("Junia")
    ashes.key("Ctrl+2", "Tab", "Return")
    assert not ashes.controls("Concept")


def test_style_and_compels_need_no_editing(blooded):
    style = blooded.sheet("Ysolde").style
    blooded.click("Style: one more", 2)
    blooded.click("Style: one less")
    blooded.click("GM compels: Never seen")
    assert blooded.sheet("Ysolde").style == style + 2


def test_a_pool_sheet_offers_bonuses_until_its_first_roll(pool):
    assert pool.controls("Underline a trait")
    assert pool.controls("Raise")
    pool.throw("22")
    assert not pool.controls("Underline a trait")
    assert not pool.controls("Raise")
    story = pool.sheet("Isaude").description
    pool.fill("Description", "x")
    assert pool.find("Description").storable_text() == story
    pool.key("Ctrl+Z")
    assert pool.controls("Underline a trait")


def test_words_over_the_limit_and_listed_traits_show_while_reading(pool):
    pool.key("Ctrl+N")
    pool.fill("Description", "a " * 52)
    pool.click("List a trait")
    pool.type("sly +1")
    pool.key("Return")
    pool.click("Done")
    assert "2 too many" in pool.visible_text()
    assert pool.controls("GM: allow 2 more words")
    assert "sly\N{NO-BREAK SPACE}+1" in written(pool)


def test_a_new_character_is_edited_until_they_play(ashes):
    ashes.key("Ctrl+N")
    assert ashes.controls("Concept")
    assert ashes.view.guide.isVisible()
    ashes.pain(1)
    ashes.throw("111 6")
    assert not ashes.controls("Concept")
    assert not ashes.view.guide.isVisible()


@pytest.mark.parametrize(
    ("game", "order"),
    [
        ("pool", ["Player", "Description"]),
        ("ashes", ["Player", "Concept", "Turn a Flight into a Fight", "First Knack"]),
        ("blooded", ["Player", "House", "Meaning of the name", "Strength", "Cunning"]),
    ],
)
def test_enter_goes_where_the_guide_leads(request, game, order):
    player = request.getfixturevalue(game)
    player.key("Ctrl+N")
    made = player.saved.characters[-1]
    for name in order:
        player.key("Return")
        assert focused_name() == name
    assert player.saved.characters[-1] == made


def test_a_sheet_is_read_after_a_roll_even_if_bonuses_can_be_bought_at_any_time(pool):
    pool.use_menu("House rules")
    pool.click("Buy bonuses at any time")
    pool.key("Return")
    assert pool.saved.house_rules.buy_any_time
    pool.key("Ctrl+N")
    pool.click("The character is ready")
    for _ in range(2):
        pool.throw("22")
        assert not pool.controls("Underline a trait")
        pool.click("Edit")
        assert pool.controls("Underline a trait")
