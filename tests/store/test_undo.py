"""Tests that undo and redo restore every state, and how edits merge into one journal line."""

import random
from datetime import datetime, timedelta

import pytest

from pipkeeper.games import RULESETS
from pipkeeper.rules import gm, party
from pipkeeper.rules.action import Action, LineContent
from pipkeeper.rules.refusal import Refusal
from pipkeeper.store import campaign_file
from pipkeeper.store.campaign_file import CampaignFile
from support.campaign_files import create_sample
from support.random_play import random_action


@pytest.mark.parametrize("game", RULESETS)
@pytest.mark.parametrize("seed", range(4))
def test_undoing_random_play_restores_every_state_back_to_the_start(tmp_path, game, seed):
    chance, path = random.Random(seed), tmp_path / "play.pipkeeper"
    create_sample(path, RULESETS[game])
    with CampaignFile(path, RULESETS) as file:
        # The state after each line of the journal; typing that merges replaces its line's state.
        states = {0: file.campaign}
        for _ in range(120):
            if len(states) > 1 and chance.random() < 0.1:
                del states[file.undo().id]
            else:
                file.commit(random_action(chance, file.campaign, file.rules))
                line = file.journal.line_to_undo()
                states[line.id if line else 0] = file.campaign
        written = len(list(file.journal.lines()))
    history = list(states.values())
    assert len(history) > 50

    with CampaignFile(path, RULESETS) as file:
        assert file.campaign == history[-1]
        for state in history[-2::-1]:
            file.undo()
            assert file.campaign == state
        with pytest.raises(Refusal, match="nothing to undo"):
            file.undo()
        for state in history[1:]:
            file.redo()
            assert file.campaign == state
        assert len(list(file.journal.lines())) == written


def test_a_line_keeps_only_what_changed_so_a_long_campaign_stays_small(tmp_path):
    path = tmp_path / "play.pipkeeper"
    create_sample(path, RULESETS["pool"])
    with CampaignFile(path, RULESETS) as file:
        pool = file.campaign.character(1).sheet.pool
        file.commit(gm.correct_figures(file.campaign, file.rules, 1, {"pool": 12}))
        (change,) = file.journal.line_to_undo().changes
    assert (change.before, change.after) == ({"sheet": {"pool": pool}}, {"sheet": {"pool": 12}})


def test_edits_of_different_fields_that_merge_are_undone_together(tmp_path):
    path = tmp_path / "play.pipkeeper"
    create_sample(path, RULESETS["blooded"])
    with CampaignFile(path, RULESETS) as file:
        start = file.campaign
        for edit in ({"house": "Elk"}, {"meaning": "Dawn"}, {"house": "Wolf"}):
            edited = file.campaign.with_sheet(1, **edit)
            file.commit(Action(edited, LineContent("edit", "A sheet is edited.", topic="sheet")))
        file.undo()
        assert file.campaign == start
        file.redo()
        assert file.campaign == start.with_sheet(1, house="Wolf", meaning="Dawn")


@pytest.mark.parametrize(("seconds_later", "line_count"), [(110, 1), (121, 2)])
def test_edits_merge_into_one_line_only_within_two_minutes(
    path, monkeypatch, seconds_later, line_count
):
    class LaterClock(datetime):
        """Tells a time that is `seconds_later` ahead of the real one."""

        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) + timedelta(seconds=seconds_later)

    with CampaignFile(path, RULESETS) as file:
        original_notes = file.campaign.character(1).notes
        file.commit(party.set_detail(file.campaign, 1, "notes", "One"))
        monkeypatch.setattr(campaign_file, "datetime", LaterClock)
        file.commit(party.set_detail(file.campaign, 1, "notes", "One, two"))
        assert len(list(file.journal.lines())) == line_count
        file.undo()
        assert file.campaign.character(1).notes == (original_notes if line_count == 1 else "One")
