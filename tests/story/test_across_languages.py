"""Tests that a campaign which is played in one language opens, and plays on, in another."""

import random
from itertools import cycle

import pytest

from pipkeeper.games import RULESETS
from pipkeeper.i18n.languages import ENGLISH, catalogue_of, language_codes
from pipkeeper.rules import notebook
from pipkeeper.rules.action import LineKind
from pipkeeper.rules.refusal import Refusal
from pipkeeper.store.campaign_file import CampaignFile
from pipkeeper.story.for_players import for_players
from pipkeeper.story.roll_telling import tell_roll
from support.campaign_files import create_sample
from support.evenings import play_evening
from support.made_up_language import speaking
from support.pseudo_language import PseudoLanguage
from support.random_story import act, entries_of, plan_take_back, random_correction

# These are told from their data. So is the joining of a character who then had no name.
TOLD_KINDS = (LineKind.ROLL, LineKind.SCENE, LineKind.PARTY)
each_game = pytest.mark.parametrize("game", RULESETS)
each_language = pytest.mark.parametrize("code", ["pseudo", *language_codes()[1:]])


def language(code):
    return speaking(PseudoLanguage() if code == "pseudo" else catalogue_of(code))


@pytest.fixture
def played_in(tmp_path, game):
    """Return a function that plays the sample's two evenings in a language, and reopens it."""
    files = []

    def play(code):
        path = tmp_path / f"{code}.pipkeeper"
        create_sample(path, RULESETS[game])
        with language(code), CampaignFile(path, RULESETS) as file:
            play_evening(file, 1)
            play_evening(file, 2)
        files.append(CampaignFile(path, RULESETS))
        return files[-1]

    yield play
    for file in files:
        file.close()


def told_rolls(file):
    told = (tell_roll(entry, file.campaign, file.rules) for entry in entries_of(file))
    return [roll for roll in told if roll]


def other_lines(file):
    """Return the words of the entries that are not told from their data, and so never change."""
    others = (entry for entry in entries_of(file) if entry.kind not in TOLD_KINDS)
    return [entry.parts() for entry in others]


@each_game
@each_language
def test_rolls_are_told_in_the_readers_language_and_other_lines_as_written(played_in, code):
    english, foreign = played_in(ENGLISH), played_in(code)
    assert english.campaign == foreign.campaign
    rolls, lines = told_rolls(english), (other_lines(english), other_lines(foreign))
    assert len(rolls) > 3
    assert told_rolls(foreign) == rolls
    assert lines[0] != lines[1]
    with language(code):
        assert told_rolls(english) == told_rolls(foreign)
        for roll, in_english in zip(told_rolls(english), rolls, strict=True):
            assert roll.sentence != in_english.sentence
        assert (other_lines(english), other_lines(foreign)) == lines


def mend_and_undo(file, codes):
    """Take back and correct each entry, in these languages by turns. Yield every outcome."""
    chance, turns = random.Random(1), cycle(codes)
    for entry in entries_of(file):
        for mend in (
            lambda entry: plan_take_back(file, entry).action(file.campaign, {}),
            lambda entry: random_correction(chance, file, entry),
        ):
            before = file.campaign
            try:
                with language(next(turns)):
                    file.commit(mend(entry))
            except Refusal:
                yield None
                continue
            yield file.campaign, told_rolls(file)
            with language(next(turns)):
                file.undo()
            assert file.campaign == before


@each_game
def test_take_back_corrections_and_undo_do_not_depend_on_the_language(played_in):
    expected = list(mend_and_undo(played_in(ENGLISH), [ENGLISH]))
    assert None in expected
    assert len(list(filter(None, expected))) > 10
    assert list(mend_and_undo(played_in("pseudo"), [ENGLISH, "pseudo", "pseudo"])) == expected


@each_game
@each_language
def test_a_page_that_is_hidden_in_another_language_is_named_nowhere(played_in, code):
    file = played_in(code)
    # What the table wrote stays, whatever it names.
    written = repr([(entry.outcome, entry.wordings()) for entry in entries_of(file)])
    titles = [page.title for page in file.campaign.notebook if page.title not in written]

    def named():
        entries = list(for_players(entries_of(file), file.campaign))
        shown = repr([(entry, tell_roll(entry, file.campaign, file.rules)) for entry in entries])
        return [title for title in titles if title in shown]

    assert named()
    for page in file.campaign.notebook:
        if page.revealed:
            act(file, notebook.reveal, page.id, False)
    assert named() == []
    with language(code):
        assert named() == []
