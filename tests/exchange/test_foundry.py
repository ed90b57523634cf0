"""Tests importing actors of Foundry's `awake-dryh` system."""

import json

import pytest
from msgspec.structs import replace

from pipkeeper.rules.ashes.state import Sheet
from pipkeeper.store.errors import FileProblem
from support.character_files import KINDS

DOV = Sheet(
    "A ferry mechanic",
    surface="Calm",
    beneath="Guilt",
    path="Home",
    discipline=2,
    primal=3,
    fight=2,
    flight=1,
    fight_checked=1,
)


@pytest.fixture
def actor():
    return json.loads((KINDS / "foundry-awake.json").read_bytes())


@pytest.mark.parametrize("stats", [{}, {"systemId": "awake-dryh"}])
def test_an_actor_is_read_after_its_schema(load, actor, stats):
    (imported,) = load(actor | {"_stats": stats}, "a.json", "ashes")
    character = imported.character
    assert (character.name, character.sheet, character.notes) == ("Dov Arkle", DOV, "")
    assert not imported.remarks


def test_talents_go_on_the_sheet_and_all_other_words_into_the_notes(load, actor):
    actor["items"] = [
        {"name": "Wrench", "type": "gear", "system": {"description": ""}},
        {"name": "Engines", "type": "exhaustionTalent", "system": {"description": ""}},
        {"name": "Rust", "type": "madnessTalent", "system": {"description": "<p>It spreads.</p>"}},
        {"name": "Fog", "type": "madnessTalent", "system": {}},
    ]
    actor["system"]["questionnaire"]["whatJustHappened"] = "The ferry sank."
    actor["system"]["scars"] = [{"text": text, "recalled": False} for text in ("The bell", "")]
    character = load(actor, "a.json", "ashes")[0].character
    assert character.sheet == replace(DOV, first_knack="Engines", edge="Rust")
    assert character.notes.split("\n") == [
        "What just happened: The ferry sank.",
        "Scar: The bell",
        "Wrench",
        "Rust: It spreads.",
        "Fog",
    ]


def test_discipline_that_is_low_only_after_a_crash_is_no_permanent_break(load, actor):
    actor["system"] |= {"discipline": 1, "recovery": {"active": True, "preCrashDiscipline": 2}}
    (imported,) = load(actor, "a.json", "ashes")
    assert imported.character.sheet == DOV
    assert "recovering from a crash" in imported.remarks[0]


def test_an_actor_of_another_type_is_refused(load, actor):
    with pytest.raises(FileProblem, match="“nightmare”, not a character"):
        load(actor | {"type": "nightmare"}, "a.json", "ashes")
