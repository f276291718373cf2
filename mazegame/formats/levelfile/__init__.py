"""Our own format. `parser.py` is its definition, and nothing here guesses."""
