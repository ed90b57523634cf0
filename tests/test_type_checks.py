"""Tests that mypy refuses a change to a field that a sheet or a table does not have."""

import re
import subprocess
import sys
from pathlib import Path

CHANGES = """
from msgspec.structs import replace
from pipkeeper.rules.ashes.state import AshesCampaign

def change(campaign: AshesCampaign) -> None:
    campaign.with_sheet(1, primal=6).with_table(loss=1).with_character(1, name="Ada")
    campaign.with_sheet(1, primall=6)
    campaign.with_sheet(1, primal="six")
    campaign.with_table(los=1)
    campaign.with_character(1, sheet=campaign.table)
    replace(campaign.table, loss=None)
"""


def test_changes_to_the_state_are_type_checked(tmp_path):
    (tmp_path / "changes.py").write_text(CHANGES)
    command = [sys.executable, "-m", "mypy", tmp_path / "changes.py"]
    process = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    faulted = [int(line) for line in re.findall(r"changes\.py:(\d+): error", process.stdout)]
    assert faulted == [7, 8, 9, 10, 11]
