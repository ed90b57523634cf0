"""Tests `import --as pages` and `export --format adventure`."""

import subprocess
import sys

import pytest

from pipkeeper.games import RULESETS
from pipkeeper.rules import notebook
from pipkeeper.store.campaign_file import CampaignFile, create_campaign
from pipkeeper.store.snapshot import Snapshot
from support.command_line import run_expecting_error, run_successfully
from support.vaults import NOTES, pages_by_title, read, write_vault


@pytest.fixture
def campaign(tmp_path):
    rules = RULESETS["ashes"]
    create_campaign(tmp_path / "a.pipkeeper", Snapshot(rules, rules.new_campaign("Road")))
    return tmp_path / "a.pipkeeper"


# The command has no screen. Pictures must come out the same here, where there is one.
@pytest.mark.usefixtures("qapp")
def test_notes_go_in_and_out(tmp_path, campaign):
    chosen = NOTES / "vault", NOTES / "one-file.md"
    report = run_successfully("import", campaign, *chosen, "--as", "pages").splitlines()
    assert len(report) == 6
    assert "Added the threat “Ash Hounds”." in report
    run_successfully("export", campaign, "--format", "adventure", "-o", tmp_path / "Out.zip")
    assert pages_by_title(read(tmp_path / "Out.zip")) == pages_by_title(read(*chosen))
    assert "-o" in run_expecting_error("export", campaign, "--format", "adventure")


def test_edits_made_here_are_replaced_only_with_update(tmp_path, campaign):
    vault = write_vault(tmp_path / "Vault", {"Ansel.md": "A boy."})
    run_successfully("import", campaign, vault, "--as", "pages")
    with CampaignFile(campaign, RULESETS) as file:
        file.commit(notebook.write(file.campaign, 1, "text", "Mine."))
    write_vault(vault, {"Ansel.md": "A man."})
    for flags, text in (((), "Mine."), (("--update",), "A man.")):
        assert "here" in run_successfully("import", campaign, vault, "--as", "pages", *flags)
        with CampaignFile(campaign, RULESETS, read_only=True) as file:
            assert [page.text for page in file.campaign.notebook] == [text]


def test_a_failed_import_changes_nothing_and_a_note_is_not_taken_for_a_character(campaign):
    before = campaign.read_bytes()
    error = run_expecting_error("import", campaign, NOTES / "vault", NOTES / "no", "--as", "pages")
    assert "no such file" in error
    assert "--as pages" in run_expecting_error("import", campaign, NOTES / "one-file.md")
    assert "--as pages" in run_expecting_error("import", campaign, NOTES / "vault")
    assert campaign.read_bytes() == before


def test_the_samples_readers_do_not_load_at_the_start():
    code = (
        "import sys, pipkeeper.cli.commands, pipkeeper.exchange.samples;"
        "sys.exit('pipkeeper.exchange.adventure' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
