"""Tests keyboard behaviour that is particular to macOS, X11 and Linux input methods."""

import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from pipkeeper.platforms import reach_fcitx_through_ibus
from support import x11
from support.command_line import environment_without_display

IBUS = {"QT_IM_MODULE": "ibus", "IBUS_USE_PORTAL": "1"}


@pytest.mark.parametrize(
    ("given", "changes"),
    [
        ({"QT_IM_MODULE": "fcitx"}, IBUS),
        ({"XMODIFIERS": "@im=fcitx"}, IBUS),
        ({"QT_IM_MODULES": "wayland;fcitx5"}, IBUS | {"QT_IM_MODULES": "wayland;ibus"}),
        ({"QT_IM_MODULE": "wayland", "XMODIFIERS": "@im=fcitx"}, {}),
        ({"QT_IM_MODULE": "ibus"}, {}),
    ],
)
def test_fcitx_is_reached_through_the_ibus_plugin(given, changes):
    variables = dict(given)
    reach_fcitx_through_ibus(variables)
    assert variables == given | changes


def test_tab_reaches_every_button_with_the_default_setting_of_macos(pool):
    QGuiApplication.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusTextControls)
    pool.restart()
    pool.button("Lower keeper").setFocus()
    pool.key("Tab")
    assert pool.button("Raise keeper").hasFocus()


KEYS_THAT_FIELDS_TAKE = """
import pathlib, sys
from PySide6.QtCore import QEvent
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget
from pipkeeper.games import GAMES
from pipkeeper.ui.shell.window import Window
from pipkeeper.ui.widgets.tab_order import tab_stops

app = QApplication([])
window = Window(GAMES, pathlib.Path(sys.argv[1]))
for game in GAMES:
    window.files.try_sample(game)
    keys = [key[0] for action in window.findChildren(QAction) for key in action.shortcuts()]
    for field in tab_stops(window.view):
        for key in keys:
            event = QKeyEvent(QEvent.Type.ShortcutOverride, key.key(), key.keyboardModifiers())
            event.ignore()
            field.event(event)
            if event.isAccepted():
                print(type(field).__name__, key.key().name)
window.close()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it is X11 that gives fields these keys")
def test_no_field_swallows_a_key_of_the_menus(home):
    with x11.display() as display:
        command = [sys.executable, "-c", KEYS_THAT_FIELDS_TAKE, home]
        taken = subprocess.check_output(
            command, env=environment_without_display(DISPLAY=display), text=True
        )
    # A story has an undo of its own, which hands over to the campaign's when it runs out.
    assert set(taken.splitlines()) <= {"StoryEditor Key_Z", "StoryEditor Key_Y"}
