"""Tests the players' screen, the second window that shows the table what is happening."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from support.player import each_game, rig_dice


def players_text(player):
    """Return all the text on the players' screen."""
    screen = player.window.menus.view_menu.players_screen
    boards = [widget for widget in screen.findChildren(QWidget) if widget.isVisible()]
    return "\n".join(board.accessibleDescription() for board in boards)


def test_the_players_screen_mirrors_play_without_spoiling_it_or_showing_notes(ashes, monkeypatch):
    rig_dice(monkeypatch, 1, 1, 1, 6, 6, 6)
    ashes.fill("Notes", "A secret")
    ashes.window.set_preferences(animation="normal")
    ashes.key("F5")
    screen = ashes.window.menus.view_menu.players_screen
    ashes.view.roll_column.roll()
    assert screen.tray.tumbling
    assert screen.verdict.content.headline == "Rolling…"
    ashes.tray.skip_animation()
    assert not screen.tray.moving
    assert (screen.tray.tray_contents, screen.verdict.content.headline) == (
        ashes.tray.tray_contents,
        "So far: Success, 3 against 0, for Junia Hale",
    )
    ashes.click("Settle")
    assert screen.aside.loss.coins == 1
    ashes.qtbot.waitUntil(lambda: not screen.aside.loss.in_flight)
    with_notes = screen.grab().toImage()
    ashes.fill("Notes", "Another secret")
    assert screen.grab().toImage() == with_notes

    ashes.window.menus.view_menu._use_display(QApplication.primaryScreen().name())
    assert screen.isFullScreen()
    ashes.window.files.show_welcome()
    assert ashes.window.menus.view_menu.players_screen is None


def test_the_gms_keys_work_from_the_players_window(ashes):
    ashes.key("F5")
    screen = ashes.window.menus.view_menu.players_screen
    ashes.use_menu("House rules")
    QTest.keyClick(screen, Qt.Key.Key_R, Qt.KeyboardModifier.ControlModifier)
    assert not ashes.saved.table.open_roll
    ashes.click("Cancel")
    QTest.keyClick(screen, Qt.Key.Key_R, Qt.KeyboardModifier.ControlModifier)
    assert ashes.saved.table.open_roll


def test_the_players_see_the_facts(blooded):
    blooded.key("F5")
    blooded.key("Alt+4", "Alt+7", "Alt+8", "9")
    blooded.throw("66")
    blooded.type("It snows.")
    assert "✓ Fact 1 It snows." in players_text(blooded)


def test_it_stays_as_it_is_when_the_text_size_changes(ashes):
    ashes.key("F5")
    screen = ashes.window.menus.view_menu.players_screen
    ashes.window.set_preferences(text_percent=130)
    ashes.process_events()
    ashes.throw("111 666")
    assert screen.tray.tray_contents == ashes.tray.tray_contents
    ashes.click("Settle")
    assert (ashes.window.menus.view_menu.players_screen, screen.aside.loss.coins) == (screen, 1)
    assert not screen.grab().isNull()


def test_a_pool_player_sees_traits_stakes_odds_and_then_the_rewards(pool):
    pool.key("F5")
    pool.click("keeper of the Gannet Light +2")
    pool.fill("What is at stake", "the lamp")
    for words in ("the lamp", "✓ keeper of the Gannet Light +2", "never forgets", "2: 67%"):
        assert words in players_text(pool)
    pool.use_menu("Show the odds")
    assert "%" not in players_text(pool)
    pool.throw("11 11")
    assert "Take a die The pool goes from 6 to 7" in players_text(pool)
    pool.click("Take a die")
    assert "Success" not in players_text(pool)
    assert "Isaude Marrow. 7 dice in the pool" in players_text(pool)


def test_a_failure_that_is_over_at_once_stays_until_the_gm_moves_on(pool):
    pool.key("F5")
    pool.throw("22")
    assert "Failure" in players_text(pool)
    pool.pick("Wick")
    assert "Failure" not in players_text(pool)


def test_a_crash_is_pending_while_a_coin_could_avert_it(ashes):
    ashes.correct("The table", Redemption_coins=1)
    ashes.correct("Junia", Primal=6, Checked_Flight=1)
    ashes.key("F5")
    assert "Fight: 2 of 2 open. Flight: 2 of 3 open" in players_text(ashes)
    ashes.throw("111 611111 222")
    assert "Junia Hale Crashes: Primal falls to 0" in players_text(ashes)
    assert "Lower Primal from 6 to 5 · averts a Crash" in players_text(ashes)


@each_game
def test_everything_fits_on_a_small_television(player, monkeypatch, game):
    rig_dice(monkeypatch, 6, 1, 5)
    player.click(f"Try the sample of {game}")
    player.key("F5")
    screen = player.window.menus.view_menu.players_screen
    screen.resize(1280, 720)
    for keys in ([], ["Alt+2", "1"], ["Ctrl+R"]):
        player.view.roll_column.take_focus()
        player.key(*keys)
        for board in (screen.party, screen.actor, screen.verdict, screen.prompts):
            if board.isVisible():
                assert board.fitted_layout().bottom <= board.height()
                assert board.fitted_layout().unit > 0.6


def test_a_page_that_is_shown_during_a_roll_stays_up_until_the_roll_moves_on(ashes):
    ashes.key("F5")
    ashes.open_pinned("The Tollkeeper")
    ashes.click("Bring into the roll")
    ashes.click("Reveal and show")
    assert "grey uniform" in players_text(ashes)
    ashes.pain(6)
    assert "grey uniform" not in players_text(ashes)
    assert "is about to roll" in players_text(ashes)


def test_a_page_takes_the_place_of_a_failure_that_is_still_up(pool):
    pool.key("F5")
    pool.throw("23")
    pool.open_pinned("The turning tide")
    assert "Failure" in players_text(pool)
    pool.click("Reveal and show")
    assert "Black water" in players_text(pool)


@each_game
def test_a_shown_page_leaves_the_players_screen_when_the_session_ends(player, game):
    player.click(f"Try the sample of {game}")
    page = player.saved.notebook[0]
    player.key("F5")
    player.open_pinned(page.title)
    player.click("Reveal and show")
    assert page.text in players_text(player)
    player.key("Ctrl+E", "Escape")
    assert page.text in players_text(player)

    player.click("End session")
    if game == "The Pool":
        player.throw("1234")
        player.click("On to the new words")
        player.click("Begin session 2")
    else:
        player.click("End the session")
    assert player.saved.session == 2
    player.pick(player.saved.characters[-1].name)
    assert page.text not in players_text(player)
    assert "Previously, in session 1" in players_text(player)
