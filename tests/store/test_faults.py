"""Faults of the disk and of files, caused for real."""

import os
import random
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from pipkeeper.exchange.samples import create_sample
from pipkeeper.games import RULESETS
from pipkeeper.rules import gm
from pipkeeper.store import migrations, schema
from pipkeeper.store.backups import Backup, Backups, worth_keeping
from pipkeeper.store.campaign_file import CampaignFile
from pipkeeper.store.errors import ChangedOutside, FileProblem
from pipkeeper.store.rescue import good_backups


@pytest.fixture
def path(tmp_path):
    folder = tmp_path / "Zoë Ψυχή 剑 #1 %20 & 'co'"
    folder.mkdir()
    create_sample(folder / "Жанна #2.pipkeeper", RULESETS["pool"])
    return folder / "Жанна #2.pipkeeper"


def rename(file, name):
    file.commit(gm.rename(file.campaign, name))


def name_in(path):
    with CampaignFile(path, RULESETS, read_only=True) as file:
        return file.campaign.name


def sql(statement):
    def run(path):
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.execute(statement)

    return run


def rewritten(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (rewritten(lambda b: b""), "is empty"),
        (rewritten(lambda b: b[:40]), "cut short"),
        (rewritten(lambda b: b[:-1000]), "cut short"),
        (rewritten(lambda b: b"Dear diary" * 99), "not a Pipkeeper campaign"),
        (rewritten(lambda b: b[:4096] + b"\xff" * 8192 + b[12288:]), "damaged"),
        (sql("PRAGMA application_id = 7"), "not a Pipkeeper campaign"),
        (sql("PRAGMA user_version = 99"), "newer Pipkeeper"),
        (sql("PRAGMA user_version = 0"), "damaged"),
        (sql("DROP TABLE journal"), "damaged"),
        (sql("DELETE FROM campaign"), "damaged"),
        (sql("DELETE FROM characters WHERE id = 2"), "damaged"),
        (sql("UPDATE characters SET sheet = '{\"pool\": []}'"), "damaged"),
        (sql("UPDATE campaign SET game = 'chess'"), "a game that this Pipkeeper lacks"),
    ],
)
def test_a_bad_file_is_refused_and_left_as_it_was(path, damage, cause):
    damage(path)
    before = path.read_bytes()
    with pytest.raises(FileProblem, match=cause) as refusal:
        CampaignFile(path, RULESETS)
    assert str(path) in str(refusal.value)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_random_damage_is_a_refusal_or_a_campaign(path):
    chance, whole, refused = random.Random(1), path.read_bytes(), 0
    for _ in range(150):
        damaged = bytearray(whole)
        for _ in range(8):
            damaged[chance.randrange(30_000)] = chance.randrange(256)
        path.write_bytes(damaged)
        try:
            name_in(path)
        except FileProblem:
            refused += 1
        assert path.read_bytes() == damaged
    assert refused > 30


def test_a_missing_file_is_never_created(tmp_path):
    with pytest.raises(FileProblem, match="no such file"):
        CampaignFile(tmp_path / "none.pipkeeper", RULESETS)
    assert not list(tmp_path.iterdir())


@contextmanager
def as_an_ordinary_user():
    """Root may write to anything."""
    is_root = sys.platform != "win32" and os.geteuid() == 0
    if is_root:
        os.seteuid(65534)
    try:
        yield
    finally:
        if is_root:
            os.seteuid(0)


def test_a_read_only_file_can_be_read_and_is_saved_once_it_is_writable(path):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)
        locked = Path(shutil.copy(path, folder))
        locked.chmod(0o444)
        with as_an_ordinary_user():
            with suppress(PermissionError), locked.open("r+b"):
                pytest.skip("this user may write to read-only files, as root under Wine may")
            file = CampaignFile(locked, RULESETS)
        with file:
            with pytest.raises(FileProblem, match="read-only"):
                rename(file, "New")
            assert file.campaign.name == "The Drowned Lighthouse"
            locked.chmod(0o666)
            rename(file, "New")
        assert name_in(locked) == "New"


def test_a_second_writer_is_never_overwritten(path):
    with CampaignFile(path, RULESETS) as first, CampaignFile(path, RULESETS) as second:
        rename(second, "Theirs")
        for write in (lambda: rename(first, "Ours"), lambda: first.save_drafts({"a": "1"})):
            with pytest.raises(ChangedOutside):
                write()
    assert name_in(path) == "Theirs"


def test_a_file_overwritten_in_place_is_noticed_but_a_touched_one_is_fine(path, tmp_path):
    older = path.read_bytes()
    with CampaignFile(path, RULESETS) as file:
        os.utime(path, (1, 1))
        rename(file, "Ours")
        path.write_bytes(older)
        with pytest.raises(ChangedOutside):
            rename(file, "Ours again")
    assert path.read_bytes() == older


def test_backups_are_made_only_of_changes_and_a_bad_one_is_passed_over(path, home):
    backups = Backups(home, path)
    with CampaignFile(path, RULESETS) as file:
        for step in (
            lambda: None,
            lambda: file.save_drafts({"a": "1"}),
            lambda: rename(file, "New"),
            file.undo,
        ):
            step()
            backups.make("test", if_changed=True)
    assert len(backups.all()) == 3
    backups.all()[0].path.write_bytes(b"ruined")
    assert [campaign.name for _, campaign in good_backups(backups, RULESETS)] == [
        "New",
        "The Drowned Lighthouse",
    ]


def test_a_damaged_file_makes_no_backup(path, home):
    rewritten(lambda b: b[:-16384] + b"\xff" * 16384)(path)
    with pytest.raises(FileProblem, match="damaged"):
        Backups(home, path).make("test")
    assert not list(Backups(home, path).folder.iterdir())


def test_backups_thin_with_age_and_a_busy_evening_spares_the_old_ones():
    now = datetime(2027, 6, 15, 23, 59, tzinfo=UTC)
    evening = [Backup(now - timedelta(minutes=m), "", Path()) for m in range(50)]
    year = [Backup(now - timedelta(days=d), "", Path()) for d in range(2, 365)]
    kept = worth_keeping(evening + year, now)
    assert kept & set(evening) == set(evening[:6])
    assert set(year[:13]) <= kept
    assert len({(backup.at.year, backup.at.month) for backup in kept}) == 13
    assert len(kept) < 45


@pytest.fixture
def next_format(path, monkeypatch):
    """Pretend that this is a later Pipkeeper, with a given step from the present format."""
    present = schema.FORMAT_VERSION
    monkeypatch.setattr(schema, "FORMAT_VERSION", present + 1)
    return lambda statement: monkeypatch.setitem(
        migrations.STEPS, present, lambda db: db.execute(statement)
    )


def test_a_migration_runs_after_a_backup_and_only_for_a_writer(path, home, next_format):
    next_format("UPDATE campaign SET name = 'Upgraded'")
    before = path.read_bytes()
    assert name_in(path) == "Upgraded"
    assert path.read_bytes() == before
    for _ in range(2):
        CampaignFile(path, RULESETS).close()
    (backup,) = Backups(home, path).all()
    versions = [int.from_bytes(file.read_bytes()[60:64]) for file in (backup.path, path)]
    assert versions == [schema.FORMAT_VERSION - 1, schema.FORMAT_VERSION]


def test_a_migration_that_spoils_the_campaign_changes_nothing(path, next_format):
    next_format("DELETE FROM characters")
    before = path.read_bytes()
    with pytest.raises(FileProblem):
        CampaignFile(path, RULESETS)
    assert path.read_bytes() == before
