"""Other people's mazes, as text or as pictures. Nothing else guesses."""
