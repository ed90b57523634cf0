"""Tests which backups are made, kept, offered and restored."""

import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from pipkeeper.games import RULESETS
from pipkeeper.store.backups import Backup, Backups, worth_keeping
from pipkeeper.store.campaign_file import CampaignFile
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.home import campaign_key
from pipkeeper.store.restoring import back_up, good_backups, orphaned_backups, restore
from support.campaign_files import (
    campaign_name_in,
    copy_old_save,
    create_sample,
    rename_campaign,
    sql_runner,
)


def rename_and_back_up(home, path, *names):
    """Open the campaign, rename it and back it up, once for each name."""
    for name in names:
        with CampaignFile(path, RULESETS) as file:
            rename_campaign(file, name)
        back_up(Backups(home, path), RULESETS, "on opening")


def names(backups):
    """Return the name of the campaign in each backup."""
    return [campaign.name for _, campaign in backups]


def offered(home, path):
    """Return the campaign's name in each backup that can be restored, newest first."""
    return names(good_backups(Backups(home, path).all(), RULESETS))


def test_backups_are_made_only_of_changes_and_a_bad_one_is_passed_over(path, home):
    backups = Backups(home, path)
    with CampaignFile(path, RULESETS) as file:
        for step in (
            lambda: None,
            lambda: file.save_drafts({"a": "1"}),
            lambda: rename_campaign(file, "New"),
            file.undo,
        ):
            step()
            back_up(backups, RULESETS, "test")
    assert len(backups.all()) == 3
    backups.all()[0].path.write_bytes(b"ruined")
    assert [campaign.name for _, campaign in good_backups(backups.all(), RULESETS)] == [
        "New",
        "The Drowned Lighthouse",
    ]


def test_a_damaged_file_makes_no_backup(path, home):
    path.write_bytes(path.read_bytes()[:-16384] + b"\xff" * 16384)
    with pytest.raises(FileProblem, match="damaged"):
        back_up(Backups(home, path), RULESETS, "test")
    assert not list(home.rglob("*.pipkeeper*"))


def test_backups_thin_with_age_and_a_busy_evening_spares_the_old_ones():
    now = datetime(2027, 6, 15, 23, 59, tzinfo=UTC)
    evening = [
        Backup(999 - minutes, now - timedelta(minutes=minutes), "", Path()) for minutes in range(50)
    ]
    year = [Backup(900 - days, now - timedelta(days=days), "", Path()) for days in range(2, 365)]
    kept = worth_keeping(evening + year)
    assert kept & set(evening) == set(evening[:6])
    assert set(year[:13]) <= kept
    assert len({(backup.at.year, backup.at.month) for backup in kept}) == 13
    assert len(kept) < 45


def test_a_file_whose_pages_are_whole_but_which_cannot_be_played_makes_no_backup(path, home):
    sql_runner("UPDATE characters SET sheet = json_set(sheet, '$.pool', -3)")(path)
    with pytest.raises(FileProblem, match="damaged"):
        back_up(Backups(home, path), RULESETS, "test")
    assert not Backups(home, path).all()


def test_a_rescue_copy_is_never_thinned_away(path, home):
    shutil.copy(path, Backups(home, path).next_path("before an outside change", kept=True))
    rename_and_back_up(home, path, *"abcdefghij")
    assert offered(home, path) == [*"jihgfe", "The Drowned Lighthouse"]


def test_the_last_backup_is_kept_when_an_older_file_takes_the_campaigns_place(path, home):
    older = path.read_bytes()
    rename_and_back_up(home, path, "Lost", "Lost for good")
    path.write_bytes(older)
    rename_and_back_up(home, path, *"abcdefghij")
    assert "Lost for good" in offered(home, path)


def test_a_deleted_campaign_keeps_its_backups_from_a_new_one_of_its_name(path, home):
    rename_and_back_up(home, path, "Deleted")
    path.unlink()
    create_sample(path, RULESETS["ashes"])
    rename_and_back_up(home, path, *"abcdefghij")
    assert "Deleted" not in offered(home, path)
    assert names(orphaned_backups(home, RULESETS)) == ["Deleted"]


def test_a_moved_campaign_keeps_its_series_and_a_copy_starts_its_own(path, home, tmp_path):
    rename_and_back_up(home, path, "Before")
    moved = path.rename(tmp_path / "Moved.pipkeeper")
    rename_and_back_up(home, moved, "After")
    copy = Path(shutil.copy(moved, tmp_path / "Copy.pipkeeper"))
    rename_and_back_up(home, copy, "Copied")
    assert (offered(home, moved), offered(home, copy)) == (["After", "Before"], ["Copied"])
    assert not names(orphaned_backups(home, RULESETS))


def test_the_latest_state_is_offered_whatever_the_clock_said(path, home):
    rename_and_back_up(home, path, "Stale")
    (fast,) = Backups(home, path).all()
    fast.path.rename(fast.path.with_name(fast.path.name.replace(f" {fast.at.year}", " 2999", 1)))
    rename_and_back_up(home, path, "a", "b", "Latest")
    path.write_bytes(b"ruined")
    assert offered(home, path) == ["Latest", "b", "a", "Stale"]


def test_the_first_releases_backups_are_still_offered(home, tmp_path):
    path = copy_old_save(tmp_path)
    folder = home / "backups" / campaign_key(path)
    folder.mkdir(parents=True)
    shutil.copy(path, folder / "20260301T200000.000000Z on opening.pipkeeper")
    rename_and_back_up(home, path, *"abcdefghij")
    oldest = Backups(home, path).all()[-1]
    assert (oldest.reason, oldest.at.month) == ("on opening", 3)
    assert "(restored from 2026-03-0" in campaign_name_in(
        restore(oldest, tmp_path / "new", RULESETS)
    )


def test_a_restore_that_fails_leaves_no_stray_campaign(path, home, tmp_path):
    Backups(home, path).make_permanent_backup("before an upgrade")
    (backup,) = Backups(home, path).all()
    sql_runner("DELETE FROM characters")(backup.path)
    with pytest.raises(FileProblem, match="damaged"):
        restore(backup, tmp_path / "new", RULESETS)
    assert not list(tmp_path.glob("new/*"))
