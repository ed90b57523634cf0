"""Tests whole written sheets, each of which stands for one kind of layout."""

import re

import pytest

from pipkeeper.exchange.importer import Importer
from pipkeeper.exchange.rich_text import unguarded
from pipkeeper.exchange.written.placements import LABEL, UNPLACED
from pipkeeper.games import RULESETS
from pipkeeper.rules.blooded.state import VIRTUES
from pipkeeper.store.errors import FileProblem
from support.character_files import FORMATS, KINDS, game_of, read_characters, sheet_facts

SHEETS = KINDS.with_name("sheets")
NOTES = ("When haggling over land", "Show her a debt that does not add up")
LEDGERS = ("Keeper of Ledgers", *NOTES, "She must collect what is owed")
ILVANE = {"name": "Ilvane Corr", "cunning": 5}
DOV = {"name": "Dov Arkle", "concept": "A ferry mechanic"}
ILSA = {"name": "Ilsa Brand", "traits": [("river pilot", 2)], "pool": 7}
WENNA = {
    "name": "Wenna Tarn",
    "description": "A horse gentler from the fens.",
    "traits": [("horse gentler", 2)],
    "pool": 6,
    "notes": "",
}
EXPECTED = {
    "blooded-aspect-description.txt": {
        **ILVANE,
        "aspects": [(LEDGERS[0], *(f"{note}." for note in LEDGERS[1:]))],
        "notes": "She has read every account book in the province and forgets no sum.",
    },
    "blooded-itc.txt": {**ILVANE, "aspects": [LEDGERS], "notes": ""},
    "blooded-house-aspect.txt": {
        "house": "",
        "aspects": [("House of Cards", "When a scheme has many parts.", "", "She adds one more.")],
    },
    "blooded-three-names.txt": {
        **ILVANE,
        "meaning": "Counts the stars",
        "house": "Elk",
        "notes": 'Secret Name: Teshe "Never forgives"',
    },
    "blooded-name-column.md": {
        **ILVANE,
        "notes": "Name\tRank\tEffect\nBruised ribs\t1\tOne die fewer when riding",
    },
    "blooded-virtue-prefix.txt": dict(zip(VIRTUES, (2, 5, 3, 3, 2, 0), strict=True), style=3),
    "ashes-greeting.md": {"concept": "ex-gravedigger who talks to the dead gods", "fight": 2},
    "ashes-prompt-swallowed.txt": {**DOV, "beneath": "He cut the brake line."},
    "ashes-dotted-prompt.txt": {**DOV, "concept": "a ferry mechanic."},
    "ashes-boxes.txt": {**DOV, "discipline": 2, "fight": 2, "flight": 1},
    "foundry-awake.json": {
        **DOV,
        "discipline": 2,
        "primal": 3,
        "surface": "Calm",
        "beneath": "Guilt",
        "path": "Home",
        "fight": 2,
        "fight_checked": 1,
        "flight": 1,
        "flight_checked": 0,
    },
    "pool-obsidian.md": WENNA,
    "pool-bbcode.txt": WENNA,
    "pool-portrait-first.md": {**ILSA, "name": "pool-portrait-first"},
    "pool-front-comment.md": {**ILSA, "player": "Sam"},
    "pool-angle-brackets.md": {
        **ILSA,
        "description": "She is a river pilot known as <the Heron> on the docks.",
    },
    "pool-possessive-heading.txt": {
        "name": "Wenna",
        "traits": [("Wenna can gentle any horse", 2), ("Wenna sleeps lightly", 1)],
    },
}
WRITTEN = [
    path
    for path in (*map(SHEETS.joinpath, EXPECTED), *sorted(KINDS.iterdir()))
    if path.suffix != ".json"
]


@pytest.mark.parametrize("name", EXPECTED)
def test_each_kind_of_sheet_is_read(name):
    (imported,) = read_characters(game_of(name), SHEETS / name)
    facts = sheet_facts(imported.character)
    assert {key: facts[key] for key in EXPECTED[name]} == EXPECTED[name]


def test_front_matter_with_a_bad_escape_is_refused():
    with pytest.raises(FileProblem, match="front matter"):
        read_characters("pool", SHEETS / "pool-bad-escape.md")


def test_a_number_does_not_take_the_line_under_it_as_its_value(load):
    text = "Ilvane Corr\n\nCunning 5\n\nKeeper of Ledgers\nInvoke: When haggling"
    facts = sheet_facts(load(text, "a.txt", "blooded")[0].character)
    assert (facts["cunning"], facts["aspects"][0][0]) == (5, "Keeper of Ledgers")


@pytest.mark.parametrize("path", WRITTEN, ids=lambda path: path.name)
def test_every_word_is_placed_once_and_what_has_no_field_is_in_the_notes(path):
    game = game_of(path.name)
    (source,) = Importer(FORMATS, game, RULESETS[game].house_rules_type()).open_files([path])
    document = source.file.text.text
    placed = [document[one.start : one.end] for text in source.texts for one in text.placements]
    assert re.findall(r"[^\W_]", "".join(placed)) == re.findall(r"[^\W_]", document)
    for text, imported in zip(source.texts, source.characters, strict=True):
        for one in text.placed_in(UNPLACED):
            assert unguarded(document[one.start : one.end]) in imported.character.notes
        assert all(one.end - one.start < 120 for one in text.placed_in(LABEL))
