"""Read and write our own format, the level file. Nothing in this package guesses.

`parser.py` gives the grammar. A file goes from lines (`Block`) to rows of symbols (`SymbolGrid`),
then to kinds of tile (`Tiles`), and `assembly.py` makes the `Level`. The importers use the same
steps.
"""
