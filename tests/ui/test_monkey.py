"""Random clicks and keys. Nothing may raise, and the screen must equal the reopened file."""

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
from pipkeeper.ui.shell.window import Window
from pipkeeper.ui.widgets.notices import Toast
from pipkeeper.ui.widgets.tab_order import tab_stops
from player import LEFT

KEYS = (
    "Ctrl+R Ctrl+R Ctrl+R Ctrl+T Ctrl+Z Ctrl+Z Ctrl+Shift+Z Ctrl+E Ctrl+G Ctrl+N Ctrl+D "
    "Alt+Shift+Down "
    "Tab Tab Shift+Tab Return Return Space Escape Backspace Delete Up Down Left Right Home End "
    "Ctrl+A Ctrl+U Ctrl+X Ctrl+V Ctrl+Shift+Left 1 1 2 3 4 5 6 6 a"
)


def screen(window):
    view, seen = window.view, []
    for widget in view.findChildren(QWidget):
        if not widget.isVisibleTo(view) or isinstance(widget, Toast):
            continue
        said = [widget.accessibleName(), widget.accessibleDescription(), widget.isEnabled()]
        if isinstance(widget, QAbstractButton):
            said += [widget.text(), widget.isChecked()]
        elif isinstance(widget, QLabel | QLineEdit):
            said.append(widget.text())
        elif isinstance(widget, QTextEdit):
            said.append(widget.document().toRawText())
        elif isinstance(widget, QComboBox):
            said.append(widget.currentText())
        elif isinstance(widget, QSlider | QSpinBox):
            said.append(widget.value())
        elif not widget.accessibleName():
            continue
        seen.append(str(said))
    party = [view.party.item(n).text() for n in range(view.party.count())]
    return (
        sorted(seen),
        party,
        view.party.currentRow(),
        view.rolls.tray.spread,
        view.journal.model.rows[:16],
    )


def one_input(player, chance):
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
            player.view.rolls
            if player.top is player.window and chance.random() < 0.6
            else player.top
        )
        targets = [
            w
            for w in {*tab_stops(area), *area.findChildren(QAbstractButton)}
            if w.isVisible() and w.isEnabled()
        ]
        targets.sort(key=lambda w: (w.mapTo(w.window(), QPoint()).toTuple(), w.accessibleName()))
        if targets:
            target = chance.choice(targets)
            target = target.viewport() if hasattr(target, "viewport") else target
            at = QPoint(
                chance.randrange(max(target.width(), 1)), chance.randrange(max(target.height(), 1))
            )
            QTest.mouseClick(target, LEFT, pos=at)
    player.settle()


def at_rest(player, window):
    if odds := getattr(window.view.rolls.panel, "odds", None):
        player.qtbot.waitUntil(lambda: not odds.busy, timeout=60_000)
    # A search waits for a pause in the typing.
    player.qtbot.waitUntil(
        lambda: not any(t.isActive() for t in window.view.journal.findChildren(QTimer))
    )
    return screen(window)


@pytest.mark.parametrize("game", ["The Pool", "Ashes", "Houses"])
@pytest.mark.parametrize("seed", range(2))
def test_random_input(player, tmp_path, game, seed):
    chance = random.Random(f"{game}{seed}")
    player.click(f"Try the sample of {game}")
    player.window.preferences.animation = ["off", "fast"][seed % 2]
    for round_number in range(6):
        for _ in range(50):
            one_input(player, chance)
        player.tray.skip()
        while (top := QApplication.activePopupWidget() or player.top) is not player.window:
            top.close()
            player.settle()
        player.view.party.setFocus()
        assert player.desk.save()

        copy = tmp_path / f"{round_number}.pipkeeper"
        shutil.copy(player.desk.path, copy)
        reopened = Window(GAMES, tmp_path / "other", copy)
        try:
            assert at_rest(player, player.window) == at_rest(player, reopened)
        finally:
            reopened.close()
            reopened.deleteLater()
    QApplication.clipboard().clear()
    assert len(list(player.file.journal.lines())) > 10
