"""Starts the program: opens the window, or runs a command given on the command line.

The argument parser is loaded only for a command.
"""

import gc
import os
import sys
from pathlib import Path


def main() -> None:
    """Open the window if there is no argument or only a file name; otherwise run a command."""
    arguments = sys.argv[1:]
    if not arguments or (len(arguments) == 1 and _is_file_name(arguments[0])):
        sys.exit(_open_window(Path(arguments[0]) if arguments else None))
    from pipkeeper.cli.commands import run

    sys.exit(run())


def _is_file_name(argument: str) -> bool:
    """Return whether an argument names a file. No command or flag has a dot or a slash."""
    return not argument.startswith("-") and any(mark in argument for mark in "./\\")


def _open_window(campaign: Path | None) -> int | str:
    """Run the app's window, and return its exit status or a message that it cannot open."""
    display_variables = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, display_variables)):
        return (
            "pipkeeper: there is no display to open a window on (neither DISPLAY nor "
            "WAYLAND_DISPLAY is set); --help lists the commands that need none"
        )
    # Loading makes next to no garbage. `finish_starting` turns the collector on again.
    gc.disable()
    # PySide reads the source of every module that loads after it, so what needs no Qt goes first.
    import pipkeeper.play.players_view  # noqa: F401
    from pipkeeper.games import GAMES
    from pipkeeper.ui.shell.app import run

    return run(GAMES, campaign)
