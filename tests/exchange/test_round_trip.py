import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from importing import FORMATS, exported, read, traits
from pipkeeper.exchange.markdown import characters_markdown, escaped
from pipkeeper.exchange.own_json import characters_json, read_campaign
from pipkeeper.exchange.pool.written import read_written
from pipkeeper.exchange.rich_text import from_markdown
from pipkeeper.games import RULESETS
from pipkeeper.rules.campaign import Character
from pipkeeper.rules.pool.sheet import HouseRules, Sheet, Trait
from pipkeeper.store.campaign_file import CampaignFile, create_campaign
from random_play import random_action
from storing import create_sample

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
PHRASE = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=3).map(" ".join)


@pytest.mark.parametrize("game", RULESETS)
@pytest.mark.parametrize("seed", range(3))
def test_json_comes_back_with_nothing_lost(tmp_path, game, seed):
    chance = random.Random(seed)
    create_sample(tmp_path / "a.pipkeeper", RULESETS[game])
    with CampaignFile(tmp_path / "a.pipkeeper", RULESETS) as first:
        for _ in range(60):
            first.commit(random_action(chance, first.campaign, first.rules))
        first.undo()
        (tmp_path / "all.json").write_bytes(exported(first))
        (tmp_path / "some.json").write_bytes(
            characters_json(first.snapshot(), first.campaign.characters)
        )

        for name in ("all.json", "some.json"):
            arrivals = read(game, tmp_path / name)
            assert tuple(arrival.character for arrival in arrivals) == first.campaign.characters
            assert [a.portrait or None for a in arrivals] == [
                first.portrait(c.portrait) for c in first.campaign.characters
            ]

        create_campaign(tmp_path / "b.pipkeeper", read_campaign(tmp_path / "all.json", RULESETS))
        with CampaignFile(tmp_path / "b.pipkeeper", RULESETS) as second:
            assert exported(second) == exported(first)
            while first.journal.to_undo():
                assert second.undo() == first.undo()
                assert second.campaign == first.campaign


@given(
    PHRASE,
    st.lists(
        st.tuples(PHRASE, st.none() | st.integers(0, 3), st.sampled_from([" ", "", "\n", "\n\n"])),
        max_size=5,
    ),
    PHRASE,
)
@settings(max_examples=300)
def test_a_pool_character_comes_back_from_markdown(name, pieces, notes):
    text, marked = "", []
    for words, bonus, gap in pieces:
        if bonus is not None:
            marked.append(Trait(len(marked) + 1, len(text), len(text) + len(words), bonus, bonus))
        text += words + gap
    sheet = Sheet(5, 65, text.strip(), tuple(marked), dead=True)
    original = Character(id=0, name=name, player=name, notes=notes, sheet=sheet)
    markdown = characters_markdown(FORMATS["pool"], [original, replace(original, notes="")])
    first, second = (a.character for a in read_written(from_markdown(markdown), "", HouseRules()))
    assert traits(first.sheet) == traits(sheet)
    assert (first, second) == (original, replace(original, notes=""))


@pytest.mark.parametrize("text", AWKWARD)
def test_markdown_shows_text_as_typed(text):
    assert from_markdown(escaped(f"{text} a\n{text}")).text == f"{text} a\n{text}"
