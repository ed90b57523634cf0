"""Tests putting an old entry's dice and figures right, from the entry's menu."""

from PySide6.QtWidgets import QLineEdit

from pipkeeper.rules import gm
from pipkeeper.rules.dice import Faces
from pipkeeper.rules.pool import roll_actions
from pipkeeper.rules.refusal import why_not
from pipkeeper.story.entry_correction import check_can_correct
from pipkeeper.story.for_players import for_players
from pipkeeper.story.roll_telling import tell_roll
from support.random_story import entries_of


def open_menu(player, entry):
    player.view.journal.list.menu_wanted.emit(entry, player.window.pos())
    player.process_events()


def put_right(player, entry):
    open_menu(player, entry)
    player.choose_from_menu("Put the figures right")


def story(player):
    """Return the rolls that the players get, oldest first."""
    entries = for_players(entries_of(player.file), player.saved)
    return [
        roll for entry in entries if (roll := tell_roll(entry, player.saved, player.file.rules))
    ]


def results(roll):
    return [(row.verdict, row.effects) for row in roll.rows]


def test_the_wager_was_2_not_3_and_a_later_roll_stands(pool):
    pool.wager(3)
    pool.throw("22 345")
    mistake = pool.entries[0]
    pool.wager(1)
    pool.throw("22 3")
    put_right(pool, mistake)
    assert not pool.button("Put it right").isEnabled()
    pool.fill("Isaude Marrow: Wager", "3 7")
    assert "A die shows a face from 1 to 6." in pool.visible_text()
    pool.fill("Isaude Marrow: Wager", "3 4")
    assert "Isaude Marrow, Dice in the pool: 2 → 3." in pool.visible_text()
    assert pool.sheet("Isaude").pool == 2
    pool.key("Return")
    pool.restart()
    assert (pool.sheet("Isaude").pool, pool.journal[0].kind) == (3, "correction")
    assert list(map(results, story(pool))) == [[("Failure", "Pool −2")], [("Failure", "Pool −1")]]
    pool.key("Ctrl+Z")
    assert (pool.sheet("Isaude").pool, results(story(pool)[0])) == (2, [("Failure", "Pool −3")])


def test_that_trait_did_not_apply_and_take_back_then_reverses_both(pool):
    before = pool.saved.characters
    pool.click("reads weather like a letter")
    pool.wager(2)
    pool.throw("22 1 34")
    pool.click("Take a die")
    put_right(pool, pool.entries[0])
    pool.fill("Isaude Marrow: reads weather", "")
    assert "Isaude Marrow: Success → Failure." in pool.visible_text()
    pool.click("Put it right")
    (roll,) = story(pool)
    assert (roll.sentence, pool.sheet("Isaude").pool) == ("Isaude Marrow fails.", 4)
    assert pool.saved.table.roll is None
    open_menu(pool, pool.entries[0])
    pool.choose_from_menu("Take back")
    pool.click("Take it back")
    assert (pool.saved.characters, story(pool)) == (before, [])


def test_only_one_of_the_four_paid(pool):
    before = [character.sheet.pool for character in pool.saved.characters]
    sides = [roll_actions.Declaration(who, 1, wager=2) for who in (1, 2, 3, 4)]
    pool.controller.apply_rule(
        lambda campaign: roll_actions.roll_shared(campaign, sides, False, Faces((2,) * 12))
    )
    put_right(pool, pool.entries[0])
    for character, dice in zip(pool.saved.characters[1:], before[1:], strict=True):
        pool.enter_number(f"{character.name}, Dice in the pool", dice)
    pool.click("Put it right")
    assert [character.sheet.pool for character in pool.saved.characters] == [4, *before[1:]]
    assert results(story(pool)[0]) == [("Failure", "Pool −2"), *[("Failure", "")] * 3]


def test_a_death_that_is_corrected_away_leaves_the_story(pool):
    pool.click("Lethal")
    pool.throw("22")
    pool.click("Accept death")
    put_right(pool, pool.entries[0])
    pool.click("Isaude Marrow, Dead")
    pool.click("Put it right")
    assert (pool.sheet("Isaude").dead, story(pool)[0].parts) == (False, [])


def test_corrected_dice_in_ashes_change_what_dominates_and_its_coin(ashes):
    loss = ashes.saved.table.loss
    ashes.pain(2)
    ashes.throw("122 66")
    put_right(ashes, ashes.entries[0])
    assert "That roll is still open." in ashes.visible_text()
    ashes.click("Close")
    ashes.click("Settle")
    put_right(ashes, ashes.entries[0])
    ashes.fill("The GM: Pain", "1")
    ashes.click("Put it right")
    assert (ashes.saved.table.loss, results(story(ashes)[0])) == (loss, [("Success", "")])


def test_a_die_too_many_costs_a_risk_its_privilege(blooded):
    blooded.click("Cunning 3")
    blooded.throw("444")
    blooded.click("It succeeds")
    put_right(blooded, blooded.entries[0])
    blooded.find("Ysolde Varr: Thrown", QLineEdit).setFocus()
    blooded.key("End", "Backspace", "Return")
    assert results(story(blooded)[0]) == [("No privilege", "")]


def test_an_entry_that_is_no_roll_can_be_put_right_and_a_note_cannot(pool):
    pool.correct("Isaude", Dice_in_the_pool=9)
    put_right(pool, pool.entries[0])
    pool.enter_number("Isaude Marrow, Dice in the pool", 8)
    pool.click("Put it right")
    assert (pool.sheet("Isaude").pool, len(pool.entries)) == (8, 1)
    pool.controller.apply_rule(lambda campaign: gm.add_note(campaign, "Rain."))
    assert why_not(check_can_correct, pool.entries[0]) == "That entry changed no figures."
    pool.key("Ctrl+Z")
    assert "Undone: A note: “Rain.”" in pool.visible_text()
