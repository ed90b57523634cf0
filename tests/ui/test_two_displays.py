"""A process has one set of displays, so this test runs itself in another."""

import json
import subprocess
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from commands import environment
from player import Player

DISPLAYS = [
    {"name": "laptop", "x": 0, "y": 0, "width": 1440, "height": 900},
    {"name": "tv", "x": 1440, "y": 0, "width": 1920, "height": 1080},
]


def test_the_players_screen_fills_the_other_display_and_goes_when_it_is_unplugged(tmp_path, home):
    (tmp_path / "displays.json").write_text(json.dumps({"screens": DISPLAYS}))
    env = environment(
        QT_QPA_PLATFORM="offscreen:configfile=displays.json",
        PYTHONPATH=str(Path(__file__).parents[1]),
    )
    done = subprocess.run(
        [sys.executable, __file__, home], cwd=tmp_path, env=env, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


def play(home):
    app = QApplication([])
    laptop, tv = app.screens()
    gm = Player(None, home)
    gm.click("Try the sample of The Pool")
    gm.action("Players' screen").trigger()
    app.processEvents()
    players = gm.window.menus.view_menu.players
    assert (players.isFullScreen(), players.geometry()) == (True, tv.geometry())
    players.activateWindow()
    for _ in range(5):
        app.processEvents()
    assert app.activeWindow() is gm.window

    gm.restart()
    gm.window.prefer(text_percent=115)
    gm.settle()
    players, (laptop, tv) = gm.window.menus.view_menu.players, app.screens()
    assert players.geometry() == tv.geometry()

    app.screenRemoved.emit(laptop)
    assert players.isVisible()
    app.screenRemoved.emit(tv)
    assert gm.window.menus.view_menu.players is None
    gm.leave()


if __name__ == "__main__":
    play(Path(sys.argv[1]))
