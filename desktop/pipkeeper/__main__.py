"""Starts Pipkeeper when it is run as `python -m pipkeeper`."""

from pipkeeper.cli import main

main()
