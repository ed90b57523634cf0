"""Tests group and opposed rolls, plain dice, and typing real dice, through the window."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from pipkeeper.rules.action import LineKind
from support.player import LEFT_BUTTON, each_game, rig_dice


def rows(player):
    """Return the label and the faces of each group of dice in the tray."""
    return [
        (group.label, [die.face for die in group.dice])
        for group in player.tray.tray_contents.groups
    ]


def odds_text(player):
    """Return the text that gives each side's odds."""
    return player.find("Odds by side").accessibleDescription()


def test_a_duel_in_the_pool_with_a_restart_and_an_undo(pool):
    pool.wager(2)
    pool.choose_from("+ Roller", "Wick")
    pool.click("Opposed")
    pool.wager(1, "Wager for Wick")
    assert pool.stage.rollers.shown[0].chance.text() == "35%"
    pool.click("Odds")
    assert "Isaude Marrow prevails 35% · standoff 14% · fails 51%." in odds_text(pool)
    pool.throw("14 56  11 2")
    assert pool.verdict == "Wick prevails. "
    assert rows(pool) == [("Isaude Marrow", [1, 4, 5, 6]), ("Wick", [1, 1, 2])]
    assert "cannot overturn who prevailed" in pool.visible_text()
    pool.click("Take a die")
    pool.restart()
    assert "WICK CHOOSES A REWARD" in pool.visible_text()
    pool.click("Take the Monologue")
    assert (pool.sheet("Isaude").pool, pool.sheet("Wick").pool) == (7, 6)
    assert not pool.controls("Wager for")
    pool.key("Ctrl+Z", "Ctrl+Z")
    assert "ISAUDE MARROW CHOOSES A REWARD" in pool.visible_text()


def test_a_group_in_the_pool_where_one_rages_and_another_is_rewarded(pool):
    pool.click("Lethal")
    pool.choose_from("+ Roller", "Everyone")
    assert "77% that the group wins its goal" in pool.visible_text()
    pool.throw("22 33 44 15")
    assert pool.verdict == "Isaude Marrow faces death. The group wins its goal."
    pool.click("Dice from Wick: one more")
    pool.throw("1")
    assert "Isaude Marrow survives." in pool.verdict
    pool.click("Take a die")
    assert (pool.saved.table.open_roll, pool.sheet("Wick").pool) == (None, 6)


def test_a_group_in_ashes_faces_one_pain_with_a_helper_and_a_coin(ashes):
    ashes.correct("The table", Loss_coins=1)
    ashes.choose_from("+ Helper", "Corvin Ash, with a Knack")
    ashes.choose_from("+ Roller", "Dov")
    ashes.pain(2)
    ashes.throw("112 55  44 4  31")
    assert ashes.verdict == "Only Junia Hale succeeds. "
    ashes.choose_from("Spend Loss", "Add a 6 to Pain: makes Pain dominate for Junia Hale")
    ashes.click("The GM adds for Dov Static: Primal +1")
    ashes.restart()
    ashes.click("Settle")
    table = ashes.saved.table
    assert (ashes.sheet("Dov").primal, table.loss, table.redemption) == (1, 0, 1)


def test_a_duel_in_ashes_with_no_pain_where_a_coin_breaks_the_standoff(ashes):
    ashes.correct("The table", Redemption_coins=1)
    ashes.choose_from("+ Roller", "Pell")
    ashes.click("Opposed")
    ashes.click("Odds")
    assert "Junia Hale prevails 23% · standoff 27% · fails 50%." in odds_text(ashes)
    ashes.throw("124  126 5")
    assert ashes.verdict.startswith("A standoff.")
    assert not ashes.controls("The GM adds")
    ashes.choose_from(
        "Spend Redemption…", "Junia Hale: Add a 1 to Discipline: turns this into a succ"
    )
    assert ashes.verdict.startswith("Junia Hale prevails.")
    ashes.click("Settle")
    assert ashes.saved.table.open_roll is None


def test_taking_a_roller_out_leaves_an_ordinary_roll(ashes):
    ashes.click("Raise Primal")
    ashes.choose_from("+ Roller", "Pell")
    ashes.click("Opposed")
    ashes.pain(0)
    ashes.click("Take Pell out")
    assert ashes.button("Roll").text() == "Roll 7 dice for Junia Hale"


def test_four_rollers_can_be_declared_at_1280_by_720_without_scrolling(ashes):
    ashes.key("Ctrl+D")
    ashes.choose_from("+ Helper", "Corvin Ash, with a Knack")
    ashes.choose_from("+ Roller", "Everyone")
    assert len(ashes.controls("Powers of")) == 4
    for name in ("Opposed", "Pain", "Temporary Break for Pell", "Corvin Ash does not help", "Roll"):
        control = ashes.find(name)
        assert control.visibleRegion().boundingRect() == control.rect()
    assert min(pose.size for _, pose in ashes.tray.poses()) > 18


def declare_contest(blooded):
    """Declare a contested risk between Ysolde and Taddeo, up to the wagers."""
    blooded.click("Beauty 5")
    blooded.choose_from("+ Opponent", "Taddeo")
    blooded.choose_from("Dice of Taddeo", "Prowess 5")
    blooded.choose_from("Tag for Taddeo", "Ysolde Varr: Never seen")


def test_a_contested_risk_with_a_tag_and_facts_in_turns(blooded):
    declare_contest(blooded)
    blooded.wager(3, "Wager for Taddeo")
    blooded.wager(2, "Wager for Ysolde")
    blooded.throw("666  4321")
    assert blooded.verdict.startswith("Ysolde Varr has privilege.")
    assert any("keeps 2 of 3" in group.note for group in blooded.tray.tray_contents.groups)
    assert "2 from tagging Ysolde Varr's “Never seen to hurry”" in blooded.journal[0].text
    for fact in ("One.", "Two.", "Three."):
        blooded.type(fact)
        blooded.key("Return")
    blooded.restart()
    blooded.click("It succeeds")
    assert [side.facts for side in blooded.saved.table.roll.sides] == [
        ("One.", "Three."),
        ("Two.",),
    ]


def test_neither_screen_gives_a_secret_wager_away(blooded):
    def shown():
        screens = blooded.window, blooded.window.menus.view_menu.players_screen
        texts = [
            (widget.accessibleDescription(), widget.toolTip())
            for screen in screens
            for widget in screen.findChildren(QWidget)
        ]
        return (
            texts,
            blooded.find("Wager for Taddeo").value(),
            [screen.grab().toImage() for screen in screens],
        )

    blooded.key("F5")
    declare_contest(blooded)
    blooded.click("Odds")
    blooded.find("Wager for Taddeo").setFocus()
    blooded.key("0")
    with_none = shown()
    blooded.key("6")
    assert shown() == with_none
    assert "Still to wager in secret: Ysolde Varr." in blooded.button("Type real dice").toolTip()
    blooded.wager(0, "Wager for Ysolde")
    blooded.key("Ctrl+R")
    assert blooded.saved.table.roll.others[0].wager == 6


def test_an_opponent_who_is_only_a_name_and_some_dice(blooded):
    blooded.click("Beauty 5")
    blooded.choose_from("+ Opponent", "Someone else")
    blooded.fill("The opponent's name", "The <Duke>")
    blooded.click("GM dice for The <Duke>: one less", 2)
    blooded.wager(0, "Wager for The <Duke>")
    blooded.wager(0, "Wager for Ysolde")
    blooded.throw("11111 666")
    assert blooded.verdict.startswith("The <Duke> has privilege.")
    blooded.click("It fails")
    assert blooded.journal[0].text == "The <Duke> decides that it fails."


def test_style_is_handed_over_and_aspects_are_compelled(blooded):
    def style():
        return [character.sheet.style for character in blooded.saved.characters]

    blooded.choose_from("Spend Style", "Hand to Taddeo", "2 Style")
    assert style() == [1, 4, 4]
    blooded.choose_from("Spend Style", "Compel Maelis Thorne: Knows")
    assert style() == [0, 4, 5]
    blooded.click("GM compels: Keeps every letter")
    assert style() == [1, 4, 5]


def test_a_house_is_chosen_with_its_virtue(blooded):
    blooded.key("Ctrl+N")
    blooded.choose_from("The six houses", "Elk")
    assert blooded.find("House").text() == "Elk"
    assert "For this house, that is Cunning." in blooded.visible_text()


def test_plain_dice_take_two_keys_and_leave_an_open_roll_as_it_was(ashes, monkeypatch):
    rig_dice(monkeypatch, 5, 1)
    ashes.throw("111 444")
    before, verdict = ashes.saved, ashes.verdict
    ashes.key("Ctrl+Shift+R")
    QTest.keyClick(QApplication.activePopupWidget(), "2")
    ashes.process_events()
    assert ashes.verdict.startswith("Plain dice: 5 and 1, making 6.")
    assert (ashes.saved, ashes.file.journal.last().kind) == (before, LineKind.DICE)
    ashes.key("Escape")
    assert ashes.verdict == verdict


def test_a_player_types_their_own_dice_while_the_app_throws_pain(ashes, monkeypatch):
    rig_dice(monkeypatch, 6)
    ashes.key("Ctrl+T", "1", "2", "3", "Space")
    handfuls = ashes.file.journal.last().dice
    assert [(handful.faces, handful.by_app) for handful in handfuls] == [
        ((1, 2, 3), False),
        ((6, 6, 6), True),
    ]
    assert ashes.file.journal.face_counts(typed=False) == [(None, 6, 3)]


def test_the_app_throws_one_side_and_the_other_is_typed(pool, monkeypatch):
    rig_dice(monkeypatch, 6)
    pool.wager(1)
    pool.choose_from("+ Roller", "Wick")
    pool.open_keypad(each_face=True)
    pool.key("3")
    pool.click("The app throws: Isaude Marrow")
    pool.type("12")
    assert rows(pool) == [("Isaude Marrow", [6, 6, 6]), ("Wick", [1, 2])]


@each_game
def test_a_wrong_face_is_put_right_by_clicking_its_die(player, game):
    player.click(f"Try the sample of {game}")
    steps, faces, right, verdict = {
        "The Pool": (["Alt+2", "1"], "1222", 2, "Failure"),
        "Ashes": ([], "144 114", 5, "Failure, 0 against 2"),
        "Houses": (["Alt+3"], "64", 5, "No privilege, 9"),
    }[game]
    player.view.roll_column.take_focus()
    player.key(*steps)
    player.throw(faces)
    pose = next(pose for die, pose in player.tray.poses() if die.face == int(faces[0]))
    QTest.mouseClick(player.tray, LEFT_BUTTON, pos=QPoint(int(pose.x), int(pose.y)))
    QTest.keyClick(QApplication.activePopupWidget(), str(right))
    player.process_events()
    assert player.verdict.startswith(verdict)
    assert f"is put right: it shows {right}, not {faces[0]}" in player.file.journal.last().text
    if game == "The Pool":
        assert player.sheet("Isaude").pool == 5


def test_a_face_of_pain_is_put_right_for_everyone_from_the_menu(ashes):
    ashes.choose_from("+ Roller", "Dov")
    ashes.throw("144 14 4 114")
    ashes.choose_from("Put a die right", "Pain: the 1", "6")
    assert ashes.verdict.startswith("Everyone succeeds.")


def test_a_double_click_spends_one_coin(ashes):
    ashes.correct("The table", Redemption_coins=3)
    ashes.pick("Pell")
    ashes.qtbot.wait(20)
    button = ashes.button("Lower Primal")
    place = button.mapTo(ashes.window, button.rect().center())
    QTest.mouseDClick(ashes.window.windowHandle(), LEFT_BUTTON, pos=place)
    ashes.process_events()
    assert ashes.saved.table.redemption == 2


def test_each_lender_has_one_label_that_no_crown_covers(ashes):
    for old, new in (("Corvin", "Old Tobias"), ("Dov", "Old Marta")):
        ashes.pick(old)
        ashes.fill("Name", new)
    ashes.pick("Junia")
    ashes.choose_from("+ Helper", "Old Tobias, with their Edge")
    ashes.enter_number("Break dice from Old Tobias", 6)
    ashes.choose_from("+ Helper", "Old Marta, with their Edge")
    ashes.throw("111 125215 3 611")
    labels = ashes.tray._lineup.owners
    assert [name for name, _ in labels] == ["Old Tobias", "Marta"]
    (crowned,) = [pose for die, pose in ashes.tray.poses() if die.crowned]
    assert all(place.bottom() <= crowned.y - crowned.size * 0.96 for _, place in labels)


def test_a_new_session_of_the_pool_does_not_open_on_the_refresh_dice(pool):
    pool.click("End session")
    pool.throw("1234")
    pool.click("On to the new words")
    pool.click("Begin session 2")
    assert pool.verdict.startswith("Isaude Marrow is about to roll")


@pytest.mark.parametrize(
    ("game", "keys", "faces", "verdict"),
    [("The Pool", ["2"], "2345", "Success"), ("Houses", ["Alt+3"], "26", "Privilege, 12")],
)
def test_a_failure_that_was_mistyped_is_put_right(player, game, keys, faces, verdict):
    player.click(f"Try the sample of {game}")
    before = player.saved.characters[0].sheet
    player.view.roll_column.take_focus()
    player.key(*keys)
    player.throw(faces)
    die, face = ("GM: the 2", "1") if game == "The Pool" else ("Ysolde Varr: the 2", "6")
    player.choose_from("Put a die right", die, face)
    assert player.verdict.startswith(verdict)
    assert getattr(player.saved.characters[0].sheet, "pool", 0) == getattr(before, "pool", 0)


def test_eight_rollers_keep_their_names_in_the_tray(ashes):
    ashes.key(*["Ctrl+D"] * 4)
    ashes.choose_from("+ Roller", "Everyone")
    assert len(ashes.tray._lineup.labels) == 9


def test_nothing_that_was_declared_lasts_into_the_next_session(blooded):
    declare_contest(blooded)
    blooded.fill("What is at stake", "a name")
    blooded.click("End session")
    blooded.click("End the session")
    assert blooded.view.roll_column.stage.is_idle


def test_the_journal_gives_each_roller_a_line(pool):
    pool.choose_from("+ Roller", "Wick")
    pool.throw("23 45")
    assert [line.split()[0] for line in pool.entries[0].first.text.split("\n")] == [
        *("Isaude", "Isaude", "Wick", "The")
    ]


@each_game
def test_four_rollers_each_have_a_row_with_a_chance_all_in_view(player, game):
    player.click(f"Try the sample of {game}")
    player.window.resize(1280, 720)
    if game == "Houses":
        player.choose_from("+ Opponent", "Everyone")
        player.choose_from("+ Opponent", "Someone else")
    else:
        player.choose_from("+ Roller", "Everyone")
    player.qtbot.wait(50)
    rollers = player.stage.rollers.shown
    assert len(rollers) == 4
    for roller in rollers:
        assert roller.chance.text().endswith("%")
        assert roller.leave.visibleRegion().boundingRect() == roller.leave.rect()
        assert roller.visibleRegion().boundingRect().height() == roller.height()


def test_the_number_keys_go_to_the_roller_whose_row_was_last_used(pool):
    pool.choose_from("+ Roller", "Wick")
    pool.wager(1, "Wager for Wick")
    pool.choose_from("Traits of Isaude", "keeper of the Gannet")
    pool.key("3", "Alt+2")
    sides = pool.view.roll_column.stage.sides
    assert [(side.wager, len(side.traits)) for side in sides] == [(3, 2), (1, 0)]


def test_a_roller_in_ashes_takes_a_knack_an_edge_and_a_helper_from_their_row(ashes):
    ashes.choose_from("+ Roller", "Pell")
    ashes.choose_from("Powers of Junia", "Knack: Major")
    ashes.choose_from("Powers of Junia", "Edge")
    ashes.click("The GM's minimum for Junia Hale: one more")
    ashes.choose_from("Powers of Pell", "Add a helper", "Corvin Ash, with a Knack")
    junia, pell = ashes.view.roll_column.stage.sides
    assert (junia.knack, junia.edge, junia.break_dice, junia.helpers) == ("major", 2, 2, ())
    assert (pell.knack, len(pell.helpers)) == (None, 1)
