"""Tests the welcome screen, and the character, undo and print commands that all games share."""

import sys

import pytest
from pypdf import PdfReader
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QLineEdit

from pipkeeper.exchange.pictures import read_picture


def names(player):
    """Return the names of the saved characters."""
    return [character.name for character in player.saved.characters]


def test_start_rename_and_reopen(player):
    player.click("Start a campaign of The Pool")
    player.type("Salt & <b>Iron</b>")
    player.key("Return")
    assert player.window.windowTitle() == "Salt & <b>Iron</b> – Pipkeeper"
    assert "Nobody is here yet" in player.visible_text()

    player.use_menu("Rename")
    player.type(" ")
    player.key("Return")
    assert "A campaign needs a name." in player.visible_text()
    player.fill("Campaign name", "Tides")
    player.key("Return")
    player.restart()
    assert player.window.windowTitle() == "Tides – Pipkeeper"

    player.key("Ctrl+W")
    assert player.view is None
    player.click("Tides")
    assert player.saved.name == "Tides"


def test_a_campaign_can_be_kept_elsewhere_and_opened_from_there(player, tmp_path):
    path = tmp_path / "Zoë’s 剑.pipkeeper"
    player.click("Start a campaign of The Pool")
    player.click("Keep it elsewhere")
    player.pick_file(path)
    player.click("Start")
    player.key("Ctrl+W")
    player.click("Open a file")
    player.pick_file(path)
    assert player.controller.path == path.resolve()


def test_a_second_sample_leaves_the_first_alone(pool):
    pool.use_menu("Retire")
    first = pool.controller.path
    pool.key("Ctrl+W")
    pool.click("Try the sample of The Pool")
    assert pool.controller.path != first
    assert not pool.saved.characters[0].retired


def test_name_player_notes_and_portrait(pool, tmp_path):
    pool.click("+ New character")
    pool.type("Ada & Co")
    pool.fill("Player", "Sam")
    pool.fill("Notes", "Owes\u00a0money")
    picture = QImage(2000, 1000, QImage.Format.Format_RGB32)
    picture.fill(QColor("red"))
    picture.save(str(tmp_path / "face.png"))
    pool.click("Portrait")
    pool.pick_file(tmp_path / "face.png")

    ada = pool.saved.characters[-1]
    assert (ada.name, ada.player, ada.notes) == ("Ada & Co", "Sam", "Owes\u00a0money")
    assert read_picture(pool.file.portrait(ada.portrait)).size().toTuple() == (640, 320)


def test_a_file_that_is_no_picture_is_refused(pool, tmp_path):
    before = pool.saved.characters[0].portrait
    (tmp_path / "face.png").write_text("words")
    pool.use_menu("Choose a portrait")
    pool.pick_file(tmp_path / "face.png")
    assert "face.png: It is not a PNG" in pool.visible_text()
    assert pool.saved.characters[0].portrait == before


def test_a_copy_of_a_copy_takes_the_next_number(pool):
    pool.key("Ctrl+D", "Ctrl+D")
    assert names(pool)[-2:] == ["Isaude Marrow (2)", "Isaude Marrow (3)"]


def test_duplicate_reorder_and_retire(pool):
    assert "already first" in pool.action("Move up").toolTip()
    pool.key("Ctrl+D", "Alt+Shift+Up")
    assert names(pool)[-2:] == ["Isaude Marrow (2)", "Wick"]
    assert pool.saved.characters[-2].sheet == pool.saved.characters[0].sheet
    pool.use_menu("Retire")
    assert pool.saved.characters[-2].retired
    assert "is away" in pool.button("Roll").toolTip()
    pool.use_menu("Rejoin")
    assert pool.button("Roll").isEnabled()


def test_undo_and_redo_outlive_a_restart_and_strike_the_line(pool):
    start = pool.saved
    pool.wager(3)
    pool.throw("22 345")
    rolled = pool.saved
    pool.restart()
    pool.click("Undo")
    assert pool.saved == start
    assert [line.is_undone for line in pool.journal] == [True]
    pool.restart()
    pool.key("Ctrl+Shift+Z")
    assert pool.saved == rolled
    assert [line.is_undone for line in pool.journal] == [False]


def test_a_new_action_ends_redo_but_keeps_the_struck_line(pool):
    pool.throw("22")
    pool.key("Ctrl+Z")
    pool.throw("33")
    assert not pool.controls("Redo")
    assert [line.status for line in pool.journal] == ["done", "dropped"]


def test_typing_is_one_step_in_the_journal(pool):
    pool.find("Notes").setFocus()
    for word in ("One ", "two ", "three "):
        pool.type(word)
        pool.controller.save()
    assert len(pool.journal) == 1
    pool.click("Undo")
    assert pool.find("Notes").toPlainText() == "Has not told the others whose ship it was."


def test_typing_is_saved_unasked(pool):
    pool.fill("Player", "Sam")
    pool.qtbot.waitUntil(lambda: pool.saved.characters[0].player == "Sam")


def test_print_to_pdf(pool, tmp_path):
    pool.use_menu("Print")
    pool.click("Save a PDF")
    pool.pick_file(tmp_path / "sheet.pdf")
    (page,) = PdfReader(tmp_path / "sheet.pdf").pages
    assert "keeper of the Gannet Light +2" in " ".join(page.extract_text().split())


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the dialog is not Qt's to drive")
def test_print_through_the_system_dialog(pool, tmp_path):
    pool.key("Ctrl+P")
    printing = pool.top
    pool.choose("What to print", "The whole party")
    pool.click("Print…")
    pool.top.findChild(QLineEdit, "filename").setText(str(tmp_path / "out.pdf"))
    assert pool.top is not printing
    pool.top.accept()
    assert len(PdfReader(tmp_path / "out.pdf").pages) == 4
