"""Tests that the window says when a backup has lost pictures."""

import shutil


def test_a_backup_without_its_pictures_says_so_and_restores_the_rest(pool):
    path, party = pool.controller.path, pool.saved.characters
    folder = pool.window.files.backup_schedule.backups.folder
    pool.use_menu("Close the campaign")
    path.unlink()
    shutil.rmtree(folder / "pictures")
    pool.use_menu("Restore a backup")
    assert "pictures, from Isaude Marrow" in pool.find("Restore a backup").item(0).text()
    pool.click("Restore")
    assert pool.saved.characters == party
    assert "pictures lost" in pool.window.windowTitle()


def test_pictures_that_cannot_be_backed_up_are_said(pool, qtbot):
    path, folder = pool.controller.path, pool.window.files.backup_schedule.backups.folder
    pool.use_menu("Close the campaign")
    shutil.rmtree(folder / "pictures")
    (folder / "pictures").touch()
    pool.window.files.open(path)
    qtbot.waitUntil(lambda: "The backup lacks some pictures" in pool.visible_text())
