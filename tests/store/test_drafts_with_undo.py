"""Checks that drafts are saved in the same write as an undo or a redo."""

from pipkeeper.games import RULESETS
from pipkeeper.rules import party
from pipkeeper.store.campaign_file import CampaignFile
from support.campaign_files import create_sample


def test_undo_and_redo_save_the_drafts_that_they_are_given(tmp_path):
    path = tmp_path / "pool.pipkeeper"
    create_sample(path, RULESETS["pool"])
    with CampaignFile(path, RULESETS) as file:
        file.commit(party.duplicate(file.campaign, 1))
        for step, selected in ((file.undo, "2"), (file.redo, "3")):
            step({"selected": selected})
            with CampaignFile(path, RULESETS, read_only=True) as saved:
                assert saved.drafts()["selected"] == selected
                assert saved.campaign == file.campaign
