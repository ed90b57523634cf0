from pipkeeper.cli import main

main()
