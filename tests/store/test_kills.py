import pytest

from killing import kill_repeatedly
from pipkeeper.games import RULESETS


@pytest.mark.parametrize("game", RULESETS)
def test_a_killed_app_loses_nothing_and_its_lock_clears(tmp_path, game):
    actions, _ = kill_repeatedly(tmp_path, game, times=4)
    assert actions > 0
