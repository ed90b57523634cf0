import random

import pytest

from pipkeeper.exchange.samples import create_sample
from pipkeeper.games import RULESETS
from pipkeeper.rules.refusal import Refusal
from pipkeeper.store.campaign_file import CampaignFile
from random_play import random_action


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
                states[line.id if (line := file.journal.to_undo()) else 0] = file.campaign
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
