"""Kills the app at random moments of play, and checks that the campaign file lost nothing.

Run as a program, this module is the app that is killed.
"""

import hashlib
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import msgspec
from PySide6.QtWidgets import QApplication

from pipkeeper.games import GAMES, RULESETS
from pipkeeper.store.campaign_file import CampaignFile
from pipkeeper.store.header import FORMAT_VERSION, rollback_journal
from pipkeeper.store.home import find_home
from pipkeeper.ui.shell.window import Window
from support.campaign_files import copy_old_save, create_sample, format_of
from support.character_files import exported_json
from support.command_line import environment_without_display
from support.random_play import random_action

TESTS = Path(__file__).resolve().parents[1]


def digest(campaign):
    """Return a hash of a campaign's whole state."""
    return hashlib.sha256(msgspec.json.encode(campaign)).hexdigest()


def play_until_killed(path, seed):
    """Play random actions for ever, printing the state's hash as each is begun and shown."""
    app, chance = QApplication([]), random.Random(seed)
    window = Window(GAMES, find_home(), path)
    window.show()
    controller = window.view.controller
    while True:
        print("shown", digest(controller.campaign), flush=True)
        action = random_action(chance, controller.campaign, controller.rules, shared=0.1)
        print("begun", digest(action.campaign), flush=True)
        assert controller.apply_rule(lambda _, action=action: action)
        app.processEvents()


def has_content(path):
    """Return whether the file exists and is not empty."""
    # Asked once: the file comes and goes many times a second.
    try:
        return path.stat().st_size > 0
    except OSError:
        return False


def start_player(path, chance):
    """Start a process that plays random actions in this campaign."""
    command = [sys.executable, "-m", "support.kill_trials", str(path), str(chance.random())]
    env = environment_without_display(QT_QPA_PLATFORM="offscreen")
    return subprocess.Popen(
        command, cwd=TESTS, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, env=env
    )


def kill_once(path, chance):
    """Kill the app in play. Return how many actions it showed, and whether it was writing."""
    rollback_path = rollback_journal(path)
    with start_player(path, chance) as child:
        output = [child.stdout.readline()]
        assert output[0].startswith("shown"), "the campaign did not reopen"
        # Let some play happen first, however slow the machine is.
        output += [child.stdout.readline() for _ in range(2 * chance.randint(1, 4))]
        time.sleep(chance.uniform(0, 0.1))
        # Writing is a small part of play, so half of the kills wait for a write to be under way.
        deadline = time.monotonic() + 5 * chance.randrange(2)
        while time.monotonic() < deadline and not has_content(rollback_path):
            pass
        assert child.poll() is None, "the player stopped by itself"
        child.kill()
        output += [line for line in child.stdout if line.endswith("\n")]
    mid_write = rollback_path.exists()
    last_shown = max(index for index, line in enumerate(output) if line.startswith("shown"))
    with CampaignFile(path, RULESETS) as file:
        assert digest(file.campaign) in [line.split()[1] for line in output[last_shown:]], (
            "lost or torn"
        )
    return last_shown // 2, mid_write


def kill_an_upgrade(folder, game, version, chance):
    """Kill the app as it upgrades an old file. Return whether it was in the transaction."""
    folder = Path(tempfile.mkdtemp(dir=folder))
    path = copy_old_save(folder, game, version)
    before = path.read_bytes()
    with CampaignFile(path, RULESETS) as file:
        export = exported_json(file)
    with start_player(path, chance) as child:
        while not has_content(rollback_journal(path)) and format_of(path) == version:
            assert child.poll() is None, "the player stopped by itself"
        time.sleep(chance.choice([0, chance.uniform(0, 0.004)]))
        child.kill()
    inside = rollback_journal(path).exists()
    with CampaignFile(path, RULESETS) as file:
        assert exported_json(file) == export, "lost or torn"
    assert format_of(path) == FORMAT_VERSION or path.read_bytes() == before
    return inside


def kill_repeatedly(folder, game, times):
    """Kill the app many times. Return the counts of actions and of kills during a write."""
    path, chance = folder / f"{game}.pipkeeper", random.Random(game)
    create_sample(path, RULESETS[game])
    with CampaignFile(path, RULESETS) as file:
        start = file.campaign
    results = [kill_once(path, chance) for _ in range(times)]
    # The journal must agree with the rows too: undone whole, it leads back to the start.
    with CampaignFile(Path(shutil.copy(path, folder / "undone.pipkeeper")), RULESETS) as file:
        while line := file.journal.line_to_undo():
            after = file.campaign
            file.undo()
            assert file.redo().id == line.id
            assert file.campaign == after
            file.undo()
        assert file.campaign == start
    return sum(actions for actions, _ in results), sum(mid_write for _, mid_write in results)


if __name__ == "__main__":
    play_until_killed(Path(sys.argv[1]), sys.argv[2])
