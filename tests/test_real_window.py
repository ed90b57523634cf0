"""Tests the whole app as a separate process, in a real window under Xvfb."""

import subprocess
import sys

import pytest

from pipkeeper.games import RULESETS
from pipkeeper.store.campaign_file import CampaignFile
from support import x11
from support.campaign_files import create_sample
from support.command_line import COMMAND, environment_without_display

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Xvfb is for Linux")


def test_the_app_opens_rolls_and_quits_in_a_real_window(tmp_path):
    path = tmp_path / "real.pipkeeper"
    create_sample(path, RULESETS["pool"])

    def after_pressing(keys, done):
        x11.xdotool(env, "key", keys)
        return done()

    def rolled():
        with CampaignFile(path, RULESETS) as file:
            return file.campaign.table.roll

    with x11.display() as display:
        env = environment_without_display(DISPLAY=display)
        with x11.running([*COMMAND, path], env=env, stderr=subprocess.PIPE, text=True) as app:
            x11.focus_window(env, "The Drowned Lighthouse")
            x11.wait_until(lambda: after_pressing("ctrl+r", rolled))
            x11.wait_until(lambda: after_pressing("ctrl+q", app.poll) is not None)
            assert app.returncode == 0
            assert "Traceback" not in app.stderr.read()
    assert len(rolled().gm_faces) == 2


def test_a_second_launch_hands_its_file_to_the_first(tmp_path):
    path = tmp_path / "Zoë 剑.pipkeeper"
    create_sample(path, RULESETS["ashes"])
    with x11.display() as display:
        env = environment_without_display(DISPLAY=display)
        with x11.running(COMMAND, env=env) as first:
            window = x11.focus_window(env, "Pipkeeper")
            subprocess.run([*COMMAND, path.name], env=env, cwd=tmp_path, check=True, timeout=60)
            x11.wait_until(lambda: "Cinder Ford" in x11.xdotool(env, "getwindowname", window))
            assert first.poll() is None
