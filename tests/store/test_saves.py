"""Every released format opens whole. The files in tests/saves are never made again.

Each version's folder has, for each game: a campaign with an open roll, its JSON export, and the
campaign as it began. Later formats may add to what these hold, but never drop or alter it.
"""

import json
import shutil
import sys
from pathlib import Path

import msgspec
import pytest

from pipkeeper.exchange.own_json import campaign_json, read_campaign
from pipkeeper.games import RULESETS
from pipkeeper.store.campaign_file import CampaignFile
from pipkeeper.store.schema import FORMAT_VERSION

SAVES = Path(__file__).parents[1] / "saves"
each_save = pytest.mark.parametrize(
    "save",
    [SAVES / str(v) / game for v in range(1, FORMAT_VERSION + 1) for game in RULESETS],
    ids=lambda p: f"{p.parent.name}-{p.name}",
)


def holds(now, then):
    if isinstance(then, dict):
        return all(key in now and holds(now[key], own) for key, own in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.fixture
def rules_called():
    called = set()

    def watch(frame, event, _):
        if event == "call" and frame.f_globals.get("__name__", "").startswith("pipkeeper.rules"):
            called.add(frame.f_code.co_name)

    sys.setprofile(watch)
    yield called
    sys.setprofile(None)


@each_save
def test_it_opens_whole_and_undoes_to_its_start_with_no_rule_called(save, tmp_path, rules_called):
    exported, start = (
        json.loads(save.with_suffix(s).read_bytes()) for s in (".json", ".start.json")
    )
    del exported["version"]
    with CampaignFile(
        Path(shutil.copy(save.with_suffix(".pipkeeper"), tmp_path)), RULESETS
    ) as file:
        assert holds(json.loads(campaign_json(file)), exported)
        assert file.drafts() == {"selected": "2"}
        opened = file.campaign
        while file.journal.to_undo():
            file.undo()
        assert holds(json.loads(msgspec.json.encode(file.campaign)), start)
        while file.journal.to_redo():
            file.redo()
        assert file.campaign == msgspec.structs.replace(opened, name="To be redone")
    # This one only names the types to decode into.
    assert rules_called == {"campaign_type"}
    assert file.rules.roll_is_open(opened)


@each_save
def test_its_export_opens_in_the_window_as_the_same_campaign(save, tmp_path, player):
    player.window.files.open(Path(shutil.copy(save.with_suffix(".pipkeeper"), tmp_path)))
    assert read_campaign(save.with_suffix(".json"), RULESETS).campaign == player.desk.campaign
    assert player.tray.spread.dice
