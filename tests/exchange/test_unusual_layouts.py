"""Tests that a sheet in an unusual layout is read right, or is mended by a few corrections."""

import pytest

from support.character_files import (
    KINDS,
    corrected,
    game_of,
    open_reading,
    read_characters,
    sheet_facts,
)

LAYOUTS = KINDS.with_name("layouts")
# For each file: the words to send and the field to send them to, and what the sheet then holds.
CASES = {
    "pool-banner.txt": ([], {"name": "BRAM TULLY", "pool": 10}),
    "pool-columns.md": ([], {"name": "Nell Harrow", "player": "Jo", "pool": 8, "notes": ""}),
    "pool-chat.txt": (
        [("Corvin Ash", "Name")],
        {"name": "Corvin Ash", "description": "A retired smuggler with a bad knee.", "pool": 9},
    ),
    "pool-letter.txt": (
        [("Here is my character for Friday.", "Nowhere"), ("See you then,\nKit", "Nowhere")],
        {"description": "Sable is a tightrope walker who ran from the circus.", "pool": 6},
    ),
    "pool-form.txt": (
        [("lamplighter", "Trait"), ("hears the dead", "Trait")],
        {
            "name": "Hesper Quill",
            "description": "A lamplighter who hears the dead and tells nobody.",
            "traits": [("lamplighter", 2), ("hears the dead", 1)],
            "pool": 6,
        },
    ),
    "pool-numbered.md": (
        [],
        {
            "name": "Oswin Reed",
            "traits": [("mends clocks", 2), ("lies badly", 0)],
            "pool": 11,
            "notes": "",
        },
    ),
    "ashes-bullets.md": ([], {"player": "Lee", "second_knack": "Climbing", "fight": 2}),
    "ashes-table.md": ([], {"concept": "A disgraced surgeon", "primal": 1, "fight": 1}),
    "ashes-caps.txt": (
        [("WHO // A school bus driver", "Concept")],
        {"name": "Ruth Okoye", "concept": "A school bus driver", "second_knack": "Shouting"},
    ),
    "ashes-quote.md": (
        [("A postman who never stopped", "Concept")],
        {"concept": "A postman who never stopped", "notes": '"I only came back for the dog."'},
    ),
    "ashes-interview.txt": (
        [
            ("A: Asleep on a night train.", "What were you doing when the world ended?"),
            ("A: My ticket home.", "What do you still cling to?"),
        ],
        {"ending": "Asleep on a night train.", "clinging": "My ticket home."},
    ),
    "ashes-own-words.txt": (
        [
            ("Calling: A lighthouse cook", "Concept"),
            ("Good at: Making do", "First Knack"),
            ("Power: Salt obeys him", "Edge"),
        ],
        {"concept": "A lighthouse cook", "first_knack": "Making do", "edge": "Salt obeys him"},
    ),
    "blooded-dots.txt": ([], {"house": "Serpent", "strength": 2, "cunning": 4, "wisdom": 5}),
    "blooded-table.md": (
        [],
        {
            "aspects": [
                ("Old Soldier", "When giving orders", "Recall a lost battle", "He obeys rank")
            ]
        },
    ),
    "blooded-run-on.md": ([], {"name": "Alys Thorne", "house": "Bear", "courage": 4, "notes": ""}),
    "blooded-wiki.txt": ([], {"name": "Vasha Drell", "house": "Elk", "cunning": 4, "notes": ""}),
    "blooded-stat-line.txt": (
        [("Lady Senna Yvarai", "Name"), ("Fox", "House")],
        {"name": "Lady Senna Yvarai", "house": "Fox", "beauty": 5},
    ),
    "blooded-unlabelled.txt": (
        [
            ("Virtues: 3/2/5/3/2/0", "All six Virtues, in order"),
            (
                "Far Traveller\nwhen on the road\nask him about home\nhe cannot stay put",
                "Aspect, Invoke, Tag, Compel",
            ),
        ],
        {
            "strength": 3,
            "cunning": 2,
            "courage": 5,
            "beauty": 3,
            "wisdom": 2,
            "notes": "",
            "aspects": [
                ("Far Traveller", "when on the road", "ask him about home", "he cannot stay put")
            ],
        },
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_an_unusual_layout_is_read_or_mended(name):
    corrections, expected = CASES[name]
    reading = open_reading(game_of(name), LAYOUTS / name)
    for words, field in corrections:
        reading = corrected(reading, words, field)
    (character,) = reading.characters
    facts = sheet_facts(character.imported.character)
    assert {key: facts[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("game", "lines", "expected"),
    [
        (
            "ashes",
            ["# Dov", "## 1. Concept", "A cook", "## 2) Primal", "2"],
            {"name": "Dov", "concept": "A cook", "primal": 2, "notes": ""},
        ),
        (
            "pool",
            ["# Name", "She sings.", "Pool: 4"],
            {"name": "Name", "description": "She sings."},
        ),
        (
            "pool",
            ["What's your name? Orla", "Describe your background: She sings.", "How many dice? 5"],
            {"name": "Orla", "description": "She sings.", "pool": 5, "notes": ""},
        ),
        (
            "pool",
            ["# Orla", "What is your name? they ask her.", "Pool: 5"],
            {"name": "Orla", "description": "What is your name? they ask her."},
        ),
        ("pool", ["# Orla", "Describe your character: She sings."], {"name": "Orla"}),
        (
            "blooded",
            ["What is your name? Ilvane", "What is your secret name? Ash"],
            {"name": "Ilvane", "notes": "What is your secret name? Ash"},
        ),
        (
            "blooded",
            ["# Ilvane", "Cunning: 5 (4, and 1 for her house)"],
            {"cunning": 5, "notes": "(4, and 1 for her house)"},
        ),
        (
            "blooded",
            ["# Ilvane Corr", "Name: Ilvane", "Blooded of the Elk"],
            {"name": "Ilvane Corr", "house": "Elk", "notes": ""},
        ),
        (
            "pool",
            ["# Orla", 'A "<u>singer</u>," (+2) who <u>lies (+1).</u>', "- limps +1, rows +3"],
            {
                "description": 'A "singer," who lies.',
                "traits": [("singer", 2), ("lies", 1), ("limps", 1), ("rows", 3)],
            },
        ),
    ],
)
def test_what_stands_around_a_label_or_a_value_is_no_part_of_it(tmp_path, game, lines, expected):
    (tmp_path / "a.md").write_text("\n\n".join(lines), "utf-8")
    (imported,) = read_characters(game, tmp_path / "a.md")
    facts = sheet_facts(imported.character)
    assert {key: facts[key] for key in expected} == expected
