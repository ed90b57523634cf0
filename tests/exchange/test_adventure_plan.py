"""Tests what importing an adventure does to a campaign, the first time and again."""

import pytest

from pipkeeper.exchange.adventure.plan import plan_adventure
from pipkeeper.exchange.adventure.writing import write_adventure
from pipkeeper.exchange.samples import sample_snapshot
from pipkeeper.games import RULESETS
from pipkeeper.rules import notebook
from pipkeeper.rules.refusal import Refusal
from pipkeeper.store.campaign_file import CampaignFile
from support.campaign_files import create_sample
from support.vaults import NOTES, read, write_vault

RULES = RULESETS["ashes"]
FILES = {"Ansel.md": "A boy.", "Places/Ford.md": "A town.", "Places/Weir.md": "Water."}


def plan(campaign, *paths, **choices):
    return plan_adventure(campaign, RULES, read(*paths), **choices)


def statuses(campaign, *paths):
    return [outcome.status for outcome in plan(campaign, *paths).outcomes]


@pytest.fixture
def vault(tmp_path):
    return write_vault(tmp_path / "Vault", FILES)


@pytest.fixture
def campaign(vault):
    return plan(RULES.new_campaign("Game"), vault).campaign


def test_an_import_is_one_private_line_and_one_undo(tmp_path):
    create_sample(tmp_path / "a.pipkeeper", RULES)
    with CampaignFile(tmp_path / "a.pipkeeper", RULESETS) as file:
        before = file.campaign
        planned = plan(before, NOTES / "vault")
        file.commit(planned.action(), portraits=planned.pictures)
        assert file.campaign.notebook[:9] == before.notebook
        assert len(file.campaign.notebook) == 14
        assert file.portrait(file.campaign.notebook[10].picture)
        with pytest.raises(Refusal, match="already has"):
            plan(file.campaign, NOTES / "vault").action()
        assert file.undo().private
        assert file.campaign.notebook == before.notebook


def test_an_update_keeps_what_is_revealed_and_pinned_and_a_chosen_kind(vault, campaign):
    campaign = notebook.pin(notebook.reveal(campaign, 1).campaign, 1, True).campaign
    campaign = notebook.set_kind(campaign, 1, "person").campaign
    write_vault(vault, {"Ansel.md": "A man."})
    assert statuses(campaign, vault) == ["update", "unchanged", "unchanged"]
    page = plan(campaign, vault).campaign.find_page(1)
    assert (page.text, page.revealed, page.pinned, page.kind) == ("A man.", True, True, "person")


def test_edits_made_here_stay_until_the_note_changes_too(vault, campaign):
    campaign = notebook.write(campaign, 1, "secret", "He lies.").campaign
    assert plan(campaign, vault).campaign == campaign
    write_vault(vault, {"Ansel.md": "A man."})
    assert statuses(campaign, vault)[0] == "replaces_edits"
    assert plan(campaign, vault, left_out={"Vault/Ansel.md"}).campaign == campaign


def test_notes_can_be_left_out_or_given_a_kind(vault):
    choices = {"left_out": {"Vault/Ansel.md"}, "kinds": {"Vault/Places/Weir.md": "threat"}}
    pages = plan(RULES.new_campaign(""), vault, **choices).campaign.notebook
    assert [(page.id, page.title, page.kind) for page in pages] == [
        (1, "Ford", "place"),
        (2, "Weir", "threat"),
    ]


def test_the_same_notes_are_known_however_they_are_chosen(tmp_path, vault, campaign):
    changed = FILES | {"Places/Ford.md": "A ruin."}
    write_vault(vault, changed)
    assert statuses(campaign, vault / "Places" / "Ford.md") == ["update"]
    assert statuses(campaign, vault / "Places" / "Weir.md") == ["unchanged"]
    assert statuses(campaign, vault / "Places") == ["update", "unchanged"]
    renamed = write_vault(tmp_path / "Vault 2.zip", changed)
    assert statuses(campaign, renamed) == ["unchanged", "update", "unchanged"]


def test_a_note_that_was_moved_and_changed_updates_its_page(vault, campaign):
    (vault / "Ansel.md").unlink()
    write_vault(vault, {"Old/Ansel.md": "A man."})
    assert statuses(campaign, vault) == ["update", "unchanged", "unchanged"]


def test_another_vaults_note_of_the_same_name_replaces_nothing(tmp_path, campaign):
    other = write_vault(tmp_path / "Other", {"Ansel.md": "A wizard."})
    (outcome,) = plan(campaign, other).outcomes
    assert outcome.status == "new"
    assert "Another page has this title" in outcome.remarks[0]


def test_a_file_chosen_alone_is_known_by_its_name(tmp_path):
    first, second = (write_vault(tmp_path / n, {"Notes.md": n}) / "Notes.md" for n in "ab")
    campaign = plan(RULES.new_campaign(""), first).campaign
    assert statuses(campaign, second) == ["update"]
    assert statuses(campaign, first, second) == ["unchanged", "new"]


def test_a_number_too_high_for_the_game_is_lowered_with_a_remark():
    rules = RULESETS["pool"]
    hounds = plan_adventure(rules.new_campaign(""), rules, read(NOTES / "vault")).outcomes[0]
    assert (hounds.page.dice, hounds.remarks) == (3, ("GM dice can be 3 at most here, not 6.",))


def test_ready_made_characters_join_once_and_only_in_their_own_game(tmp_path):
    for game in ("ashes", "pool"):
        write_adventure(tmp_path / game, sample_snapshot(RULESETS[game]))
    campaign = plan(RULES.new_campaign(""), tmp_path / "ashes").campaign
    assert len(campaign.characters) == 4
    assert not plan(campaign, tmp_path / "ashes").changes_anything
    other = plan(campaign, tmp_path / "pool")
    assert not other.joining
    assert "another game" in other.remarks[0]
