"""Runs a private X server, so that tests can try the app in a real window."""

import os
import subprocess
import time
from contextlib import contextmanager


@contextmanager
def running(command, **options):
    """Run a command for the length of a `with` block, and then stop it."""
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def display(screen="1280x720x24"):
    """Start an Xvfb server, and yield its value for DISPLAY."""
    reader, writer = os.pipe()
    command = [
        "Xvfb",
        "-displayfd",
        str(writer),
        "-screen",
        "0",
        screen,
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    with running(command, pass_fds=[writer], stderr=subprocess.DEVNULL), os.fdopen(reader) as pipe:
        os.close(writer)
        yield f":{pipe.readline().strip()}"


def xdotool(env, *arguments):
    """Run xdotool with these arguments, and return its output."""
    command = ["xdotool", *arguments]
    return subprocess.run(
        command, env=env, check=True, capture_output=True, text=True, timeout=60
    ).stdout


def focus_window(env, title):
    """Wait for the window with this title, give it the focus, and return its id."""
    window = xdotool(env, "search", "--sync", "--onlyvisible", "--name", title).split()[0]
    xdotool(env, "windowfocus", "--sync", window)
    return window


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.2)
