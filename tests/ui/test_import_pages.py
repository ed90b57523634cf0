"""Tests the import of notes, and the export and start of adventures, through the window."""

import zipfile

import pytest
from PySide6.QtCore import QPoint, QTimer
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from pipkeeper.store.campaign_file import CampaignFile
from pipkeeper.store.errors import FileProblem
from pipkeeper.ui.transfer import progress
from support.character_files import FILES
from support.file_drop import drop_files
from support.player import LEFT_BUTTON

NOTES = {
    "Ansel.md": "---\ntype: npc\n---\nA **ferryman**.\n\n> [!secret]\n> He cannot swim.\n",
    "Ford.md": "---\nkind: place\n---\nShallow <b>water</b>.\n\n![[map.png]] ![[lost.png]]\n",
    "Plot.md": "Dusk.\n\n# The landing\n\nA jetty.\n\n# The weir\n\n%%Opened.%%\nWhite water.\n",
    "rules.pdf": "",
}


@pytest.fixture
def vault(tmp_path):
    """Return a folder of three notes, a picture and a file that is neither."""
    folder = tmp_path / "River"
    folder.mkdir()
    for name, text in NOTES.items():
        (folder / name).write_text(text, "utf-8")
    picture = QImage(40, 20, QImage.Format.Format_RGB32)
    picture.fill(0)
    picture.save(str(folder / "map.png"))
    return folder


def listed(player):
    pages = player.find("Pages to import")
    return [pages.item(index).text() for index in range(pages.count())]


def shown(player):
    return player.find("Preview").toPlainText()


def pages_of(player):
    return {page.title: page for page in player.saved.notebook}


def test_a_folder_is_previewed_chosen_among_by_keyboard_and_undone_at_once(pool, vault):
    before = pool.saved
    pool.use_menu("From a folder")
    pool.pick_file(vault)
    assert listed(pool) == [
        "What is not imported: 1 to check",
        "Ansel: Person · new · secret",
        "Ford: Place · new · 1 to check",
        "Plot: Note · new · secret",
    ]
    public, secret = shown(pool).split("SECRET · ONLY YOU EVER SEE THIS")
    assert "A ferryman." in public
    assert secret.strip() == "He cannot swim."
    pool.key("Up")
    assert "rules.pdf" in shown(pool)
    pool.key("End", "Space", "Up")
    assert "“lost.png” is left out" in shown(pool)
    assert "Shallow <b>water</b>." in shown(pool)
    pool.key("Tab", "Down")
    assert pool.saved == before
    pool.key("Return")
    pages = pages_of(pool)
    assert "Plot" not in pages
    assert (pages["Ford"].kind, pages["Ford"].revealed) == ("scene", False)
    assert pool.controller.portrait(dict(pages["Ford"].inline_pictures)["map.png"])
    pool.click("Undo")
    assert pool.saved == before


def test_a_click_on_a_box_leaves_a_page_out_and_nothing_ticked_imports_nothing(pool, vault):
    drop_files(pool, vault)
    pages = pool.find("Pages to import")
    box = QPoint(15, pages.visualItemRect(pages.item(2)).center().y())
    QTest.mouseClick(pages.viewport(), LEFT_BUTTON, pos=box)
    assert listed(pool)[2].startswith("Ford: Place · left out")
    pool.click("Tick all")
    pool.click("Untick all")
    assert not pool.button("Import").isEnabled()


def test_one_file_is_split_at_its_headings_and_joined_again(pool, vault):
    drop_files(pool, vault / "Plot.md")
    pool.click("Split at its headings")
    assert [row.split(":")[0] for row in listed(pool)] == ["Plot", "The landing", "The weir"]
    pool.click("Split at its headings")
    assert len(listed(pool)) == 1
    pool.click("Split at its headings")
    pool.click("Import")
    assert pages_of(pool)["The weir"].secret == "Opened."


def test_importing_again_says_which_edits_it_would_replace(pool, vault):
    drop_files(pool, vault)
    pool.click("Import")
    pool.view.notebook.commands.set_kind(pages_of(pool)["Plot"], "scene")
    pool.view.notebook.open(pages_of(pool)["Ansel"].id)
    pool.process_events()
    pool.fill("Title", "Old Ansel")
    pool.restart()
    drop_files(pool, vault)
    assert not pool.button("Import").isEnabled()
    pool.click("Cancel")
    (vault / "Ansel.md").write_text("A miller.", "utf-8")
    (vault / "Ford.md").write_text("Deep water.", "utf-8")
    before = pool.saved
    drop_files(pool, vault)
    assert "replaces the edits that you made here to “Old Ansel”." in pool.visible_text()
    pool.key("Return")
    assert pool.saved == before
    assert pool.button("Import and replace my edits").isEnabled()
    pool.choose("Which pages", "Edited here")
    pool.click("Untick all")
    assert "replaces the edits" not in pool.visible_text()
    pool.click("Import")
    pages = pages_of(pool)
    assert (pages["Old Ansel"].text, pages["Ford"].text) == ("A **ferryman**.", "Deep water.")
    assert len(pages) == len(before.notebook)


def test_a_markdown_file_is_a_note_or_a_character_at_one_click(pool, vault):
    before = pool.saved
    drop_files(pool, FILES / "mara.md")
    assert pool.button("Read as: Characters").isChecked()
    pool.click("Read as: Notebook pages")
    pool.click("Import")
    assert pool.saved.characters == before.characters
    assert len(pool.saved.notebook) == len(before.notebook) + 1

    (vault / "Wenna.md").write_text("She keeps the bees, and tells no one why.", "utf-8")
    drop_files(pool, vault / "Wenna.md")
    assert pool.button("Read as: Notebook pages").isChecked()
    pool.click("Read as: Characters")
    pool.click("Import")
    assert pool.saved.characters[-1].name == "Wenna"


def test_a_note_that_is_no_character_stays_in_its_preview(pool, tmp_path):
    (tmp_path / "Empty.md").write_text("")
    drop_files(pool, tmp_path / "Empty.md")
    pool.click("Read as: Characters")
    assert "It is empty" in pool.visible_text()
    assert pool.button("Read as: Notebook pages").isChecked()


def test_a_note_dropped_with_others_never_becomes_a_character_or_a_portrait(pool, vault):
    before = pool.saved
    drop_files(pool, FILES / "fari.json", vault / "Ansel.md")
    assert "Drop notes and characters separately." in pool.visible_text()
    pool.click("Close")
    drop_files(pool, vault / "map.png", vault / "Ford.md")
    pool.click("Import")
    assert pages_of(pool)["Ford"].inline_pictures
    assert pool.saved.characters == before.characters


def test_a_damaged_zip_or_a_failure_to_save_changes_nothing(pool, vault, monkeypatch):
    before = pool.saved
    (vault / "cut.zip").write_bytes(b"PK\3\4")
    drop_files(pool, vault / "cut.zip")
    assert "The zip is damaged" in pool.visible_text()
    pool.click("Close")

    def fail(file, *_, **__):
        raise FileProblem(pool.controller.path, "the disk is full")

    drop_files(pool, vault)
    with monkeypatch.context() as patch:
        patch.setattr(CampaignFile, "commit", fail)
        pool.click("Import")
    assert "the disk is full" in pool.visible_text()
    assert pool.saved == pool.controller.campaign == before


def test_slow_reading_shows_progress_and_can_be_cancelled(pool, vault, monkeypatch):
    monkeypatch.setattr(progress, "PATIENCE", 0)
    before, seen = pool.saved, []

    def cancel():
        seen.append(pool.visible_text())
        pool.button("Cancel").click()

    commands = pool.window.transfer_commands()
    QTimer.singleShot(0, cancel)
    commands.import_dropped([vault])
    pool.process_events()
    assert seen == ["Reading the notes\n0 of 3"]
    assert QApplication.activeModalWidget() is None
    assert pool.saved == before


def test_an_exported_zip_starts_a_campaign_from_the_welcome_screen(ashes, tmp_path):
    before, old_path = ashes.saved, ashes.controller.path
    ashes.use_menu("To a zip")
    ashes.pick_file(tmp_path / "evening.zip")
    assert "It holds the GM's secrets." in ashes.view.toast.text()
    assert zipfile.is_zipfile(tmp_path / "evening.zip")
    ashes.key("Ctrl+W")
    assert ashes.button("Start from an adventure").menu().actions()
    ashes.use_menu("In a zip")
    ashes.pick_file(tmp_path / "evening.zip")
    ashes.click("Start")
    after = ashes.saved
    assert ashes.controller.path != old_path
    assert (after.name, after.house_rules) == (before.name, before.house_rules)
    assert [one.sheet for one in after.characters] == [one.sheet for one in before.characters]
    assert [(page.title, page.text, page.secret) for page in after.notebook] == [
        (page.title, page.text, page.secret) for page in before.notebook
    ]


def test_an_exported_folder_replaces_nothing_and_lists_its_characters(pool, tmp_path):
    out = tmp_path / "out"
    out.mkdir()
    for _ in range(2):
        pool.use_menu("To a folder")
        pool.pick_file(out)
    name, first, *others = pool.saved.name, *(one.name for one in pool.saved.characters)
    assert sorted(path.name for path in out.iterdir()) == [name, f"{name} 2"]
    pool.use_menu("The Pool…")
    pool.click("Start")
    drop_files(pool, out / name)
    row = listed(pool).index(f"{first}: Ready-made character · joins the party")
    pool.find("Pages to import").setCurrentRow(row)
    assert first in shown(pool)
    pool.key("Space")
    pool.click("Import")
    assert [one.name for one in pool.saved.characters] == others


def test_notes_dropped_on_the_welcome_screen_ask_for_the_game_and_are_previewed(pool, vault):
    pool.key("Ctrl+W")
    drop_files(pool, vault)
    pool.click("Ashes of Gods")
    pool.click("Start")
    pool.click("Import")
    assert (pool.controller.rules.key, pool.saved.name) == ("ashes", "River")
    assert pool.find("Search the notebook").isVisible()
    assert list(pages_of(pool)) == ["Ansel", "Ford", "Plot"]
