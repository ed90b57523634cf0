"""Starts Pipkeeper. This is the script that the PyInstaller bundle runs."""

from pipkeeper.cli import main

main()
