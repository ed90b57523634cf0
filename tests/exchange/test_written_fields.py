"""Tests importing Ashes and Houses sheets from labelled lines, and other programs' odd files."""

import json

import pytest

from pipkeeper.rules.ashes.state import Sheet as Ashes
from pipkeeper.rules.blooded.state import Aspect
from pipkeeper.rules.blooded.state import Sheet as Houses
from pipkeeper.store.errors import FileProblem
from support.character_files import KINDS, read_characters

EDDA = Ashes(
    concept="a night-shift baker",
    first_knack="Running",
    edge="Speaks to ovens",
    surface="Cheerful and floury.",
    beneath="She set the fire.",
    path="To own up.",
    fight=2,
    flight=1,
)
LAST = Aspect(
    1,
    "Last of the Pass",
    3,
    "When holding ground against greater numbers.",
    "Offer her a way to retreat.",
    "She leaves no one behind.",
)
MAELIS = Houses("Wolf", "", 0, 3, 2, 3, 0, 2, 5, (LAST,))
LAYOUTS = {
    "as it is": lambda line: line,
    "in paragraphs": lambda line: f"{line}\n",
    "in capitals": lambda line: (
        line.partition(":")[0].upper() + line[line.find(":") :] if ":" in line else line
    ),
    "bold labels": lambda line: f"**{line.replace(':', ':**', 1)}" if ":" in line else line,
    "bullets": lambda line: f"- {line}" if ":" in line else line,
    "values below": lambda line: line.replace(": ", ":\n").replace("? ", "?\n"),
    "headings": lambda line: f"### {line.replace(': ', chr(10))}" if ":" in line[12:] else line,
    "tabs": lambda line: line.replace(": ", "\t"),
    "dashes": lambda line: line.replace(": ", " – "),
    "non-breaking": lambda line: line.replace(": ", "\u00a0:\u00a0"),
    "curly": lambda line: line.replace("'s", "’s"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("suffix", ["txt", "md"])
@pytest.mark.parametrize(
    ("game", "name", "sheet"), [("ashes", "Edda Marsh", EDDA), ("blooded", "Maelis Dorn", MAELIS)]
)
def test_labelled_lines_fill_the_sheet(load, game, name, sheet, suffix, layout):
    lines = (KINDS / f"written-{game}.txt").read_text("utf-8").split("\n")
    ((character, remarks, *_),) = load("\n".join(map(LAYOUTS[layout], lines)), f"a.{suffix}", game)
    assert (character.name, character.sheet, character.notes, remarks) == (name, sheet, "", ())


@pytest.mark.parametrize("game", ["ashes", "blooded"])
@pytest.mark.parametrize("start", ["Name: {}\n", "# {}\n", "{}\n\n", "**{}**\n"])
def test_several_sheets_in_one_file_become_several_characters(load, game, start):
    _, lines = (KINDS / f"written-{game}.txt").read_text("utf-8").split("\n", 1)
    names = ["Ada Reed", "Bo", "Cy of the Fen"]
    imported_characters = load(
        "\n".join(start.format(name) + lines for name in names), "a.md", game
    )
    sheet = EDDA if game == "ashes" else MAELIS
    assert [
        (imported.character.name, imported.character.sheet) for imported in imported_characters
    ] == [(name, sheet) for name in names]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("Knacks: Running, lying", {"first_knack": "Running", "second_knack": "lying"}),
        ("Knacks:\n- Running\n- Lying", {"first_knack": "Running", "second_knack": "Lying"}),
        ("Knack: Running\nKnack: Lying", {"first_knack": "Running", "second_knack": "Lying"}),
        ("Responses: Fight, Flight, Flight", {"fight": 1, "flight": 2}),
        ("Responses: 4 Fight, 1 Flight", {"fight": 4, "flight": 1}),
        ("Fight: ☒☐☐\nFlight: [x] [x]", {"fight_checked": 1, "flight_checked": 2}),
        ("Discipline 2  Exhaustion 4", {"discipline": 2, "primal": 4}),
        ("Permanent Madness: 1", {"discipline": 2}),
        (
            "What do you still cling to?\n\nHer.\n\nAnd him.\n\nEdge: x",
            {"clinging": "Her.\n\nAnd him.", "edge": "x"},
        ),
        ("## What were you doing when the world ended?\nBaking.", {"ending": "Baking."}),
        ("And I am… a baker", {"concept": "a baker"}),
    ],
)
def test_other_ways_to_write_ashes(load, text, values):
    ((character, remarks, *_),) = load(f"# Al\n\n{text}", "a.md", "ashes")
    assert (character.sheet, remarks) == (Ashes(**values), ())


@pytest.mark.parametrize(
    ("text", "aspects"),
    [
        ("Aspects:\n- Old debts\n- Proud (2 dice)", [("Old debts", 3, ""), ("Proud", 2, "")]),
        ("Aspects: Old debts, Proud", [("Old debts", 3, ""), ("Proud", 3, "")]),
        ("Aspect: Old debts\nInvoke: Call one in.", [("Old debts", 3, "Call one in.")]),
        (
            "Old Debts\nInvoke: a\nmore\nTag: b\nProud\nInvoke: c",
            [("Old Debts", 3, "a\nmore"), ("Proud", 3, "c")],
        ),
        (
            "## Aspects\n### Old Debts\nInvoke: a\n### Iron Will\nInvoke: b",
            [("Old Debts", 3, "a"), ("Iron Will", 3, "b")],
        ),
        ("“I never forget.”\n- Invoke: a", [("“I never forget.”", 3, "a")]),
    ],
)
def test_other_ways_to_write_aspects(load, text, aspects):
    virtues = "| Strength | Cunning |\n|--|--|\n| 3 | 4 |\n\nBeauty: ●●○○"
    ((character, remarks, *_),) = load(f"# Al\n\n{virtues}\n\n{text}", "a.md", "blooded")
    sheet = character.sheet
    assert (sheet.strength, sheet.cunning, sheet.beauty, remarks) == (3, 4, 2, ())
    assert [(aspect.phrase, aspect.dice, aspect.invoke) for aspect in sheet.aspects] == aspects


@pytest.mark.parametrize("game", ["ashes", "blooded"])
def test_the_rest_goes_into_the_notes_and_is_remarked_on(load, game):
    rest = "What keeps you awake? Rent.\n\nScars: A burn\n\nShe hums when she lies."
    text = (KINDS / f"written-{game}.txt").read_text("utf-8") + rest
    ((character, remarks, *_),) = load(text, "a.txt", game)
    assert (character.sheet, character.notes) == (EDDA if game == "ashes" else MAELIS, rest)
    assert "“Scars: A burn”" in remarks[0]


def test_a_written_number_that_the_sheet_cannot_hold_becomes_the_nearest(load):
    ((character, remarks, *_),) = load("Name: Al\nCunning: 7", "a.txt", "blooded")
    assert (character.sheet.cunning, remarks) == (
        6,
        ("Cunning was 7. The sheet holds 0 to 6, so it is 6.",),
    )


@pytest.mark.parametrize(
    ("name", "discipline", "primal", "notes", "remark"),
    [
        ("roll20-after-crash.json", 3, 0, "", "after a crash"),
        ("roll20-ordinary.json", 2, 2, "Scar: Lost the keys", "into the notes: Scar."),
        ("foundry-discipline-4.json", 3, 0, "", "Discipline was 4"),
        ("foundry-exhaustion-7.json", 3, 6, "", "Exhaustion was 7"),
    ],
)
def test_odd_values_from_roll20_and_foundry_are_adjusted_and_remarked_on(
    name, discipline, primal, notes, remark
):
    ((character, remarks, *_),) = read_characters("ashes", KINDS / name)
    sheet = character.sheet
    assert (sheet.discipline, sheet.primal, character.notes) == (discipline, primal, notes)
    assert remark in remarks[0]


def test_a_roll20_sheets_own_settings_stay_out_of_the_notes():
    assert (
        read_characters("blooded", KINDS / "roll20-blooded.json")[0].character.notes
        == "maneuvers name: Feint"
    )


@pytest.mark.parametrize(
    ("game", "name", "cause"),
    [
        ("ashes", "roll20-gm-sheet.json", "the GM's sheet"),
        ("pool", "fari-other-game.json", "not for The Pool"),
    ],
)
def test_what_is_not_a_character_for_the_game_says_what_it_is(game, name, cause):
    with pytest.raises(FileProblem, match=cause):
        read_characters(game, KINDS / name)


def test_a_fari_backup_brings_each_pool_character_and_names_the_others(load):
    backup, other, orla = (
        json.loads((KINDS / f"fari-{name}.json").read_bytes().replace(b"Trait 3", b"TRAIT 3"))
        for name in ("backup", "other-game", "unused-slot")
    )
    backup["characters"] += [other, orla]
    hob, orla = load(backup, "a.json")
    assert (hob.character.name, len(orla.character.sheet.traits)) == ("Hob Larkin", 2)
    assert hob.remarks == ("Not for The Pool, so left out: “Brann the Otter”.",)


PARTY = """Tomas Reyes
Discipline 2 / Primal 2
Responses: Fight [x][ ][ ][ ]  Flight [ ]
Edge
- Tastes lies
1. I was asleep.

{}

Li
Knack 1: Locks
"""


def test_a_ruled_line_parts_two_characters_who_have_no_field_in_common(load):
    tomas, li = load(PARTY.format("-----"), "a.txt", "ashes")
    assert tomas.character.sheet == Ashes(
        discipline=2, primal=2, fight=4, fight_checked=1, flight=1, edge="Tastes lies"
    )
    assert tomas.character.notes == "1. I was asleep."
    assert (li.character.name, li.character.sheet.first_knack) == ("Li", "Locks")


def test_a_name_between_fields_is_not_swallowed_in_silence(load):
    (tomas,) = load(PARTY.format(""), "a.txt", "ashes")
    assert any("What follows “Li”" in remark for remark in tomas.remarks)


def test_the_short_labels_of_our_own_lists_are_read(load):
    (li,) = load("Li\nDisc 2, Primal 1\nEdge: Mirrors", "a.txt", "ashes")
    assert (li.character.sheet.discipline, li.character.sheet.concept) == (2, "")
    (ven,) = load("Ven\nSTR\tCUN\n2\t4\nBeauty - 3\nWisdom - weakness", "a.txt", "blooded")
    assert (ven.character.sheet, ven.remarks) == (Houses(strength=2, cunning=4, beauty=3), ())


@pytest.mark.parametrize(
    "aspects",
    [
        "## Aspects\n- **Widow** - Invoke: a. Tag: b. Compel: c.\n- Loyal\n\n## Old name\nAsh",
        "Aspects:\n- Widow\xa0-\xa0Invoke:\xa0a.\xa0Tag:\xa0b.\xa0Compel:\xa0c.\n- Loyal",
        "Aspects:\n1. Widow\n   Invoke: a.\n   Tag: b.\n   Compel: c.\n2. Loyal",
    ],
)
def test_aspects_in_a_list_with_their_notes(load, aspects):
    (shara,) = load(f"# Shara\nHouse: Fox\n\n{aspects}", "a.md", "blooded")
    assert shara.character.sheet.aspects == (
        Aspect(1, "Widow", 3, "a.", "b.", "c."),
        Aspect(2, "Loyal", 3),
    )


@pytest.mark.parametrize(
    ("game", "sheet"), [("blooded", "Aspect: Schemer\nCompel: meddles"), ("ashes", "Edge: meddles")]
)
def test_closing_words_do_not_join_the_last_field_in_silence(load, game, sheet):
    (kael,) = load(f"Name: Kael\n{sheet}\nHe loves Mira.", "a.txt", game)
    assert any(remark.startswith("“He loves Mira.” was read as part") for remark in kael.remarks)
