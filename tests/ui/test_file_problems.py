"""Tests what the window does when a disk is full or a file is damaged, lost or overwritten."""

import json
import shutil
import sys
from contextlib import closing

import pytest
from pypdf import PdfReader

from pipkeeper.exchange.pipkeeper_json import read_campaign
from pipkeeper.games import RULESETS
from pipkeeper.rules import gm
from pipkeeper.store import database as sqlite
from pipkeeper.store.campaign_file import CampaignFile
from pipkeeper.ui.shell.errors import ErrorReporter
from support.campaign_files import sql_runner
from support.character_files import FILES
from support.command_line import run_expecting_error

only_posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot move an open file")
LONG = "word " * 3000


@pytest.fixture
def full(pool, monkeypatch):
    """Return a player with unsaved typing, whose disk is full until `free()` is called."""
    path, connect, disk = pool.controller.path, sqlite.connect, {"full": True}

    def connect_to_full_disk(where, *wait):
        database = connect(where, *wait)
        if where == path and disk["full"]:
            database.execute("PRAGMA max_page_count = 1")
        return database

    monkeypatch.setattr(sqlite, "connect", connect_to_full_disk)
    pool.restart()
    pool.find("Notes").setPlainText(LONG)
    pool.controller.save()
    pool.free = lambda: disk.update(full=False)
    return pool


def test_a_full_disk_keeps_typing_shows_no_unsaved_action_and_can_be_retried(full):
    assert "The disk is full" in full.visible_text()
    assert "Not saved" in full.view.status.text()
    full.click("Lower keeper")
    assert "The last action was not made" in full.visible_text()
    assert full.view.sheet.body.pool.text() == "6"
    full.pick("Wick")
    full.pick("Isaude")
    assert full.find("Notes").toPlainText() == LONG
    full.click("Try again")
    assert "The disk is full" in full.visible_text()
    full.free()
    full.click("Try again")
    assert "The disk is full" not in full.visible_text()
    assert (full.saved.characters[0].notes, full.sheet("Isaude").pool) == (LONG, 9)


def test_quitting_with_unsaved_typing_asks_and_a_copy_keeps_it(full, tmp_path):
    assert not full.window.close()
    full.process_events()
    full.click("Save a copy")
    full.pick_file(tmp_path / "safe.pipkeeper")
    assert full.controller.path.name == "safe.pipkeeper"
    assert full.saved.characters[0].notes == LONG


@only_posix
def test_a_vanished_drive_and_its_return(pool, tmp_path):
    folder = pool.controller.path.parent
    pool.window.files.backup_schedule.wait_for_backup()
    shutil.copytree(folder, tmp_path / "away")
    shutil.rmtree(folder)
    pool.click("Lower keeper")
    assert "its drive is unplugged" in pool.visible_text()
    assert not folder.exists()
    shutil.copytree(tmp_path / "away", folder)
    pool.click("Try again")
    assert pool.sheet("Isaude").pool == 9


def test_a_copy_has_the_characters_even_if_the_original_is_wiped(pool, tmp_path):
    pool.click("Lower keeper")
    before = pool.saved
    pool.window.files.backup_schedule.wait_for_backup()
    pool.controller.path.write_bytes(b"\0" * 9000)
    pool.click("Lower keeper")
    pool.click("Save a copy elsewhere")
    pool.pick_file(tmp_path / "safe.pipkeeper")
    assert "The copy has no journal" in pool.visible_text()
    assert pool.saved == before
    assert all(pool.file.portrait(character.portrait) for character in before.characters)


@only_posix
def test_a_file_replaced_by_a_sync_service(pool, tmp_path):
    path, theirs = pool.controller.path, tmp_path / "theirs.pipkeeper"
    shutil.copy(path, theirs)
    with CampaignFile(theirs, RULESETS) as file:
        file.commit(gm.rename_campaign(file.campaign, "Theirs"))
    pool.click("Lower keeper")
    pool.window.files.backup_schedule.wait_for_backup()
    theirs.replace(path)
    pool.fill("Player", "Sam")
    pool.controller.save()
    assert "such as a sync service" in pool.visible_text()
    pool.click("Open the changed file")
    assert (pool.saved.name, pool.sheet("Isaude").pool) == ("Theirs", 6)

    pool.use_menu("Restore a backup")
    pool.find("Restore a backup").setFocus()
    pool.key("Down")
    pool.click("Restore")
    assert (pool.saved.characters[0].player, pool.sheet("Isaude").pool) == ("Sam", 9)


def test_backups_at_opening_and_session_end_and_restoring_keeps_the_present_file(ashes):
    path = ashes.controller.path
    ashes.window.files.backup_schedule.wait_for_backup()
    ashes.use_menu("Retire")
    ashes.click("End session")
    ashes.click("End the session")
    ashes.restart()
    ashes.use_menu("Restore a backup")
    listing = ashes.find("Restore a backup")
    texts = [listing.item(row).text() for row in range(listing.count())]
    assert [text.split(", ", 2)[2] for text in texts] == [
        "at the end of a session\nSession 2: Corvin Ash, Pell and Dov Static",
        "on opening\nSession 1: Junia Hale, Corvin Ash, Pell and Dov Static",
    ]
    present = path.read_bytes()
    listing.setCurrentRow(1)
    ashes.click("Restore")
    assert ashes.saved.session == 1
    assert path.read_bytes() == present


def test_a_damaged_campaign_and_damaged_settings_never_stop_the_start(pool):
    path, party = pool.controller.path, pool.saved.characters
    pool.leave()
    damaged = path.read_bytes()[:5000]
    path.write_bytes(damaged)
    pool.start()
    assert f"{path.name}: The file is cut short" in pool.visible_text()
    pool.click("Restore the backup of")
    assert pool.saved.characters == party
    assert path.read_bytes() == damaged

    pool.leave()
    (pool.home / "settings.json").write_bytes(b'{"recent": \xff')
    pool.start()
    pool.click("The Drowned Lighthouse (restored")
    assert pool.saved.characters == party


def test_a_campaign_that_loads_but_cannot_be_shown_is_refused(pool):
    path = pool.controller.path
    pool.throw("11")
    pool.leave()
    with closing(sqlite.connect(path)) as database:
        database.execute("""UPDATE campaign SET "table" = json_set("table", '$.roll.who', 99)""")
    pool.start()
    assert "cannot be shown" in pool.visible_text()
    pool.click("Cancel")
    pool.click("Try the sample of Ashes")
    assert pool.saved.name == "The Road to Cinder Ford"


def test_a_command_cannot_write_to_an_open_campaign(pool):
    assert "It is open in Pipkeeper" in run_expecting_error(
        "import", pool.controller.path, FILES / "mara.md"
    )


def test_save_a_copy_for_a_friend(blooded, tmp_path):
    path = blooded.controller.path
    blooded.click("Style: one more")
    blooded.use_menu("Save a copy")
    blooded.pick_file(tmp_path / "gift.pipkeeper")
    assert blooded.controller.path == path
    with CampaignFile(tmp_path / "gift.pipkeeper", RULESETS) as gift:
        assert (gift.campaign, gift.journal.newest_lines(-1)) == (blooded.saved, blooded.journal)
        assert gift.journal.line_to_undo() == blooded.file.journal.line_to_undo()


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere it would fill the user's own trash")
def test_deleting_moves_the_campaign_to_the_trash(pool, tmp_path):
    (tmp_path / "data").mkdir(exist_ok=True)
    path = pool.controller.path
    pool.use_menu("Delete the campaign")
    pool.click("Move it to the trash")
    assert not path.exists()
    assert (tmp_path / "data" / "Trash" / "files" / path.name).exists()
    assert not pool.controls("The Drowned Lighthouse")


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_error_is_shown_and_logged_and_play_goes_on(pool, monkeypatch):
    before = pool.saved
    monkeypatch.setattr(
        sys, "excepthook", ErrorReporter(pool.window, pool.home, pool.window.redraw_after_error)
    )
    with monkeypatch.context() as broken:
        broken.setattr("pipkeeper.store.journal.Journal.write", lambda *_: 1 / 0)
        pool.click("Lower keeper")
    assert "ZeroDivisionError" in pool.visible_text()
    assert "Traceback" in (pool.home / "errors.log").read_text("utf-8")
    assert pool.saved == before
    pool.click("Close")
    pool.click("Lower keeper")
    assert pool.sheet("Isaude").pool == 9


@pytest.fixture
def overwritten(pool):
    """Return a player whose open file was overwritten by an older one, failing an action."""
    path = pool.controller.path
    pool.click("Lower keeper")
    pool.window.files.backup_schedule.wait_for_backup()
    older = path.read_bytes()
    pool.correct("Isaude", Dice_in_the_pool=2)
    path.write_bytes(older)
    pool.click("Lower keeper")
    return pool


def test_it_tells_the_truth_when_our_journal_was_overwritten(overwritten):
    overwritten.click("Open the changed file")
    assert "kept, but not its journal" in overwritten.visible_text()
    overwritten.click("Close")
    assert overwritten.sheet("Isaude").pool == 9
    (rescued,) = [
        backup
        for backup in overwritten.window.files.backup_schedule.backups.all()
        if "outside" in backup.reason
    ]
    with CampaignFile(rescued.path, RULESETS) as file:
        assert (file.campaign.character(1).sheet.pool, rescued.kept) == (2, True)


def test_an_export_never_pairs_our_sheets_with_their_journal(overwritten, tmp_path):
    overwritten.use_menu("As JSON")
    overwritten.pick_file(tmp_path / "a.json")
    assert "The export has no journal" in overwritten.visible_text()
    export = json.loads((tmp_path / "a.json").read_bytes())
    assert (export["campaign"]["characters"][0]["sheet"]["pool"], export["journal"]) == (2, [])


def test_exports_and_pages_hold_typing_that_could_not_be_saved(full, tmp_path):
    full.use_menu("As JSON")
    full.pick_file(tmp_path / "a.json")
    assert read_campaign(tmp_path / "a.json", RULESETS).campaign.characters[0].notes == LONG
    full.use_menu("Print")
    full.click("Save a PDF")
    full.pick_file(tmp_path / "a.pdf")
    assert (
        sum(page.extract_text().count("word") for page in PdfReader(tmp_path / "a.pdf").pages)
        >= 3000
    )


def test_a_program_that_is_reading_the_file_is_named_and_hardly_waited_for(pool):
    pool.window.files.backup_schedule.wait_for_backup()
    assert pool.file._database.execute("PRAGMA busy_timeout").fetchone()[0] <= 250
    with closing(sqlite.connect(pool.controller.path)) as pager:
        unread = pager.execute("SELECT * FROM characters")
        pool.click("Lower keeper")
        assert "Another program is using the file" in pool.visible_text()
        unread.close()
    pool.click("Try again")
    assert pool.sheet("Isaude").pool == 9


def test_a_damaged_line_is_named_in_the_journal_and_play_goes_on(pool):
    pool.click("Lower keeper")
    path = pool.controller.path
    pool.leave()
    sql_runner("UPDATE journal SET changes = '{oops'")(path)
    pool.start()
    assert "Line 1 of the journal is damaged" in pool.view.journal.model.index(0).data()
    pool.correct("Isaude", Dice_in_the_pool=2)
    pool.use_menu("Undo")
    assert pool.sheet("Isaude").pool == 9


def test_a_deleted_campaign_is_restored_from_the_welcome_screen(pool):
    path, party = pool.controller.path, pool.saved.characters
    pool.use_menu("Close the campaign")
    path.unlink()
    pool.use_menu("Restore a backup")
    assert "deleted or moved" in pool.find("Restore a backup").item(0).text()
    pool.click("Restore")
    assert pool.saved.characters == party
