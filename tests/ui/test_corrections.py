"""Tests GM corrections, made in the correction grid or by clicking a track on a sheet."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from pipkeeper.games import RULESETS
from pipkeeper.labels.lookup import with_labels
from pipkeeper.rules import party
from pipkeeper.story.chronicle import tell_chronicle
from pipkeeper.ui.games.ashes.tracks import TrackControl
from support.player import LEFT_BUTTON, each_game


def tab_through(player, *values):
    """Type each number and press Tab. None leaves a figure as it is."""
    for value in values:
        player.type("" if value is None else str(value))
        player.key("Tab")


def click_place(player, name, place, click=QTest.mouseClick):
    """Click one box of the named track, counting from 1."""
    track = player.find(name, TrackControl)
    click(track, LEFT_BUTTON, pos=track.square_at(place - 1).center().toPoint())
    player.process_events()


def test_an_evening_on_paper_is_entered_by_tab_and_digits_as_one_action(ashes):
    before = ashes.saved
    ashes.key("Ctrl+G")
    tab_through(ashes, 4, 1, *[None] * 4)
    tab_through(ashes, 0, None, None, 2, None, None)
    tab_through(ashes, *[None] * 12, 11, 2)
    ashes.click("This was an evening played on paper")
    ashes.fill("Reason", "The ford is crossed.")
    ashes.key("Return")
    line = ashes.file.journal.last()
    assert (line.kind, line.quotes) == ("paper", ("The ford is crossed.",))
    assert line.text.splitlines() == [
        "An evening is played on paper.",
        "Junia Hale. Primal: 0 → 4; Checked Fight: 0 → 1.",
        "Corvin Ash. Primal: 2 → 0; Discipline: 3 → 2.",
        "The table. Loss coins: 0 → 11; Redemption coins: 0 → 2.",
    ]
    assert (ashes.sheet("Corvin").discipline, ashes.saved.table.loss) == (2, 11)
    ashes.key("Ctrl+Z")
    assert ashes.saved == before


def test_a_pool_and_then_its_bonuses_follow_each_other(pool):
    pool.pick("Wick")
    pool.key("Ctrl+G")
    tab_through(pool, 13, None, 3)
    assert "was 6" in pool.visible_text()
    pool.key("Return")
    assert (pool.sheet("Wick").pool, [trait.bonus for trait in pool.sheet("Wick").traits]) == (
        13,
        [1, 3, 1],
    )


def test_a_refusal_names_the_character_and_goes_to_the_figure(ashes):
    ashes.key("Ctrl+G")
    ashes.set_figure("Pell", "Primal", 5)
    ashes.set_figure("Pell", "Checked Flight", 9)
    ashes.set_figure("Junia", "Primal", 2)
    ashes.click("Correct")
    assert "Pell: There cannot be more Flight responses checked" in ashes.visible_text()
    assert QApplication.focusWidget() is ashes.cell("Pell", "Checked Flight")
    assert ashes.sheet("Junia").primal == 0
    ashes.type("2")
    ashes.key("Return")
    assert (ashes.sheet("Pell").flight_checked, ashes.sheet("Junia").primal) == (2, 2)


@pytest.mark.parametrize(("declined", "primal"), [(False, 0), (True, 6)])
def test_a_crash_comes_with_an_offer_of_primal_0(ashes, declined, primal):
    ashes.correct("Junia", Primal=6)
    ashes.key("Ctrl+G")
    assert not ashes.controls("Junia Hale has Crashed")
    ashes.set_figure("Junia", "Days until recovery", 1)
    assert ashes.button("Junia Hale has Crashed, so set their Primal to 0").isChecked()
    if declined:
        ashes.click("Junia Hale has Crashed")
    ashes.click("Correct")
    assert (ashes.sheet("Junia").primal, ashes.sheet("Junia").crashed) == (primal, True)


def test_nothing_changed_is_no_correction_but_may_be_an_evening(blooded):
    blooded.key("Ctrl+G", "Return")
    assert "Nothing has been changed." in blooded.visible_text()
    blooded.click("This was an evening")
    blooded.click("Correct")
    assert blooded.file.journal.last().text == "An evening is played on paper."


@each_game
@pytest.mark.parametrize("percent", [100, 150])
def test_the_grid_needs_no_sideways_scrolling_in_a_small_window(player, game, percent):
    player.window.resize(1280, 720)
    player.window.set_preferences(text_percent=percent)
    player.click(f"Try the sample of {game}")
    player.key("Ctrl+G")
    player.click("Show every figure")
    dialog = player.top
    assert dialog.width() <= 1280
    assert dialog.height() <= 720
    assert dialog.grid.visibleRegion().boundingRect().width() == dialog.grid.width()


def test_the_table_can_be_corrected_before_anyone_has_joined(player):
    player.key("Return")
    player.type("Tides")
    player.key("Return")
    player.correct("The table", Session=12)
    assert player.saved.session == 12


@pytest.mark.parametrize("game", RULESETS)
def test_every_figure_of_a_character_has_a_place_in_the_grid(game):
    rules = RULESETS[game]
    campaign = party.create(rules.new_campaign("New"), rules).campaign
    assert all(setting.column for setting in with_labels(rules, rules.figures(campaign, 1)))


def test_a_click_on_a_track_is_a_correction(ashes):
    click_place(ashes, "Primal", 4)
    line = ashes.file.journal.last()
    assert (line.kind, line.text) == (
        "correction",
        "GM correction for Junia Hale. Primal: 4 (was 0).",
    )
    click_place(ashes, "Primal", 4)
    click_place(ashes, "Flight responses", 2)
    ashes.click("Edit")
    click_place(ashes, "Permanent Break", 1)
    sheet = ashes.sheet("Junia")
    assert (sheet.primal, sheet.flight_checked, sheet.discipline) == (3, 2, 2)


def test_a_double_click_on_a_track_counts_once(ashes):
    click_place(ashes, "Primal", 2)
    click_place(ashes, "Primal", 2, QTest.mouseDClick)
    assert ashes.sheet("Junia").primal == 2


def test_a_track_takes_digits_and_arrows(ashes):
    ashes.find("Primal", TrackControl).setFocus(Qt.FocusReason.TabFocusReason)
    ashes.key("5", "Right", "Right", "9", "Left")
    assert ashes.sheet("Junia").primal == 5


def test_an_evening_on_paper_is_part_of_the_story_and_a_correction_is_not(ashes):
    ashes.correct("Junia", Primal=3)
    ashes.key("Ctrl+G")
    ashes.set_figure("Pell", "Discipline", 0)
    ashes.click("This was an evening")
    ashes.click("Correct")
    (session,) = tell_chronicle(ashes.controller.snapshot()).sessions
    (evening,) = session.items
    assert (evening.entry.kind, evening.parts) == ("paper", [("turn", "Pell is Broken.")])


def test_a_click_on_the_pool_opens_the_grid_at_it(pool):
    pool.pick("Wick")
    QTest.mouseClick(pool.view.sheet.body.heap, LEFT_BUTTON)
    pool.process_events()
    pool.type("14")
    pool.key("Return")
    assert pool.sheet("Wick").pool == 14
