"""Checks that drawing changes nothing, and that drafts follow from actions instead."""

import pytest
from PySide6.QtWidgets import QApplication

from pipkeeper.play.dice_tray import PLAIN, PlainThrow
from pipkeeper.play.drafts import TYPED
from pipkeeper.play.lesson import LESSON, LessonProgress
from pipkeeper.play.notebook import COVERED_SHEET, OPEN_SUMMARY
from pipkeeper.play.session_end import ENDING

GAMES = ["pool", "ashes", "blooded"]
TYPE_AGAIN = "The roll has changed, so its dice must be typed again."
TOO_MANY_FACES = TYPED.to((1,) * 99)
COVERED_SHEET_OF_NOBODY = COVERED_SHEET.to(999)
# For each game, a button that makes a roll possible.
FIRST_CHOICE = {"pool": "Lethal", "ashes": "Raise Primal", "blooded": "Beauty 5"}


def players_screen(player):
    return player.window.menus.view_menu.players_screen


def open_players_screen(player):
    player.use_menu("Players' screen")
    player.process_events()


def record_notices(player):
    """Return a list that gains each notice from now on."""
    notices = []
    player.controller.notice.connect(notices.append)
    return notices


def draw_everything(player):
    """Redraw, resize and repaint both windows. Only the wider size has room for the notebook."""
    windows = [window for window in (player.window, players_screen(player)) if window]
    for size in ((2200, 1000), (1280, 720)):
        player.view.redraw()
        for window in windows:
            window.resize(*size)
            QApplication.processEvents()
            window.grab()


def check_drawing(player, stage_name=None):
    """Assert that drawing changes nothing, with the drafts as they are and with stale ones."""
    controller = player.controller
    if stage_name:
        assert type(player.view.roll_column.stage).__name__ == stage_name
    assert controller.save()
    settings = player.home / "settings.json"
    notices = record_notices(player)
    real_drafts = controller.drafts
    stale_updates = [PLAIN.to(PlainThrow((1,), 0)), ENDING.to(999)]
    if real_drafts[TYPED] is None:
        stale_updates.append(TOO_MANY_FACES)
    if real_drafts[COVERED_SHEET] is None:
        stale_updates.append(COVERED_SHEET_OF_NOBODY)
    files_before = controller.path.read_bytes(), settings.read_bytes()
    for drafts in (real_drafts, real_drafts.after(stale_updates), real_drafts):
        # Put in place with no action, so that only drawing could clear them.
        controller.drafts = drafts
        draw_everything(player)
        assert controller.drafts.encoded == drafts.encoded
        # Anything that drawing left waiting would be written now.
        assert controller.save()
        assert (controller.path.read_bytes(), settings.read_bytes()) == files_before
        assert notices == []


@pytest.fixture
def gm(request, game):
    """Someone with the game's sample open, and the players' screen too."""
    player = request.getfixturevalue(game)
    open_players_screen(player)
    return player


@pytest.mark.parametrize("game", GAMES)
def test_declaring_and_typing_real_dice(gm, game):
    check_drawing(gm)
    gm.click(FIRST_CHOICE[game])
    check_drawing(gm)
    gm.open_keypad(each_face=False)
    check_drawing(gm)
    gm.click("Cancel")
    gm.open_keypad(each_face=True)
    gm.type("2")
    assert gm.controller.drafts[TYPED] == (2,)
    check_drawing(gm)
    gm.click("Cancel")
    gm.choose_from("Plain dice", "2 dice")
    check_drawing(gm)


@pytest.mark.parametrize("game", GAMES)
def test_the_notebook_the_rules_and_making_a_character(gm):
    gm.use_menu("Find a page")
    assert gm.view.notebook.isVisible()
    check_drawing(gm)
    gm.open_pinned(gm.view.pinned.list.pages[0].title)
    gm.use_menu("Show the page to the players")
    check_drawing(gm)
    gm.use_menu("The rules in brief")
    check_drawing(gm)
    gm.click("Close the rules")
    gm.click("+ New character")
    assert gm.view.guide.isVisible()
    check_drawing(gm)


@pytest.mark.parametrize("game", ["pool"])
def test_shared_and_open_rolls_of_the_pool(gm):
    gm.click("Lethal")
    gm.choose_from("+ Roller", "Everyone")
    check_drawing(gm, "DeclaringRoll")
    gm.throw("22 33 44 15")
    check_drawing(gm, "DeathStage")
    gm.click("Dice from Wick: one more")
    gm.throw("1")
    check_drawing(gm, "RewardStage")


@pytest.mark.parametrize("game", ["ashes"])
def test_shared_and_open_rolls_of_ashes(gm):
    gm.choose_from("+ Roller", "Pell")
    gm.click("Opposed")
    gm.pain(0)
    check_drawing(gm, "NextRoll")
    gm.throw("124  126 5")
    check_drawing(gm, "SettlingStage")


@pytest.mark.parametrize("game", ["ashes"])
def test_drawing_does_not_settle_a_roll_that_leaves_nothing_to_decide(gm):
    gm.throw("111 644")
    check_drawing(gm, "NextRoll")
    assert gm.saved.table.open_roll


@pytest.mark.parametrize("game", ["blooded"])
def test_shared_and_open_rolls_of_houses(gm):
    gm.click("Beauty 5")
    gm.choose_from("+ Opponent", "Taddeo")
    gm.choose_from("Dice of Taddeo", "Prowess 5")
    gm.choose_from("Tag for Taddeo", "Ysolde Varr: Never seen")
    gm.wager(3, "Wager for Taddeo")
    gm.wager(2, "Wager for Ysolde")
    check_drawing(gm, "DeclaringRisk")
    gm.throw("666  4321")
    check_drawing(gm, "PrivilegeStage")


@pytest.mark.parametrize("game", ["pool"])
def test_each_step_of_ending_a_session_of_the_pool(gm):
    gm.click("End session")
    check_drawing(gm, "RefreshStep")
    gm.throw("1234")
    check_drawing(gm, "GiftStep")
    gm.click("On to the new words")
    check_drawing(gm, "WordsStep")
    gm.click("Begin session 2")
    check_drawing(gm, "DeclaringRoll")


@pytest.mark.parametrize("game", ["ashes", "blooded"])
def test_ending_a_session_with_nothing_to_roll(gm):
    gm.click("End session")
    check_drawing(gm, "SessionEndStage")
    gm.click("End the session")
    check_drawing(gm)


@pytest.mark.parametrize("game", GAMES)
def test_drawing_does_not_advance_the_lesson(gm, game):
    gm.click("Begin the guided scene")
    check_drawing(gm)
    gm.click(FIRST_CHOICE[game])
    steps = gm.view.game_view.teaching.lesson
    assert any(step.is_done and step.is_done(gm.view.roll_column.stage) for step in steps)
    for step_number in range(1, len(steps) + 1):
        drafts = gm.controller.drafts = gm.controller.drafts.after(
            [LESSON.to(LessonProgress(step_number))]
        )
        gm.view.redraw()
        assert gm.controller.drafts.encoded == drafts.encoded


def test_only_an_action_offers_the_summary(ashes):
    ashes.controller.drafts = ashes.controller.drafts.after([ENDING.to(1)])
    draw_everything(ashes)
    assert not ashes.controller.drafts[OPEN_SUMMARY]
    ashes.pick("Pell")
    assert ashes.controller.drafts[OPEN_SUMMARY] == 1


@pytest.mark.parametrize("action", ["select", "type", "rule", "undo", "redo", "prefer"])
def test_any_change_clears_stale_drafts_before_the_views_redraw(pool, action):
    controller = pool.controller
    pool.use_menu("Duplicate")
    if action == "redo":
        controller.undo()
    drafts_drawn = []
    controller.changed.connect(lambda: drafts_drawn.append(controller.drafts))
    notices = record_notices(pool)
    controller.drafts = controller.drafts.after([TOO_MANY_FACES, COVERED_SHEET_OF_NOBODY])
    actions = {
        "select": lambda: pool.pick("Tobbin"),
        "type": lambda: pool.fill("Name", "Ada"),
        "rule": lambda: pool.use_menu("Duplicate"),
        "undo": controller.undo,
        "redo": controller.redo,
        "prefer": lambda: pool.use_menu("Show the odds"),
    }
    actions[action]()
    assert (drafts_drawn[0][TYPED], drafts_drawn[0][COVERED_SHEET]) == (None, None)
    assert notices.count(TYPE_AGAIN) == 1


def test_opening_clears_stale_drafts_and_says_so(pool):
    pool.controller.change_drafts(TOO_MANY_FACES, redraw=False)
    pool.restart()
    assert pool.controller.drafts[TYPED] is None
    assert pool.view.toast.text() == TYPE_AGAIN


@pytest.mark.parametrize("game", ["pool"])
def test_nothing_follows_from_a_throw_or_shows_it_until_the_dice_land(gm):
    gm.window.set_preferences(animation="normal")
    gm.click("End session")
    gm.click("Roll the refresh dice")
    # Keep the dice in the air, however slow the machine is.
    for tray in (gm.tray, players_screen(gm).tray):
        tray._timer.stop()
    words_in_flight = gm.visible_text()
    draw_everything(gm)
    players_screen(gm).redraw()
    assert gm.controller.dice_in_the_air
    assert gm.visible_text() == words_in_flight
    assert players_screen(gm).verdict.accessibleDescription() == "Rolling…"
    gm.controller.drafts = gm.controller.drafts.after([TOO_MANY_FACES])
    gm.controller.change_drafts()
    assert gm.controller.drafts[TYPED]
    gm.tray.skip_animation()
    assert gm.controller.drafts[TYPED] is None
    assert gm.visible_text() != words_in_flight


@pytest.mark.parametrize("game", ["ashes"])
def test_a_shown_page_leaves_the_players_screen_as_soon_as_the_session_ends(gm):
    title = gm.view.pinned.list.pages[0].title
    gm.open_pinned(title)
    gm.use_menu("Show the page to the players")
    handout = players_screen(gm).handout
    assert title in handout.accessibleDescription()
    gm.click("End session")
    gm.click("End the session")
    assert handout.accessibleDescription().startswith("Previously, in session 1")
