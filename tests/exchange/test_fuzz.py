"""Mangled files give a clear refusal or a character that can be saved, shown and printed."""

import json
import random

import pytest

from importing import FILES, FORMATS, SAMPLES, exported, read
from pipkeeper.exchange.importing import arrive
from pipkeeper.exchange.markdown import characters_markdown
from pipkeeper.exchange.own_json import read_campaign
from pipkeeper.games import GAMES, RULESETS
from pipkeeper.pages.sheets import Fit
from pipkeeper.rules.refusal import why_not
from pipkeeper.store.campaign_file import CampaignFile, create_campaign
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.snapshot import Snapshot
from random_play import random_action
from storing import create_sample

VALUES = [
    None,
    True,
    -1,
    0,
    7,
    10**30,
    2.5,
    float("nan"),
    "",
    " ",
    "3",
    "x",
    "\ud800",
    "\0",
    "<u>",
    "%u",
    "%uD800",
    "٣",
    "²",
    [],
    {},
    [[]],
    [None],
    {"type": 1},
]
SCRAPS = [
    b"<u>",
    b"</u>",
    b"<![",
    b"<!--",
    b"&#xD800;",
    b"&#0;",
    b"+" + b"9" * 5000,
    b"\n# ",
    b"\n## Notes\n",
    b"\nPool: ",
    b"\xff",
    b"\0",
    b"<style>",
    b"<h1>",
    b"{",
    b'"',
]


def places(value):
    for key, own in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(own, dict | list):
            yield from places(own)


def mangled(content, is_json, chance):
    if is_json and chance.random() < 0.85:
        document = json.loads(content)
        for _ in range(chance.randint(1, 2)):
            holder, key = chance.choice(list(places(document)))
            holder[key] = json.loads(json.dumps(chance.choice(VALUES)))
            if chance.random() < 0.2:
                del holder[key]
        return json.dumps(document).encode()
    for _ in range(chance.randint(1, 4)):
        at = chance.randint(0, len(content))
        content = (
            content[:at] + chance.choice(SCRAPS) + content[at + chance.choice([0, 0, 1, 30]) :]
        )
    return content


def usable(folder, game, campaign):
    """It survives the store, and its pages and Markdown can be made."""
    path = folder / "fuzzed.pipkeeper"
    path.unlink(missing_ok=True)
    create_campaign(path, Snapshot(RULESETS[game], campaign))
    with CampaignFile(path, RULESETS) as file:
        assert file.campaign == campaign
    characters_markdown(FORMATS[game], campaign.characters).encode()
    for character in campaign.characters:
        assert GAMES[game].pages().sheet(campaign, character, Fit())(500)


@pytest.mark.parametrize("name", SAMPLES)
def test_mangled_characters(qapp, tmp_path, name):
    chance, game, outcomes = random.Random(name), SAMPLES[name], set()
    for _ in range(120):
        (tmp_path / name).write_bytes(
            mangled((FILES / name).read_bytes(), name.endswith("json"), chance)
        )
        try:
            arrivals = read(game, tmp_path / name)
        except FileProblem as refusal:
            outcomes.add(refusal.cause)
        else:
            usable(tmp_path, game, arrive(RULESETS[game].new_campaign("Fuzz"), arrivals).campaign)
            outcomes.add("read")
    assert {"read"} < outcomes


@pytest.mark.parametrize("game", RULESETS)
def test_mangled_exports(qapp, tmp_path, game):
    chance, path, outcomes = random.Random(game), tmp_path / "all.json", set()
    create_sample(tmp_path / "a.pipkeeper", RULESETS[game])
    with CampaignFile(tmp_path / "a.pipkeeper", RULESETS) as file:
        while not file.campaign.table.roll:
            file.commit(random_action(chance, file.campaign, file.rules, shared=0))
        whole = exported(file)
    for number in range(100):
        path.write_bytes(mangled(whole, True, chance))
        try:
            snapshot = read_campaign(path, RULESETS)
            create_campaign(tmp_path / f"{number}.pipkeeper", snapshot)
            usable(tmp_path, game, snapshot.campaign)
            with CampaignFile(tmp_path / f"{number}.pipkeeper", RULESETS) as opened:
                # A line that has been mangled may be refused, but the file must stay sound.
                while not why_not(opened.undo):
                    pass
            CampaignFile(tmp_path / f"{number}.pipkeeper", RULESETS).close()
            read(game, path)
            outcomes.add("read")
        except FileProblem as refusal:
            outcomes.add(refusal.cause)
    assert {"read"} < outcomes
