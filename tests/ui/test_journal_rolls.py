"""Tests how the journal tells a roll: its stakes, a row for each roller, and its details."""

from itertools import combinations

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QRectF

from pipkeeper.rules.action import LineKind
from pipkeeper.story.roll_telling import RollRow
from pipkeeper.ui.journal.row_layout import RowLayout
from support.player import each_game, rig_dice

STAKES = ("Cross without paying", "Talk the ferryman round", "Reach the lamp in time", "Stay awake")


def play_four_rolls(player, game):
    """Start a scene, and play four rolls that have stakes."""
    player.key("Ctrl+Shift+B")
    player.type("The quay")
    player.key("Return")
    with pytest.MonkeyPatch.context() as patch:
        rig_dice(patch, 1, 2, 3, 6, 5, 4)
        for stakes in STAKES:
            if game == "Houses":
                player.click("Beauty 5")
                player.wager(0)
            player.fill("What is at stake", stakes)
            player.key("Ctrl+R")
            player.click(
                {"The Pool": "Take a die", "Ashes": "Settle", "Houses": "It succeeds"}[game]
            )


def spoken(player, number=0):
    """Return what a screen reader says for a row of the journal."""
    return player.view.journal.model.index(number).data()


@each_game
def test_four_rolls_fit_whole_under_a_scene_on_a_small_screen(player, game):
    player.window.resize(1280, 720)
    player.click(f"Try the sample of {game}")
    play_four_rolls(player, game)
    heading, *rolls = player.view.journal.model.rows
    assert player.window.size().toTuple() == (1280, 720)
    assert (heading.heading, [row.roll.stakes for row in rolls]) == ("The quay", [*STAKES[::-1]])
    assert all(map(player.is_whole_in_journal, range(5)))


def test_a_click_or_a_key_opens_the_rest_of_a_roll_and_closes_it(ashes):
    ashes.fill("What is at stake", "Cross without paying")
    ashes.throw("123 456")
    ashes.click("Settle")
    entries = ashes.view.journal.list
    short, height = spoken(ashes), entries.sizeHintForRow(0)
    assert short == (
        "Cross without paying. Junia Hale: Success, at a price. Loss +1. "
        "Discipline: 1 2 3. Pain: 4 5 6."
    )
    ashes.click_journal_row(0)
    assert "The dice were typed in." in spoken(ashes)
    assert all(line.text in spoken(ashes) for line in ashes.journal)
    assert entries.visualRect(entries.model().index(0)).height() > height
    ashes.click_journal_row(0)
    assert (spoken(ashes), entries.sizeHintForRow(0)) == (short, height)
    for key, is_open in (("Space", True), ("Space", False), ("Right", True), ("Left", False)):
        ashes.key(key)
        assert (spoken(ashes) != short) == is_open


def test_the_tables_words_and_turning_points_stay_in_view(pool):
    pool.throw("11")
    pool.fill("Monologue", "I was the light.")
    pool.click("Take the Monologue")
    assert spoken(pool).endswith("Isaude Marrow takes a Monologue of Victory. I was the light.")


def test_a_roll_follows_a_new_name_and_an_undone_one_is_told_by_its_sentences(ashes):
    ashes.throw("123 456")
    ashes.fill("Name", "June")
    ashes.key("Ctrl+4")
    assert spoken(ashes).startswith("June: Success")
    ashes.click("Undo", 2)
    ashes.use_menu("Show edits")
    assert spoken(ashes, 1).startswith("Undone Junia Hale rolls")


def test_a_corrected_roll_says_so(ashes):
    ashes.throw("123 456")
    ashes.click("Settle")
    (row,) = ashes.view.journal.model.rows
    correction = replace(row.entry.lines[-1], kind=LineKind.CORRECTION)
    corrected = row._replace(entry=replace(row.entry, lines=(*row.entry.lines, correction)))
    assert corrected.accessible_text({}, False) == f"{row.accessible_text({}, False)} Corrected."
    plain, marked = (RowLayout(one, 500, False, False) for one in (row, corrected))
    assert (len(marked.texts), marked.height) == (len(plain.texts) + 1, plain.height)


@pytest.mark.parametrize("width", [220, 500])
@pytest.mark.parametrize("name", ["Bo", "Maximiliana " * 9, "ليلى بنت عبد الرحمن"])
def test_many_dice_and_long_names_wrap_without_overlapping(ashes, name, width):
    ashes.throw("123 456")
    (row,) = ashes.view.journal.model.rows
    dice = (replace(row.roll.rows[0].dice[0], faces=(6,) * 20),)
    rollers = [RollRow(name, dice, "Success, at a price", "good", "Loss +1 · Primal +1")] * 2
    roll = row.roll._replace(stakes=name, against=name, rows=rollers)
    layout = RowLayout(row._replace(roll=roll), width, True, True)
    boxes = [square for square, _, _ in layout.dice] + [layout.link]
    for paragraph, _ in layout.texts:
        lines = map(paragraph._layout.lineAt, range(paragraph._layout.lineCount()))
        boxes += (line.naturalTextRect().adjusted(1, 3, -1, -3) for line in lines)
    assert len(layout.dice) == 40
    assert all(QRectF(0, 0, width + 1, layout.height).contains(box) for box in boxes)
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
