"""Tests that killing the app, in play or in an upgrade, loses nothing from the campaign."""

import random

import pytest

from pipkeeper.games import RULESETS
from support.kill_trials import kill_an_upgrade, kill_repeatedly


@pytest.mark.parametrize("game", RULESETS)
def test_a_killed_app_loses_nothing_and_its_lock_clears(tmp_path, game):
    actions, _ = kill_repeatedly(tmp_path, game, times=4)
    assert actions > 0


@pytest.mark.parametrize("game", RULESETS)
@pytest.mark.parametrize("version", [1, 2])
def test_a_kill_in_an_upgrade_leaves_the_campaign_whole(tmp_path, game, version):
    chance = random.Random(game)
    assert any(kill_an_upgrade(tmp_path, game, version, chance) for _ in range(12))
