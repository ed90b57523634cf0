"""Tests themes, text sizes, remembered preferences, and that an idle window does no work."""

import pytest
from PySide6.QtCore import QEvent, QObject, QRect, QTimer
from PySide6.QtGui import QColor, QFontMetricsF
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QScrollArea, QWidget

from pipkeeper.games import GAMES
from pipkeeper.rules.prose import is_right_to_left
from pipkeeper.ui import theme
from pipkeeper.ui.tray.dice_marks import CHALK, GOLD
from support.player import CLICKS_BEFORE_A_ROLL, each_game, rig_dice


def contrast(first, second):
    """Return the WCAG contrast ratio of two colours."""

    def luminance(colour):
        linear = [
            channel / 12.92 if channel <= 0.04045 else ((channel + 0.055) / 1.055) ** 2.4
            for channel in QColor(colour).getRgbF()[:3]
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(luminance(first), luminance(second)) / min(luminance(first), luminance(second))


@pytest.mark.parametrize("name", ["light", "dark", "contrast"])
@pytest.mark.parametrize("game", GAMES)
def test_text_meets_wcag_aa(name, game):
    colours = theme.load_theme(name, GAMES[game].accent).colours
    colours |= {"chalk": CHALK.name(), "tray_gold": GOLD.name()}
    for inks, grounds in (
        ("ink muted accent danger good", "paper desk field"),
        ("ink muted accent", "hover new_tint guide"),
        ("ink danger", "danger_tint"),
        ("on_accent", "accent accent_hover"),
        ("side_ink side_muted side_alarm gold", "side side_pick"),
        ("chalk tray_gold", "felt"),
    ):
        for ink in inks.split():
            for ground in grounds.split():
                assert contrast(colours[ink], colours[ground]) >= 4.5, (ink, ground)


def test_choices_and_layout_are_remembered(pool):
    pool.use_menu("Dark")
    pool.key("Ctrl+=")
    pool.view.journal.parent().moveSplitter(300, 1)
    pool.process_events()
    height = pool.view.journal.height()
    pool.restart()
    # The test's screen is smaller than the window, and Qt fits a restored window to it.
    pool.window.resize(1280, 720)
    pool.process_events()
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
    rig_dice(monkeypatch, 6, 1, 1)
    player.window.set_preferences(text_percent=size)
    player.click(f"Try the sample of {game}")
    player.pick(player.saved.characters[-1].name)
    player.fill("Name", "Wolfeschlegelsteinhausen " * 5)
    for step in [*CLICKS_BEFORE_A_ROLL[game], "Roll", None]:
        player.process_events()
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
    player.window.set_preferences(animation="fast")
    player.pick(player.saved.characters[-1].name)
    for step in [*CLICKS_BEFORE_A_ROLL[game], "Roll"]:
        player.click(step)
    player.qtbot.waitUntil(lambda: not player.tray.moving)
    player.fill("Name", "Ada")
    everything = [player.window, *player.window.findChildren(QObject)]
    player.qtbot.waitUntil(
        lambda: not any(timer.isActive() for timer in everything if isinstance(timer, QTimer))
    )
    player.qtbot.wait(300)
    seen, watcher = [], Watcher()
    QApplication.instance().installEventFilter(watcher)
    player.qtbot.wait(1100)
    QApplication.instance().removeEventFilter(watcher)
    assert seen == []


def test_an_empty_field_shows_the_second_line_of_its_hint(ashes):
    ashes.window.set_preferences(text_percent=150)
    ashes.key("Ctrl+N")
    ashes.process_events()
    knack = ashes.find("First Knack")
    line = knack.fontMetrics().lineSpacing()
    second = knack.grab(QRect(8, line + 8, knack.width() - 16, line - 8)).toImage()
    assert knack.height() > 2 * line
    assert len({second.pixel(x, second.height() // 2) for x in range(second.width())}) > 2


@pytest.mark.parametrize("size", [100, 130, 150])
def test_the_odds_lose_no_figure_at_any_text_size(ashes, monkeypatch, size):
    def elided(metrics, text, *rest):
        written.append(real(metrics, text, *rest))
        return written[-1]

    real, written = QFontMetricsF.elidedText, []
    ashes.window.set_preferences(text_percent=size)
    ashes.click("Odds")
    chart = ashes.stage.odds.chart
    ashes.qtbot.waitUntil(lambda: chart.odds is not None)
    monkeypatch.setattr(QFontMetricsF, "elidedText", elided)
    chart.grab()
    assert [text for text in written if text.endswith("…")] == []


@pytest.mark.parametrize("size", [100, 150])
def test_a_long_name_leaves_room_for_the_news(pool, size):
    pool.window.set_preferences(text_percent=size)
    pool.fill("Name", "Lady Philippa Featherstonehaugh " * 3)
    pool.click("Lethal")
    pool.throw("23")
    headline = pool.view.roll_column.headline
    assert headline.text().endswith("faces death")
    assert headline.fontMetrics().horizontalAdvance(headline.text()) <= headline.width()


def test_settling_fits_with_large_text_a_long_name_coins_and_two_fates(ashes):
    ashes.correct("Junia", Primal=6, Checked_Fight=2, Checked_Flight=3)
    ashes.correct("The table", Loss_coins=2, Redemption_coins=2)
    ashes.window.set_preferences(text_percent=150)
    ashes.fill("Name", "Wolfeschlegelsteinhausen " * 5)
    ashes.throw("444 644444 111")
    ashes.click("The GM adds: Fight")
    settle = ashes.button("Settle: Crash and Snap")
    assert settle.width() >= settle.sizeHint().width()
    for area in ashes.view.findChildren(QScrollArea):
        assert area.horizontalScrollBar().maximum() == 0
    ashes.press(settle)
    ashes.restart()
    assert ashes.verdict.endswith("has Crashed. Wolfeschlegelstei… has Snapped.")


def test_a_narrow_roll_button_loses_only_the_end_of_the_name(pool):
    pool.window.set_preferences(text_percent=150)
    pool.fill("Name", "W" * 30)
    roll = pool.button("Roll")
    roll.grab()
    shown = roll.elided_style_option().text
    assert shown.startswith("Roll 2 dice for W")
    assert roll.fontMetrics().horizontalAdvance(shown) < roll.width()
    assert roll.fontMetrics().horizontalAdvance(roll.text()) > roll.width()


def test_a_sentence_that_begins_with_an_arabic_name_still_runs_from_left_to_right(pool):
    pool.fill("Name", "ليلى")
    pool.throw("11")
    pool.click("Take a die")
    reason = pool.view.roll_column.reason.text()
    assert "ليلى took" in reason
    assert not is_right_to_left(reason)
