"""The rules of the game. Nothing here reads, writes or draws."""
