"""Kills the app 200 times in the middle of play, and checks the campaign after each."""

import os
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from killing import kill_repeatedly

with tempfile.TemporaryDirectory() as folder:
    os.environ["PIPKEEPER_HOME"] = folder
    for game, times in (("pool", 67), ("ashes", 67), ("blooded", 66)):
        actions, mid_write = kill_repeatedly(Path(folder), game, times)
        print(
            f"{game}: {times} kills, {mid_write} inside a write, {actions} actions; none lost or "
            "torn"
        )
