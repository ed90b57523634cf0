"""Tests real dice that are read out as one figure for each side, through the window."""

import io

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from pipkeeper.exchange.pipkeeper_json import campaign_json, read_campaign
from pipkeeper.games import RULESETS
from pipkeeper.pages.book import Book
from pipkeeper.pages.chronicle import chronicle_chapter
from pipkeeper.play import dice_tray
from pipkeeper.rules.reading import Reading
from pipkeeper.rules.refusal import Refusal
from pipkeeper.rules.validation import validate_campaign
from pipkeeper.ui.tray.tray import Tray
from support.player import rig_dice


def keypad(player):
    return player.view.roll_column.keypad


def put_right(player):
    player.view.journal.list.menu_wanted.emit(player.entries[0], player.window.pos())
    player.process_events()
    player.choose_from_menu("Put the figures right")


def test_the_number_of_1s_is_kept_and_no_face_is_invented(pool):
    pool.wager(2)
    pool.key("Ctrl+T", "2", "Return")
    pool.restart()
    reading = Reading("ones", 2, (("gm", 2), ("trait", 0), ("wager", 2)))
    line = pool.journal[0]
    assert (pool.saved.table.roll.faces, pool.saved.table.roll.reading) == ((), reading)
    for (handful,) in (line.dice, line.record.rollers[0].dice):
        assert (handful.faces, handful.reading) == ((), reading)
    assert line.typed
    assert pool.verdict.startswith("Success")
    assert pool.tray.tray_contents.figure == "2 ones"
    assert [die.face for die in pool.tray.tray_contents.dice] == [0] * 4
    assert "2 ones on 4 dice" in pool.view.journal.model.rows[0].accessible_text({}, False)
    pool.use_menu("Luck")
    assert "Read out: 2 ones on 4 dice. Fair dice give 0.7 on average." in pool.visible_text()


@pytest.mark.parametrize("text", ["", "4", "31", "-7", "1 1", "1.5", "x", "²"])
def test_a_sum_that_the_dice_cannot_make_is_refused(blooded, text):
    blooded.click("Beauty 5")
    blooded.key("Ctrl+T")
    blooded.type(text)
    blooded.key("Return")
    assert "The sum of 5 dice is from 5 to 30." in blooded.visible_text()
    assert blooded.saved.table.roll is None
    blooded.type("11")
    blooded.key("Return")
    assert (blooded.saved.table.roll.total, blooded.saved.table.roll.faces) == (11, ())


def test_a_click_gives_the_figure_and_it_can_be_put_right_and_undone(pool):
    pool.wager(2)
    pool.click("Type real dice")
    pool.click("0")
    assert pool.sheet("Isaude").pool == 4
    pool.choose_from("Put a die right", "Number of 1s", "1")
    assert (pool.sheet("Isaude").pool, pool.tray.tray_contents.figure) == (6, "A 1")
    pool.key("Ctrl+Z")
    assert (pool.sheet("Isaude").pool, pool.saved.table.roll.ones) == (4, 0)


def test_the_switch_to_faces_is_remembered_and_drops_what_was_typed(pool):
    pool.key("Ctrl+T", "1")
    pool.click("Type each die")
    pool.key("Escape")
    pool.restart()
    pool.key("Ctrl+T", "1", "1")
    assert (pool.saved.table.roll.faces, pool.saved.table.roll.reading) == ((1, 1), None)


def test_digits_that_were_cancelled_do_not_join_the_next_figure(blooded):
    blooded.click("Beauty 5")
    blooded.key("Ctrl+T", "1", "Escape", "Ctrl+T", "7", "Return")
    assert blooded.saved.table.roll.total == 7


def test_sides_are_read_in_turn_across_a_restart_and_one_is_left_to_the_app(pool, monkeypatch):
    rig_dice(monkeypatch, 5)
    pool.choose_from("+ Roller", "Everyone")
    pool.key("Ctrl+T", "2", "Return", "Backspace", "0", "Return", "Space")
    pool.restart()
    assert [group.note for group in pool.tray.tray_contents.groups] == [
        "no 1",
        "the app throws",
        "",
        "",
    ]
    pool.click("1")
    pool.key("2", "Return")
    assert [(roll.ones, roll.faces) for roll in pool.saved.table.rolls] == [
        (0, ()),
        (0, (5, 5)),
        (1, ()),
        (2, ()),
    ]
    assert [count for *_, count in pool.file.journal.face_counts(typed=False)] == [2]
    assert pool.file.journal.face_counts(typed=True) == []


def test_ashes_takes_only_faces(ashes):
    ashes.key("Ctrl+T")
    assert keypad(ashes).isVisible()
    assert not ashes.controls("Type each die")


def test_an_old_number_of_1s_and_its_wager_are_put_right(pool):
    pool.wager(3)
    pool.read_out(0)
    put_right(pool)
    pool.click("Isaude Marrow: Wager: one less")
    assert "Dice in the pool: 3 → 4." in pool.visible_text()
    pool.fill("Isaude Marrow: Number of 1s", "5")
    assert "The number of 1s on 4 dice is from 0 to 4." in pool.visible_text()
    assert not pool.button("Put it right").isEnabled()
    pool.fill("Isaude Marrow: Number of 1s", "1")
    pool.key("Return")
    assert "no 1 on 5 dice → a 1 on 4 dice" in pool.journal[0].text
    assert (pool.sheet("Isaude").pool, pool.journal[0].record.rollers[0].verdict) == (7, "success")


def test_a_sum_is_put_right_in_the_tray_and_in_the_journal(blooded):
    blooded.click("Beauty 5")
    blooded.read_out(12)
    blooded.choose_from("Put a die right", "Sum", "5–9", "9")
    assert blooded.verdict.startswith("No privilege")
    put_right(blooded)
    blooded.fill("Ysolde Varr: Sum", "19")
    blooded.key("Return")
    assert blooded.journal[0].record.rollers[0].verdict == "privilege"


@pytest.mark.parametrize(
    ("others", "reason"), [(1, "The GM tells the end."), (0, "Wick faces death.")]
)
def test_a_rage_shows_its_own_dice_and_verdict_while_another_waits(pool, others, reason):
    pool.click("Lethal")
    pool.choose_from("+ Roller", "Wick")
    pool.click("Lethal for Wick")
    pool.read_out(0, others)
    pool.click("Dice from Wick: one more")
    pool.read_out(0)
    assert pool.verdict == f"Isaude Marrow dies. {reason}"
    contents = pool.tray.tray_contents
    assert (contents.figure, [die.style.name for die in contents.dice]) == ("No 1", ["Wager"])
    correctable = dice_tray.correctable_dice(pool.view.roll_column.stage)
    assert [die.label for die in correctable] == ["Number of 1s", "Wick: Number of 1s"]


def test_the_chronicle_and_the_export_keep_the_figure(blooded, tmp_path):
    blooded.click("Beauty 5")
    blooded.read_out(8)
    snapshot = blooded.file.snapshot()
    for detail in ("dice", "ledger"):
        pdf = Book("Test", [chronicle_chapter(snapshot, None, detail)], "a4").pdf()
        words = " ".join(page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages)
        assert "sum 8 on 5 dice" in " ".join(words.split())
    path = tmp_path / "export.json"
    path.write_bytes(b"".join(campaign_json(snapshot)))
    assert read_campaign(path, RULESETS).campaign.table.roll.reading == Reading(
        "sum", 8, (("risk", 5),)
    )


def test_a_stored_figure_that_its_dice_cannot_make_is_refused(blooded):
    blooded.click("Beauty 5")
    blooded.read_out(8)
    risk = blooded.saved.table.roll
    damaged = blooded.saved.with_table(roll=replace(risk, reading=replace(risk.reading, figure=31)))
    with pytest.raises(Refusal, match="from 5 to 30"):
        validate_campaign(damaged, RULESETS["blooded"])


def test_the_players_screen_shows_the_figure(pool):
    pool.key("F5")
    pool.read_out(1)
    screen = pool.window.menus.view_menu.players_screen
    assert screen.findChild(Tray).accessibleDescription() == "A 1. GM: 2 dice."


def test_one_face_too_many_does_not_start_the_next_roll(ashes):
    ashes.view.roll_column.after_last_face.setInterval(60_000)
    ashes.pain(1)
    ashes.open_keypad(each_face=True)
    ashes.type("1" * len(ashes.tray.tray_contents.dice))
    rolled, verdict = ashes.saved, ashes.verdict
    ashes.type("3")
    assert (ashes.saved, ashes.verdict) == (rolled, verdict)
    assert "Every die already has its face." in ashes.visible_text()


def test_escape_cancels_real_dice_wherever_the_focus_is(pool):
    pool.key("Ctrl+T")
    assert keypad(pool).isVisible()
    pool.view.party.setFocus()
    pool.key("Escape")
    assert not keypad(pool).isVisible()


@pytest.mark.parametrize("is_shared", [False, True])
@pytest.mark.parametrize("each_face", [False, True])
def test_a_rage_is_put_right_from_death_to_survival(pool, is_shared, each_face):
    pool.click("Lethal")
    if is_shared:
        pool.choose_from("+ Roller", "Tobbin")
    pool.read_out(*[0] * (1 + is_shared))
    pool.click("Dice from Wick: one more", 2)
    pool.throw("34") if each_face else pool.read_out(0)
    assert pool.sheet("Isaude").dead
    pool.choose_from("Put a die right", "Wick: the 4" if each_face else "Number of 1s", "1")
    pool.restart()
    assert pool.verdict.startswith("Isaude Marrow survives")
    assert (pool.sheet("Isaude").dead, pool.sheet("Wick").pool) == (False, 4)
    entry = pool.entries[0]
    assert [point.kind for point in entry.record.turning_points] == ["rage_and_survival"]
    (rage_dice,) = entry.record.rollers[0].rage_dice
    assert entry.dice[-1] == rage_dice
    assert rage_dice.faces == (3, 1) if each_face else rage_dice.reading.figure == 1
    pool.click("Undo")
    assert pool.sheet("Isaude").dead
