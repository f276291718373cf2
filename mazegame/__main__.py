from mazegame.cli import main

main()
