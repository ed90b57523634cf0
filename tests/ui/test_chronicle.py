"""Tests choosing how much the chronicle tells, and copying a recap, through the window."""

import pytest
from PySide6.QtWidgets import QApplication

from pipkeeper.rules import gm, narration
from pipkeeper.rules.pool import sessions
from support.evenings import faces


@pytest.fixture
def clipboard(qapp):
    """Yield the clipboard, with some text already on it."""
    QApplication.clipboard().setText("Before")
    yield QApplication.clipboard()
    QApplication.clipboard().clear()


def test_the_print_dialog_offers_the_story_the_dice_and_the_ledger(pool):
    pool.throw("55")
    pool.key("Ctrl+P")
    assert not pool.controls("How much to tell")
    pool.choose("What to print", "The chronicle")
    marks = ("fails", "Failure", "rolls with")
    found = []
    for choice in ("The story", "With the dice", "Full ledger"):
        pool.choose("How much to tell", choice)
        words = "".join(strip.text for page in pool.top.book.pages for strip in page)
        found.append([mark for mark in marks if mark in words])
    assert found == [["fails"], ["fails", "Failure"], ["Failure", "rolls with"]]


def test_a_recap_is_copied_as_plain_text(pool, clipboard):
    pool.use_menu("Copy the latest recap")
    assert clipboard.text() == "Before"
    assert "no recap yet" in pool.visible_text()
    for rule in (
        lambda campaign: narration.edit_summary(campaign, 1, "title", "<b>Fog</b>"),
        lambda campaign: narration.edit_summary(campaign, 1, "text", "They got in."),
        lambda campaign: narration.add_fact(campaign, "The bell is cracked."),
        lambda campaign: gm.add_note(campaign, "Crake did it.", private=True),
        lambda campaign: sessions.end_session(campaign, faces("3333")),
    ):
        assert pool.controller.apply_rule(rule)
    recap = (
        "The Drowned Lighthouse, session 1: <b>Fog</b>\n\nThey got in.\n\n"
        "• Fact: The bell is cracked."
    )
    pool.use_menu("Copy the latest recap")
    assert (clipboard.text(), clipboard.mimeData().hasHtml()) == (recap, False)
    clipboard.clear()
    pool.use_menu("Summaries and recaps")
    pool.click("Copy the recap")
    assert clipboard.text() == recap
    pool.choose("Which summary", "Session 2")
    assert not pool.button("Copy the recap").isEnabled()


def test_the_journal_menu_leads_straight_to_the_chronicle(pool):
    pool.throw("55")
    pool.use_menu("Print the chronicle")
    assert pool.find("What to print").currentText() == "The chronicle"
    assert "fails" in "".join(strip.text for page in pool.top.book.pages for strip in page)
