"""Tests that backups share their pictures, and still restore whatever goes wrong."""

import errno
import os
import random
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest

from pipkeeper.games import RULESETS
from pipkeeper.store.backups import Backups, backups_in
from pipkeeper.store.campaign_file import CampaignFile
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.restoring import back_up, good_backups, orphaned_backups, restore
from pipkeeper.store.shared_pictures import PicturesNotSaved
from support.campaign_files import copy_old_save, format_of, rename_campaign
from support.year_of_backups import add_picture, contents, play_year, restored_contents, size_of


def picture(number):
    """Return bytes that stand for a picture, and cannot be compressed."""
    return random.Random(number).randbytes(5000)


def add_pictures(path, *numbers):
    """Add a page with a picture for each number, and return the pictures' keys."""
    with CampaignFile(path, RULESETS) as file:
        file.save_drafts({"half done": "1"})
        return [add_picture(file, picture(number), f"Map {number}") for number in numbers]


def backed_up(home, path):
    """Back a campaign up, and return its newest backup."""
    back_up(Backups(home, path), RULESETS, "on opening")
    return Backups(home, path).all()[0]


@pytest.mark.parametrize("weeks_to_add_them", [1, 50])
def test_a_year_takes_at_most_three_times_the_campaign_and_all_of_it_restores(
    path, home, tmp_path, weeks_to_add_them
):
    held = play_year(home, path, [picture(number) for number in range(50)], 2, weeks_to_add_them)
    backups = Backups(home, path).all()
    assert 20 < len(backups) < len(held)
    assert size_of(home / "backups") <= 3 * path.stat().st_size
    path.unlink()
    for backup in backups:
        assert restored_contents(backup, tmp_path / "new") == held[backup.number]


def test_a_moved_campaign_and_a_moved_data_folder_keep_their_pictures(path, home, tmp_path):
    add_pictures(path, 1)
    backed_up(home, path)
    moved = path.rename(tmp_path / "Moved.pipkeeper")
    add_pictures(moved, 2)
    backed_up(home, moved)
    held = contents(moved)
    moved.unlink()
    ((backup, _),) = orphaned_backups(home.rename(tmp_path / "elsewhere"), RULESETS)
    assert (backup.number, restored_contents(backup, tmp_path / "new")) == (2, held)


@pytest.mark.parametrize("harm", [Path.unlink, lambda file: file.write_bytes(picture(9))])
def test_a_lost_picture_costs_that_picture_alone_is_said_and_is_mended(path, home, tmp_path, harm):
    key, _ = add_pictures(path, 1, 2)
    backup = backed_up(home, path)
    harm(backup.path.parent / "pictures" / key)
    restored = restore(backup, tmp_path / "new", RULESETS)
    with CampaignFile(restored, RULESETS) as file:
        *_, note, _ = file.journal.lines()
    assert note.private
    assert "lost 1 picture, from “Map 1”." in note.quotes[0]
    (characters, pages, _, pictures, _), got = contents(path), contents(restored)
    del pictures[key]
    assert (got[0], got[1], got[3]) == (characters, pages, pictures)
    assert backed_up(home, path) == backup
    assert restored_contents(backup, tmp_path / "new") == contents(path)


def test_a_kill_at_any_step_leaves_every_backup_whole(path, home, tmp_path, monkeypatch):
    held, left_by_a_kill = {}, []
    for number in range(1, 7):
        add_pictures(path, number)
        held[backed_up(home, path).number] = contents(path)
    add_pictures(path, 7, 8)
    held[7], folder = contents(path), Backups(home, path).folder

    def after_copying_the_folder(step):
        def run(*arguments, **options):
            left_by_a_kill.append(shutil.copytree(folder, tmp_path / str(len(left_by_a_kill))))
            return step(*arguments, **options)

        return run

    with monkeypatch.context() as patch:
        for step in ("replace", "unlink"):
            patch.setattr(Path, step, after_copying_the_folder(getattr(Path, step)))
        backed_up(home, path)
    assert {backups_in(left)[0].number for left in left_by_a_kill} == {6, 7}
    for left in left_by_a_kill:
        backups = backups_in(left)
        assert len(backups) >= 6
        for backup in (backups[0], backups[-1]):
            assert restored_contents(backup, tmp_path / "new") == held[backup.number]


def no_room(*_, **__):
    """Fail as a full disk does."""
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize("step", [(os, "fsync"), (ZipFile, "write")])
def test_a_full_disk_is_said_and_harms_no_backup(path, home, tmp_path, monkeypatch, step):
    add_pictures(path, 1)
    backup, held = backed_up(home, path), contents(path)
    add_pictures(path, 2)
    with monkeypatch.context() as patch:
        patch.setattr(*step, no_room)
        with pytest.raises(FileProblem, match="The disk is full"):
            backed_up(home, path)
        assert [good for good, _ in good_backups(Backups(home, path).all(), RULESETS)] == [backup]
    assert not list(home.rglob("*.part"))
    assert restored_contents(backup, tmp_path / "new") == held


def test_the_characters_are_backed_up_even_if_no_picture_can_be(path, home, tmp_path):
    backups = Backups(home, path)
    backups.backup_folder.record()
    (backups.folder / "pictures").touch()
    with pytest.raises(PicturesNotSaved):
        back_up(backups, RULESETS, "on opening")
    assert restored_contents(backups.all()[0], tmp_path / "new")[0] == contents(path)[0]


def test_a_backup_taken_by_hand_does_not_pass_for_whole(path, home, tmp_path):
    backup = backed_up(home, path)
    backup.keep()
    (backup,) = Backups(home, path).all()
    assert (backup.reason, backup.kept) == ("on opening", True)
    assert "needs the pictures folder" in backup.path.name
    with ZipFile(backup.path) as archive:
        assert b"not whole by itself" in archive.read("READ ME.txt")
        inside = Path(archive.extract("campaign.sqlite", tmp_path))
    for file in (backup.path, inside):
        with pytest.raises(FileProblem):
            CampaignFile(file, RULESETS)


def test_a_damaged_zip_is_passed_over_or_restores_whole(path, home, tmp_path):
    backup, held, passed_over = backed_up(home, path), contents(path), 0
    whole = backup.path.read_bytes()
    for at in [*range(0, len(whole), len(whole) // 20), *range(len(whole) - 150, len(whole), 2)]:
        backup.path.write_bytes(whole[:at] + bytes([whole[at] ^ 0x0D]) + whole[at + 1 :])
        if list(good_backups([backup], RULESETS)):
            assert restored_contents(backup, tmp_path / "new") == held
        else:
            passed_over += 1
    assert passed_over > 20


@pytest.mark.parametrize("version", [1, 2])
def test_an_older_format_restores_packed_or_whole_and_stays_whole_before_its_upgrade(
    home, tmp_path, version
):
    path = copy_old_save(tmp_path, version=version)
    held = contents(path)
    backed_up(home, path)
    for name in "abcdefgh":
        with CampaignFile(path, RULESETS) as file:
            rename_campaign(file, name)
        backed_up(home, path)
        if name == "a":
            _, whole, packed = Backups(home, path).all()
            assert restored_contents(packed, tmp_path / "new") == held
    assert (whole.reason, format_of(whole.path)) == ("before an upgrade", version)
    assert contents(whole.path) == restored_contents(whole, tmp_path / "new") == held
