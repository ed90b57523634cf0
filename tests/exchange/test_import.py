"""Tests importing characters from each kind of file, and refusing files that cannot be used."""

import json

import pytest

from pipkeeper.store.errors import FileProblem
from support.character_files import FILES, KINDS, SAMPLES, read_characters, trait_bonuses

PASTE = "Edit > Paste as new characters"
STORY = "A disgraced duelist who reads old maps and fears deep water."


def sample(name):
    """Return the parsed JSON of an example file."""
    return json.loads((FILES / name).read_bytes())


def recursively(change, value):
    """Apply a change to every value in a JSON document, innermost first."""
    if isinstance(value, dict):
        value = {key: recursively(change, child) for key, child in value.items()}
    elif isinstance(value, list):
        value = [recursively(change, child) for child in value]
    return change(value)


@pytest.mark.parametrize("name", [name for name, game in SAMPLES.items() if game == "pool"])
def test_every_way_of_writing_one_character(name):
    ((character, *_),) = read_characters("pool", FILES / name)
    assert (character.name, character.notes) == ("Zoë Voss", "")
    assert (character.sheet.description, character.sheet.pool) == (STORY, 7)
    assert trait_bonuses(character.sheet) == [("disgraced duelist", 2), ("reads old maps", 0)]


@pytest.mark.parametrize("name", ["roll20-ashes.json", "foundry.json"])
def test_roll20_and_foundry_sheets_of_the_parent_game_import_into_ashes(name):
    ((character, remarks, *_),) = read_characters("ashes", FILES / name)
    sheet = character.sheet
    assert (sheet.concept, sheet.first_knack, sheet.edge) == (
        "A sleepless courier",
        "Running",
        "Doors open anywhere",
    )
    assert (sheet.discipline, sheet.permanent_break, sheet.primal) == (2, 1, 4)
    assert (sheet.fight, sheet.flight, sheet.fight_checked, sheet.flight_checked) == (1, 2, 0, 1)
    assert "Scar: Lost a winter" in character.notes
    assert "went into the notes" in remarks[-1]
    if "roll20" in name:
        assert sheet.beneath == "Guilt"
        assert "What keeps you awake?: The parcel" in character.notes
        assert "Biography: Born in Łódź" in character.notes


def test_houses_from_roll20():
    ((character, *_),) = read_characters("blooded", FILES / "roll20-blooded.json")
    sheet = character.sheet
    assert (sheet.house, sheet.cunning, sheet.beauty, character.notes) == (
        "Elk",
        5,
        0,
        "motto: Later",
    )
    assert [
        (aspect.phrase, aspect.dice, aspect.invoke, aspect.tag, aspect.compel)
        for aspect in sheet.aspects
    ] == [("Old debts", 3, "Calling one in", "Buy one up", "Must repay")]


def test_older_roll20_and_foundry_files_with_missing_fields_are_read(load):
    attribs = [{"name": "qsurface", "current": "Calm"}, {"name": "responseuse1", "current": "on"}]
    ((old, *_),) = load({"schema_version": 1, "name": "Bo", "attribs": attribs}, "a.json", "ashes")
    assert (
        old.sheet.surface,
        old.sheet.discipline,
        old.sheet.fight + old.sheet.flight,
        old.sheet.fight_checked,
    ) == ("Calm", 3, 3, 1)
    system = {"madnessPermanent": "2", "responses": {"fight": 1, "flight": "2"}}
    ((old, *_),) = load({"name": "Bo", "type": "character", "system": system}, "a.json", "ashes")
    assert (old.sheet.discipline, old.sheet.fight, old.sheet.flight) == (1, 1, 2)


def test_a_fari_trait_that_the_story_lacks_is_listed(load):
    fari = sample("fari.json")
    fari["pages"][0]["sections"]["right"][0]["blocks"][1]["label"] = "Poet"
    ((character, remarks, *_),) = load(fari, "a.json")
    assert trait_bonuses(character.sheet)[-1] == ("Poet", 2)
    assert (character.sheet.description, remarks) == (STORY, ())


def test_fari_dice_in_a_block_of_an_unknown_type_are_remarked_on(load):
    fari = sample("fari.json")
    fari["pages"][0]["sections"]["right"][0]["blocks"][1] |= {"type": "Dice", "label": "Poet"}
    ((_, remarks, *_),) = load(fari, "a.json")
    assert "Not a dice pool in Fari, so its dice give no bonus: “Poet”." in remarks


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_encodings_line_ends_and_the_suffix_case(load, name, encoding, line_end):
    text = (FILES / name).read_text("utf-8").replace("\n", line_end)
    (imported,) = load(text.encode(encoding), name.upper(), SAMPLES[name])
    (expected,) = read_characters(SAMPLES[name], FILES / name)
    assert imported.character == expected.character
    assert [remark for remark in imported.remarks if "Unicode" not in remark] == [*expected.remarks]


@pytest.mark.parametrize("name", [name for name in SAMPLES if name.endswith(".json")])
@pytest.mark.parametrize(
    "change",
    [
        lambda value: str(value) if isinstance(value, int) else value,
        lambda value: float(value) if isinstance(value, str) and value.isdigit() else value,
        lambda value: (
            {key.upper(): child for key, child in value.items()}
            if isinstance(value, dict)
            else value
        ),
        lambda value: (
            {key: child for key, child in value.items() if child not in ("", [])}
            if isinstance(value, dict)
            else value
        ),
        lambda value: None if value == "" else value,
    ],
)
def test_json_with_other_types_capitals_or_gaps_imports_the_same(load, name, change):
    assert load(recursively(change, sample(name)), name, SAMPLES[name]) == read_characters(
        SAMPLES[name], FILES / name
    )


@pytest.mark.parametrize(
    ("name", "text", "people"),
    [
        ("Hero.txt", "A <u>poet</u>.\n\nAnd *more*.", [("Hero", "A poet.\n\nAnd *more*.", 12)]),
        ("Hero.md", "A **bold** <U>poet</U> +2.", [("Hero", "A bold poet.", 8)]),
        ("Hero.md", "A <u>poet (+3)</u>.\n\n**POOL:** 20 dice", [("Hero", "A poet.", 20)]),
        (
            "a.md",
            "# Party\n## Al\nOne\n## Bo\nTwo\n\nPool: 1",
            [("Al", "One", 12), ("Bo", "Two", 1)],
        ),
        ("a.md", "Al\n==\n## Story\nOne\n## Notes\nHush", [("Al", "One", 12)]),
        ("a.txt", "Al\n\nOne\nPool: 1\n\nBo\n\nTwo\nPool: 2", [("Al", "One", 1), ("Bo", "Two", 2)]),
        ("a.txt", "Al\n\nPool: 3\n\nOne\n\nTwo", [("Al", "One\n\nTwo", 3)]),
        ("a.txt", "word " * 60, [("a", "word " * 59 + "word", 12)]),
    ],
)
def test_text_and_markdown_layouts_give_names_stories_and_pools(load, name, text, people):
    assert [
        (character.name, character.sheet.description, character.sheet.pool)
        for character, *_ in load(text, name)
    ] == people


@pytest.mark.parametrize(
    ("name", "content", "game", "cause"),
    [
        ("a.md", "Hi\n\nPool: lots", "pool", "The pool of Hi is “lots”"),
        ("a.md", "A <u>poet</u>.", "ashes", "It is for The Pool"),
        ("a.md", "Discipline: 3\nFight: 2\nEdge: Ovens", "pool", "It is for Ashes of Gods"),
        ("a.md", "# Al\n\nGame: Houses of the Blooded", "ashes", "It is for Houses"),
        ("a.md", "---\nplayer: [Sam\n---\nHi", "pool", "front matter is not valid YAML"),
        ("a.md", " \n", "pool", "It is empty"),
        ("a.docx", b"PK\x03\x04", "pool", "damaged or cut short"),
        *((f"a.{kind}", "Hi", "pool", PASTE) for kind in ("rtf", "doc", "pages", "pdf")),
        ("a.txt", b"%PDF-1.7", "pool", PASTE),
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81", "pool", "It is a picture"),
        ("a.txt", b"\x7fELF\2\1\1\0\0\0\0\x81\xfe", "pool", "not text"),
        ("a.json", '{"a": ', "pool", "broken at line 1"),
        ("a.json", "[" * 200 + "]" * 200, "pool", "nested deeper"),
        ("a.json", "[" * 100_000, "pool", "nested deeper"),
        ("a.html", "<div>" * 100_000, "pool", "nested deeper"),
        ("a.html", "<span></span>" * 1_400_000, "pool", "limit of 100,000 HTML tags"),
        ("a.html", f"<p title='{'x' * 6_000_000}'>Hi", "pool", "limit of 5 MB"),
        ("a.txt", "x" * 20_000_001, "pool", "limit of 20 MB"),
        ("a.txt", "x\n" * 20_002, "pool", "20,000 lines"),
        ("a.txt", "Al rows.\n" + "- x\n" * 1001, "pool", "1,000 traits"),
        ("a.md", "x" * 300_001, "pool", "300,000 characters"),
        ("a.json", {"name": "Bo"}, "pool", "not a character from"),
        ("a.json", sample("foundry.json"), "pool", "It is for Ashes of Gods"),
        ("a.json", sample("fari.json"), "blooded", "It is for The Pool"),
        ("a.json", sample(KINDS / "fari-other-game.json"), "ashes", "but not for The Pool"),
        ("a.json", sample("roll20-blooded.json"), "ashes", "It is for Houses"),
        ("a.json", sample("foundry.json") | {"type": "npc"}, "ashes", "not a character"),
        ("a.json", {"type": "character", "system": {"hp": 3}}, "ashes", "does not play"),
        (
            "a.json",
            {"type": "character", "system": {"discipline": "lots"}},
            "ashes",
            "Discipline is “lots”",
        ),
        (
            "a.json",
            {"format": "pipkeeper", "version": 99, "game": "pool"},
            "pool",
            "newer Pipkeeper",
        ),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals_name_the_file_and_the_cause(load, name, content, game, cause):
    with pytest.raises(FileProblem) as refusal:
        load(content, name, game)
    assert refusal.value.path.name == name
    assert cause in refusal.value.cause


@pytest.mark.parametrize(
    ("encoding", "story"),
    [
        ("cp1252", "Zoë is a naïve duelist from Besançon — “the best”."),
        ("cp1252", "A fiancée of the sea."),
        ("cp1252", "Él guarda el faro, y mañana volverá a soñar."),
        ("cp1250", "Żołnierz z Łodzi, który śpi pod mostem i często się śmieje."),
        ("iso8859-2", "Żołnierz z Łodzi, który śpi pod mostem i często się śmieje."),
        ("cp1251", "Жанна хранит маяк и боится глубокой воды."),
        ("cp932", "彼女は灯台を守り、深い水を恐れている。"),
        ("utf-32", "Zoë 🎲 剑"),
        ("utf-16-le", "Zoë keeps the light."),
    ],
)
def test_each_encoding_that_the_manual_lists(load, encoding, story):
    (hero,) = load(f"# Hero\n\n{story}\n".encode(encoding))
    assert hero.character.sheet.description == story
    assert len(hero.remarks) == (0 if encoding.startswith("utf") else 1)


def test_an_older_encoding_is_named_only_if_it_matters(load):
    (hero,) = load("# Hero\n\nЖанна хранит маяк и боится воды.".encode("cp1251"))
    assert "the older encoding Windows-1251 was assumed" in hero.remarks[0]
    assert load(b"# Hero\n\nShe rows.\x1a")[0].remarks == ()


def test_an_accent_far_into_a_long_file_is_read(load):
    ((character, *_),) = load(("word " * 50_000 + "café").encode("cp1252"), "a.txt")
    assert character.sheet.description.endswith("café")


def test_pictures_in_a_page_do_not_count_towards_its_limit(load):
    page = f"<h1>Al</h1><img src='data:image/png;base64,{'A' * 8_000_000}'><p>A poet."
    ((character, *_),) = load(page, "a.html")
    assert character.sheet.description == "A poet."
