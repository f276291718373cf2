"""The level editor without its screen: the draft, its live verdict, and its file."""
