"""Tests that play is the same in any language, and that it shows no word untranslated."""

import random
import re
import string
from contextlib import contextmanager
from gettext import NullTranslations

import pytest
from msgspec.structs import replace

from pipkeeper import i18n
from pipkeeper.play import dice_tray, lesson, real_dice
from pipkeeper.play.ashes import coffers, roll_forecast
from pipkeeper.play.ashes import sheet as ashes_sheet
from pipkeeper.play.ashes.teaching import TEACHING as ASHES_TEACHING
from pipkeeper.play.blooded import sheet as blooded_sheet
from pipkeeper.play.blooded.aspects import prized_virtue_name
from pipkeeper.play.blooded.teaching import TEACHING as BLOODED_TEACHING
from pipkeeper.play.declaring_stage import DeclaringStage
from pipkeeper.play.drafts import STAKES, DraftUpdate
from pipkeeper.play.follow_up_drafts import follow_up_drafts
from pipkeeper.play.offers import NumberInput, OddsLadder, TextInput
from pipkeeper.play.players_view import handout_and_roll_state, players_view
from pipkeeper.play.pool import sheet as pool_sheet
from pipkeeper.play.pool.teaching import TEACHING as POOL_TEACHING
from pipkeeper.play.situation import Situation
from pipkeeper.play.tray_contents import DieStyle
from support.offer_sources import offer_sources
from support.random_choices import (
    PLAYS,
    apply_rule,
    start,
    start_with_rare_choices,
    take_random_step,
)

TEACHINGS = {"pool": POOL_TEACHING, "ashes": ASHES_TEACHING, "blooded": BLOODED_TEACHING}
SHEETS = {"pool": pool_sheet, "ashes": ashes_sheet, "blooded": blooded_sheet}
CYRILLIC = str.maketrans(
    string.ascii_uppercase + string.ascii_lowercase,
    "".join(chr(first + index) for first in (0x410, 0x430) for index in range(26)),
)
# The fields whose text is a key, which nobody reads.
KEYS = {"key", "field_key", "coffer_key", "tone", "coin", "measure", "danger"}
# What random play types into a field.
TYPED_WORDS = "Zoë <b>"
ODDS = roll_forecast.OddsCalculator().with_time_limit(lambda: True)

each_game = pytest.mark.parametrize("game", PLAYS)


def foreign(text):
    """Return a text with each Latin letter outside its slots swapped for a Cyrillic one."""
    return re.sub(
        r"{\w+}|(\w+)", lambda found: found[0].translate(CYRILLIC) if found[1] else found[0], text
    )


class MadeUpCatalogue(NullTranslations):
    """Translates every message into a language that shares no letter with English."""

    def gettext(self, message):
        return foreign(message)

    def ngettext(self, singular, plural, count):
        return foreign(singular if count == 1 else plural)

    def pgettext(self, context, message):
        return self.gettext(message)

    def npgettext(self, context, singular, plural, count):
        return self.ngettext(singular, plural, count)


@contextmanager
def made_up_language():
    i18n.use_catalogue(MadeUpCatalogue())
    try:
        yield
    finally:
        i18n.use_catalogue(NullTranslations())


def translated(value, *fields):
    return replace(value, **{field: foreign(getattr(value, field)) for field in fields})


def translated_sheet(game, sheet):
    if game == "pool":
        return translated(sheet, "description")
    if game == "ashes":
        answers = ("ending", "clinging", "surface", "beneath", "path")
        return translated(sheet, "concept", "first_knack", "second_knack", "edge", *answers)
    aspects = (translated(aspect, "phrase", "invoke", "tag", "compel") for aspect in sheet.aspects)
    return replace(translated(sheet, "house", "meaning"), aspects=tuple(aspects))


def foreign_sample(game, begin=start):
    """Return the start of a sample whose names, titles and sheets have no Latin letter."""
    campaign = begin(game).campaign
    characters = (
        replace(translated(character, "name"), sheet=translated_sheet(game, character.sheet))
        for character in campaign.characters
    )
    pages = (
        replace(translated(page, "title"), aspects=tuple(map(foreign, page.aspects)))
        for page in campaign.notebook
    )
    return Situation(replace(campaign, characters=tuple(characters), notebook=tuple(pages)))


def without_words(value, texts):
    """Return plain data with each text reduced to whether it is empty. Add them to `texts`."""
    match value:
        case str():
            texts.append(value)
            return bool(value)
        case DraftUpdate():
            return value
        case DieStyle():
            texts.append(value.name)
            return value.kind
        case NumberInput() | OddsLadder() if value.to:
            return without_words((value._replace(to=None), value.to(value.value)), texts)
        case TextInput() if value.to:
            return without_words((value._replace(to=None), value.to(value.text)), texts)
        case tuple() if hasattr(value, "_fields"):
            return {
                field: inner if field in KEYS else without_words(inner, texts)
                for field, inner in value._asdict().items()
            }
        case tuple() | list():
            return [without_words(inner, texts) for inner in value]
        case dict():
            return without_words(list(value.values()), texts)
    return None if callable(value) else value


def look(game, situation):
    """Return all that play shows and offers without its words, and then the words."""
    play, teaching = PLAYS[game], TEACHINGS[game]
    stage = play.stage(situation)
    shown = [
        [source(stage) for source in offer_sources(type(stage))],
        stage.throw(),
        dice_tray.current_display(stage),
        dice_tray.current_display(stage).tray_contents.screen_reader_text(),
        dice_tray.correctable_dice(stage)[:1],
        players_view(play, situation),
        follow_up_drafts(play, teaching, situation)[:2],
        lesson.current_card(teaching, stage),
        SHEETS[game].shown_sheet(situation),
    ]
    for name in ("heading", "advice", "sharing_hint", "chance"):
        text = getattr(stage, name, "")
        shown.append(text() if callable(text) else text)
    if game == "ashes":
        shown.append(coffers.shown_coffers(situation))
        if isinstance(stage, DeclaringStage) and stage.has_odds and not stage.is_shared:
            shown.append(roll_forecast.forecast_roll(stage, ODDS, in_full=True)[1:])
    texts = []
    shape = without_words(shown, texts)
    return (type(stage), handout_and_roll_state(play, situation), shape), texts


def with_latin_letters(texts):
    return sorted({text for text in texts if re.search("[A-Za-z]", text.replace(TYPED_WORDS, ""))})


def assert_only_the_words_change(game, situation):
    in_english, english_texts = look(game, situation)
    with made_up_language():
        in_other_language, texts = look(game, situation)
    assert in_other_language == in_english
    assert with_latin_letters(english_texts)
    assert with_latin_letters(texts) == []
    assert look(game, situation) == (in_english, english_texts)


def at_rest(game, situation):
    """Return the situation after the updates that follow from any change."""
    return situation.after(*follow_up_drafts(PLAYS[game], TEACHINGS[game], situation).updates)


def declared_roll(game):
    """Return a situation with stakes written and one choice made for the next roll."""
    situation = foreign_sample(game).after(STAKES.to(foreign("The bridge")))
    stage = PLAYS[game].stage(situation)
    if game == "pool":
        choice = stage.traits()[0]
    elif game == "ashes":
        choice = stage.raise_primal()
    else:
        choice = stage.sheet_options().virtues[3]
    return at_rest(game, situation.after(*choice.updates))


def open_roll(game):
    situation = declared_roll(game)
    throw = PLAYS[game].stage(situation).throw()
    faces = (1, *[6] * (len(throw.tray_contents.dice) - 1))
    thrown, _line = apply_rule(situation, *real_dice.complete_throw(throw, faces, lambda _: ()))
    assert PLAYS[game].stage(thrown).has_open_roll
    return at_rest(game, thrown)


@each_game
@pytest.mark.parametrize("roll", [declared_roll, open_roll])
def test_a_change_of_language_in_a_roll_keeps_its_stage_choices_and_drafts(game, roll):
    situation = roll(game)
    assert_only_the_words_change(game, situation)
    with made_up_language():
        assert at_rest(game, situation).drafts.encoded == situation.drafts.encoded


@each_game
@pytest.mark.parametrize("roll", [declared_roll, open_roll])
def test_plain_dice_stay_in_the_tray_when_the_language_changes(game, roll):
    play, situation = PLAYS[game], roll(game)
    situation = situation.after(*dice_tray.plain_dice_offer(play.stage(situation), (2, 5)).updates)
    assert_only_the_words_change(game, situation)
    with made_up_language():
        assert dice_tray.plain_faces(play.stage(at_rest(game, situation))) == (2, 5)


@each_game
@pytest.mark.parametrize("each_face", [False, True])
def test_real_dice_are_still_asked_for_when_the_language_changes(game, each_face):
    situation = declared_roll(game).after(*real_dice.switch_entry(each_face))
    assert_only_the_words_change(game, situation)
    with made_up_language():
        assert real_dice.dice_being_typed(PLAYS[game].stage(at_rest(game, situation)))


@each_game
def test_only_the_words_change_wherever_random_play_leads(game):
    chance, sources_used = random.Random(game), set()
    situation = foreign_sample(game, start_with_rare_choices)
    for _step in range(120):
        with made_up_language():
            situation, _line = take_random_step(chance, PLAYS[game], situation, sources_used)
        assert_only_the_words_change(game, situation)


@each_game
def test_the_guided_scene_takes_every_name_and_title_from_the_campaign(game):
    stage = PLAYS[game].stage(foreign_sample(game))
    with made_up_language():
        texts = [step.text(stage) for step in TEACHINGS[game].lesson]
    assert with_latin_letters(texts) == []
    assert [text for text in texts if "…" in text] == []
    assert stage.campaign.character(1).name in texts[0]
    assert stage.campaign.notebook[0].title in texts[0]


@pytest.mark.parametrize(
    ("game", "step", "words"),
    [
        ("pool", 2, "“reads weather like a letter”"),
        ("blooded", 1, "“Beauty 5”, and the aspect “Keeps every letter”"),
    ],
)
def test_the_guided_scene_names_what_to_press_or_does_without_it(game, step, words):
    situation, text = start(game), TEACHINGS[game].lesson[step].text
    assert words in text(PLAYS[game].stage(situation))
    emptied = replace(situation.campaign, characters=(), notebook=())
    assert "“…”" in text(PLAYS[game].stage(Situation(emptied)))


@each_game
def test_the_lessons_dice_give_the_planned_result_in_any_language(game):
    teaching, play, situation = TEACHINGS[game], PLAYS[game], declared_roll(game)
    number = next(number for number, step in enumerate(teaching.lesson, 1) if step.faces)
    situation = situation.after(lesson.LESSON.to(lesson.LessonProgress(number - 1)))
    if game != "ashes":
        situation = situation.after(*play.stage(situation).wager().to(1))
    situation = at_rest(game, situation)
    assert situation.drafts[lesson.LESSON].step == number
    assert_only_the_words_change(game, situation)

    def throw():
        offer = lesson.current_card(teaching, play.stage(situation)).next_button
        return apply_rule(situation, offer.rule, offer.updates)[0]

    in_english = throw()
    with made_up_language():
        thrown = throw()
        assert at_rest(game, thrown).drafts[lesson.LESSON].step == number + 1
    assert thrown.campaign == in_english.campaign


@each_game
def test_the_glossary_and_the_guide_to_making_a_character_are_translated(game):
    teaching, campaign = TEACHINGS[game], foreign_sample(game).campaign
    texts = []
    with made_up_language():
        for character in campaign.characters:
            without_words(teaching.making_steps(campaign, character), texts)
        glossary = teaching.glossary
        explained = teaching.explain_terms(foreign("Two standoffs"))
    assert texts
    assert with_latin_letters([*texts, *glossary, *glossary.values()]) == []
    assert explained == f"{foreign('Standoff')}: {glossary[foreign('Standoff')]}"


def test_a_term_is_found_by_any_of_the_forms_that_its_translation_lists():
    teaching = ASHES_TEACHING._replace(definitions=lambda: {"Dominieren | dominiert": "…"})
    assert teaching.explain_terms("Schmerz dominiert.") == "Dominieren: …"
    assert list(teaching.glossary) == ["Dominieren"]


def test_a_house_is_known_in_english_and_in_the_present_language():
    with made_up_language():
        fox = list(blooded_sheet.house_labels())[3]
        assert fox == foreign("Fox")
        assert prized_virtue_name(fox) == prized_virtue_name("of the fox") == foreign("Beauty")
        assert prized_virtue_name("Foxglove") == ""
