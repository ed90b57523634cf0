"""Tests that the window says when a backup has lost pictures."""

import shutil

from pypdf import PdfReader
from PySide6.QtGui import QPixmapCache


def test_a_backup_without_its_pictures_says_so_and_restores_the_rest(pool, tmp_path):
    path, party = pool.controller.path, pool.saved.characters
    folder = pool.window.files.backup_schedule.backups.folder
    pool.use_menu("Close the campaign")
    path.unlink()
    shutil.rmtree(folder / "pictures")
    pool.use_menu("Restore a backup")
    assert "pictures, from Isaude Marrow" in pool.find("Restore a backup").item(0).text()
    QPixmapCache.clear()
    pool.click("Restore")
    pool.window.grab()
    assert pool.saved.characters == party
    assert "lost 4 pictures" in pool.view.journal.model.index(0).data()
    pool.use_menu("Print")
    pool.click("Save a PDF")
    pool.pick_file(tmp_path / "a.pdf")
    assert "Isaude" in PdfReader(tmp_path / "a.pdf").pages[0].extract_text()


def test_pictures_that_cannot_be_backed_up_are_said(pool, qtbot):
    path, folder = pool.controller.path, pool.window.files.backup_schedule.backups.folder
    pool.use_menu("Close the campaign")
    shutil.rmtree(folder / "pictures")
    (folder / "pictures").touch()
    pool.window.files.open(path)
    qtbot.waitUntil(lambda: "The backup lacks some pictures" in pool.visible_text())
