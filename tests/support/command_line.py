"""Runs the `pipkeeper` command in a process of its own, with no display."""

import os
import subprocess
import sys

COMMAND = [sys.executable, "-m", "pipkeeper"]


def environment_without_display(**extra):
    """Return this process's environment without its display, plus the extra variables."""
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return {key: value for key, value in os.environ.items() if key not in hidden} | extra


def run_command(*arguments):
    """Run `pipkeeper` with these arguments, and return the finished process."""
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(
        command,
        capture_output=True,
        encoding="utf-8",
        env=environment_without_display(PYTHONUTF8="1"),
        timeout=120,
    )


def run_successfully(*arguments):
    """Run `pipkeeper`, check that it succeeds, and return its output."""
    process = run_command(*arguments)
    assert process.returncode == 0, process.stderr
    return process.stdout


def run_expecting_error(*arguments):
    """Run `pipkeeper`, check that it fails with one line of error, and return that line."""
    process = run_command(*arguments)
    assert process.returncode != 0
    assert process.stdout == ""
    (line,) = process.stderr.splitlines()
    return line
