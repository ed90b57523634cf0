"""Tests what the store does with damaged, missing, read-only and overwritten files."""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest

from pipkeeper.games import RULESETS
from pipkeeper.rules import gm
from pipkeeper.store.atomic_write import atomic_write
from pipkeeper.store.backups import Backups
from pipkeeper.store.campaign_file import CampaignFile
from pipkeeper.store.database import connect
from pipkeeper.store.errors import ChangedOutside, FileProblem
from pipkeeper.store.header import rollback_journal
from pipkeeper.store.journal import LineFilter
from pipkeeper.store.restoring import back_up, restore
from support.campaign_files import (
    as_an_ordinary_user,
    campaign_name_in,
    create_sample,
    rename_campaign,
    sql_runner,
)
from support.character_files import exported_json
from support.command_line import run_successfully


def rewritten(change):
    """Return a function that applies this change to the bytes of the file at a path."""
    return lambda path: path.write_bytes(change(path.read_bytes()))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (rewritten(lambda content: b""), "is empty"),
        (rewritten(lambda content: content[:40]), "cut short"),
        (rewritten(lambda content: content[:-1000]), "cut short"),
        (rewritten(lambda content: b"Dear diary" * 99), "not a Pipkeeper campaign"),
        (rewritten(lambda content: content[:4096] + b"\xff" * 8192 + content[12288:]), "damaged"),
        (sql_runner("PRAGMA application_id = 7"), "not a Pipkeeper campaign"),
        (sql_runner("PRAGMA user_version = 99"), "newer Pipkeeper"),
        (sql_runner("PRAGMA user_version = 0"), "damaged"),
        (sql_runner("DROP TABLE journal"), "damaged"),
        (sql_runner("DELETE FROM campaign"), "damaged"),
        (sql_runner("DELETE FROM characters WHERE id = 2"), "damaged"),
        (sql_runner("UPDATE characters SET sheet = '{\"pool\": []}'"), "damaged"),
        (sql_runner("UPDATE campaign SET game = 'chess'"), "a game that this Pipkeeper lacks"),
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
            campaign_name_in(path)
        except FileProblem:
            refused += 1
        assert path.read_bytes() == damaged
    assert refused > 30


def test_a_missing_file_is_never_created(tmp_path):
    with pytest.raises(FileProblem, match="no such file"):
        CampaignFile(tmp_path / "none.pipkeeper", RULESETS)
    assert not list(tmp_path.iterdir())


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
                rename_campaign(file, "New")
            assert file.campaign.name == "The Drowned Lighthouse"
            locked.chmod(0o666)
            rename_campaign(file, "New")
        assert campaign_name_in(locked) == "New"


def test_a_second_writer_is_never_overwritten(path):
    with CampaignFile(path, RULESETS) as first, CampaignFile(path, RULESETS) as second:
        rename_campaign(second, "Theirs")
        for write in (
            lambda: rename_campaign(first, "Ours"),
            lambda: first.save_drafts({"a": "1"}),
        ):
            with pytest.raises(ChangedOutside):
                write()
    assert campaign_name_in(path) == "Theirs"


def test_a_file_overwritten_in_place_is_noticed_but_a_touched_one_is_fine(path, tmp_path):
    older = path.read_bytes()
    with CampaignFile(path, RULESETS) as file:
        os.utime(path, (1, 1))
        rename_campaign(file, "Ours")
        path.write_bytes(older)
        with pytest.raises(ChangedOutside):
            rename_campaign(file, "Ours again")
    assert path.read_bytes() == older


@pytest.mark.parametrize(
    ("cell", "line", "part"),
    [
        ("changes = '{oops'", 3, "record of what changed"),
        ("at = 'teatime'", 2, "time"),
        ("dice = '[{\"kind\": 1}]'", 2, "dice"),
        ("who = x'ff'", 2, "list of characters"),
        ("text = CAST(x'ff' AS TEXT)", 1, "text"),
    ],
)
def test_one_bad_line_costs_that_line_alone(path, home, tmp_path, cell, line, part):
    with CampaignFile(path, RULESETS) as file:
        for who in (1, 2, 3):
            file.commit(gm.correct_figures(file.campaign, file.rules, who, {"pool": 20}))
    sql_runner(f"UPDATE journal SET {cell} WHERE id = {line}")(path)
    (damaged,) = back_up(Backups(home, path), RULESETS, "test")
    assert damaged.damage == f"Line {line} of the journal is damaged. Its {part} cannot be read."
    restored = restore(Backups(home, path).all()[0], tmp_path, RULESETS)
    for campaign_path in (path, restored):
        with CampaignFile(campaign_path, RULESETS) as file:
            assert json.loads(exported_json(file))["journal"][line - 1]["damaged"]
            assert len(file.journal.newest_lines(9, search=LineFilter("correction", who=3))) == 1
            rename_campaign(file, "Playing on")
            while file.journal.line_to_undo():
                file.undo()
            stuck = [
                character.id for character in file.campaign.characters if character.sheet.pool == 20
            ]
            assert stuck == ([3] if cell.startswith("changes") else [])


DIE_IN_A_WRITE = """
import os, sqlite3, sys
file = sqlite3.connect(sys.argv[1], isolation_level=None)
file.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE characters SET notes = zeroblob(99999);")
os._exit(1)
"""


def test_a_new_file_never_meets_a_strangers_journal(path, tmp_path):
    subprocess.run([sys.executable, "-c", DIE_IN_A_WRITE, path], check=False)
    stranger = rollback_journal(path).read_bytes()
    path.rename(tmp_path / "Moved.pipkeeper")
    create_sample(path, RULESETS["ashes"])
    assert campaign_name_in(path) == "The Road to Cinder Ford"
    (set_aside,) = path.parent.glob("*set aside*")
    assert set_aside.read_bytes() == stranger


DIE_IN_A_DRAFT = """
import os, pathlib, sys
from pipkeeper.store.atomic_write import atomic_write
with atomic_write(pathlib.Path(sys.argv[1])):
    os._exit(1)
"""


def test_what_a_killed_write_left_is_cleared_but_not_a_write_under_way(path):
    subprocess.run([sys.executable, "-c", DIE_IN_A_DRAFT, path.with_suffix(".json")], check=False)
    with atomic_write(path.with_suffix(".pdf")) as under_way:
        assert len(list(path.parent.glob(".*.part"))) == 2
        run_successfully("--version")
        assert list(path.parent.glob(".*.part")) == [under_way]


def test_a_commit_is_synced_as_far_as_sqlite_can(path):
    with connect(path) as database:
        pragmas = [
            database.execute(f"PRAGMA {pragma}").fetchone()
            for pragma in ("synchronous", "fullfsync")
        ]
    assert pragmas == [(3,), (1,)]
