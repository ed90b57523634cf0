"""Tests that characters and campaigns come back unchanged after an export and an import."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from pipkeeper.exchange.documents.archive import unzip_text_parts
from pipkeeper.exchange.documents.plain_text import from_markdown
from pipkeeper.exchange.documents.word import from_docx
from pipkeeper.exchange.markdown import escaped
from pipkeeper.exchange.pipkeeper_json import characters_json, read_campaign
from pipkeeper.exchange.rich_text import GUARD
from pipkeeper.exchange.samples import sample_snapshot
from pipkeeper.exchange.sheet_export import characters_markdown
from pipkeeper.exchange.word_export import characters_docx
from pipkeeper.games import RULESETS
from pipkeeper.rules.ashes.state import Sheet as AshesSheet
from pipkeeper.rules.blooded.state import Aspect
from pipkeeper.rules.blooded.state import Sheet as HousesSheet
from pipkeeper.rules.campaign import Character
from pipkeeper.rules.pool.sheet import Sheet, Trait
from pipkeeper.store.campaign_file import CampaignFile, create_campaign
from support.campaign_files import create_sample
from support.character_files import FORMATS, exported_json, read_characters
from support.random_play import random_action

AWKWARD = [
    "<b>",
    "&amp;",
    "*",
    "%s",
    "**x**",
    "_",
    "`",
    "[a](b)",
    "![a](b)",
    "#",
    "1.",
    "-",
    "+2",
    "(+1)",
    "\\",
    "</u>",
    "===",
    "🎲",
    "剑",
    "Zoë",
    "Pool: 3",
    "~~",
    "|",
    "<!--",
]
# What a reader could take for a label, a heading, a name or a list.
MISTAKABLE = [
    *("Game: Ashes of Gods", "Name: Bo", "Player: Al", "Notes", "Traits", "Story:", "The Party"),
    *("Hob Larkin", "LOUD", "(2)", "•", "---", "7", "6 dice left", "Tag: x", "Edge", "Fight: 2"),
    *("What lies beneath?", "[From Pipkeeper:", "(played by Al)", "poet", "a poet.", "Strength 3"),
]
PHRASE = st.lists(st.sampled_from(AWKWARD + MISTAKABLE), min_size=1, max_size=2).map(" ".join)
GAP = st.sampled_from([" ", "", "\n", "\n\n", "  ", "\t", " \n\n\n "])
PROSE = PHRASE | st.tuples(PHRASE, GAP, PHRASE).map("".join)
# A Word file is slow to make, so fewer are.
IN_WORD = st.sampled_from([False, False, False, True])


@pytest.mark.parametrize("game", RULESETS)
@pytest.mark.parametrize("seed", range(3))
def test_json_comes_back_with_nothing_lost(tmp_path, game, seed):
    chance = random.Random(seed)
    create_sample(tmp_path / "a.pipkeeper", RULESETS[game])
    with CampaignFile(tmp_path / "a.pipkeeper", RULESETS) as first:
        for _ in range(60):
            first.commit(random_action(chance, first.campaign, first.rules))
        first.undo()
        (tmp_path / "all.json").write_bytes(exported_json(first))
        (tmp_path / "some.json").write_bytes(
            characters_json(first.snapshot(), first.campaign.characters)
        )

        for name in ("all.json", "some.json"):
            imported_characters = read_characters(game, tmp_path / name)
            assert (
                tuple(imported.character for imported in imported_characters)
                == first.campaign.characters
            )
            assert [imported.portrait or None for imported in imported_characters] == [
                first.portrait(character.portrait) for character in first.campaign.characters
            ]

        create_campaign(tmp_path / "b.pipkeeper", read_campaign(tmp_path / "all.json", RULESETS))
        with CampaignFile(tmp_path / "b.pipkeeper", RULESETS) as second:
            assert exported_json(second) == exported_json(first)
            while first.journal.line_to_undo():
                assert second.undo() == first.undo()
                assert second.campaign == first.campaign


def through_markdown(game, characters):
    """Export characters as Markdown, and read that back as rich text."""
    return from_markdown(characters_markdown(FORMATS[game], characters))


def through_word(game, characters):
    """Export characters as a Word file, and read that back as rich text."""
    campaign = RULESETS[game].new_campaign("Home")
    return from_docx(unzip_text_parts(characters_docx(FORMATS[game], campaign, characters)))


def assert_round_trip(game, name, notes, sheet, in_word):
    """Check that a character is unchanged by an export to Word or Markdown and an import."""
    original = Character(id=0, name=name, player=name, notes=notes, sheet=sheet)
    party = [original, replace(original, notes="", retired=True)]
    written = (through_word if in_word else through_markdown)(game, party)
    imported_characters = FORMATS[game].read_document(
        written, "", RULESETS[game].house_rules_type()
    )
    assert [imported.character for imported in imported_characters] == party
    assert not any(imported.remarks for imported in imported_characters)


@given(
    PHRASE,
    st.lists(st.tuples(PROSE, st.none() | st.integers(0, 3), GAP), max_size=4),
    st.lists(st.tuples(PHRASE, st.integers(0, 3)), max_size=2),
    PROSE,
    IN_WORD,
)
@settings(max_examples=150)
def test_a_pool_character_comes_back(name, pieces, items, notes, in_word):
    text, marked = "", []
    for words, bonus, gap in pieces:
        if bonus is not None:
            marked.append(Trait(len(marked) + 1, len(text), len(text) + len(words), bonus, bonus))
        text += words + gap
    for words, bonus in items:
        marked.append(Trait(len(marked) + 1, 0, 0, bonus, bonus, wording=words))
    assert_round_trip(
        "pool", name, notes, Sheet(5, 65, text.strip(), tuple(marked), dead=True), in_word
    )


@given(PHRASE, st.lists(st.just("") | PROSE, min_size=10, max_size=10), st.integers(0, 2), IN_WORD)
@settings(max_examples=60)
def test_an_ashes_character_comes_back(name, texts, worn, in_word):
    sheet = AshesSheet(*texts[1:], 3 - worn, 2 * worn, 2, 3, worn, 1, worn, worn)
    assert_round_trip("ashes", name, texts[0], sheet, in_word)


@given(PHRASE, st.lists(st.tuples(PHRASE, *[st.just("") | PROSE] * 3), max_size=3), PROSE, IN_WORD)
@settings(max_examples=60)
def test_a_houses_character_comes_back(name, aspects, notes, in_word):
    sheet_aspects = tuple(
        Aspect(aspect_id, texts[0], aspect_id, *texts[1:])
        for aspect_id, texts in enumerate(aspects, 1)
    )
    assert_round_trip(
        "blooded", name, notes, HousesSheet(name, name, 9, 1, 2, 3, 4, 5, 0, sheet_aspects), in_word
    )


@pytest.mark.parametrize("game", RULESETS)
def test_an_ordinary_sheet_needs_no_guards(game):
    characters = sample_snapshot(RULESETS[game]).campaign.characters
    assert "&NoBreak;" not in characters_markdown(FORMATS[game], characters)
    assert GUARD not in through_word(game, characters).text


@pytest.mark.parametrize("text", AWKWARD)
def test_markdown_shows_text_as_typed(text):
    assert from_markdown(escaped(f"{text} a\n{text}")).text == f"{text} a\n{text}"
