"""Tests that a randomly damaged file is either refused clearly or imported as a sound character."""

import json
import random
import re

import pytest

from pipkeeper.exchange.import_plan import ImportChoice, plan_import
from pipkeeper.exchange.pipkeeper_json import read_campaign
from pipkeeper.exchange.samples import sample_snapshot
from pipkeeper.exchange.sheet_export import characters_markdown
from pipkeeper.games import GAMES, RULESETS
from pipkeeper.pages.sheets import PageFit
from pipkeeper.rules.refusal import why_not
from pipkeeper.rules.validation import validate_campaign
from pipkeeper.store.campaign_file import CampaignFile, create_campaign
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.snapshot import Snapshot
from support.campaign_files import create_sample
from support.character_files import (
    DOCUMENTS,
    FILES,
    FORMATS,
    KINDS,
    SAMPLES,
    campaign_with,
    exported_json,
    game_of,
    read_characters,
)
from support.office_documents import ORLA_DOCX, ORLA_ODT, unpacked, zipped
from support.random_play import random_action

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
WORDS = [
    *(b"Name:", b"Name: Bo", b"# Bo", b"## Traits", b"## Notes", b"#", b"- ", b"- +1", b"+2", b"7"),
    *(
        b"Pool:",
        b"Story:",
        b"Hob Larkin",
        b"**Bo**",
        b"---",
        b"a\tb",
        b"Invoke:",
        b"Aspects:",
        b"?",
    ),
    *(
        b"Fight: 9 of 2",
        b"Knacks:",
        b"(3 dice)",
        b"The Party",
        b"[From Pipkeeper:",
        b"\xe2\x81\xa0",
    ),
]
EXAMPLES = {"orla.docx": ORLA_DOCX, "orla.odt": ORLA_ODT} | {
    path.name: path.read_bytes() for path in sorted([*DOCUMENTS.iterdir(), *KINDS.iterdir()])
}
# These examples are refused even when they are undamaged.
NOT_CHARACTERS = ("fari-other-game.json", "roll20-gm-sheet.json")


def places(value):
    """Yield the container and the key of every value in a JSON document."""
    for key, child in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(child, dict | list):
            yield from places(child)


def mangled(content, is_json, chance):
    """Return a file's content with random damage to its JSON values or to its bytes."""
    if is_json and chance.random() < 0.85:
        document = json.loads(content)
        for _ in range(chance.randint(1, 2)):
            holder, key = chance.choice(list(places(document)))
            holder[key] = json.loads(json.dumps(chance.choice(VALUES)))
            if chance.random() < 0.2:
                del holder[key]
        return json.dumps(document).encode()
    for _ in range(chance.randint(1, 4)):
        index = chance.randint(0, len(content))
        content = (
            content[:index]
            + chance.choice(SCRAPS)
            + content[index + chance.choice([0, 0, 1, 30]) :]
        )
    return content


def assert_usable(folder, game, campaign):
    """Check that the campaign can be saved and read back, and exported as pages and Markdown."""
    path = folder / "fuzzed.pipkeeper"
    path.unlink(missing_ok=True)
    create_campaign(path, Snapshot(RULESETS[game], campaign))
    with CampaignFile(path, RULESETS) as file:
        assert file.campaign == campaign
    characters_markdown(FORMATS[game], campaign.characters).encode()
    for character in campaign.characters:
        assert GAMES[game].pages().character_sheet(campaign, character, PageFit())(500)


@pytest.mark.parametrize("name", SAMPLES)
def test_mangled_characters(qapp, tmp_path, name):
    chance, game, outcomes = random.Random(name), SAMPLES[name], set()
    for _ in range(120):
        (tmp_path / name).write_bytes(
            mangled((FILES / name).read_bytes(), name.endswith("json"), chance)
        )
        try:
            imported_characters = read_characters(game, tmp_path / name)
        except FileProblem as refusal:
            outcomes.add(refusal.cause)
        else:
            assert_usable(tmp_path, game, campaign_with(game, imported_characters))
            outcomes.add("read")
    assert {"read"} < outcomes


def mangled_document(content, chance):
    """Return a .docx or .odt file with random damage to its zip or to the XML inside."""
    if chance.random() < 0.25:
        return mangled(content, False, chance)
    parts = unpacked(content)
    name = chance.choice(
        [
            *parts,
            *[part_name for part_name in parts if re.search("document.xml$|content", part_name)]
            * 20,
        ]
    )
    pieces = re.split(rb'(<[^>]*>|"[^"]*")', parts[name])
    for _ in range(chance.randint(1, 3)):
        index = chance.randrange(len(pieces))
        pieces[index] = chance.choice(
            [b"", pieces[index] * 2, chance.choice(WORDS), pieces[max(index - 2, 0)]]
        )
    parts[name] = b"".join(pieces)
    if chance.random() < 0.1:
        del parts[chance.choice(list(parts))]
    return zipped(parts)


def shuffled(content, chance):
    """Return the text with random lines moved, doubled, dropped or added."""
    lines = content.split(b"\n")
    for _ in range(chance.randint(1, 5)):
        index = chance.randrange(len(lines))
        lines[index : index + chance.randint(0, 1)] = [chance.choice([b"", *lines, *WORDS])]
    return b"\n".join(lines)


@pytest.mark.parametrize("name", EXAMPLES)
def test_mangled_documents_and_layouts_join_and_update(tmp_path, name):
    content = EXAMPLES[name]
    chance, game, path = random.Random(name), game_of(name), tmp_path / name
    campaign = sample_snapshot(RULESETS[game]).campaign
    read_count = 0
    for _ in range(60):
        if name.endswith((".docx", ".odt")):
            path.write_bytes(mangled_document(content, chance))
        elif name.endswith("json") or chance.random() < 0.3:
            path.write_bytes(mangled(content, name.endswith("json"), chance))
        else:
            path.write_bytes(shuffled(content, chance))
        try:
            imported_characters = read_characters(game, path)
            choices = [
                *map(ImportChoice, imported_characters),
                ImportChoice(imported_characters[0], 1, overruled=True),
            ]
            validate_campaign(
                plan_import(campaign, FORMATS[game], choices).action().campaign, RULESETS[game]
            )
        except FileProblem:
            continue
        read_count += 1
    assert read_count >= 5 or name in NOT_CHARACTERS, read_count


@pytest.mark.parametrize("game", RULESETS)
def test_mangled_exports(qapp, tmp_path, game):
    chance, path, outcomes = random.Random(game), tmp_path / "all.json", set()
    create_sample(tmp_path / "a.pipkeeper", RULESETS[game])
    with CampaignFile(tmp_path / "a.pipkeeper", RULESETS) as file:
        while not file.campaign.table.roll:
            file.commit(random_action(chance, file.campaign, file.rules, shared=0))
        whole = exported_json(file)
    for attempt in range(100):
        path.write_bytes(mangled(whole, True, chance))
        try:
            snapshot = read_campaign(path, RULESETS)
            create_campaign(tmp_path / f"{attempt}.pipkeeper", snapshot)
            assert_usable(tmp_path, game, snapshot.campaign)
            with CampaignFile(tmp_path / f"{attempt}.pipkeeper", RULESETS) as opened:
                # A line that has been mangled may be refused, but the file must stay sound.
                while not why_not(opened.undo):
                    pass
            CampaignFile(tmp_path / f"{attempt}.pipkeeper", RULESETS).close()
            read_characters(game, path)
            outcomes.add("read")
        except FileProblem as refusal:
            outcomes.add(refusal.cause)
    assert {"read"} < outcomes
