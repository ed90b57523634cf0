"""Tests playing Ashes of Gods through the window.

Dice are typed in the order Discipline, Primal, Break, Pain.
"""

from itertools import pairwise

import pytest
from PySide6.QtGui import QColor, qGray

from pipkeeper.play.ashes.roll_display import STYLES
from pipkeeper.ui.games.ashes.coin_drawing import FlyingCoin


def add_helper(player, wording):
    """Choose the item with this wording from the "+ Helper" menu."""
    menu = player.stage.helper_menu
    player.button("+ Helper").setFocus()
    menu.popup(player.window.pos())
    (action,) = [action for action in menu.actions() if action.text() == wording]
    menu.setActiveAction(action)
    player.qtbot.keyClick(menu, "\r")
    player.process_events()


def coffers(player):
    """Return the saved Loss and Redemption coins, checking that the window shows the same."""
    table, shown = player.saved.table, player.view.aside
    assert (shown.loss.coins, shown.redemption.coins) == (table.loss, table.redemption)
    return table.loss, table.redemption


def in_party_list(player):
    """Return the selected character's text in the party list."""
    return player.view.party.currentItem().text()


def test_the_pools_differ_without_colour():
    greys = sorted(qGray(QColor(style.body).rgb()) for style in STYLES.values())
    assert all(lighter - darker > 45 for darker, lighter in pairwise(greys))
    assert len({style.shape for style in STYLES.values()}) == 4


def test_the_sheet_is_written_and_responses_are_split(ashes):
    ashes.click("Edit")
    ashes.fill("Concept", "A <ghost>")
    ashes.fill("What lies beneath?", "Rage")
    ashes.click("Turn a Flight into a Fight", 3)
    sheet = ashes.sheet("Junia")
    assert (sheet.concept, sheet.beneath, sheet.fight, sheet.flight) == ("A <ghost>", "Rage", 5, 0)
    assert not ashes.button("Turn a Flight into a Fight").isEnabled()


def test_declaring_shows_the_pools_and_the_verdict_says_why(ashes):
    assert "needs Primal 1" in ashes.button("Knack: Minor").toolTip()
    ashes.pain(13)
    assert "More than 12 is rare" in ashes.visible_text()
    ashes.pain(2)
    ashes.click("Knack: Major")
    ashes.click("Edge")
    ashes.click("The GM's minimum: one more")
    assert [(group.label, len(group.dice)) for group in ashes.tray.tray_contents.groups] == [
        ("Discipline", 3),
        ("Primal", 1),
        ("Break", 2),
        ("Pain", 2),
    ]
    ashes.throw("461 2 35 56")
    assert (
        ashes.verdict == "Success, 4 against 0, for Junia Hale. "
        "The Knack adds 1. Pain dominates: 6-5 beats Discipline's 6-4."
    )
    dice = ashes.tray.tray_contents.dice
    assert [die.face for die in dice] == [6, 4, 1, 2, 5, 3, 6, 5]
    assert [die.face for die in dice if die.ringed] == [1, 2, 3]
    assert [die.crowned for die in dice].index(True) == 7


def test_a_crash_and_its_recovery(ashes):
    ashes.correct("Junia", Primal=6)
    assert "One step from a Crash" in in_party_list(ashes)
    ashes.throw("111 611111 222")
    assert "Warning: Junia Hale Crashes" in ashes.visible_text()
    assert "Settle the open roll" in ashes.button("A day passes").toolTip()
    ashes.click("Settle: Junia Hale Crashes")
    assert "Crashed: 1 day left" in in_party_list(ashes)
    assert "throws only Discipline" in ashes.button("Raise Primal").toolTip()
    ashes.click("A day passes")
    assert not ashes.sheet("Junia").crashed
    assert ashes.button("Raise Primal").isEnabled()


@pytest.mark.parametrize(
    ("discipline", "faces", "fate"), [(3, "111 6", "Snaps"), (1, "1 611", "is Broken")]
)
def test_a_snap_and_breaking(ashes, discipline, faces, fate):
    ashes.correct("Junia", Discipline=discipline, Checked_Fight=2, Checked_Flight=3)
    assert "One step from" in in_party_list(ashes)
    ashes.click("Temporary Break: one more")
    ashes.throw(faces + "222")
    assert not ashes.controls("Junia Hale checks")
    ashes.click(f"Settle: Junia Hale {fate}")
    sheet = ashes.sheet("Junia")
    assert (sheet.discipline, sheet.fight_checked, sheet.flight_checked) == (discipline - 1, 0, 0)
    assert ashes.button("Roll").isEnabled() == (fate == "Snaps")
    assert ("Broken" in in_party_list(ashes)) == (fate == "is Broken")


def test_relief_and_failure_are_asked_only_when_open(ashes):
    ashes.throw("611 222")
    assert not ashes.controls("Relief")
    assert ashes.controls("The GM adds")
    ashes.click("The GM adds: Flight")
    ashes.click("Settle")
    ashes.throw("611 444")
    assert not ashes.controls("The GM adds")
    assert "no checked Fight" in ashes.button("Relief: Fight").toolTip()
    ashes.click("Relief: Flight")
    ashes.click("Settle")
    assert ashes.sheet("Junia").flight_checked == 0


def test_helping_with_a_knack(ashes):
    add_helper(ashes, "Corvin Ash, with a Knack")
    ashes.fill("How Corvin Ash helps", "He knows the road.")
    ashes.throw("111 64 222")
    assert [die.owner for die in ashes.tray.tray_contents.groups[1].dice] == ["Corvin Ash"] * 2
    assert ashes.journal[0].quotes == ("Corvin Ash: He knows the road.",)
    ashes.click("Settle")
    assert (ashes.sheet("Junia").primal, ashes.sheet("Corvin").primal) == (1, 3)


def test_helping_with_an_edge(ashes):
    add_helper(ashes, "Dov Static, with their Edge")
    ashes.click("Minimum for Dov Static: one more")
    ashes.throw("111 64 222")
    ashes.click("Junia Hale checks: Flight")
    assert "Dov Static" in ashes.button("Settle").toolTip()
    ashes.click("Dov Static checks: Fight")
    ashes.click("Settle")
    assert (ashes.sheet("Junia").flight_checked, ashes.sheet("Dov").fight_checked) == (1, 1)


def test_taking_the_hit(ashes):
    add_helper(ashes, "Pell, by taking the hit")
    add_helper(ashes, "Corvin Ash, with a Knack")
    assert "Only one helper" in ashes.button("Corvin Ash helps: Take the hit").toolTip()
    ashes.click("Corvin Ash does not help")
    ashes.click("Raise Primal")
    ashes.throw("111 6 222")
    ashes.click("Settle")
    assert (ashes.sheet("Junia").primal, ashes.sheet("Pell").primal) == (1, 2)


def test_spends_on_a_roll_with_a_restart_before_settling(ashes):
    ashes.correct("The table", Loss_coins=2)
    ashes.throw("641 512")
    assert not ashes.controls("Add a 6 to Discipline")
    assert not ashes.controls("Add a 6 to Primal")
    assert not ashes.controls("Add a 1")
    ashes.click("Remove a 6 from Discipline: makes Pain dominate, but earns no Loss")
    ashes.choose_from("Other spends", "Add a 6 to Pain: changes nothing")
    assert coffers(ashes) == (0, 2)
    ashes.click("Add a 1 to Discipline: turns this into a success")
    ashes.restart()
    assert [(die.face, die.coin) for die in ashes.tray.tray_contents.dice if die.coin] == [
        (1, "added"),
        (6, "removed"),
        (6, "added"),
    ]
    assert "none is paid" in ashes.visible_text()
    ashes.click("Settle")
    assert coffers(ashes) == (0, 1)


def test_redemption_on_a_sheet(ashes):
    ashes.correct("The table", Redemption_coins=6)
    ashes.correct("Dov", Primal=1, Checked_Fight=1, Checked_Flight=1)
    ashes.pick("Dov")
    for spend in (
        "Lower Primal: from 1 to 0",
        "Uncheck Fight",
        "Uncheck Flight",
        "Mend a Break, for 3",
    ):
        ashes.click(spend)
    sheet = ashes.sheet("Dov")
    assert (sheet.primal, sheet.fight_checked, sheet.flight_checked, sheet.discipline) == (
        0,
        0,
        0,
        3,
    )
    assert coffers(ashes) == (0, 0)


def test_a_coin_that_averts_a_crash_says_so(ashes):
    ashes.correct("The table", Redemption_coins=1)
    ashes.correct("Junia", Primal=6)
    ashes.throw("111 611111 222")
    ashes.click("Lower Primal: from 6 to 5 · averts a Crash")
    assert "Warning" not in ashes.visible_text()


def test_a_paid_coin_travels_is_in_the_ledger_and_one_undo_takes_all_back(ashes):
    ashes.throw("444 611")
    ashes.click("The GM adds: Primal +1")
    before = ashes.saved
    ashes.window.preferences.animation = "fast"
    ashes.click("Settle")
    (coin,) = ashes.window.findChildren(FlyingCoin)
    assert ashes.window.childAt(coin.path[0]) is ashes.tray
    assert ashes.window.childAt(coin.path[1]) is ashes.view.aside.loss
    assert (coffers(ashes), ashes.sheet("Junia").primal) == ((1, 0), 1)

    ashes.click("Loss: 1 coin")
    line = ashes.find("The ledger of Loss").item(0).text()
    assert line.startswith("+1, making 1.")
    assert "Junia Hale" in line
    assert "Pain dominant" in line
    ashes.click("Close")
    ashes.click("Undo")
    assert ashes.saved == before


def test_ending_a_session_under_a_house_rule(ashes):
    ashes.correct("The table", Loss_coins=1, Redemption_coins=2)
    ashes.use_menu("House rules")
    ashes.click("Redemption empties")
    ashes.click("Play by these")
    ashes.click("End session")
    ashes.click("End the session")
    assert (coffers(ashes), ashes.saved.session) == ((1, 0), 2)


def test_a_crash_is_seen_coming_and_then_told(ashes):
    ashes.correct("Junia", Primal=6)
    warning = ashes.view.sheet.body.status
    assert warning.width() >= warning.fontMetrics().horizontalAdvance("One step from a Crash")
    ashes.throw("111 666666 111")
    assert ashes.visible_text().count("Junia Hale Crashes") == 1
    assert ashes.button("Settle").text() == "Settle: Junia Hale Crashes"
    ashes.click("Settle")
    assert ashes.verdict.endswith("Junia Hale has Crashed.")


def test_settling_says_when_relief_would_go_unused(ashes):
    ashes.pick("Corvin")
    ashes.throw("666 11 111")
    assert ashes.button("Settle").text() == "Settle, with no relief"
    ashes.click("Relief: Primal −1")
    assert ashes.button("Settle").text() == "Settle"


def test_a_new_session_does_not_open_on_the_last_ones_dice(ashes):
    ashes.throw("111 444")
    ashes.key("Return", "Ctrl+E", "Return")
    assert ashes.verdict.startswith("Junia Hale is about to roll")
