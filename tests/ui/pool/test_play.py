"""Tests playing The Pool through the window."""

from PySide6.QtTest import QTest

from pipkeeper.rules.pool import traits
from pipkeeper.rules.pool.sheet import HouseRules, Underline
from support.player import LEFT_BUTTON, rig_dice


def test_a_roll_with_every_source_and_the_die(pool):
    pool.wager(1, "GM dice")
    pool.click("keeper of the Gannet Light +2")
    pool.wager(2)
    pool.fill("What is at stake", "the <lamp>")
    pool.throw("4 61 13")
    assert pool.verdict == "Success. "
    assert [(die.style.name, die.face, die.ringed) for die in pool.tray.tray_contents.dice] == [
        ("GM", 4, False),
        ("Traits", 1, True),
        ("Traits", 6, False),
        ("Wager", 1, True),
        ("Wager", 3, False),
    ]
    assert pool.journal[0].typed
    assert pool.journal[0].stakes == "the <lamp>"
    assert "Finish the open roll" in pool.button("End session").toolTip()
    pool.key("Return")
    assert pool.sheet("Isaude").pool == 7


def test_the_wager_stops_at_the_pool_and_is_lost_on_failure(pool):
    pool.wager(6)
    pool.wager(7)
    pool.throw("22 345623")
    assert pool.sheet("Isaude").pool == 0
    assert "The wager of 6 is lost." in pool.verdict


def test_a_monologue_shows_its_limits_and_is_kept(pool):
    pool.throw("12")
    assert "neither kill nor directly change" in pool.visible_text()
    pool.fill("Monologue", "The lamp holds.")
    pool.click("Take the Monologue")
    assert pool.journal[0].quotes == ("The lamp holds.",)
    assert pool.sheet("Isaude").pool == 6


def test_a_throw_is_saved_before_it_is_shown_and_input_skips_it(pool, monkeypatch):
    rig_dice(monkeypatch, 1)
    pool.window.preferences.animation = "normal"
    pool.view.redraw()
    for skip in (
        lambda: pool.key("Return"),
        lambda: QTest.mouseClick(pool.view.add_button, LEFT_BUTTON),
    ):
        pool.view.roll_column.roll()
        assert pool.tray.tumbling
        assert pool.saved.table.open_roll.gm_faces == (1, 1)
        assert "Success" not in pool.verdict
        skip()
        assert not pool.tray.moving
        assert pool.verdict.startswith("Success")
        assert pool.saved.table.open_roll
        assert len(pool.saved.characters) == 4
        pool.click("Take a die")


def test_a_throw_lands_by_itself(pool):
    pool.window.preferences.animation = "fast"
    pool.view.redraw()
    with pool.qtbot.waitSignal(pool.tray.landed):
        pool.click("Roll")
    assert not pool.journal[0].typed
    assert [die.face for die in pool.tray.tray_contents.dice] == sorted(
        pool.saved.table.roll.gm_faces
    )


def test_typed_dice_can_be_taken_back_or_cancelled(pool):
    pool.open_keypad(each_face=True)
    pool.type("790x1")
    pool.key("Backspace")
    pool.type("5")
    assert [die.face for die in pool.tray.tray_contents.dice] == [5, 0]
    pool.key("Escape")
    assert pool.saved.table.roll is None
    assert pool.button("Roll").isEnabled()


def test_accepting_death(pool):
    pool.click("Lethal")
    pool.throw("23")
    pool.fill("Final Monologue", "Keep it lit.")
    pool.click("Accept death")
    assert pool.sheet("Isaude").dead
    assert pool.journal[0].quotes == ("Keep it lit.",)
    assert pool.find("Description").isReadOnly()
    assert "is dead" in pool.button("Roll").toolTip()


def test_raging_with_friends(pool):
    pool.click("Lethal")
    pool.throw("23")
    pool.click("Dice from Isaude Marrow: one more", 2)
    pool.click("Dice from Wick: one more")
    pool.throw("45 1")
    assert pool.verdict.startswith("Isaude Marrow survives")
    assert (pool.sheet("Isaude").pool, pool.sheet("Wick").pool) == (4, 5)


def test_ending_a_session(pool):
    pool.click("End session")
    pool.throw("1 6 2 3")
    assert [character.sheet.pool for character in pool.saved.characters] == [7, 9, 9, 9]
    pool.choose("Who gives", "Wick")
    pool.choose("Who receives", "Tobbin")
    pool.click("Dice to give: one more")
    pool.click("Give 2 dice")
    assert (pool.sheet("Wick").pool, pool.sheet("Tobbin").pool) == (7, 11)
    pool.click("On to the new words")
    pool.click("Wick: 34 words left")
    editor = pool.find("Description")
    editor.setFocus()
    pool.key("Ctrl+End")
    pool.type(" Fears the dark.")
    assert "34 / 65 words · 3 new" in pool.visible_text()
    assert editor.extraSelections()[-1].cursor.selectedText() == "Fears the dark."
    pool.click("Begin session 2")
    assert pool.button("Give dice to a friend")
    pool.throw("22")
    assert not pool.controls("Give dice to a friend")


def test_house_rules_change_the_roll_the_refresh_and_new_characters(pool):
    pool.use_menu("House rules")
    pool.enter_number("Starting dice", 15)
    pool.click("One trait a roll")
    pool.choose("Between sessions", "rise to 9")
    pool.click("Play by these")
    pool.click("keeper of the Gannet Light +2")
    pool.click("never forgets a debt +1")
    assert pool.button("Roll").text() == "Roll 3 dice for Isaude Marrow"
    pool.key("Ctrl+N", "Ctrl+E")
    pool.click("End the session")
    assert [character.sheet.pool for character in pool.saved.characters] == [9, 9, 9, 9, 15]


def test_corrections_set_numbers_revive_and_abandon(pool):
    pool.click("Lethal")
    pool.throw("23")
    pool.click("Accept death")
    pool.key("Ctrl+G")
    pool.set_figure("Isaude", "Dice in the pool", 30)
    pool.press(pool.cell("Isaude", "Dead"))
    pool.click("Correct")
    assert (pool.sheet("Isaude").pool, pool.sheet("Isaude").dead) == (30, False)
    assert pool.journal[0].text == (
        "GM correction for Isaude Marrow. Dice in the pool: 30 (was 6). Dead: no (was yes)."
    )
    pool.throw("11")
    pool.key("Ctrl+G")
    pool.click("Abandon the open roll")
    assert pool.saved.table.open_roll is None


def test_quitting_at_each_point_of_a_roll(pool):
    pool.pick("Wick")
    pool.click("speaks with moths +2")
    pool.wager(1)
    pool.fill("What is at stake", "the ro")
    pool.restart()
    assert pool.find("What is at stake").text() == "the ro"
    pool.open_keypad(each_face=True)
    pool.type("61")
    pool.restart()
    pool.type("234")
    pool.fill("Monologue", "And then the mo")
    verdict = pool.verdict
    pool.restart()
    assert pool.verdict == verdict
    assert pool.find("Monologue").toPlainText() == "And then the mo"
    pool.click("Take a die")
    assert pool.sheet("Wick").pool == 7


def test_quitting_while_the_dice_are_in_the_air(pool):
    pool.window.preferences.animation = "normal"
    pool.view.redraw()
    pool.view.roll_column.roll()
    faces = sorted(pool.saved.table.roll.gm_faces)
    pool.restart()
    assert [die.face for die in pool.tray.tray_contents.dice] == faces


def test_the_revised_edition_is_a_preset_of_house_rules(pool):
    pool.use_menu("House rules")
    assert pool.button("The original").isChecked()
    pool.click("The revised edition")
    pool.click("One trait a roll")
    assert "your table's own rules" in pool.visible_text()
    pool.click("One trait a roll")
    assert pool.button("The revised edition").isChecked()
    pool.click("Play by these")
    assert pool.saved.house_rules == HouseRules(
        starting_dice=15, free_name=True, one_trait=True, buy_any_time=True, refresh="to_nine"
    )


def test_a_sheet_with_a_thousand_traits_lists_the_first_and_says_so(pool):
    marks = [Underline(index + 9, index * 2, index * 2 + 1) for index in range(1000)]
    pool.controller.apply_rule(lambda campaign: traits.write_story(campaign, 1, "a " * 1000, marks))
    assert len(pool.view.sheet.body.rows.shown) == len(pool.stage.traits.shown) == 200
    assert "Only the first 200 traits are listed here. All 1,000 are kept." in pool.visible_text()
    pool.key("Ctrl+G")
    assert sum(key.startswith("bonus") for key in pool.top.grid.cells[1]) == 200
    pool.set_figure("Isaude", "Dice", 9)
    pool.click("Correct")
    assert (pool.sheet("Isaude").pool, len(pool.sheet("Isaude").traits)) == (9, 1000)
