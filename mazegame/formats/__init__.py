"""Reading and checking mazes: our own level files strictly, and other forms by inference."""
