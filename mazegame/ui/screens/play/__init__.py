"""Playing a level, and watching its proof."""
