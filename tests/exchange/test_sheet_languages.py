"""Tests that a sheet written in one language is read whole in every other."""

import shutil

import pytest
from msgspec.structs import replace

from pipkeeper.exchange.import_plan import default_choices, plan_import
from pipkeeper.exchange.samples import sample_snapshot
from pipkeeper.exchange.sheet_export import characters_markdown
from pipkeeper.exchange.word_export import characters_docx
from pipkeeper.exchange.written.character_text import ADVICE_TEMPLATE
from pipkeeper.exchange.written.fields import filler_words
from pipkeeper.exchange.written.vocabulary import keys_by_label
from pipkeeper.games import RULESETS
from pipkeeper.i18n import languages
from pipkeeper.i18n.languages import ENGLISH, language_codes, use_language
from support.character_files import FORMATS, read_characters, sheet_facts
from support.made_up_language import MadeUpLanguage

MADE_UP = "xx"
CATALOGUE = MadeUpLanguage("ö", {ADVICE_TEMPLATE: "[Vön Pipkeeper : {advice}]"})
SHIPPED = language_codes()
IN_PLAY = {
    "pool": {"words_allowed": 80, "dead": True},
    "ashes": {"discipline": 2, "primal": 2, "fight_checked": 1, "crashes": 1, "recovery_days": 2},
    "blooded": {"style": 4},
}


@pytest.fixture
def language(request, monkeypatch, tmp_path):
    """Yield a language's code, after installing it if it is the made-up one."""

    def forget_labels():
        for cached in (keys_by_label, filler_words, languages.catalogue_of):
            cached.cache_clear()

    if request.param == MADE_UP:
        (tmp_path / "languages" / MADE_UP).mkdir(parents=True)
        (tmp_path / "languages" / MADE_UP / "pipkeeper.mo").touch()
        shutil.copytree(languages.resource_path("samples"), tmp_path / "samples")
        monkeypatch.setattr(languages, "resource_path", tmp_path.joinpath)
        monkeypatch.setattr(languages, "GNUTranslations", lambda file: CATALOGUE)
    forget_labels()
    yield request.param
    use_language(ENGLISH)
    forget_labels()


@pytest.mark.parametrize("game", RULESETS)
@pytest.mark.parametrize("language", [MADE_UP, *SHIPPED[1:]], indirect=True)
def test_sheets_sent_home_in_one_language_come_back_in_another(game, language, tmp_path):
    campaign = sample_snapshot(RULESETS[game]).campaign
    campaign = campaign.with_sheet(1, **IN_PLAY[game]).with_character(2, retired=True, player="Sam")
    campaign = replace(
        campaign, characters=tuple(replace(one, portrait="") for one in campaign.characters)
    )
    party = campaign.characters
    for home, table in ((language, ENGLISH), (ENGLISH, language)):
        use_language(home)
        (tmp_path / "a.docx").write_bytes(characters_docx(FORMATS[game], campaign, party))
        markdown = characters_markdown(FORMATS[game], party)
        (tmp_path / "a.md").write_text(markdown, "utf-8")
        assert "&NoBreak;" not in markdown
        assert (CATALOGUE.gettext("**Player:**") in markdown) == (home == MADE_UP)
        use_language(table)
        for name in ("a.docx", "a.md"):
            imported = read_characters(game, tmp_path / name)
            assert [one.remarks for one in imported] == [()] * len(party)
            for one, original in zip(imported, party, strict=True):
                unwritten = {"id": 0, "open": None}
                assert sheet_facts(one.character) | unwritten == sheet_facts(original) | unwritten
            plan = plan_import(campaign, FORMATS[game], default_choices(campaign, imported, True))
            assert not plan.changes_anything


@pytest.mark.parametrize("language", [MADE_UP], indirect=True)
def test_labels_that_players_choose_are_read_in_any_language(language, load):
    labels = map(CATALOGUE.gettext, ("Full name", "Played by", "Dice left"))
    (imported,) = load("{}: Ilsa Brand\n{}: Sam\nA <u>pilot</u> (+2).\n{}: 7".format(*labels))
    facts = sheet_facts(imported.character)
    assert (facts["name"], facts["player"], facts["pool"]) == ("Ilsa Brand", "Sam", 7)
    assert not imported.remarks


@pytest.mark.parametrize("word", ["and", "und", "y", "et", "e"])
def test_two_knacks_are_parted_by_the_and_of_any_language(word, tmp_path):
    path = tmp_path / "edda.txt"
    path.write_text(f"Name: Edda\nKnacks: Running {word} lying\nEdge: Ovens", "utf-8")
    (imported,) = read_characters("ashes", path)
    sheet = imported.character.sheet
    assert (sheet.first_knack, sheet.second_knack) == ("Running", "lying")
