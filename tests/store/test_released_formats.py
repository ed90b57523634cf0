"""Tests that a campaign file of every released format still opens whole.

Each version's folder has, for each game: a campaign with an open roll, its JSON export, and the
campaign as it began. Later formats may add to what these hold, but never drop or alter it.
The files in tests/saves are never made again.
"""

import json
import shutil
import sys
from pathlib import Path

import msgspec
import pytest

from pipkeeper.exchange.pipkeeper_json import read_campaign
from pipkeeper.games import RULESETS
from pipkeeper.rules.action import Action
from pipkeeper.store.campaign_file import CampaignFile
from support.character_files import exported_json

SAVES = Path(__file__).parents[1] / "saves"
each_save = pytest.mark.parametrize(
    "save",
    [version / game for version in sorted(SAVES.iterdir()) for game in RULESETS],
    ids=lambda save: f"{save.parent.name}-{save.name}",
)


def contains_all(present, saved):
    """Return whether the present JSON has everything that the saved JSON had, unaltered."""
    if isinstance(saved, dict):
        return all(
            key in present and contains_all(present[key], value) for key, value in saved.items()
        )
    if isinstance(saved, list):
        return len(present) == len(saved) and all(map(contains_all, present, saved))
    return present == saved


@pytest.fixture
def rules_called():
    """Yield a set that collects the name of each function that returns an `Action`."""
    called = set()

    def watch(frame, event, result):
        if event == "return" and isinstance(result, Action):
            called.add(frame.f_code.co_name)

    sys.setprofile(watch)
    yield called
    sys.setprofile(None)


@each_save
def test_it_opens_whole_and_undoes_to_its_start_with_no_rule_called(save, tmp_path, rules_called):
    export, start = (
        json.loads(save.with_suffix(suffix).read_bytes()) for suffix in (".json", ".start.json")
    )
    del export["version"]
    with CampaignFile(
        Path(shutil.copy(save.with_suffix(".pipkeeper"), tmp_path)), RULESETS
    ) as file:
        assert contains_all(json.loads(exported_json(file)), export)
        assert file.drafts() == {"selected": "2"}
        opened = file.campaign
        while file.journal.line_to_undo():
            file.undo()
        assert contains_all(json.loads(msgspec.json.encode(file.campaign)), start)
        while file.journal.line_to_redo():
            file.redo()
        assert file.campaign == msgspec.structs.replace(opened, name="To be redone")
    assert not rules_called
    assert file.rules.roll_is_open(opened)


@each_save
def test_its_export_opens_in_the_window_as_the_same_campaign(save, tmp_path, player):
    player.window.files.open(Path(shutil.copy(save.with_suffix(".pipkeeper"), tmp_path)))
    assert read_campaign(save.with_suffix(".json"), RULESETS).campaign == player.controller.campaign
    assert player.tray.tray_contents.dice


@pytest.mark.parametrize("game", RULESETS)
def test_format_2_opens_with_its_notebook_and_in_the_middle_of_a_shared_roll(
    game, tmp_path, player
):
    player.window.files.open(Path(shutil.copy(SAVES / "2" / f"{game}.pipkeeper", tmp_path)))
    assert any(page.secret for page in player.controller.campaign.notebook)
    assert player.view.roll_column.stage.has_open_roll
    assert player.tray.tray_contents.stacked


@pytest.mark.parametrize("game", RULESETS)
def test_format_3_opens_with_its_rolls_as_data_and_its_imported_notes(game, tmp_path):
    path = Path(shutil.copy(SAVES / "3" / f"{game}.pipkeeper", tmp_path))
    with CampaignFile(path, RULESETS) as file:
        (ford,) = [page for page in file.campaign.notebook if page.title == "Ford"]
        lines = json.loads(exported_json(file))["journal"]
    assert (ford.aliases, ford.secret) == (("the crossing", "Gué"), "The third stone is loose.")
    assert [name for name, _picture in ford.inline_pictures] == ["map.png", "mark.png"]
    assert {"correction", "take_back"} <= {line["kind"] for line in lines}
    assert all(line["record"]["rollers"] for line in lines if line["kind"] == "roll")
