"""Tests the journal's search, notes and undo, and the Luck dialog."""

import pytest

from pipkeeper.rules import luck
from support.player import rig_dice


def test_searching_filtering_and_noting(ashes):
    def kinds_found():
        ashes.qtbot.waitUntil(lambda: not ashes.view.journal.search.content.typing_timer.isActive())
        return [entry.kind for entry in ashes.entries]

    ashes.correct("Pell", Primal=3)
    ashes.key("Ctrl+E", "Return")
    ashes.key("Ctrl+J")
    ashes.type("The ÉLAN is 100% gone")
    ashes.key("Return", "Ctrl+F")
    ashes.type("gone élan")
    assert kinds_found() == ["note"]
    ashes.fill("Search the campaign", "_")
    assert kinds_found() == []
    ashes.fill("Search the campaign", "")
    ashes.choose("Which session", "Session 1")
    assert kinds_found() == ["session", "correction"]
    ashes.choose("Whose lines", "Pell")
    assert kinds_found() == ["correction"]
    ashes.click("Close the search")
    assert len(kinds_found()) == 3


def test_scrolling_reads_older_lines(blooded):
    blooded.click("Style: one more", 45)
    assert len(blooded.entries) == 16
    blooded.key("Ctrl+4", "End", "End")
    assert [entry.id for entry in blooded.entries] == list(range(45, 0, -1))


def test_luck_is_counted_by_player_and_typed_dice_apart(ashes, monkeypatch):
    rig_dice(monkeypatch, 1, 1, 2, 6, 6, 6)
    ashes.click("Edit")
    ashes.fill("Player", "Sam")
    ashes.click("Roll")
    ashes.click("Undo")
    ashes.throw("555 444")
    ashes.use_menu("Luck")
    assert ashes.find("Faces of Sam").counts == [2, 1, 0, 0, 0, 0]
    assert ashes.find("Faces of The GM").counts == [0, 0, 0, 0, 0, 3]
    ashes.click("Dice: Typed in")
    assert ashes.find("Faces of The whole table").counts == [0, 0, 0, 3, 3, 0]


def test_the_measure_of_unevenness():
    # Scores of 0 and 11.2; tables give 11.07 for 5%.
    assert luck.chance_of_tally_this_uneven([10] * 6) == 1
    assert luck.chance_of_tally_this_uneven([16, 4, 14, 6, 12, 8]) == pytest.approx(
        0.0476, abs=0.0005
    )


def test_one_correction_covers_everyone_who_was_edited(ashes):
    ashes.key("Ctrl+G")
    ashes.set_figure("Junia", "Primal", 6)
    ashes.set_figure("The table", "Loss coins", 2)
    ashes.click("Correct")
    assert (ashes.sheet("Junia").primal, ashes.saved.table.loss, len(ashes.journal)) == (6, 2, 1)
    assert "Junia Hale risks a Crash." in ashes.verdict


def test_the_luck_view_opens_on_typed_dice_when_there_are_no_others(pool):
    pool.throw("23")
    pool.key("Ctrl+L")
    assert pool.button("Dice: Typed in").isChecked()
    assert "2 dice" in pool.visible_text()


def test_a_long_unbroken_word_wraps_in_the_journal(pool):
    heights = []
    for note in ("Hm", "m" * 200):
        pool.key("Ctrl+J")
        pool.type(note)
        pool.key("Return")
        heights.append(pool.view.journal.list.sizeHintForRow(0))
    assert heights[1] > heights[0] * 1.5


def test_undo_brings_back_what_was_declared_and_written(pool):
    pool.click("keeper of the Gannet Light +2")
    pool.wager(3)
    pool.throw("1222222")
    pool.fill("Monologue", "The lamp burns.")
    assert "is then not kept" in pool.visible_text()
    pool.click("Take a die")
    pool.use_menu("Undo")
    assert pool.find("Monologue").storable_text() == "The lamp burns."
    pool.use_menu("Undo")
    assert pool.button("Roll 7 dice")
    pool.use_menu("Redo")
    pool.use_menu("Redo")
    assert pool.button("Roll 2 dice")


def test_a_new_note_is_not_hidden_by_a_search(pool):
    pool.key("Ctrl+F")
    pool.type("dragons")
    pool.key("Ctrl+J")
    pool.type("Tea break")
    pool.key("Return")
    assert pool.entries[0].first.quotes == ("Tea break",)
