"""Tests the `--session` option, which prints or exports a campaign as a past session ended."""

import json

import pytest
from pypdf import PdfReader

from pipkeeper.games import RULESETS
from pipkeeper.rules import gm, party
from pipkeeper.rules.dice import Faces
from pipkeeper.rules.pool.sessions import end_session
from pipkeeper.store.campaign_file import CampaignFile
from support.campaign_files import sql_runner
from support.command_line import run_expecting_error, run_successfully
from support.evenings import Table


@pytest.fixture
def played(path):
    """Return the path of a campaign in its second session, with a change made in each."""
    with CampaignFile(path, RULESETS) as file:
        file.commit(gm.correct_figures(file.campaign, file.rules, 1, {"pool": 2}))
        file.commit(end_session(file.campaign, Faces((3, 3, 3, 3))))
        file.commit(party.set_detail(file.campaign, 1, "name", "The Keeper"))
    return path


def test_an_export_holds_what_stood_just_before_the_session_was_ended(played):
    past, present = (
        json.loads(run_successfully("export", played, "--session", session)) for session in (1, 2)
    )
    assert (past["campaign"]["session"], len(past["journal"])) == (1, 1)
    assert past["campaign"]["characters"][0]["sheet"]["pool"] == 2
    assert present == json.loads(run_successfully("export", played))
    one_character = ("--format", "markdown", "--character", "Isaude Marrow")
    assert "Pool: 2" in run_successfully("export", played, "--session", 1, *one_character)


def test_sheets_are_printed_as_they_stood(played, tmp_path):
    run_successfully("print", played, "--session", 1, "-o", tmp_path / "a.pdf")
    words = " ".join(PdfReader(tmp_path / "a.pdf").pages[0].extract_text().split())
    assert all(part in words for part in ("Isaude Marrow", "As session 1 ended", "now: 2 dice"))


@pytest.mark.parametrize("session", [0, 3])
def test_a_session_that_never_was_is_refused(played, session):
    complaint = run_expecting_error("export", played, "--session", session)
    assert complaint.endswith(f"The journal has no session {session}; it has sessions 1 to 2.")


def test_a_damaged_past_is_refused_and_nothing_is_written(played, tmp_path):
    sql_runner("UPDATE journal SET changes = '{oops' WHERE id = 3")(played)
    assert "Line 3 cannot be read" in run_expecting_error(
        "print", played, "--session", 1, "-o", tmp_path / "a.pdf"
    )
    assert not (tmp_path / "a.pdf").exists()


def test_a_chronicle_has_the_dice_only_if_asked(path, tmp_path):
    with CampaignFile(path, RULESETS) as file:
        Table(file).pool_roll([1], "15", "Light the lamp")
    for flags in ([], ["--dice"]):
        run_successfully("print", path, "--what", "chronicle", "-o", tmp_path / "a.pdf", *flags)
        words = " ".join(PdfReader(tmp_path / "a.pdf").pages[0].extract_text().split())
        assert "Light the lamp" in words
        assert ("Pool +1" in words) == bool(flags)


def test_a_chronicle_is_of_that_session_only(played, tmp_path):
    with CampaignFile(played, RULESETS) as file:
        file.commit(gm.add_note(file.campaign, "Fog on the second night."))
    chronicle = ("print", played, "--what", "chronicle", "-o", tmp_path / "a.pdf", "--session")
    for session in (1, 2):
        run_successfully(*chronicle, session)
        words = PdfReader(tmp_path / "a.pdf").pages[0].extract_text()
        assert ("Fog" in words) == (session == 2)
    assert "no session 3" in run_expecting_error(*chronicle, 3)
