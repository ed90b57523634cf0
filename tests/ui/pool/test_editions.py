"""Tests that a language's catalogue decides which edition of The Pool comes first."""

import json

import pytest

from pipkeeper.i18n.languages import catalogue_of, language_codes
from pipkeeper.labels.pool.editions import editions
from support.command_line import run_successfully
from support.made_up_language import MadeUpLanguage, speaking

# The dice and words that a character starts with, in the edition that each language knows.
STARTS = {"en": (12, 50), "de": (15, 50), "es": (15, 50), "fr": (15, 55), "it": (15, 50)}


def test_a_new_campaign_is_of_the_edition_that_the_catalogue_names(player):
    wordings = {"original": "revised", "50": "55", "Start": "Go"}
    with speaking(MadeUpLanguage("ß", wordings)):
        assert " 55 " in editions()[0].about
        player.click("Start a campaign of The Pool")
        player.click("Go")
        player.key("Ctrl+N")
    sheet = player.saved.characters[0].sheet
    assert (sheet.pool, sheet.words_allowed, player.saved.house_rules.one_trait) == (15, 55, True)


@pytest.mark.parametrize("code", language_codes())
def test_each_language_starts_with_its_own_edition(code, tmp_path):
    with speaking(catalogue_of(code)):
        first = editions()[0].house_rules
    start = (first.starting_dice, first.starting_words)
    assert start == STARTS.get(code, start)
    path = tmp_path / "new.pipkeeper"
    run_successfully("new", path, "--game", "pool", "--language", code)
    made = json.loads(run_successfully("export", path))["campaign"]["house_rules"]
    assert (made["starting_dice"], made["starting_words"]) == start
