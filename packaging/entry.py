"""What a bundle runs."""

from pipkeeper.cli import main

main()
