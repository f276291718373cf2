"""The parts of the level editor that need no screen: editing, checking and saving a level."""
