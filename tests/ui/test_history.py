"""Tests a sheet's History dialog, and printing or exporting as a past session ended."""

import re

import pytest
from pypdf import PdfReader
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QSpinBox, QTextEdit

from pipkeeper.games import RULESETS
from pipkeeper.play.history import CharacterHistory
from pipkeeper.rules import gm, party
from pipkeeper.rules.ashes import downtime
from pipkeeper.rules.blooded import risks, sheet_edits
from pipkeeper.rules.dice import Faces
from pipkeeper.rules.pool import sessions, traits
from pipkeeper.rules.pool.sheet import Underline
from pipkeeper.store.campaign_file import CampaignFile
from pipkeeper.story.reader import StoryReader
from support.campaign_files import copy_old_save, sql_runner
from support.character_files import read_characters
from support.player import LEFT_BUTTON

MORE = "Since the wreck she keeps a <b>gull</b> that spies."


def correct(player, who, **values):
    """Make a GM correction by calling the rule, skipping the dialog."""
    assert player.controller.apply_rule(
        lambda campaign: gm.correct_figures(campaign, player.controller.rules, who, values)
    )


def end_session(player):
    """End a session of The Pool by calling the rule, skipping the window's steps."""
    assert player.controller.apply_rule(
        lambda campaign: sessions.end_session(
            campaign, Faces((1,) * len(sessions.refresh_rollers(campaign)))
        )
    )


@pytest.fixture
def third(pool):
    """Return a player in session 3. Isaude ended session 1 with 2 dice, and session 2 with 11."""
    correct(pool, 1, pool=2)
    end_session(pool)
    sheet = pool.sheet("Isaude")
    story = f"{sheet.description} {MORE}"
    gull = Underline(9, story.index("a <b>"), story.index(" that spies"))
    pool.controller.apply_rule(
        lambda campaign: traits.write_story(campaign, 1, story, [*sheet.traits, gull])
    )
    correct(pool, 1, pool=11)
    pool.controller.apply_rule(lambda campaign: party.create(campaign, RULESETS["pool"], "Late"))
    end_session(pool)
    correct(pool, 1, pool=5)
    return pool


def changes(player):
    """Return the changes that the History dialog lists."""
    return [line.text() for line in player.top.changes.shown]


def charted(player):
    """Return each session in the History dialog's chart, with the values of its bars."""
    return [
        (moment.session, [bar.value for bar in bars]) for moment, bars in player.top.chart.sessions
    ]


def saved_pdf(player, path):
    """Save a PDF from the print dialog, and return the text of each page."""
    player.click("Save a PDF")
    player.pick_file(path)
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def choices(chooser):
    """Return the text of each item in a drop-down list."""
    return [chooser.itemText(place) for place in range(chooser.count())]


def test_the_story_grows_and_the_pool_is_charted(third):
    before = third.saved
    third.click("History")
    assert "The past: as session 2 ended" in third.visible_text()
    assert charted(third) == [(1, [2]), (2, [11]), (3, [5])]
    assert changes(third) == [
        "Dice in the pool: 2 → 11",
        "Gains the trait “a <b>gull</b>”",
        "9 new words: “Since the wreck she keeps a <b>gull</b> that spies.”",
    ]
    assert re.search("<b [^>]*><u>a &lt;b&gt;gull", third.top.sheet.text.text())
    assert not any(third.top.findChildren(kind) for kind in (QTextEdit, QLineEdit, QSpinBox))
    third.key("Left")
    assert "wreck" not in third.top.sheet.text.text()
    assert changes(third) == ["Dice in the pool: 6 → 2"]
    assert "goes back no further" in third.button("Earlier session").toolTip()
    third.click("Later session", times=2)
    assert "As things stand now" in third.visible_text()
    chart = third.top.chart
    QTest.mouseClick(chart, LEFT_BUTTON, pos=chart.session_rectangle(0).center().toPoint())
    assert third.top.moment.session == 1
    third.key("Escape")
    assert third.saved == before


def test_a_newcomer_has_no_sheet_before_they_joined(third):
    third.pick("Late")
    third.key("Ctrl+Shift+H")
    assert changes(third) == ["Late joins the party."]
    third.key("Left")
    assert "Late had not yet joined the party." in third.visible_text()
    assert charted(third)[0] == (1, [])


def test_discipline_slides_into_break(ashes):
    for discipline in (3, *[2] * 12, 1):
        correct(ashes, 1, discipline=discipline, primal=(ashes.sheet("Junia").primal + 1) % 7)
        ashes.controller.apply_rule(downtime.end_session)
    ashes.use_menu("History")
    assert charted(ashes)[-3:] == [(13, [2, 1]), (14, [1, 2]), (15, [1, 2])]
    assert changes(ashes) == ["Primal: 6 → 0", "Discipline: 2 → 1"]
    ashes.key(*["Left"] * 10)
    assert charted(ashes)[0][0] == 4
    ashes.key("Left")
    assert charted(ashes)[:2] == [(1, [3, 0]), (2, [2, 1])]


def test_aspects_come_and_go(blooded):
    blooded.controller.apply_rule(lambda campaign: sheet_edits.remove_aspect(campaign, 1, 1))
    blooded.controller.apply_rule(
        lambda campaign: sheet_edits.edit_aspect(campaign, 1, 2, tag="Fire would do it.")
    )
    blooded.controller.apply_rule(risks.end_session)
    blooded.use_menu("History")
    assert changes(blooded) == [
        "Loses the aspect “Never seen to hurry”",
        "Rewritten: the aspect “Keeps every letter”",
    ]


@pytest.mark.parametrize("game", RULESETS)
def test_a_campaign_of_format_1_has_a_history(qapp, tmp_path, game):
    with CampaignFile(copy_old_save(tmp_path, game), RULESETS, read_only=True) as file:
        history = CharacterHistory(file.past(), file.rules, 1, StoryReader(file))
        steps = [history.step(moment) for moment in history.past.moments]
        assert all(step.character and "damaged" not in step.remark for step in steps)
        assert any(step.changes for step in steps)


def test_a_damaged_line_is_named_in_the_history_and_in_print(third):
    path = third.controller.path
    third.key("Ctrl+W")
    sql_runner("UPDATE journal SET changes = '{oops' WHERE id = 3")(path)
    third.window.files.open(path)
    third.use_menu("History")
    assert "What changed is not known" in third.visible_text()
    third.key("Left")
    assert "Session 1 cannot be shown" in third.visible_text()
    assert "Line 3 cannot be read." in third.visible_text()
    third.click("Print this session")
    assert "Line 3 cannot be read." in third.visible_text()
    assert not third.button("Save a PDF").isEnabled()


def test_the_party_is_printed_as_a_session_ended(third, tmp_path):
    third.key("Ctrl+P")
    third.choose("What to print", "The whole party")
    third.choose("Which session", "As session 1 ended")
    pages = saved_pdf(third, tmp_path / "then.pdf")
    assert len(pages) == 4
    assert "As session 1 ended" in pages[0]
    assert "now: 2 dice" in pages[0]
    assert "gull" not in pages[0]


def test_a_chronicle_is_of_one_session(third, tmp_path):
    third.key("Ctrl+P")
    third.choose("What to print", "The chronicle")
    third.choose("Which session", "Only session 2")
    (page,) = saved_pdf(third, tmp_path / "two.pdf")
    assert "Late joins" in page
    assert "Session 1 ends" not in page


def test_those_out_of_play_fold_away_in_the_print_list(pool):
    correct(pool, 2, dead=True)
    pool.controller.apply_rule(lambda campaign: party.retire(campaign, RULESETS["pool"], 3, True))
    pool.key("Ctrl+P")
    what = pool.top.what
    assert choices(what)[:3] == ["Isaude Marrow", "Wick", "The whole party"]
    assert choices(what)[-1] == "2 out of play…"
    pool.choose("What to print", "The whole party")
    assert len(pool.top.book.pages) == 2
    pool.key("End")
    assert choices(what)[-2:] == [what.currentText(), "Sister Oriel (Away)"]
    assert what.currentText() == "Tobbin Quill (Dead)"


@pytest.mark.parametrize("name", ["JSON.json", "Word.docx", "Markdown.md"])
def test_the_party_is_exported_as_a_session_ended(third, tmp_path, name):
    third.use_menu("As an earlier session ended")
    third.choose("Which session", "As session 1 ended")
    third.choose("Format", name.partition(".")[0])
    third.click("Export")
    third.pick_file(tmp_path / name)
    then = [imported.character for imported in read_characters("pool", tmp_path / name)]
    assert [(character.name[0], character.sheet.pool) for character in then] == [
        ("I", 2),
        ("T", 6),
        ("S", 7),
        ("W", 6),
    ]


def test_there_is_no_earlier_session_to_export_in_the_first(pool):
    action = pool.action("As an earlier session ended")
    assert not action.isEnabled()
    assert "No session has ended yet." in action.toolTip()
