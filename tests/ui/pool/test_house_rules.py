"""Tests the house rules under which the GM gives no dice, and pools are not refreshed."""

from pipkeeper.labels.pool.rules_in_brief import brief


def switch_giving_none(pool):
    pool.use_menu("House rules")
    pool.click("The GM may give no dice")
    pool.click("Play by these")


def test_every_house_rule_is_seen_without_scrolling(pool):
    pool.use_menu("House rules")
    form = pool.top.form
    assert form.height() <= form.parentWidget().height()


def test_a_roll_without_gm_dice_needs_a_die_from_elsewhere(pool):
    switch_giving_none(pool)
    pool.wager(0, "GM dice")
    assert not pool.button("Roll").isEnabled()
    assert "Isaude Marrow needs at least one die" in pool.visible_text()
    pool.wager(1)
    pool.restart()
    assert pool.button("Roll").text() == "Roll 1 die for Isaude Marrow"
    pool.throw("4")
    assert pool.sheet("Isaude").pool == 5
    assert pool.journal[0].text.startswith(
        "Isaude Marrow rolls with no dice from the GM. Wager: 1."
    )
    assert "Take 0 to 3 dice from the GM." in dict(brief(pool.saved.house_rules))["Roll"]
    pool.key("Ctrl+Z")
    assert pool.sheet("Isaude").pool == 6


def test_the_gm_gives_a_die_again_once_the_rule_is_off(pool):
    switch_giving_none(pool)
    pool.stage.gm_dice.setFocus()
    pool.key("Left", "Left")
    pool.wager(2)
    assert pool.button("Roll").text() == "Roll 2 dice for Isaude Marrow"
    switch_giving_none(pool)
    assert pool.button("Roll").text() == "Roll 3 dice for Isaude Marrow"


def test_a_session_ends_with_no_refresh(pool):
    before = [character.sheet.pool for character in pool.saved.characters]
    pool.use_menu("House rules")
    pool.choose("Between sessions", "stay as they are")
    pool.click("Play by these")
    pool.click("End session")
    assert "By house rule, pools stay as they are." in pool.visible_text()
    pool.click("End the session")
    assert [character.sheet.pool for character in pool.saved.characters] == before
    assert pool.sheet("Isaude").words_allowed == 65
    assert "Isaude Marrow stays at 6 dice." in pool.journal[0].text
    assert "no new dice" in dict(brief(pool.saved.house_rules))["Between sessions"]
