"""Tests that past sessions, as read back from the journal, match what was really there."""

import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from pipkeeper.games import RULESETS
from pipkeeper.rules import gm, party
from pipkeeper.rules.action import Action, LineContent, LineKind
from pipkeeper.rules.refusal import Refusal
from pipkeeper.store.campaign_file import CampaignFile, create_campaign
from support.campaign_files import copy_old_save, create_sample, sql_runner
from support.random_play import random_action
from support.random_story import story_actions

each_game = pytest.mark.parametrize("game", RULESETS)


@pytest.fixture
def file(path):
    """Yield The Pool's sample as an open campaign file."""
    with CampaignFile(path, RULESETS) as opened:
        yield opened


def session_end(campaign):
    """Return an action that ends the session and changes nothing else."""
    after = replace(campaign, session=campaign.session + 1)
    return Action(after, LineContent(LineKind.SESSION, "The session ends."))


def correct(file, who, **values):
    """Commit a GM correction, and return the id of its journal line."""
    return file.commit(gm.correct_figures(file.campaign, file.rules, who, values))


def play_sessions(file, *pools):
    """Play one session for each number, leaving the first character with that many dice."""
    for pool in pools:
        correct(file, 1, pool=pool)
        file.commit(session_end(file.campaign))


def pools(file):
    """Return each session's number, with the first character's pool at its end."""
    past = file.past()
    return [
        (moment.session, past.campaign_at(moment).character(1).sheet.pool)
        for moment in past.moments
    ]


@each_game
@pytest.mark.parametrize("seed", range(4))
def test_the_past_as_shown_is_what_was_really_there(tmp_path, game, seed):
    chance = random.Random(seed)
    create_sample(tmp_path / "a.pipkeeper", RULESETS[game])
    with CampaignFile(tmp_path / "a.pipkeeper", RULESETS) as file:
        # By line: the campaign just before it, and whether it ended a session.
        before_line, text = {}, "word " * 300
        for _ in range(220):
            before, step = file.campaign, chance.random()
            if step < 0.12 and (line := file.journal.line_to_undo()) and line.id in before_line:
                file.undo()
            elif step < 0.2 and file.journal.line_to_redo():
                file.redo()
            else:
                action = random_action(chance, before, file.rules)
                if step > 0.94:
                    # A long text is kept as edits, and not whole.
                    text = text.replace("word", f"w{step:.3}", 1)
                    action = party.set_detail(before, before.characters[0].id, "notes", text)
                elif step > 0.92 and not file.rules.roll_is_open(before) and before.characters[2:]:
                    action = party.delete(before, file.rules, before.characters[-1].id, False)
                elif step < 0.24:
                    action = session_end(before)
                elif step > 0.6:
                    with suppress(Refusal):
                        action = chance.choice(story_actions(chance, file, "secret"))()
                if line_id := file.commit(action):
                    before_line.setdefault(line_id, (before, action.line.kind == LineKind.SESSION))

        past = file.past()
        done = {line.id for line in file.journal.lines() if not line.is_undone}
        ended = {
            was.session: was
            for line_id, (was, ends) in before_line.items()
            if ends and line_id in done
        }
        ended[file.campaign.session] = file.campaign
        # In any order, because each reading starts from the nearest one before it.
        for session in chance.sample(sorted(ended), len(ended)):
            assert past.campaign_at(past.moment(session)) == ended[session]
        assert len(ended) > 2
        for moment in past.moments:
            if moment.line in before_line:
                assert past.campaign_at(moment) == before_line[moment.line][0]


@each_game
def test_a_campaign_of_format_1_has_the_past_that_undo_reaches(tmp_path, game):
    path = copy_old_save(tmp_path, game)
    with CampaignFile(path, RULESETS, read_only=True) as file:
        past = file.past()
        shown = {moment.line: past.campaign_at(moment) for moment in past.moments[:-1]}
        beginning = past.campaign_before(past.moments[0])
    assert len(shown) > 1
    with CampaignFile(path, RULESETS) as file:
        while file.journal.line_to_undo():
            line = file.undo()
            assert shown.pop(line.id, file.campaign) == file.campaign
        assert (shown, beginning) == ({}, file.campaign)


def test_an_undone_ending_is_no_ending(file):
    play_sessions(file, 11, 12)
    file.undo()
    assert pools(file) == [(1, 11), (2, 12)]
    play_sessions(file, 13)
    assert pools(file) == [(1, 11), (2, 13), (3, 13)]


def test_numbers_that_the_gm_skips_are_no_sessions(file):
    play_sessions(file, 11)
    correct(file, 1, pool=12)
    correct(file, None, session=7)
    play_sessions(file, 13)
    assert pools(file) == [(1, 11), (2, 12), (7, 13), (8, 13)]
    with pytest.raises(Refusal, match="no session 5; it has sessions 1 to 2 and 7 to 8"):
        file.past().moment(5)


def test_a_session_that_was_ended_too_soon_is_shown_as_it_really_ended(file):
    play_sessions(file, 11)
    correct(file, None, session=1)
    play_sessions(file, 12)
    assert pools(file) == [(1, 12), (2, 12)]


def test_a_mistyped_number_does_not_replace_the_real_session(file):
    play_sessions(file, 11, 12, 13)
    correct(file, None, session=1)
    correct(file, None, session=4)
    assert pools(file) == [(1, 11), (2, 12), (3, 13), (4, 13)]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ("UPDATE journal SET changes = '{oops' WHERE id = {}", "Line {} cannot be read"),
        ("UPDATE journal SET status = 'maybe' WHERE id = {}", "Line {} cannot be read"),
        ("DELETE FROM journal WHERE id = {}", "Line {} is missing"),
        ("UPDATE journal SET changes = replace(changes, ':20', ':21') WHERE id = {}", "no longer"),
        ("UPDATE journal SET changes = replace(changes, ':6}', ':-6}') WHERE id = {}", "from 0"),
    ],
)
def test_damage_is_named_and_costs_only_the_sessions_before_it(path, damage, cause):
    with CampaignFile(path, RULESETS) as file:
        play_sessions(file, 11)
        line = str(correct(file, 2, pool=20))
        play_sessions(file, 12, 13)
    sql_runner(damage.replace("{}", line))(path)
    with CampaignFile(path, RULESETS) as file:
        past = file.past()
        assert past.campaign_at(past.moment(2)).character(1).sheet.pool == 12
        with pytest.raises(
            Refusal, match=f"Session 1 cannot be shown.*{cause.replace('{}', line)}"
        ):
            past.campaign_at(past.moment(1))


def test_damage_that_hides_no_change_costs_nothing(path):
    with CampaignFile(path, RULESETS) as file:
        play_sessions(file, 11)
        note = file.commit(gm.add_note(file.campaign, "Rain."))
        play_sessions(file, 12)
    sql_runner(f"UPDATE journal SET changes = 'oops' WHERE id = {note}")(path)
    sql_runner("UPDATE journal SET at = 'oops', session = 'oops' WHERE kind = 'session'")(path)
    with CampaignFile(path, RULESETS) as file:
        assert pools(file) == [(1, 11), (2, 12), (3, 12)]


def test_a_past_snapshot_is_a_campaign_with_its_own_portraits_and_journal(file, tmp_path):
    portrait = file.campaign.character(1).portrait
    play_sessions(file, 11)
    file.commit(party.set_portrait(file.campaign, 1, ""))
    play_sessions(file, 12)
    past = file.past()
    snapshot = past.snapshot_at(past.moment(1))
    assert snapshot.portraits[portrait]
    create_campaign(tmp_path / "then.pipkeeper", snapshot)
    with CampaignFile(tmp_path / "then.pipkeeper", RULESETS) as then:
        then.undo()
        assert (then.campaign.session, then.campaign.character(1).sheet.pool) == (1, 6)
