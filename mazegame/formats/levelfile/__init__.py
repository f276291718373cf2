"""Read and write our own format, the level file. Nothing in this package guesses.

`parser.py` gives the grammar. A file goes from lines (`Block`) to rows of symbols (`SymbolGrid`),
and then to kinds of tile (`Tiles`), all of which are in `grid.py`. Last, `assembly.py` makes the
`Level`. The importers use the same steps.
"""
