"""Tests the import preview, and updating characters from sheets that were edited at home."""

import docx
import pytest
from PySide6.QtGui import QImage

from pipkeeper.rules import gm
from pipkeeper.rules.pool.ruleset import RULES
from support.character_files import KINDS, trait_bonuses
from support.file_drop import drop_files
from support.player import each_game


def write_markdown(folder, text):
    """Write this text as a Markdown file, and return its path."""
    (folder / "sheet.md").write_text(text, "utf-8")
    return folder / "sheet.md"


@pytest.fixture
def home_sheet(pool, tmp_path):
    """Return a function that adds a trait to Isaude's Word file, and gives the new path."""
    pool.controller.apply_rule(
        lambda campaign: gm.correct_figures(campaign, RULES, 1, {"open": True, "words_allowed": 65})
    )
    pool.use_menu("Take home")
    pool.pick_file(tmp_path / "Isaude.docx")

    def edited(bonus):
        document = docx.Document(tmp_path / "Isaude.docx")
        story = document.paragraphs[2]
        story.add_run(" She now ")
        story.add_run("keeps the light").underline = True
        story.add_run(f" (+{bonus}).")
        document.save(tmp_path / "back.docx")
        return tmp_path / "back.docx"

    return edited


def test_homework_is_offered_as_an_update_and_is_one_action(pool, home_sheet):
    before = pool.saved
    drop_files(pool, home_sheet(2))
    assert "5 new words" in pool.visible_text()
    assert "which costs 4 dice" in pool.visible_text()
    pool.click("Update")
    isaude = pool.saved.characters[0]
    assert (trait_bonuses(isaude.sheet)[-1], isaude.sheet.pool) == (("keeps the light", 2), 2)
    assert (isaude.portrait, len(pool.saved.characters)) == (before.characters[0].portrait, 4)
    pool.click("Undo")
    assert pool.saved == before


@pytest.mark.parametrize(
    ("remedy", "bonus", "left"),
    [("Accept it as a GM correction", 3, 6), ("Lower keeps the light", 2, 2)],
)
def test_a_refusal_is_overruled_or_put_right(pool, home_sheet, remedy, bonus, left):
    drop_files(pool, home_sheet(3))
    assert "+3 costs 9 dice, and the pool holds 6" in pool.visible_text()
    assert not pool.button("Update").isEnabled()
    pool.click(remedy)
    pool.click("Update")
    sheet = pool.sheet("Isaude")
    assert (trait_bonuses(sheet)[-1], sheet.pool) == (("keeps the light", bonus), left)


def test_the_files_pool_is_taken_only_if_it_is_ticked(pool, home_sheet):
    pool.controller.apply_rule(lambda campaign: gm.correct_figures(campaign, RULES, 1, {"pool": 9}))
    drop_files(pool, home_sheet(0))
    pool.click("Update")
    assert pool.sheet("Isaude").pool == 9
    drop_files(pool, home_sheet(0))
    assert not pool.button("Update").isEnabled()
    pool.click("Dice in the pool: take the file's 6")
    pool.click("Update")
    assert pool.sheet("Isaude").pool == 6


def test_a_namesake_can_be_added_and_a_renamed_character_updated(pool, home_sheet):
    drop_files(pool, home_sheet(0))
    pool.choose("What to do", "Add as a new")
    pool.click("Import")
    assert pool.saved.characters[-1].name == "Isaude Marrow (2)"
    drop_files(pool, home_sheet(0))
    pool.fill("Name", "Isaude the Keeper")
    pool.click("Update")
    assert pool.saved.characters[0].name == "Isaude the Keeper"


def test_the_name_traits_bonuses_and_pool_are_put_right_in_the_preview(pool, tmp_path):
    before = pool.saved
    drop_files(
        pool,
        write_markdown(
            tmp_path, "A pilot who <u>sings</u> (+2).\n\n- Poor +1\n\nAge: 9\n\nPool: 7"
        ),
    )
    assert "went into the notes: “Age: 9”" in pool.visible_text()
    pool.fill("Name", "Orla")
    pool.key("Return")
    editor = pool.find("Description")
    editor.setFocus()
    editor.setTextCursor(editor.cursor_selecting(2, 7))
    pool.key("Ctrl+U")
    pool.click("Raise pilot", 3)
    pool.click("Lower sings")
    pool.click("Remove the trait Poor")
    pool.enter_number("Dice in the pool", 11)
    assert pool.saved == before
    pool.click("Import")
    assert (trait_bonuses(pool.sheet("Orla")), pool.sheet("Orla").pool) == (
        [("pilot", 3), ("sings", 1)],
        11,
    )


def test_a_new_character_goes_on_paying_in_the_preview(pool):
    drop_files(pool, KINDS / "party.txt")
    pool.click("Raise marsh pilot")
    assert "they pay 9 dice" in pool.visible_text()
    pool.key("Ctrl+Z")
    pool.click("Lower marsh pilot")
    pool.click("Import")
    assert (pool.sheet("Orla").pool, pool.sheet("Hob").pool) == (11, 11)


def test_bonuses_that_cost_too_much_wait_for_a_pool(pool, tmp_path):
    drop_files(pool, write_markdown(tmp_path, "# Al\n\nA <u>giant</u> (+4)."))
    assert "cost 16 dice" in pool.visible_text()
    pool.enter_number("Dice in the pool", 5)
    assert "cost 16 dice" not in pool.visible_text()
    pool.click("Import")
    assert (trait_bonuses(pool.sheet("Al")), pool.sheet("Al").pool) == ([("giant", 4)], 5)


def test_the_other_games_are_previewed_on_their_own_sheets(ashes):
    drop_files(ashes, KINDS / "written-ashes.txt")
    assert ashes.find("Edge").toPlainText() == "Speaks to ovens"
    ashes.fill("Second Knack", "Kneading")
    ashes.click("Import")
    assert ashes.sheet("Edda").second_knack == "Kneading"


@each_game
def test_the_party_goes_home_in_a_file_each_and_comes_back_unchanged(player, game, tmp_path):
    player.click(f"Try the sample of {game}")
    folder = tmp_path / "sheets"
    folder.mkdir()
    player.use_menu("As Word files")
    player.pick_file(folder)
    files = sorted(folder.iterdir())
    assert [path.stem for path in files] == sorted(
        character.name for character in player.saved.characters
    )
    drop_files(player, *files)
    assert "already has all" in player.button("Update").toolTip()
    player.click("Cancel")
    player.use_menu("As Word files")
    player.pick_file(folder)
    assert "The folder already has" in player.visible_text()


@pytest.mark.parametrize("name", ["me.jfif", "me", "me.txt"])
def test_a_dropped_picture_is_a_portrait_whatever_it_is_called(pool, tmp_path, name):
    before = pool.saved.characters[0].portrait
    picture = QImage(9, 9, QImage.Format.Format_RGB32)
    picture.fill(0)
    picture.save(str(tmp_path / name), "JPEG")
    drop_files(pool, tmp_path / name)
    assert pool.saved.characters[0].portrait not in ("", before)


@pytest.mark.parametrize(("name", "brand"), [("me.heic", b"heic"), ("download", b"avif")])
def test_a_picture_that_cannot_be_read_gets_a_message_about_pictures(pool, tmp_path, name, brand):
    (tmp_path / name).write_bytes(b"\0\0\0\x18ftyp" + brand + bytes(40))
    drop_files(pool, tmp_path / name)
    assert "That picture cannot be used" in pool.visible_text()


def test_nothing_can_be_spent_from_a_sheet_in_the_preview(blooded):
    drop_files(blooded, KINDS / "written-blooded.txt")
    assert blooded.controls("Invoke aspect 1")
    assert not blooded.controls("GM compels")
    assert not blooded.controls("Spend")
