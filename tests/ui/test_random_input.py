"""Tests that random clicks and keys raise nothing, and leave the screen equal to the saved file."""

import random
import shutil

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QFileDialog,
    QLabel,
    QLineEdit,
    QSlider,
    QSpinBox,
    QTextEdit,
    QWidget,
)

from pipkeeper.games import GAMES
from pipkeeper.ui.preferences import save_preferences
from pipkeeper.ui.shell.window import Window
from pipkeeper.ui.widgets.notices import Toast
from pipkeeper.ui.widgets.tab_order import tab_stops
from support.player import LEFT_BUTTON

KEYS = (
    "Ctrl+R Ctrl+R Ctrl+R Ctrl+T Ctrl+Z Ctrl+Z Ctrl+Shift+Z Ctrl+E Ctrl+G Ctrl+N Ctrl+D "
    "Alt+Shift+Down "
    "Tab Tab Shift+Tab Return Return Space Escape Backspace Delete Up Down Left Right Home End "
    "Ctrl+A Ctrl+U Ctrl+X Ctrl+V Ctrl+Shift+Left 1 1 2 3 4 5 6 6 a"
)


def screen_contents(window):
    """Return what a window shows, in a form that can be compared with another window's."""
    view, seen = window.view, []
    for widget in view.findChildren(QWidget):
        if not widget.isVisibleTo(view) or isinstance(widget, Toast):
            continue
        state = [widget.accessibleName(), widget.accessibleDescription(), widget.isEnabled()]
        if isinstance(widget, QAbstractButton):
            state += [widget.text(), widget.isChecked()]
        elif isinstance(widget, QLabel | QLineEdit):
            state.append(widget.text())
        elif isinstance(widget, QTextEdit):
            state.append(widget.document().toRawText())
        elif isinstance(widget, QComboBox):
            state.append(widget.currentText())
        elif isinstance(widget, QSlider | QSpinBox):
            state.append(widget.value())
        elif not widget.accessibleName():
            continue
        seen.append(str(state))
    party = [view.party.item(row).text() for row in range(view.party.count())]
    return (
        sorted(seen),
        party,
        view.party.currentRow(),
        view.roll_column.tray.tray_contents,
        view.journal.model.rows[:16],
    )


def make_random_input(player, chance):
    """Make one random click or key press."""
    if popup := QApplication.activePopupWidget():
        for key in [Qt.Key.Key_Down] * chance.randint(1, 5) + [Qt.Key.Key_Return]:
            QTest.keyClick(popup, key)
        popup.close()
    elif isinstance(player.top, QFileDialog) or player.top.windowTitle() == "Print":
        player.top.reject()
    elif chance.random() < 0.5:
        player.key(chance.choice(KEYS.split()))
    elif chance.random() < 0.1:
        player.type(chance.choice(["🎲", " é ", "<b>", "161"]))
    else:
        area = (
            player.view.roll_column
            if player.top is player.window and chance.random() < 0.6
            else player.top
        )
        targets = [
            widget
            for widget in {*tab_stops(area), *area.findChildren(QAbstractButton)}
            if widget.isVisible() and widget.isEnabled()
        ]
        targets.sort(
            key=lambda widget: (
                widget.mapTo(widget.window(), QPoint()).toTuple(),
                widget.accessibleName(),
            )
        )
        if targets:
            target = chance.choice(targets)
            target = target.viewport() if hasattr(target, "viewport") else target
            point = QPoint(
                chance.randrange(max(target.width(), 1)), chance.randrange(max(target.height(), 1))
            )
            QTest.mouseClick(target, LEFT_BUTTON, pos=point)
    player.process_events()


def contents_when_idle(player, window):
    """Wait for the odds and the search to finish, and return what the window shows."""
    if odds := getattr(window.view.roll_column.panel, "odds", None):
        player.qtbot.waitUntil(lambda: not odds.is_calculating, timeout=60_000)
    # A search waits for a pause in the typing.
    player.qtbot.waitUntil(
        lambda: not any(timer.isActive() for timer in window.view.journal.findChildren(QTimer))
    )
    return screen_contents(window)


@pytest.mark.parametrize("game", ["The Pool", "Ashes", "Houses"])
@pytest.mark.parametrize("seed", range(2))
def test_random_input_leaves_the_screen_equal_to_the_reopened_file(player, tmp_path, game, seed):
    chance = random.Random(f"{game}{seed}")
    player.click(f"Try the sample of {game}")
    player.window.preferences.animation = "fast" if seed % 2 else "off"
    for round_number in range(6):
        for _ in range(50):
            make_random_input(player, chance)
        player.tray.skip_animation()
        while (top := QApplication.activePopupWidget() or player.top) is not player.window:
            top.close()
            player.process_events()
        player.window.menus.view_menu.show_players_screen(False)
        player.view.party.setFocus()
        assert player.controller.save()

        copy = tmp_path / f"{round_number}.pipkeeper"
        shutil.copy(player.controller.path, copy)
        # Whether the odds are unfolded is a preference, which is not kept in the campaign.
        save_preferences(tmp_path / "other", player.window.preferences)
        reopened = Window(GAMES, tmp_path / "other", copy)
        try:
            shown = contents_when_idle(player, player.window)
            shown_again = contents_when_idle(player, reopened)
            differing_controls = " ".join(sorted(set(shown[0]) ^ set(shown_again[0])))
            if differing_controls:
                pytest.fail(differing_controls)
            assert shown == shown_again
        finally:
            reopened.close()
            reopened.deleteLater()
    QApplication.clipboard().clear()
    assert len(list(player.file.journal.lines())) > 10
