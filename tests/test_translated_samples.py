"""Checks the samples of every language against the rules, and against the English ones."""

import json

import click
import pytest
from msgspec.structs import asdict

import samples as translating
from pipkeeper.bundled import resource_path
from pipkeeper.exchange import samples
from pipkeeper.exchange.samples import sample_snapshot
from pipkeeper.games import RULESETS
from pipkeeper.i18n.languages import ENGLISH, language_codes, use_language
from pipkeeper.labels.lookup import labels_of
from pipkeeper.notes.links import find_links
from pipkeeper.notes.mentions import Mentions
from pipkeeper.play.blooded.aspects import prized_virtue_name
from pipkeeper.rules.pool.story_length import words_over
from pipkeeper.rules.validation import validate_campaign
from support.vaults import read

TRANSLATED = [
    (code, game)
    for code in language_codes()
    for game in RULESETS
    if resource_path("languages", code, "samples", game).exists()
]
EVERY_SAMPLE = [*((ENGLISH, game) for game in RULESETS), *TRANSLATED]
POOL = RULESETS["pool"]


def sample_in(code, game):
    use_language(code)
    return sample_snapshot(RULESETS[game])


def check_pool_character(character, house_rules):
    sheet, name = character.sheet, character.name
    assert "<" not in sheet.description, f"{name} is still open: run samples.py close"
    assert sheet.words_allowed == house_rules.starting_words, name
    assert words_over(character, house_rules) == 0, name
    assert all(trait.paid == trait.bonus**2 for trait in sheet.traits), name
    assert sheet.pool + sum(trait.paid for trait in sheet.traits) == house_rules.starting_dice, name
    for trait in sheet.traits:
        words = sheet.description[trait.start : trait.end]
        before, after = sheet.description[: trait.start][-1:], sheet.description[trait.end :][:1]
        assert words == words.strip(" ,.;:"), f"{name}: “{words}”"
        assert not any(map(str.isalnum, before + after)), f"{name}: “{words}” cuts a word"


def without_words(value):
    """Return a sheet with its numbers, and only whether each text is filled in."""
    if isinstance(value, str):
        return bool(value)
    if isinstance(value, tuple):
        return [without_words(item) for item in sorted(value, key=lambda item: item.id)]
    if hasattr(value, "__struct_fields__"):
        # These follow from the story's wording, or from the edition.
        varying = ("start", "end", "pool", "words_allowed")
        return {key: without_words(v) for key, v in asdict(value).items() if key not in varying}
    return value


def outline(campaign):
    """Return all that a translation must keep of each page."""
    mentions = Mentions()
    mentions.update(campaign.notebook)
    return [
        {
            "figures": (page.kind, page.dice, page.lethal, page.pinned, len(page.aspects)),
            "lines of text and secret": [
                len(part.splitlines()) for part in (page.text, page.secret)
            ],
            "pictures": (page.picture, sorted(key for _name, key in page.inline_pictures)),
            "pages that it leads to": {other.id for other in mentions.named_in(page)},
            "links to no page": [
                link.page
                for _match, link in find_links(f"{page.text}\n{page.secret}")
                if not mentions.directory.find(link.page)
            ],
        }
        for page in campaign.notebook
    ]


def check_translation(translated, english):
    assert len(translated.notebook) == len(english.notebook)
    for page, ours, theirs in zip(
        translated.notebook, outline(translated), outline(english), strict=True
    ):
        leads_to = "pages that it leads to"
        missing = [english.page(id_).title for id_ in theirs.pop(leads_to) - ours.pop(leads_to)]
        assert not missing, f"“{page.title}” must name or link to the pages for {missing}"
        assert ours == theirs, page.title
    for ours, theirs in zip(translated.characters, english.characters, strict=True):
        assert without_words(ours) == without_words(theirs), ours.name
        assert ours.portrait == theirs.portrait
        if isinstance(ours.sheet, RULESETS["blooded"].sheet_type):
            # The house must have the name that the catalogue gives it.
            assert prized_virtue_name(ours.sheet.house) == prized_virtue_name(theirs.sheet.house)


@pytest.mark.parametrize(("code", "game"), EVERY_SAMPLE)
def test_each_character_is_legal_under_the_languages_first_edition(code, game):
    campaign, rules = sample_in(code, game).campaign, RULESETS[game]
    validate_campaign(campaign, rules)
    editions = labels_of(rules).editions
    usual = editions[0].house_rules if editions else rules.new_campaign("").house_rules
    assert campaign.house_rules == usual
    for character in campaign.characters if game == "pool" else ():
        check_pool_character(character, usual)


@pytest.mark.parametrize(("code", "game"), TRANSLATED)
def test_a_translation_keeps_the_figures_links_secrets_and_pictures(code, game):
    english, translated = sample_in(ENGLISH, game), sample_in(code, game)
    check_translation(translated.campaign, english.campaign)
    assert translated.all_portraits() == english.all_portraits()


@pytest.mark.parametrize(("code", "game"), TRANSLATED)
def test_a_translation_is_whole_and_ships_no_picture_again(code, game):
    english, translated = (sample_in(each, game).campaign for each in (ENGLISH, code))
    assert translated.name != english.name
    for ours, theirs in zip(translated.notebook, english.notebook, strict=True):
        lines = f"{ours.text}\n{ours.secret}".splitlines()
        assert not [line for line in lines if line and line in f"{theirs.text}\n{theirs.secret}"]
    for ours, theirs in zip(translated.characters, english.characters, strict=True):
        assert not theirs.notes or ours.notes != theirs.notes
    adventure = read(resource_path("languages", code, "samples", game))
    assert not adventure.remarks
    assert not [note.remarks for note in adventure.notes if note.remarks or note.pictures]
    assert not any(imported.portrait for imported in adventure.characters)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Return a language's samples as a translator first gets them, and have the app load them."""
    translating.open_samples(tmp_path)
    monkeypatch.setattr(samples, "translated_resource", lambda _folder, game: tmp_path / game)
    return tmp_path


def rewrite_wick(folder, story):
    path = folder / "pool" / "characters" / "Wick.json"
    document = json.loads(path.read_bytes())
    document["characters"][0]["sheet"]["description"] = story
    path.write_text(json.dumps(document))
    return path


def test_a_translator_marks_the_traits_in_any_order_and_gets_the_english_portraits(folder):
    story = "Öde 🕯 Nacht: Wick <3>bleibt unbemerkt</3>, <1>klettert</1> und <2>hört Motten</2>."
    path = rewrite_wick(folder, story)
    translating.close_samples(folder)
    assert path.stat().st_size < 2000
    snapshot = sample_snapshot(POOL)
    wick = snapshot.campaign.characters[3]
    assert [(wick.sheet.wording(trait), trait.bonus) for trait in wick.sheet.traits] == [
        ("bleibt unbemerkt", 1),
        ("klettert", 1),
        ("hört Motten", 2),
    ]
    check_pool_character(wick, snapshot.campaign.house_rules)
    assert snapshot.all_portraits()[wick.portrait].startswith(b"\x89PNG")
    translating.open_samples(folder)
    assert story in path.read_text(encoding="utf-8")


def test_a_story_that_lacks_a_trait_is_refused_and_left_alone(folder):
    path = rewrite_wick(folder, "Wick <1>klettert</1> und <2>hört Motten</2>.")
    before = path.read_bytes()
    with pytest.raises(click.ClickException, match=r"Wick.json: .* \[1, 2, 3\] once"):
        translating.close_samples(folder)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("page", "old", "new"),
    [
        ("Harbour master Crake", "> [!secret]", "> [!note]"),
        ("Harbour master Crake", "dice: 2", "dice: 3"),
        ("Captain Anneke", "\n> [!secret]", "[[Niemand]]\n\n> [!secret]"),
    ],
)
def test_a_slip_in_a_translation_is_found(folder, page, old, new):
    translating.close_samples(folder)
    english = samples._snapshot_of(resource_path("samples", "pool"), POOL).campaign
    check_translation(sample_snapshot(POOL).campaign, english)
    samples._snapshot_of.cache_clear()
    path = folder / "pool" / f"{page}.md"
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    with pytest.raises(AssertionError):
        check_translation(sample_snapshot(POOL).campaign, english)
