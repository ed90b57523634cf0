"""Tests upgrading a campaign file from format 1 to the present format."""

import json
import re
import shlex
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest

from pipkeeper.bundled import resource_path
from pipkeeper.games import RULESETS
from pipkeeper.store.backups import Backups
from pipkeeper.store.campaign_file import CampaignFile
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.header import FORMAT_VERSION
from support.campaign_files import (
    as_an_ordinary_user,
    copy_old_save,
    format_of,
    rename_campaign,
    sql_runner,
)
from support.character_files import exported_json
from support.command_line import run_expecting_error, run_successfully


@pytest.mark.parametrize("game", RULESETS)
def test_the_first_write_backs_it_up_and_upgrades_it_whole(tmp_path, home, game):
    path = copy_old_save(tmp_path, game)
    before = path.read_bytes()
    with CampaignFile(path, RULESETS) as file:
        export = exported_json(file)
        assert path.read_bytes() == before
        file.save_drafts({"a": "1"})
    with CampaignFile(path, RULESETS) as file:
        assert exported_json(file) == export
        assert file.redo().text == "The campaign is now called To be redone."
    (backup,) = Backups(home, path).all()
    assert (format_of(backup.path), format_of(path), backup.kept) == (1, FORMAT_VERSION, True)


def test_reading_it_or_a_failed_import_leaves_it_as_it_was(tmp_path):
    path = copy_old_save(tmp_path)
    before = path.read_bytes()
    run_successfully("export", path)
    run_expecting_error("import", path, tmp_path / "none.md")
    assert path.read_bytes() == before


def test_one_that_lacks_a_table_is_refused_and_not_given_an_empty_one(tmp_path):
    path = copy_old_save(tmp_path)
    sql_runner("DROP TABLE portraits")(path)
    before = path.read_bytes()
    with pytest.raises(FileProblem, match="“portraits” is missing"):
        CampaignFile(path, RULESETS)
    assert path.read_bytes() == before


def test_a_read_only_one_opens_and_is_upgraded_once_it_is_writable(monkeypatch):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)
        monkeypatch.setenv("PIPKEEPER_HOME", f"{folder}/home")
        path = copy_old_save(folder)
        path.chmod(0o444)
        with as_an_ordinary_user():
            with suppress(PermissionError), path.open("r+b"):
                pytest.skip("this user may write to read-only files, as root under Wine may")
            file = CampaignFile(path, RULESETS)
            for _ in range(2):
                with pytest.raises(FileProblem, match="read-only"):
                    rename_campaign(file, "New")
        with file:
            path.chmod(0o666)
            rename_campaign(file, "New")
        assert format_of(path) == FORMAT_VERSION
        assert len(Backups(Path(folder, "home"), path).all()) == 1


def test_the_manuals_queries_give_the_same_before_and_after(tmp_path):
    manual = resource_path("manual", "files.md").read_text("utf-8")
    queries = re.findall(r"^sqlite-utils my\.pipkeeper (.+)$", manual, re.MULTILINE)
    path = copy_old_save(tmp_path)

    def answers():
        command = [sys.executable, "-X", "utf8", "-m", "sqlite_utils", path]
        return [subprocess.check_output([*command, *shlex.split(query)]) for query in queries]

    before = answers()
    with CampaignFile(path, RULESETS) as file:
        file.prepare_to_write()
    assert (format_of(path), answers()) == (FORMAT_VERSION, before)
    assert all(type(row["pool"]) is int for row in json.loads(before[0]))
    assert len(before[1].splitlines()) > 5
