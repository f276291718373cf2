"""A reader for each form of text. Each makes a `SymbolGrid` of a `Block` of lines."""
