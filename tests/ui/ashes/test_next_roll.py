"""Tests that an Ashes roll which leaves nothing to decide is settled by beginning the next."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QAbstractButton, QApplication

from pipkeeper.play import dice_tray
from pipkeeper.play.ashes.game import PLAY
from pipkeeper.play.players_view import players_view
from pipkeeper.rules import party
from pipkeeper.rules.action import LineKind
from pipkeeper.store.errors import FileProblem
from support.player import rig_dice

# A success for Junia in which Pain dominates, so that settling pays one coin into Loss.
COSTLY_SUCCESS = "111 644"


def is_open(player):
    return player.saved.table.open_roll is not None


def newest_kinds(player, count):
    return [line.kind for line in player.journal[:count]]


def place(player, widget):
    """Return where a widget is, once Qt has laid out each level of the nested layouts."""
    for _ in range(4):
        player.process_events()
    return widget.mapTo(player.window, QPoint()), widget.size()


@pytest.fixture
def thrown(ashes):
    """Return a player whose open roll leaves nothing to decide."""
    ashes.throw(COSTLY_SUCCESS)
    assert is_open(ashes)
    return ashes


BEGINNINGS = {
    "Pain": lambda player: player.pain(5),
    "a tick": lambda player: player.click("Raise Primal"),
    "stakes": lambda player: player.fill("What is at stake", "x"),
    "a roller": lambda player: player.choose_from("+ Roller", "Pell"),
    "real dice": lambda player: player.click("Type real dice"),
    "Settle": lambda player: player.click("Settle"),
    "Enter": lambda player: player.key("Return"),
    "the session's end": lambda player: player.click("End session"),
}


@pytest.mark.parametrize("beginning", BEGINNINGS)
def test_moving_on_settles_it_and_undo_opens_it_for_good(thrown, beginning):
    before, verdict = thrown.saved, thrown.verdict
    assert "A coin goes into Loss" in thrown.visible_text()
    BEGINNINGS[beginning](thrown)
    assert (is_open(thrown), thrown.saved.table.loss) == (False, 1)
    assert newest_kinds(thrown, 2) == [LineKind.SETTLE, LineKind.ROLL]
    assert not thrown.controls("Settle")
    thrown.click("Undo")
    assert (thrown.saved, thrown.verdict) == (before, verdict)
    thrown.pick("Corvin")
    thrown.restart()
    assert (thrown.saved, thrown.verdict) == (before, verdict)
    thrown.click("Settle")
    assert thrown.saved.table.loss == 1


def test_roll_settles_it_first_and_throws_the_dice_that_settling_gives(ashes, monkeypatch):
    ashes.pick("Corvin")
    ashes.throw("111 66 444")
    assert ashes.sheet("Corvin").primal == 2
    rig_dice(monkeypatch, 1)
    ashes.click("Roll 9 dice")
    assert newest_kinds(ashes, 3) == [LineKind.ROLL, LineKind.SETTLE, LineKind.ROLL]
    assert len(ashes.saved.table.roll.faces("primal")) == ashes.sheet("Corvin").primal == 3


def test_typing_is_not_cut_short_by_the_settling(thrown):
    thrown.fill("What is at stake", "the bridge")
    assert thrown.find("What is at stake").text() == "the bridge"
    thrown.throw(COSTLY_SUCCESS)
    # Digits that follow the last face without a pause are taken for faces too many.
    thrown.view.roll_column.after_last_face.stop()
    thrown.type("12")
    assert thrown.view.roll_column.stage.declared.pain == 12


def test_a_second_enter_throws_nothing(thrown):
    thrown.key("Return", "Return")
    assert newest_kinds(thrown, 1) == [LineKind.SETTLE]
    assert QApplication.focusWidget() is thrown.stage.numbers


def test_looking_writing_and_spending_on_a_sheet_leave_it_open(thrown):
    thrown.correct("The table", Redemption_coins=1)
    thrown.pick("Corvin")
    thrown.click("Lower Primal")
    thrown.use_menu("Duplicate")
    thrown.choose_from("Plain dice", "2 dice")
    assert (is_open(thrown), thrown.sheet("Pell").primal) == (True, 1)
    assert thrown.saved.character(2).sheet.primal == 1


def test_what_an_open_roll_would_refuse_settles_it_first(thrown):
    controller = thrown.controller
    thrown.correct("Pell", Crashes=1, Days=1)
    thrown.click("A day passes")
    assert newest_kinds(thrown, 2) == [LineKind.DAY, LineKind.SETTLE]
    thrown.click("Undo", 2)
    assert is_open(thrown)
    assert controller.situation_once_settled.campaign.table.open_roll is None
    thrown.use_menu("Retire")
    assert (thrown.saved.character(1).retired, thrown.saved.table.loss) == (True, 1)


def test_a_rule_that_is_refused_anyway_settles_nothing(thrown):
    controller = thrown.controller
    assert not controller.apply_rule(lambda campaign: party.duplicate(campaign, 99))
    assert is_open(thrown)


def test_a_settling_that_cannot_be_saved_leaves_it_open_to_try_again(thrown, monkeypatch):
    def fail(*_):
        raise FileProblem(thrown.controller.path, "The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(thrown.file, "commit", fail)
        thrown.pain(5)
    assert is_open(thrown)
    thrown.controller.retry()
    assert (thrown.saved.table.loss, thrown.view.roll_column.stage.declared.pain) == (1, 5)


def test_a_coin_that_raises_a_question_brings_the_settling_panel_back(ashes):
    ashes.correct("The table", Loss_coins=1)
    ashes.pick("Corvin")
    ashes.throw("115 44 611")
    assert ashes.controls("Roll")
    ashes.choose_from("Spend Loss", "Remove a 6 from Pain: makes Discipline dominate")
    assert ashes.controls("Relief: Primal")
    assert not ashes.controls("Roll")


def test_the_open_roll_does_not_widen_the_choices_in_large_text(ashes):
    ashes.correct("The table", Loss_coins=1, Redemption_coins=1)
    ashes.window.set_preferences(text_percent=130)
    ashes.window.resize(1280, 720)
    _, size = place(ashes, ashes.stage)
    ashes.throw(COSTLY_SUCCESS)
    assert place(ashes, ashes.stage)[1].width() <= size.width()


def test_a_die_can_be_corrected(thrown):
    dice = dice_tray.correctable_dice(thrown.view.roll_column.stage)
    (offer,) = [die.offers[0] for die in dice if die.label == "Pain: the 6"]
    assert not offer.why_not
    thrown.controller.apply_rule(offer.rule)
    assert sorted(thrown.saved.table.open_roll.faces("pain")) == [1, 4, 4]


def test_the_players_see_the_open_roll_whoever_is_selected(thrown):
    thrown.pick("Pell")
    seen = players_view(PLAY, thrown.controller.situation)
    assert seen.display.pending
    assert "A coin goes into Loss" in seen.prompts[0].text
    assert [member.character.id for member in seen.party if member.is_active] == [1]


@pytest.mark.parametrize("is_shared", [False, True])
def test_no_answer_moves_a_control_even_if_it_brings_a_snap(ashes, is_shared):
    ashes.correct("The table", Loss_coins=1)
    ashes.correct("Junia", Checked_Fight=2, Checked_Flight=3)
    if is_shared:
        ashes.choose_from("+ Roller", "Corvin")
    ashes.throw("555 444 44 611" if is_shared else "555 611")
    buttons = [button for button in ashes.stage.findChildren(QAbstractButton) if button.isVisible()]
    buttons.append(ashes.button("Settle"))
    places = [place(ashes, button) for button in buttons]
    warned = False
    for answer in (button for button in buttons if button.isCheckable() and button.isEnabled()):
        ashes.press(answer)
        warned |= "Warning: For the failure: Junia Hale Snaps" in ashes.visible_text()
        assert [place(ashes, button) for button in buttons] == places, answer.accessibleName()
    assert warned


def test_a_shared_roll_gives_each_roller_a_row_and_its_coin_once(ashes):
    ashes.choose_from("+ Roller", "Corvin")
    ashes.throw("111 111 11 644")
    text = ashes.visible_text()
    assert "Junia Hale: success, at a price" in text
    assert "Corvin Ash: success, at a price" in text
    assert (text.count("Pain dominates"), text.count("A coin goes into Loss")) == (2, 1)


def test_writing_a_monologue_moves_no_control(pool):
    pool.throw("11")
    controls = [pool.button("Take a die"), pool.button("Take the Monologue"), pool.stage.words]
    places = [place(pool, control) for control in controls]
    pool.fill("Monologue", "She laughs.")
    assert [place(pool, control) for control in controls] == places


def test_the_party_list_shows_permanent_break_and_responses_only_once_they_matter(ashes):
    def status(who):
        return PLAY.character_status(ashes.saved, ashes.saved.character(who))[:2]

    assert status(1) == ("Discipline 3 · Primal 0", "")
    assert status(3) == ("Discipline 3 · Primal 1", "4 responses left")
    assert status(4) == ("Disc 2 · Break 1 · Primal 0", "")
    ashes.correct("Pell", Primal=6)
    assert status(3)[1] == "Near Crash · 4 responses left"


def test_taking_back_the_open_roll_settles_nothing(thrown):
    thrown.use_menu("Take back")
    thrown.click("Take")
    assert (thrown.saved.table.roll, thrown.saved.table.loss) == (None, 0)
    assert LineKind.SETTLE not in newest_kinds(thrown, 3)


def test_a_roll_that_has_stopped_waits_for_settle_whatever_a_coin_does(ashes):
    ashes.correct("The table", Loss_coins=1)
    ashes.pick("Corvin")
    ashes.throw("524 44 412")
    ashes.click("Add a 6 to Pain")
    ashes.click("Add a 1 to Discipline")
    assert not ashes.controls("The GM adds")
    ashes.restart()
    for move_on in (lambda: None, lambda: ashes.click("Undo")):
        move_on()
        assert not ashes.controls("Roll")
        assert ashes.button("Settle") is ashes.view.roll_column.confirm_button
        ashes.click("Settle")
        assert newest_kinds(ashes, 1) == [LineKind.SETTLE]
    ashes.pick("Junia")
    ashes.throw(COSTLY_SUCCESS)
    assert ashes.controls("Roll")
