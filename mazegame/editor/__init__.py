"""The parts of the level editor that need no screen: the draft, its verdict and its file."""
