"""Kills the app 200 times, in play or in an upgrade, and checks the campaign after each."""

import os
import random
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.kill_trials import kill_an_upgrade, kill_repeatedly

with tempfile.TemporaryDirectory() as folder:
    os.environ["PIPKEEPER_HOME"] = folder
    for game, times in (("pool", 57), ("ashes", 57), ("blooded", 56)):
        actions, mid_write = kill_repeatedly(Path(folder), game, times)
        print(
            f"{game}: {times} kills, {mid_write} inside a write, {actions} actions; none lost or "
            "torn"
        )
        chance = random.Random(game)
        for version in (1, 2):
            inside = sum(kill_an_upgrade(folder, game, version, chance) for _ in range(5))
            print(
                f"{game}: 5 kills at an upgrade from format {version}, {inside} inside its write; "
                "none lost or torn"
            )
