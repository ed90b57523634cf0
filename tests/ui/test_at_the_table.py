"""The players' screen, the journal's tools, the keyboard, the manual and looks."""

import re

import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QAccessible, QAction, QColor, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QScrollArea, QWidget

from pipkeeper.bundled import bundled
from pipkeeper.games import GAMES
from pipkeeper.rules import luck
from pipkeeper.ui import roll_column, theme
from pipkeeper.ui.manual import Manual, contents
from pipkeeper.ui.tray.marks import CHALK, GOLD
from pipkeeper.ui.widgets.tab_order import tab_stops
from player import LEFT

each_game = pytest.mark.parametrize("game", ["The Pool", "Ashes", "Houses"])
# What to do after picking the character, for a roll that then needs a choice.
ORDINARY = {"The Pool": ["climbs anything"], "Ashes": [], "Houses": ["Wisdom 5"]}


def rig(monkeypatch, *faces):
    monkeypatch.setattr(roll_column, "random_faces", lambda count: (faces * count)[:count])


def tab_to(player, name):
    wanted = player.find(name)
    for _ in range(80):
        if QApplication.focusWidget() is wanted:
            return
        player.key("Tab")
    raise AssertionError(f"Tab never reaches {name}")


@each_game
def test_an_ordinary_roll_takes_four_inputs(player, monkeypatch, game):
    rig(monkeypatch, 6, 1, 1)
    player.click(f"Try the sample of {game}")
    player.pick(player.saved.characters[-1].name)
    player.click(*ORDINARY[game]) if ORDINARY[game] else player.pain(2)
    player.click("Roll")
    assert player.desk.file.rules.roll_is_open(player.saved)
    player.key("Return")
    assert not player.desk.file.rules.roll_is_open(player.saved)


def test_an_evening_by_keyboard_alone(player, monkeypatch):
    rig(monkeypatch, 2)
    tab_to(player, "Start a campaign of The Pool")
    player.key("Return")
    player.type("Tides")
    player.key("Return", "Ctrl+N")
    player.type("Ada")
    player.key("Tab", "Tab")
    player.type("A poet")
    player.key("Ctrl+U")
    tab_to(player, "Raise poet")
    player.key("Space", "Ctrl+N", "Ctrl+PgUp", "Ctrl+3")
    tab_to(player, "Lethal")
    player.key("Space", "Tab", "Space", "Tab", "3", "Ctrl+R", "Up", "Tab", "Up", "Ctrl+T")
    player.type("61")
    player.key("Ctrl+E", "Return", "Return", "Return")
    assert player.saved.session == 2
    assert [(c.sheet.pool, c.sheet.dead) for c in player.saved.characters] == [
        (9, False),
        (11, False),
    ]
    assert "“poet” +1 and a wager of 3" in player.journal[2].text


@each_game
def test_every_control_has_a_name_shows_focus_and_is_reached_by_tab(player, monkeypatch, game):
    rig(monkeypatch, 6, 1, 1)
    player.click(f"Try the sample of {game}")
    player.pick(player.saved.characters[-1].name)
    player.window.resize(1280, 1500)
    for step in [*ORDINARY[game], "Roll"]:
        player.click(step)
        stops = [stop for stop in tab_stops(player.view) if stop.isEnabled()]
        stops[-1].setFocus()
        for stop in stops:
            before = stop.grab().toImage()
            player.key("Tab")
            assert QApplication.focusWidget() is stop
            name = QAccessible.queryAccessibleInterface(stop).text(QAccessible.Text.Name)
            assert re.search(r"\w", name), type(stop)
            assert stop.grab().toImage() != before or (name, player.journal) == ("Journal", []), (
                name
            )


def test_results_are_announced(pool, monkeypatch):
    heard = []
    monkeypatch.setattr(roll_column, "announce", lambda _, message: heard.append(message))
    pool.throw("16")
    assert heard == ["Success. Isaude Marrow threw a 1 on 2 dice."]
    assert pool.tray.accessibleDescription() == "GM: 1, 6."
    assert QApplication.focusWidget().accessibleDescription() == heard[0]


def test_asking_for_a_roll_while_one_is_open_leaves_the_keyboard_where_it_was(pool):
    pool.throw("16")
    pool.key("Ctrl+R", "Ctrl+T", "Return")
    assert pool.sheet("Isaude").pool == 7


def test_a_number_still_being_typed_counts_for_the_roll(ashes):
    ashes.fill("Temporary Break", 2)
    ashes.key("Ctrl+R")
    assert [die.pool for die in ashes.saved.table.roll.dice].count("break") == 2


def test_the_keyboard_enters_an_ashes_roll_at_pain(ashes):
    ashes.key("Ctrl+3", "5")
    assert ashes.button("Roll 8 dice")


def test_the_players_screen_mirrors_play_without_spoiling_it_or_showing_notes(ashes, monkeypatch):
    rig(monkeypatch, 1, 1, 1, 6, 6, 6)
    ashes.fill("Notes", "A secret")
    ashes.window.prefer(animation="normal")
    ashes.key("F5")
    screen = ashes.window.menus.view_menu.players
    ashes.view.rolls.roll()
    assert screen.tray.tumbling
    assert screen.verdict.scene.headline == "Rolling…"
    ashes.tray.skip()
    assert not screen.tray.moving
    assert (screen.tray.spread, screen.verdict.scene.headline) == (
        ashes.tray.spread,
        "Success, 3 against 0",
    )
    ashes.click("Settle")
    assert screen.aside.loss.coins == 1
    ashes.qtbot.waitUntil(lambda: not screen.aside.loss.in_flight)
    with_notes = screen.grab().toImage()
    ashes.fill("Notes", "Another secret")
    assert screen.grab().toImage() == with_notes

    ashes.window.menus.view_menu._use_display(QApplication.primaryScreen().name())
    assert screen.isFullScreen()
    ashes.window.show_welcome()
    assert ashes.window.menus.view_menu.players is None


def test_searching_filtering_and_noting(ashes):
    def found():
        ashes.qtbot.waitUntil(lambda: not ashes.view.journal.search.content.pause.isActive())
        return [line.kind for line in ashes.journal]

    ashes.correct("Pell", Primal=3)
    ashes.click("End session")
    ashes.key("Ctrl+J")
    ashes.type("The ÉLAN is 100% gone")
    ashes.key("Return", "Ctrl+F")
    ashes.type("gone élan")
    assert found() == ["note"]
    ashes.fill("Search the journal", "_")
    assert found() == []
    ashes.fill("Search the journal", "")
    ashes.choose("Which session", "Session 1")
    assert found() == ["session", "correction"]
    ashes.choose("Whose lines", "Pell")
    assert found() == ["correction"]
    ashes.click("Close the search")
    assert len(found()) == 3


def test_scrolling_reads_older_lines(blooded):
    blooded.click("Style: one more", 45)
    assert len(blooded.journal) == 30
    blooded.key("Ctrl+4", "End", "End")
    assert [line.id for line in blooded.journal] == list(range(45, 0, -1))


def test_luck_is_counted_by_player_and_typed_dice_apart(ashes, monkeypatch):
    rig(monkeypatch, 1, 1, 2, 6, 6, 6)
    ashes.fill("Player", "Sam")
    ashes.click("Roll")
    ashes.click("Undo")
    ashes.throw("555 444")
    ashes.click("Luck")
    assert ashes.find("Faces of Sam").counts == [2, 1, 0, 0, 0, 0]
    assert ashes.find("Faces of The GM").counts == [0, 0, 0, 0, 0, 3]
    ashes.click("Dice: Typed in")
    assert ashes.find("Faces of The whole table").counts == [0, 0, 0, 3, 3, 0]


def test_the_measure_of_unevenness():
    # Scores of 0 and 11.2; tables give 11.07 for 5%.
    assert luck.as_uneven([10] * 6) == 1
    assert luck.as_uneven([16, 4, 14, 6, 12, 8]) == pytest.approx(0.0476, abs=0.0005)


def test_f1_opens_the_manual_at_the_game_and_it_is_whole(ashes):
    ashes.key("F1")
    manual = ashes.window.findChild(Manual)
    assert manual.reader.toPlainText().startswith("Ashes of Gods")
    pages = {path.stem: path.read_text("utf-8") for path in bundled("manual").glob("*.md")}
    assert set(contents()) == set(pages) - {"README"}
    assert {
        link for text in pages.values() for link in re.findall(r"\]\(([\w-]+)\.md", text)
    } <= set(pages)
    listed = set(re.split(r"[ ,|]+", pages["keyboard"]))
    shortcuts = [
        keys.toString()
        for action in ashes.window.findChildren(QAction)
        for keys in action.shortcuts()
    ]
    assert set(shortcuts) <= listed
    assert len(set(shortcuts)) == len(shortcuts)


def test_about_credits_the_designers_and_shows_the_licences(player):
    player.menu("About")
    text = player.top.reader.toPlainText()
    assert all(
        words in text for words in ("unofficial", "James V. West", "Fred Hicks", "John Wick")
    )
    player.choose("What to read", "Licence: Qt-LGPL")
    assert "LESSER GENERAL PUBLIC LICENSE" in player.top.reader.toPlainText()


def contrast(one, other):
    def luminance(colour):
        linear = [
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4
            for c in QColor(colour).getRgbF()[:3]
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(luminance(one), luminance(other)) / min(luminance(one), luminance(other))


@pytest.mark.parametrize("name", ["light", "dark", "contrast"])
@pytest.mark.parametrize("game", GAMES)
def test_text_meets_wcag_aa(name, game):
    colours = theme.load_theme(name, GAMES[game].accent).colours
    colours |= {"chalk": CHALK.name(), "tray_gold": GOLD.name()}
    for inks, grounds in (
        ("ink muted accent danger good", "paper desk field"),
        ("ink muted accent", "hover new_tint"),
        ("ink danger", "danger_tint"),
        ("on_accent", "accent accent_hover"),
        ("side_ink side_muted side_alarm gold", "side side_pick"),
        ("chalk tray_gold", "felt"),
    ):
        for ink in inks.split():
            for ground in grounds.split():
                assert contrast(colours[ink], colours[ground]) >= 4.5, (ink, ground)


def test_choices_and_layout_are_remembered(pool):
    pool.menu("Dark")
    pool.key("Ctrl+=")
    pool.view.journal.parent().moveSplitter(300, 1)
    pool.settle()
    height = pool.view.journal.height()
    pool.restart()
    # The test's screen is smaller than the window, and Qt fits a restored window to it.
    pool.window.resize(1280, 720)
    pool.settle()
    assert (theme.current().dark, theme.current().text_scale) == (True, 1.15)
    assert pool.view.journal.height() == pytest.approx(height, abs=3)


def test_the_theme_follows_the_system_by_default(pool, monkeypatch):
    monkeypatch.setattr(theme, "system_theme", lambda: "dark")
    hints = QApplication.styleHints()
    hints.colorSchemeChanged.emit(hints.colorScheme())
    assert theme.current().dark


@each_game
@pytest.mark.parametrize("size", [100, 130, 150])
def test_nothing_is_clipped_at_1280_by_720_even_by_a_long_name(player, monkeypatch, game, size):
    rig(monkeypatch, 6, 1, 1)
    player.window.prefer(text_percent=size)
    player.click(f"Try the sample of {game}")
    player.pick(player.saved.characters[-1].name)
    player.fill("Name", "Wolfeschlegelsteinhausen " * 5)
    for step in [*ORDINARY[game], "Roll", None]:
        player.settle()
        assert player.window.size().toTuple() == (1280, 720)
        for area in player.view.findChildren(QScrollArea):
            assert area.horizontalScrollBar().maximum() == 0
        for widget in player.view.findChildren(QWidget):
            if widget.isVisible() and isinstance(widget, QAbstractButton | QLabel):
                assert (
                    widget.width() >= widget.minimumSizeHint().width() or widget.minimumWidth()
                ), widget.text()
        if step:
            player.click(step)


@each_game
def test_while_nothing_moves_nothing_repaints_and_no_timer_runs(player, game):
    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() in (QEvent.Type.Paint, QEvent.Type.Timer) and watched.isWidgetType():
                seen.append(watched)
            return False

    player.click(f"Try the sample of {game}")
    player.window.prefer(animation="fast")
    player.pick(player.saved.characters[-1].name)
    for step in [*ORDINARY[game], "Roll"]:
        player.click(step)
    player.qtbot.waitUntil(lambda: not player.tray.moving)
    player.fill("Name", "Ada")
    everything = [player.window, *player.window.findChildren(QObject)]
    player.qtbot.waitUntil(
        lambda: not any(t.isActive() for t in everything if isinstance(t, QTimer))
    )
    player.qtbot.wait(300)
    seen, watcher = [], Watcher()
    QApplication.instance().installEventFilter(watcher)
    player.qtbot.wait(1100)
    QApplication.instance().removeEventFilter(watcher)
    assert seen == []


def test_the_second_half_of_a_double_click_does_not_hit_the_next_button(ashes):
    ashes.throw("111 444")
    ashes.click("Settle")
    roll = ashes.button("Roll")
    QApplication.sendEvent(
        roll,
        QMouseEvent(
            QEvent.Type.MouseButtonDblClick,
            QPointF(9, 9),
            QPointF(9, 9),
            LEFT,
            LEFT,
            Qt.KeyboardModifier.NoModifier,
        ),
    )
    QTest.mouseRelease(roll, LEFT, pos=QPoint(9, 9))
    assert ashes.saved.table.open_roll is None


def test_one_correction_covers_everyone_who_was_edited(ashes):
    ashes.key("Ctrl+G")
    ashes.number("Primal", 6)
    ashes.choose("What to correct", "The table")
    ashes.number("Loss coins", 2)
    ashes.click("Correct")
    assert (ashes.sheet("Junia").primal, ashes.saved.table.loss, len(ashes.journal)) == (6, 2, 1)
    assert "Junia Hale risks a Crash." in ashes.verdict


def test_a_key_that_cannot_roll_says_why(pool):
    pool.click("Lethal")
    pool.throw("22")
    pool.key("Ctrl+R")
    assert pool.view.toast.text() == "Put in dice to rage, or accept death."
    assert not pool.sheet("Isaude").dead
