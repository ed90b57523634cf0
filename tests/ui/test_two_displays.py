"""Tests the players' screen on a second display.

A process has one set of displays, so the test runs this file in another process.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from support.command_line import environment_without_display
from support.player import Player

DISPLAYS = [
    {"name": "laptop", "x": 0, "y": 0, "width": 1440, "height": 900},
    {"name": "tv", "x": 1440, "y": 0, "width": 1920, "height": 1080},
]


def test_the_players_screen_fills_the_other_display_and_goes_when_it_is_unplugged(tmp_path, home):
    (tmp_path / "displays.json").write_text(json.dumps({"screens": DISPLAYS}))
    import_folders = [str(Path(__file__).parents[1]), os.environ.get("PYTHONPATH")]
    env = environment_without_display(
        QT_QPA_PLATFORM="offscreen:configfile=displays.json",
        PYTHONPATH=os.pathsep.join(filter(None, import_folders)),
    )
    process = subprocess.run(
        [sys.executable, __file__, home], cwd=tmp_path, env=env, capture_output=True, text=True
    )
    assert process.returncode == 0, process.stderr


def check_two_displays(home):
    """Check that the players' screen fills the second display, and closes when it is unplugged."""
    app = QApplication([])
    laptop, tv = app.screens()
    gm = Player(None, home)
    gm.click("Try the sample of The Pool")
    gm.action("Players' screen").trigger()
    app.processEvents()
    players = gm.window.menus.view_menu.players_screen
    assert (players.isFullScreen(), players.geometry()) == (True, tv.geometry())
    players.activateWindow()
    for _ in range(5):
        app.processEvents()
    assert app.activeWindow() is gm.window

    gm.restart()
    gm.window.set_preferences(text_percent=115)
    gm.process_events()
    players, (laptop, tv) = gm.window.menus.view_menu.players_screen, app.screens()
    assert players.geometry() == tv.geometry()

    app.screenRemoved.emit(laptop)
    assert players.isVisible()
    app.screenRemoved.emit(tv)
    assert gm.window.menus.view_menu.players_screen is None
    gm.leave()


if __name__ == "__main__":
    check_two_displays(Path(sys.argv[1]))
