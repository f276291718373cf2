"""Our own format: the grammar of a level file, its symbols, its problems and its codes."""
