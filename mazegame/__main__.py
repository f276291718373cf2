from mazegame.cli.commands import main

main()
