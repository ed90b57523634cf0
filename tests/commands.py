"""Running the installed command in a process of its own, with no display."""

import os
import subprocess
import sys

COMMAND = [sys.executable, "-m", "pipkeeper"]


def environment(**extra):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return {key: value for key, value in os.environ.items() if key not in hidden} | extra


def run(*arguments):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, encoding="utf-8", env=environment(PYTHONUTF8="1"), timeout=120
    )


def succeeds(*arguments):
    done = run(*arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


def fails(*arguments):
    """The one line of complaint."""
    done = run(*arguments)
    assert done.returncode != 0
    assert done.stdout == ""
    (line,) = done.stderr.splitlines()
    return line
